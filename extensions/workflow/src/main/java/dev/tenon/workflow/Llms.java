package dev.tenon.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.Models;
import dev.tenon.workflow.internal.config.Place;
import dev.tenon.workflow.internal.config.Problems;
import dev.tenon.workflow.internal.config.Section;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The models of a workflow: those under {@code llms}, the one at hand, and the caller's choice. */
final class Llms {
  private final Section section;
  private final Surroundings around;
  private final Problems problems;
  private final Map<String, ChatModel> declared = new LinkedHashMap<>();
  private final Map<ChatModel, String> used = new LinkedHashMap<>();
  private final @Nullable ChatModel chosen;
  private @Nullable ChatModel atHand;

  Llms(
      Section section,
      Surroundings around,
      Problems problems,
      @Nullable String chosenName,
      @Nullable ChatModel chosenModel) {
    this.section = section;
    this.around = around;
    this.problems = problems;
    this.chosen = chosenName == null ? chosenModel : named(chosenName, new Place("--model", 0));
    for (String key : section.keys()) {
      declared.put(key, new LlmOptions(section.section(key), around).model(builder -> {}));
    }
  }

  /** The model for a function with these options. */
  ChatModel of(Section options) {
    Optional<String> key = keyIn(options);
    if (chosen == null && key.isPresent()) {
      return use(requireNonNull(declared.get(key.get())), "llms." + key.get());
    }
    if (chosen == null && options.has("llm_name")) {
      return AbsentModel.broken();
    }
    if (chosen == null && declared.size() > 1) {
      options.error("llm_name is missing. Choose one of " + Names.list(declared.keySet()) + ".");
    }
    return atHand();
  }

  /** As {@link #of}, with the tools that a {@code responses_api_agent} leaves to the provider. */
  ChatModel forResponses(Section options) {
    ChatModel model = of(options);
    boolean parallel = options.flag("parallel_tool_calls").orElse(false);
    ArrayNode hosted = Json.array().addAll(options.maps("builtin_tools"));
    for (ObjectNode server : options.maps("mcp_tools")) {
      hosted.addObject().put("type", "mcp").put("require_approval", "never").setAll(server);
    }
    Optional<LlmOptions> llm =
        keyIn(options)
            .filter(key -> chosen == null)
            .map(key -> new LlmOptions(section.section(key), around))
            .filter(LlmOptions::usesResponses);
    if (llm.isEmpty()) {
      for (String key : List.of("builtin_tools", "mcp_tools")) {
        options.unsupported(key, "It needs the llm_name of a model with api_type: responses.");
      }
      return model;
    }
    return llm.get()
        .model(
            builder ->
                builder.bodyField("parallel_tool_calls", parallel).bodyField("tools", hosted));
  }

  ChatModel declaredOr(String keyOrName, String provider, Section options) {
    if (chosen != null) {
      return atHand();
    }
    ChatModel model = declared.get(keyOrName);
    return model != null
        ? use(model, "llms." + keyOrName)
        : use(named(provider + ":" + keyOrName, options.placeOf("_type")), "");
  }

  /** The value of {@code llm_name}, if it is a key of {@code llms}. Any other is reported. */
  Optional<String> keyIn(Section options) {
    Optional<String> key = options.text("llm_name").map(String::strip);
    key.filter(name -> !declared.containsKey(name))
        .ifPresent(
            name ->
                options.error("llm_name", Names.unknown("model in llms", name, declared.keySet())));
    return key.filter(declared::containsKey);
  }

  /** Reports what the models that are used so far lack, and gives a line about each of them. */
  String settle() {
    Set<String> lines = new LinkedHashSet<>();
    used.forEach(
        (model, origin) -> {
          if (model instanceof AbsentModel absent) {
            absent.reportIfNeeded(around, problems);
          }
          lines.add("Model: " + model.name() + (origin.isEmpty() ? "" : " (" + origin + ")"));
        });
    return String.join("\n", lines);
  }

  ChatModel usable(String key) {
    ChatModel model = declared.get(key);
    if (model == null) {
      throw new WorkflowException(Names.unknown("model in llms", key, declared.keySet()));
    }
    return present(chosen == null ? model : chosen);
  }

  synchronized ChatModel usableAtHand() {
    return present(atHand());
  }

  private ChatModel atHand() {
    if (chosen != null) {
      return use(chosen, declared.isEmpty() ? "" : "in place of those under llms");
    }
    if (!declared.isEmpty()) {
      Map.Entry<String, ChatModel> first = declared.entrySet().iterator().next();
      return use(first.getValue(), "llms." + first.getKey());
    }
    if (atHand == null) {
      Optional<String> keyed = Models.nameFromEnvironment(around.environment());
      atHand = named(keyed.orElse(LocalModels.PROVIDER), Assembly.NOWHERE);
      use(
          atHand,
          keyed
              .map(name -> "since " + keyVariableOf(name) + " is set")
              .orElse("in this process, since no provider's key is set"));
    }
    return atHand;
  }

  private String keyVariableOf(String name) {
    return Models.keyVariables(name.substring(0, name.indexOf(':'))).stream()
        .filter(variable -> around.variable(variable).isPresent())
        .findFirst()
        .orElseThrow();
  }

  private ChatModel named(String name, Place place) {
    try {
      int colon = name.indexOf(':');
      if (Names.fold(colon < 0 ? name : name.substring(0, colon)).equals(LocalModels.PROVIDER)) {
        return LocalModels.named(colon < 0 ? "" : name.substring(colon + 1).strip(), around.log());
      }
      return AbsentModel.unlessBuilt(name, Models.builder(name), around, place);
    } catch (IllegalArgumentException e) {
      problems.error(place, Texts.messageOf(e));
      return new AbsentModel(name, Texts.messageOf(e), place);
    }
  }

  private ChatModel use(ChatModel model, String origin) {
    used.putIfAbsent(model, origin);
    return model;
  }

  private static ChatModel present(ChatModel model) {
    if (model instanceof AbsentModel absent) {
      throw new WorkflowException(absent.reason());
    }
    return model;
  }
}
