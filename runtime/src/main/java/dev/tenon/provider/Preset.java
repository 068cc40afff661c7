package dev.tenon.provider;

import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.WireFormat;
import dev.tenon.provider.internal.anthropic.AnthropicFormat;
import dev.tenon.provider.internal.chat.ChatFormat;
import dev.tenon.provider.internal.chat.Quirk;
import dev.tenon.provider.internal.gemini.GeminiFormat;
import dev.tenon.provider.internal.guard.Software;
import dev.tenon.provider.internal.responses.ResponsesFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a provider.
 *
 * @param baseUrl where it is unless told otherwise; empty if it has no usual place
 * @param urlVariables the environment variables that tell otherwise
 * @param keyVariables where its key may be
 * @param defaultModel a general model with tool calls; empty if only the server's owner knows one
 */
record Preset(
    String name,
    Api api,
    String baseUrl,
    List<String> urlVariables,
    List<String> keyVariables,
    String defaultModel,
    Set<Quirk> quirks) {

  static final int LLAMA_PORT = 9931;
  private static final int OLDER_LLAMA_PORT = 8080;

  /** A wire format, with the way in which it is addressed. */
  enum Api {
    CHAT,
    AZURE_CHAT,
    RESPONSES,
    AZURE_RESPONSES,
    ANTHROPIC,
    GEMINI
  }

  Optional<String> key(Function<String, @Nullable String> environment) {
    return lookUp(keyVariables, environment);
  }

  Optional<String> url(Function<String, @Nullable String> environment) {
    return lookUp(urlVariables, environment);
  }

  /** The same provider over Responses, if this is Chat Completions. */
  Optional<Preset> overResponses() {
    return Optional.ofNullable(
            Map.of(Api.CHAT, Api.RESPONSES, Api.AZURE_CHAT, Api.AZURE_RESPONSES).get(api))
        .map(other -> new Preset(name, other, baseUrl, urlVariables, keyVariables, "", Set.of()));
  }

  /** Where the server listens if not at its usual port, or 0. */
  int sparePort() {
    return name.equals("llama-server") ? OLDER_LLAMA_PORT : 0;
  }

  WireFormat format(Settings settings) {
    return switch (api) {
      case CHAT, AZURE_CHAT -> new ChatFormat(name, quirks, settings);
      case RESPONSES, AZURE_RESPONSES -> new ResponsesFormat(settings);
      case ANTHROPIC -> new AnthropicFormat(settings);
      case GEMINI -> new GeminiFormat(settings);
    };
  }

  /** What is known of the server before it has replied. */
  Software software(Address address, String model) {
    if (api != Api.CHAT || address.isVendorOf(this) || address.isUnder("ollama.com")) {
      return Software.HOSTED;
    }
    return switch (name) {
      case "llama-server" -> Software.LLAMA_SERVER;
      case "ollama" -> Software.OLLAMA;
      case "vllm" -> Software.VLLM;
      default ->
          suggestsLlamaServer(address.port(), model)
              ? Software.LIKELY_LLAMA_SERVER
              : Software.UNKNOWN;
    };
  }

  private static boolean suggestsLlamaServer(int port, String model) {
    return port == LLAMA_PORT
        || port == OLDER_LLAMA_PORT
        || model.toLowerCase(Locale.ROOT).contains("gguf");
  }

  /** The headers that every request needs, by lower-case name. */
  Map<String, String> headers(String key) {
    Map<String, String> headers = new LinkedHashMap<>();
    if (!key.isEmpty()) {
      headers.putAll(
          switch (api) {
            case CHAT, RESPONSES -> Map.of("authorization", "Bearer " + key);
            case AZURE_CHAT, AZURE_RESPONSES -> Map.of("api-key", key);
            case ANTHROPIC -> Map.of("x-api-key", key);
            case GEMINI -> Map.of("x-goog-api-key", key);
          });
    }
    if (api == Api.ANTHROPIC) {
      headers.put("anthropic-version", "2023-06-01");
    }
    return headers;
  }

  private static Optional<String> lookUp(
      List<String> names, Function<String, @Nullable String> values) {
    return names.stream()
        .flatMap(name -> Optional.ofNullable(values.apply(name)).stream())
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .findFirst();
  }
}
