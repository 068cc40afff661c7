package dev.tenon.workflow;

import dev.tenon.local.LocalEmbedder;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.workflow.internal.config.Section;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Makes models and embedders that run in this process. Only this class needs tenon-local. */
final class LocalModels {
  static final String PROVIDER = "local";

  private LocalModels() {}

  /** The model with this name or path, or the default one for an empty name. */
  static ChatModel named(String nameOrPath, PrintStream progress) {
    return builder(nameOrPath, Path.of(""), progress).build();
  }

  static ChatModel declared(Section options, Surroundings around) {
    LocalModel.Builder builder = builder(nameIn(options), folderOf(around), around.log());
    options.attempt(
        "temperature", () -> options.number("temperature").ifPresent(builder::temperature));
    options.integer("seed", 0).ifPresent(builder::seed);
    options.integer("max_tokens", 1).ifPresent(builder::maxOutputTokens);
    options.integer("context_size", 64).ifPresent(builder::contextSize);
    options.integer("threads", 1).ifPresent(builder::threads);
    options.warnOfUnknownKeys();
    return builder.build();
  }

  static Embedder defaultEmbedder(Surroundings around) {
    return embedderBuilder(around).build();
  }

  static Embedder embedder(Section options, Surroundings around) {
    LocalEmbedder.Builder builder = embedderBuilder(around);
    String name = nameIn(options);
    if (!name.isEmpty()) {
      pathOf(name, folderOf(around)).ifPresentOrElse(builder::path, () -> builder.name(name));
    }
    options.integer("threads", 1).ifPresent(builder::threads);
    options.warnOfUnknownKeys();
    return builder.build();
  }

  private static LocalEmbedder.Builder embedderBuilder(Surroundings around) {
    try {
      return LocalEmbedder.builder().progress(around.log());
    } catch (NoClassDefFoundError e) {
      throw new IllegalArgumentException(
          "A local embedder needs dev.tenon:tenon-local on the class path. Add it, or declare another under embedders.",
          e);
    }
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
    if (!name.isEmpty()) {
      pathOf(name, folder).ifPresentOrElse(builder::path, () -> builder.name(name));
    }
    return builder;
  }

  private static String nameIn(Section options) {
    return options.text(options.spelling("model_name", "model", "path")).orElse("").strip();
  }

  private static Path folderOf(Surroundings around) {
    Path file = around.file();
    return file == null ? Path.of("") : file.resolveSibling("");
  }

  /** Empty for the name of a model to download. */
  private static Optional<Path> pathOf(String name, Path folder) {
    Path path =
        name.startsWith("~/")
            ? Path.of(System.getProperty("user.home"), name.substring(2))
            : folder.resolve(name);
    if (Files.exists(path)) {
      return Optional.of(path);
    }
    if (name.matches("[./~].*|[^:]*\\.gguf")) {
      throw new IllegalArgumentException("There is no model at " + path + ".");
    }
    return Optional.empty();
  }
}
