package dev.tenon.local;

import dev.tenon.model.Cancellation;
import java.nio.file.Path;
import java.util.function.Function;

/** Where a model's file comes from. */
interface ModelSource {
  String name();

  /** The GGUF file, downloaded and converted if need be. */
  Path file(Cancellation stop);

  static ModelSource of(String name, Function<Cancellation, Path> file) {
    return new ModelSource() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public Path file(Cancellation stop) {
        return file.apply(stop);
      }
    };
  }
}
