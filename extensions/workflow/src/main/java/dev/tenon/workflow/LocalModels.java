package dev.tenon.workflow;

import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.workflow.internal.config.Section;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes models that run in this process. Only this class needs tenon-local. */
final class LocalModels {
  static final String PROVIDER = "local";

  private LocalModels() {}

  /** The model with this name or path, or the default one for an empty name. */
  static ChatModel named(String nameOrPath, PrintStream progress) {
    return builder(nameOrPath, Path.of(""), progress).build();
  }

  static ChatModel declared(Section options, Surroundings around) {
    String name = options.text(options.spelling("model_name", "model", "path")).orElse("").strip();
    Path file = around.file();
    LocalModel.Builder builder =
        builder(name, file == null ? Path.of("") : file.resolveSibling(""), around.log());
    options.attempt(
        "temperature", () -> options.number("temperature").ifPresent(builder::temperature));
    options.integer("seed", 0).ifPresent(builder::seed);
    options.integer("max_tokens", 1).ifPresent(builder::maxOutputTokens);
    options.integer("context_size", 64).ifPresent(builder::contextSize);
    options.integer("threads", 1).ifPresent(builder::threads);
    options.warnOfUnknownKeys();
    return builder.build();
  }

  private static LocalModel.Builder builder(String name, Path folder, PrintStream progress) {
    LocalModel.Builder builder;
    try {
      builder = LocalModel.builder().progress(progress);
    } catch (NoClassDefFoundError e) {
      throw new IllegalArgumentException(
          "A local model needs dev.tenon:tenon-local on the class path. Add it, name another model, or set a provider's key.",
          e);
    }
    if (name.isEmpty()) {
      return builder;
    }
    Path path =
        name.startsWith("~/")
            ? Path.of(System.getProperty("user.home"), name.substring(2))
            : folder.resolve(name);
    if (Files.exists(path)) {
      return builder.path(path);
    }
    if (name.matches("[./~].*|[^:]*\\.gguf")) {
      throw new IllegalArgumentException("There is no model at " + path + ".");
    }
    return builder.name(name);
  }
}
