package dev.tenon.spring;

import dev.tenon.model.ChatModel;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The {@code tenon.*} properties. The words here become their metadata.
 *
 * @param model The model as provider:name, such as openai:gpt-5.5. With tenon-local, also local,
 *     local:owner/repo or local:path.
 * @param embedder The embedder, named as the model is, such as openai:text-embedding-3-small.
 * @param apiKey The provider's key. The default is its usual variable, such as OPENAI_API_KEY.
 * @param baseUrl Where the provider's server is.
 * @param apiVersion The version of Azure's dated API.
 * @param temperature The sampling temperature.
 * @param topP The share of probability from which tokens are sampled.
 * @param maxOutputTokens The most tokens in a reply.
 * @param contextSize The most tokens in a request and its reply together.
 * @param seed The sampling seed.
 * @param timeout How long an attempt waits for a reply. A bare number is seconds.
 * @param attempts How often in all a request is tried.
 * @param headers Headers to add to each request.
 * @param without Features that the model lacks, so that loops do without them.
 * @param prices What a million of the model's tokens cost.
 * @param traceContent Whether spans hold prompts, replies, arguments and results.
 */
@ConfigurationProperties(prefix = "tenon", ignoreUnknownFields = false)
record TenonProperties(
    @DefaultValue("") String model,
    @DefaultValue("") String embedder,
    @Nullable String apiKey,
    @Nullable String baseUrl,
    @Nullable String apiVersion,
    @Nullable Double temperature,
    @Nullable Double topP,
    @Nullable Integer maxOutputTokens,
    @Nullable Integer contextSize,
    @Nullable Long seed,
    @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration timeout,
    @Nullable Integer attempts,
    @Nullable Map<String, String> headers,
    @Nullable Set<ChatModel.Feature> without,
    @Nullable Prices prices,
    boolean traceContent) {
  /**
   * The {@code tenon.prices.*} properties.
   *
   * @param input The price of a million input tokens.
   * @param output The price of a million output tokens.
   * @param cachedInput The price of a million tokens read from a cache. The default is that of
   *     input.
   * @param cacheWrite The price of a million tokens written to a cache. The default is 2.5 times
   *     that of input.
   */
  record Prices(
      @Nullable BigDecimal input,
      @Nullable BigDecimal output,
      @Nullable BigDecimal cachedInput,
      @Nullable BigDecimal cacheWrite) {}

  @Override
  public String toString() {
    return "TenonProperties[" + model + "]"; // Never the key.
  }
}
