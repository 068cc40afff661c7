package dev.tenon.workflow;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.Prices;
import dev.tenon.provider.ModelBuilder;
import dev.tenon.provider.Models;
import dev.tenon.workflow.internal.config.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes a model from an entry of {@code llms}. */
record LlmOptions(Section options, Surroundings around) {
  private static final Set<String> BODY_FIELDS =
      Set.of(
          "chat_template_kwargs",
          "frequency_penalty",
          "presence_penalty",
          "repetition_penalty",
          "top_k",
          "min_p",
          "stop",
          "logit_bias",
          "reasoning",
          "reasoning_effort",
          "service_tier",
          "user",
          "nvext",
          "verbosity",
          "parallel_tool_calls");

  /** The model, or a stand-in if its options have errors. */
  ChatModel model(Consumer<ModelBuilder> adjust) {
    Optional<Prices> prices = PriceOptions.of(options);
    ChatModel model = unpriced(adjust);
    return prices.map(model::withPrices).orElse(model);
  }

  private ChatModel unpriced(Consumer<ModelBuilder> adjust) {
    List<String> types = new ArrayList<>(List.of("azure_openai", "litellm", LocalModels.PROVIDER));
    types.addAll(Models.providers());
    Optional<String> type = Declaration.typeAmong("model type", types, options);
    try {
      if (type.isPresent()) {
        return type.get().equals(LocalModels.PROVIDER)
            ? LocalModels.declared(options, around)
            : remote(type.get(), adjust);
      }
    } catch (IllegalArgumentException e) {
      options.error(Texts.messageOf(e));
    }
    return AbsentModel.broken();
  }

  boolean usesResponses() {
    return options.text("api_type").equals(Optional.of("responses"));
  }

  private ChatModel remote(String type, Consumer<ModelBuilder> adjust) {
    ProviderOptions provider = new ProviderOptions(options, type);
    String name = fullName(type, provider.model(), provider.url());
    ModelBuilder builder = Models.builder(name);
    provider.connect(builder);
    sampling(builder);
    lacking(builder);
    Thinking thinking = Thinking.of(options, name);
    ObjectNode body = withExtras(provider.extraBody());
    thinking.addTo(body);
    body.properties().forEach(field -> builder.bodyField(field.getKey(), field.getValue()));
    provider.requireModel();
    adjust.accept(builder);
    return thinking.applyTo(
        AbsentModel.unlessBuilt(name, builder, around, options.placeOf("_type")));
  }

  private String fullName(String type, String model, Optional<String> url) {
    String api = options.text("api_type").orElse("chat_completion");
    List<String> apis =
        type.startsWith("openai") || type.startsWith("azure")
            ? List.of("chat_completion", "responses")
            : List.of("chat_completion");
    if (!apis.contains(api)) {
      options.error("api_type", Names.unknown("api_type for " + type, api, apis));
    }
    return switch (type) {
      case "openai" -> openAiProvider(api, url) + ":" + model;
      case "azure_openai", "azure" ->
          (api.equals("responses") ? "azure-responses:" : "azure:") + model;
      case "litellm" -> liteLlmName(model, url);
      default -> type + ":" + model;
    };
  }

  private String openAiProvider(String api, Optional<String> url) {
    if (api.equals("responses")) {
      return "openai-responses";
    }
    boolean elsewhere =
        url.or(() -> around.variable("OPENAI_BASE_URL"))
            .filter(given -> !given.contains("//api.openai.com"))
            .isPresent();
    return elsewhere ? "openai" : "openai-chat";
  }

  /** LiteLLM writes provider/model, and takes a bare name to be OpenAI's. */
  private String liteLlmName(String model, Optional<String> url) {
    int slash = model.indexOf('/');
    if (slash < 0) {
      return openAiProvider("", url) + ":" + model;
    }
    String prefix = model.substring(0, slash);
    String provider =
        switch (prefix) {
          case "openai", "litellm_proxy" -> openAiProvider("", url);
          case "nvidia_nim" -> "nim";
          case "hosted_vllm" -> "vllm";
          case "ollama_chat" -> "ollama";
          default -> prefix;
        };
    boolean isProxysOwnName = url.isPresent() && !Models.providers().contains(provider);
    return isProxysOwnName ? "compatible:" + model : provider + ":" + model.substring(slash + 1);
  }

  private void lacking(ModelBuilder builder) {
    List<String> names =
        Stream.of(Feature.values()).map(it -> it.name().toLowerCase(Locale.ROOT)).toList();
    for (String given : options.texts("without")) {
      Stream.of(Feature.values())
          .filter(feature -> Names.alike(feature.name(), given))
          .findFirst()
          .ifPresentOrElse(
              builder::without,
              () -> options.error("without", Names.unknown("feature", given, names)));
    }
  }

  private void sampling(ModelBuilder builder) {
    options.attempt(
        "temperature", () -> options.number("temperature").ifPresent(builder::temperature));
    options.attempt("top_p", () -> options.number("top_p").ifPresent(builder::topP));
    options
        .integer(options.spelling("max_tokens", "max_completion_tokens", "max_output_tokens"), 1)
        .ifPresent(builder::maxOutputTokens);
    options.integer("context_size", 64).ifPresent(builder::contextSize);
    options.whole("seed", Long.MIN_VALUE, Long.MAX_VALUE).ifPresent(builder::seed);
  }

  /** Adds to the body the options that only the provider knows. */
  private ObjectNode withExtras(ObjectNode body) {
    for (String key :
        List.of("optimizable_params", "search_space", "stream", "streaming", "stream_usage")) {
      options.unsupported(key, "");
    }
    for (String key : options.unknownKeys()) {
      // What looks like a slip is held back: it may be an API key.
      Optional<String> meant =
          options.nearestOption(key).filter(near -> !BODY_FIELDS.contains(key));
      if (meant.isPresent()) {
        options.warn(
            key,
            "unknown option, ignored. Did you mean "
                + meant.get()
                + "? To send it, put it under extra_body.");
      } else {
        body.set(key, options.json().get(key));
        if (!BODY_FIELDS.contains(key)) {
          options.warn(key, "unknown option, sent to the provider as it is.");
        }
      }
    }
    return body;
  }
}
