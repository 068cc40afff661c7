package dev.tenon.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tokens, as the model counted them. A negative count is taken for none and a sum never overflows,
 * so that no reply can give tokens back to a run's limit.
 */
public final class Usage {
  /** No tokens, or no figures. */
  public static final Usage NONE = of(0, 0);

  private static final long MOST = Long.MAX_VALUE / 2;

  private final long inputTokens;
  private final long outputTokens;
  private final long cachedTokens;
  private final long cacheWriteTokens;
  private final long reasoningTokens;

  private Usage(
      long inputTokens,
      long outputTokens,
      long cachedTokens,
      long cacheWriteTokens,
      long reasoningTokens) {
    this.inputTokens = bounded(inputTokens);
    this.outputTokens = bounded(outputTokens);
    this.cachedTokens = bounded(cachedTokens);
    this.cacheWriteTokens = bounded(cacheWriteTokens);
    this.reasoningTokens = bounded(reasoningTokens);
  }

  /** All tokens read, cached ones included, and all written, reasoning included. */
  public static Usage of(long inputTokens, long outputTokens) {
    return new Usage(inputTokens, outputTokens, 0, 0, 0);
  }

  /** This usage with the part of its input that was read from a cache. */
  public Usage withCachedTokens(long tokens) {
    return new Usage(inputTokens, outputTokens, tokens, cacheWriteTokens, reasoningTokens);
  }

  /** This usage with the part of its input that was written to a cache, which costs more. */
  public Usage withCacheWriteTokens(long tokens) {
    return new Usage(inputTokens, outputTokens, cachedTokens, tokens, reasoningTokens);
  }

  /** This usage with the part of its output that was reasoning. */
  public Usage withReasoningTokens(long tokens) {
    return new Usage(inputTokens, outputTokens, cachedTokens, cacheWriteTokens, tokens);
  }

  /** The sum of both. */
  public Usage plus(Usage other) {
    return new Usage(
        inputTokens + other.inputTokens,
        outputTokens + other.outputTokens,
        cachedTokens + other.cachedTokens,
        cacheWriteTokens + other.cacheWriteTokens,
        reasoningTokens + other.reasoningTokens);
  }

  /** Tokens read, cached ones included. */
  public long inputTokens() {
    return inputTokens;
  }

  /** Tokens written, reasoning included. */
  public long outputTokens() {
    return outputTokens;
  }

  /** The input tokens that were read from a cache. */
  public long cachedTokens() {
    return cachedTokens;
  }

  /** The input tokens that were written to a cache. */
  public long cacheWriteTokens() {
    return cacheWriteTokens;
  }

  /** The output tokens that were reasoning. */
  public long reasoningTokens() {
    return reasoningTokens;
  }

  /** Input and output together. */
  public long totalTokens() {
    return inputTokens + outputTokens;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Usage that
        && inputTokens == that.inputTokens
        && outputTokens == that.outputTokens
        && cachedTokens == that.cachedTokens
        && cacheWriteTokens == that.cacheWriteTokens
        && reasoningTokens == that.reasoningTokens;
  }

  @Override
  public int hashCode() {
    return Objects.hash(inputTokens, outputTokens, cachedTokens, cacheWriteTokens, reasoningTokens);
  }

  @Override
  public String toString() {
    return inputTokens + " tokens in, " + outputTokens + " out";
  }

  private static long bounded(long count) {
    return Math.max(0, Math.min(count, MOST));
  }
}
