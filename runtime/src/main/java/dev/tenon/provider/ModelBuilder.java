package dev.tenon.provider;

import static java.util.Objects.requireNonNull;

import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ModelException;
import dev.tenon.provider.internal.Settings;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.util.EnumSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects a model's settings. Sampling settings that are not given are not sent. */
public final class ModelBuilder extends ProviderBuilder<ModelBuilder> {
  private final Set<Feature> lacking = EnumSet.noneOf(Feature.class);
  private Predicate<ToolSpec> strictTools = tool -> true;
  private @Nullable Double temperature;
  private @Nullable Double topP;
  private @Nullable Integer maxOutputTokens;
  private OptionalInt contextSize = OptionalInt.empty();
  private @Nullable Long seed;
  private Duration stallTimeout = Duration.ofMinutes(5);

  ModelBuilder(ModelName named) {
    super(named, Duration.ofMinutes(10));
  }

  /** Sets the sampling temperature. Many reasoning models refuse one. */
  public ModelBuilder temperature(double temperature) {
    check(
        temperature >= 0 && Double.isFinite(temperature), "temperature", "0 or more", temperature);
    this.temperature = temperature;
    return this;
  }

  /** Sets the share of probability from which tokens are sampled. */
  public ModelBuilder topP(double topP) {
    check(topP >= 0 && topP <= 1, "topP", "from 0 to 1", topP);
    this.topP = topP;
    return this;
  }

  /** Sets the most tokens in a reply, reasoning included. Anthropic needs one, and gets 16,384. */
  public ModelBuilder maxOutputTokens(int tokens) {
    check(tokens > 0, "maxOutputTokens", "at least 1", tokens);
    this.maxOutputTokens = tokens;
    return this;
  }

  /** Says how many tokens the model's context holds, for {@link ChatModel#contextSize}. */
  public ModelBuilder contextSize(int tokens) {
    check(tokens >= 64, "contextSize", "at least 64", tokens);
    this.contextSize = OptionalInt.of(tokens);
    return this;
  }

  /** Sets the sampling seed. OpenAI Responses and Anthropic have none. */
  public ModelBuilder seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Sets how long a stream that has begun may go without an event: 5 minutes. */
  public ModelBuilder stallTimeout(Duration stallTimeout) {
    this.stallTimeout = checked("stallTimeout", stallTimeout);
    return this;
  }

  /** Chooses the tools that may be sent in strict mode. By default it is all that can be. */
  public ModelBuilder strictTools(Predicate<ToolSpec> strictTools) {
    this.strictTools = requireNonNull(strictTools);
    return this;
  }

  /** Says that this model lacks a feature, such as native tool calls, so that loops do without. */
  public ModelBuilder without(Feature feature) {
    lacking.add(feature);
    return this;
  }

  /**
   * Makes the model. It sends no request.
   *
   * @throws IllegalArgumentException if a setting does not suit the provider
   * @throws ModelException if the provider needs a key and there is none
   */
  public ChatModel build() {
    Settings settings =
        new Settings(
            named.model(),
            temperature,
            topP,
            maxOutputTokens,
            contextSize,
            seed,
            bodyFields.deepCopy(),
            strictTools,
            Set.copyOf(lacking));
    return connect(stallTimeout).model(named.toString(), settings);
  }
}
