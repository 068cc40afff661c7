package dev.tenon.local;

import dev.tenon.model.Cancellation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Where a model's file comes from. */
interface ModelSource {
  /** Stands for the size of a model that does not tell it. It is that of a usual small one. */
  long USUAL_WEIGHTS = 2_000_000_000L;

  String name();

  /** Its size, found with no download or loading, since building an agent asks for it. */
  long weights();

  /** The GGUF file, downloaded and converted if need be. */
  Path file(Cancellation stop);

  /** The header, if it can be read with no download or conversion. */
  default Optional<Gguf> headerAtHand() {
    return Optional.empty();
  }

  default Gguf header(FileVersion file) throws IOException {
    return Gguf.read(file.path());
  }

  record OnHub(ModelStore store, ModelName model) implements ModelSource {
    @Override
    public String name() {
      return model.toString();
    }

    @Override
    public long weights() {
      return model.statedWeights().orElse(USUAL_WEIGHTS);
    }

    @Override
    public Path file(Cancellation stop) {
      return store.fetch(model, stop);
    }
  }

  final class OnDisk implements ModelSource {
    private final ModelStore store;
    private final Path path;

    // A header holds the whole vocabulary, so the one that gave the size is kept for loading.
    private final Map<FileVersion, Gguf> headers = new ConcurrentHashMap<>();
    private volatile long weights;

    OnDisk(ModelStore store, Path path) {
      this.store = store;
      this.path = path;
    }

    @Override
    public String name() {
      return String.valueOf(path.toAbsolutePath().normalize().getFileName());
    }

    @Override
    public long weights() {
      try {
        if (weights == 0) {
          Optional<Path> gguf = ModelFiles.ggufAt(path);
          weights =
              gguf.isPresent()
                  ? header(FileVersion.of(gguf.get())).weights()
                  : new Safetensors(path).weights();
        }
        return weights;
      } catch (IOException e) {
        return USUAL_WEIGHTS; // The first call says what is wrong with the files.
      }
    }

    @Override
    public Path file(Cancellation stop) {
      return store.open(path, stop);
    }

    @Override
    public Optional<Gguf> headerAtHand() {
      try {
        Path gguf = ModelFiles.ggufAt(path).orElse(null);
        return gguf == null ? Optional.empty() : Optional.of(header(FileVersion.of(gguf)));
      } catch (IOException e) {
        return Optional.empty(); // The first call says what is wrong with the files.
      }
    }

    @Override
    public Gguf header(FileVersion file) throws IOException {
      Gguf header = headers.get(file);
      if (header == null) {
        header = Gguf.read(file.path());
        headers.put(file, header);
      }
      return header;
    }
  }
}
