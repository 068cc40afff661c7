package dev.tenon.workflow;

import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.model.Embedder;
import dev.tenon.provider.EmbedderBuilder;
import dev.tenon.provider.Embedders;
import dev.tenon.workflow.internal.config.Problems;
import dev.tenon.workflow.internal.config.Section;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The entries of {@code embedders}. Only one that a router uses is read, since the NeMo Agent
 * Toolkit's files have others for its retrievers.
 */
final class DeclaredEmbedders {
  private static final String SECTION = "embedders";

  private final Section config;
  private final Surroundings around;
  private final Problems problems;
  private final Map<String, Embedder> used = new LinkedHashMap<>();
  private @Nullable Embedder byDefault;

  DeclaredEmbedders(Section config, Surroundings around, Problems problems) {
    this.config = config;
    this.around = around;
    this.problems = problems;
  }

  /** The one that {@code embedder_name} names, else the only one, else the local one. */
  Embedder of(Section router) {
    Section section = config.section(SECTION);
    List<String> keys = section.keys();
    Optional<String> named = router.text("embedder_name").map(String::strip);
    try {
      if (named.isPresent() && !keys.contains(named.get())) {
        router.error("embedder_name", Names.unknown("embedder in embedders", named.get(), keys));
      } else if (named.isPresent() || keys.size() == 1) {
        return used.computeIfAbsent(named.orElse(keys.get(0)), key -> make(section.section(key)));
      } else if (keys.isEmpty()) {
        byDefault = byDefault == null ? LocalModels.defaultEmbedder(around) : byDefault;
        return byDefault;
      } else {
        router.error("embedder_name is missing. Choose one of " + Names.list(keys) + ".");
      }
    } catch (IllegalArgumentException e) {
      router.error(Texts.messageOf(e));
    }
    return AbsentModel.broken();
  }

  /** Reports what those that are used so far lack, and gives a line about each of them. */
  String settle() {
    List<String> lines = new ArrayList<>();
    used.forEach(
        (key, embedder) -> {
          if (embedder instanceof AbsentModel absent) {
            absent.reportIfNeeded(around, problems);
          }
          lines.add("Embedder: " + embedder.name() + " (embedders." + key + ")");
        });
    if (byDefault != null) {
      lines.add("Embedder: " + byDefault.name() + " (in this process, since none is declared)");
    }
    return String.join("\n", lines);
  }

  void warnIfUnused() {
    // A router that could not be made may have meant to use one.
    if (used.isEmpty()
        && problems.errorCount() == 0
        && config
            .json(SECTION)
            .filter(value -> value.isValueNode() || !value.isEmpty())
            .isPresent()) {
      config.warn(SECTION, "ignored, since only a router with examples uses an embedder.");
    }
  }

  private Embedder make(Section options) {
    List<String> types = new ArrayList<>(List.of(LocalModels.PROVIDER, "azure_openai"));
    types.addAll(Embedders.providers());
    Optional<String> type = Declaration.typeAmong("embedder type", types, options);
    try {
      if (type.isPresent()) {
        return type.get().equals(LocalModels.PROVIDER)
            ? LocalModels.embedder(options, around)
            : remote(type.get(), options);
      }
    } catch (IllegalArgumentException e) {
      options.error(Texts.messageOf(e));
    }
    return AbsentModel.broken();
  }

  private Embedder remote(String type, Section options) {
    ProviderOptions provider = new ProviderOptions(options, type);
    String name = (type.equals("azure_openai") ? "azure" : type) + ":" + provider.model();
    EmbedderBuilder builder = Embedders.builder(name);
    provider.connect(builder);
    options.integer("dimensions", 1).ifPresent(builder::dimensions);
    options
        .integer(options.spelling("batch_size", "max_batch_size", "chunk_size"), 1)
        .ifPresent(builder::batchSize);
    for (String key : List.of("truncate", "input_type")) {
      options.text(key).ifPresent(value -> builder.bodyField(key, value));
    }
    provider
        .extraBody()
        .properties()
        .forEach(field -> builder.bodyField(field.getKey(), field.getValue()));
    provider.requireModel();
    options.warnOfUnknownKeys();
    return AbsentModel.unlessBuilt(name, builder, around, options.placeOf("_type"));
  }
}
