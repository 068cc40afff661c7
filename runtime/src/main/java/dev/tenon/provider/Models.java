package dev.tenon.provider;

import dev.tenon.internal.ModelNames;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ModelException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes models from names such as {@code openai:gpt-5.5} or {@code ollama:qwen3:8b}.
 *
 * <pre>{@code
 * ChatModel model = Models.of("anthropic:claude-sonnet-4-6");
 * ChatModel own = Models.builder("vllm:Qwen/Qwen3-8B").baseUrl("http://gpu:8000/v1").build();
 * }</pre>
 *
 * <p>Making a model sends no request. A model is safe to share and need not be closed.
 */
public final class Models {
  private Models() {}

  /**
   * The model of that name, with its key from the environment.
   *
   * @throws IllegalArgumentException if the name is not {@code provider:name} with a known provider
   * @throws ModelException if the provider needs a key and there is none
   */
  public static ChatModel of(String providerAndName) {
    return builder(providerAndName).build();
  }

  /**
   * Starts the model of that name.
   *
   * @throws IllegalArgumentException if the name is not {@code provider:name} with a known provider
   */
  public static ModelBuilder builder(String providerAndName) {
    return new ModelBuilder(ModelName.parse(providerAndName, ModelNames.EXAMPLE, providers()));
  }

  /** The names that may stand before the colon. */
  public static List<String> providers() {
    return Presets.ALL.stream().map(Preset::name).toList();
  }

  /**
   * The environment variables that may hold the provider's key, the preferred one first.
   *
   * @throws IllegalArgumentException if there is no such provider
   */
  public static List<String> keyVariables(String provider) {
    return Presets.named(provider).keyVariables();
  }

  /**
   * The {@code provider:name} of a general model from the first of {@link #providers} that has a
   * key. Providers whose models only their owner knows, such as Azure, are passed over.
   *
   * @param environment gives a variable's value or null, as {@code System::getenv} does
   */
  public static Optional<String> nameFromEnvironment(
      Function<String, @Nullable String> environment) {
    return Presets.ALL.stream()
        .filter(preset -> !preset.defaultModel().isEmpty() && preset.key(environment).isPresent())
        .findFirst()
        .map(preset -> preset.name() + ":" + preset.defaultModel());
  }
}
