package dev.tenon.local;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks a model's files from those in a repository or a folder. */
final class ModelFiles {
  private static final String USUAL_QUANTISATION = "q4_k_m";
  private static final Pattern PART = Pattern.compile("-\\d{5}-of-\\d{5}(?=\\.gguf$)");

  private ModelFiles() {}

  /** The GGUF file that the variant names, or all of its parts in order. Empty if there is none. */
  static List<String> gguf(Collection<String> files, String variant) throws IOException {
    Map<String, List<String>> models = new TreeMap<>();
    for (String file : files.stream().sorted().toList()) {
      if (lower(file).endsWith(".gguf") && !lower(file).contains("mmproj")) {
        models.computeIfAbsent(whole(file), unused -> new ArrayList<>()).add(file);
      }
    }
    boolean converts = models.isEmpty() && Precision.named(variant).isPresent();
    if (converts || (variant.isEmpty() && models.size() <= 1)) {
      return models.values().stream().findFirst().orElse(List.of());
    }
    String wanted = variant.isEmpty() ? USUAL_QUANTISATION : whole(variant);
    Pattern ending = Pattern.compile("(?i)(.*[./-])?" + Pattern.quote(wanted) + "(\\.gguf)?");
    List<String> matching =
        models.containsKey(wanted)
            ? List.of(wanted)
            : models.keySet().stream().filter(ending.asMatchPredicate()).toList();
    if (matching.size() != 1) {
      throw new IOException(
          (matching.isEmpty() ? "no GGUF file matches " : "several GGUF files match ")
              + wanted
              + (models.isEmpty() ? "" : ". Name one of: " + Names.list(models.keySet())));
    }
    return requireNonNull(models.get(matching.get(0)));
  }

  /** The file itself, or a folder's GGUF file if it has one. */
  static Optional<Path> ggufAt(Path path) throws IOException {
    return Files.isRegularFile(path)
        ? Optional.of(path)
        : gguf(in(path), "").stream().findFirst().map(path::resolve);
  }

  /** What a conversion reads. */
  static List<String> convertible(Collection<String> files) throws IOException {
    List<String> needed = new ArrayList<>(weights(files));
    if (needed.isEmpty()) {
      throw new IOException("it holds neither a .gguf file nor model.safetensors");
    }
    for (String name : List.of("tokenizer_config.json", "tokenizer.json", "config.json")) {
      if (!files.contains(name)) {
        throw new IOException("it has safetensors weights, but no " + name);
      }
      needed.add(0, name);
    }
    if (files.contains("chat_template.jinja")) {
      needed.add(0, "chat_template.jinja");
    }
    return needed;
  }

  static List<String> weights(Collection<String> files) {
    return files.stream()
        .filter(file -> file.matches("model(-\\d+-of-\\d+)?\\.safetensors"))
        .sorted()
        .toList();
  }

  /** The names in a folder, without hidden ones such as macOS's {@code ._model.gguf}. */
  static List<String> in(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(name -> !name.startsWith("."))
          .toList();
    }
  }

  private static String whole(String part) {
    return PART.matcher(part).replaceFirst("");
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
