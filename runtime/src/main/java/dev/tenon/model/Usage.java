package dev.tenon.model;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tokens, as the model counted them, and their cost. A negative figure is taken for none and a sum
 * never overflows, so that no reply can give anything back to a run's limit.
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
  private final @Nullable BigDecimal cost;
  private final boolean incomplete;

  private Usage(
      long input,
      long output,
      long cached,
      long written,
      long reasoning,
      @Nullable BigDecimal cost,
      boolean incomplete) {
    this.inputTokens = bounded(input);
    this.outputTokens = bounded(output);
    this.cachedTokens = bounded(cached);
    this.cacheWriteTokens = bounded(written);
    this.reasoningTokens = bounded(reasoning);
    this.cost = cost == null || incomplete ? null : shortest(cost.max(BigDecimal.ZERO));
    this.incomplete = incomplete;
  }

  /** All tokens read, cached ones included, and all written, reasoning included. */
  public static Usage of(long inputTokens, long outputTokens) {
    return new Usage(inputTokens, outputTokens, 0, 0, 0, null, false);
  }

  /** This usage with the part of its input that was read from a cache. */
  public Usage withCachedTokens(long tokens) {
    return withParts(tokens, cacheWriteTokens, reasoningTokens);
  }

  /** This usage with the part of its input that was written to a cache, which costs more. */
  public Usage withCacheWriteTokens(long tokens) {
    return withParts(cachedTokens, tokens, reasoningTokens);
  }

  /** This usage with the part of its output that was reasoning. */
  public Usage withReasoningTokens(long tokens) {
    return withParts(cachedTokens, cacheWriteTokens, tokens);
  }

  /** This usage with what it cost, unless it {@link #isIncomplete}. */
  public Usage withCost(BigDecimal amount) {
    return new Usage(
        inputTokens,
        outputTokens,
        cachedTokens,
        cacheWriteTokens,
        reasoningTokens,
        amount,
        incomplete);
  }

  /** This usage as one that {@link #isIncomplete}. */
  public Usage incomplete() {
    return new Usage(
        inputTokens, outputTokens, cachedTokens, cacheWriteTokens, reasoningTokens, null, true);
  }

  /** The sum of both. It has a cost only if all of its tokens have. */
  public Usage plus(Usage other) {
    boolean priced = (cost != null || other.cost != null) && !isUnpriced() && !other.isUnpriced();
    return new Usage(
        inputTokens + other.inputTokens,
        outputTokens + other.outputTokens,
        cachedTokens + other.cachedTokens,
        cacheWriteTokens + other.cacheWriteTokens,
        reasoningTokens + other.reasoningTokens,
        priced ? cost().orElse(BigDecimal.ZERO).add(other.cost().orElse(BigDecimal.ZERO)) : null,
        incomplete || other.incomplete);
  }

  /** What it cost, by {@link ChatModel#withPrices}. Empty if any part of that is not known. */
  public Optional<BigDecimal> cost() {
    return Optional.ofNullable(cost);
  }

  /**
   * Whether it includes a reply whose cost cannot be known, as when a server reports no tokens. No
   * sum with such a usage has a cost.
   */
  public boolean isIncomplete() {
    return incomplete;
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
        && reasoningTokens == that.reasoningTokens
        && Objects.equals(cost, that.cost);
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        inputTokens, outputTokens, cachedTokens, cacheWriteTokens, reasoningTokens, cost);
  }

  @Override
  public String toString() {
    String costing = cost == null ? "" : ", cost " + cost.toPlainString();
    return inputTokens + " tokens in, " + outputTokens + " out" + costing;
  }

  private Usage withParts(long cached, long written, long reasoning) {
    return new Usage(inputTokens, outputTokens, cached, written, reasoning, cost, incomplete);
  }

  private boolean isUnpriced() {
    return cost == null && totalTokens() > 0;
  }

  /** One form for each amount, so that equal costs are equal. */
  private static BigDecimal shortest(BigDecimal amount) {
    BigDecimal stripped = amount.stripTrailingZeros();
    return stripped.setScale(Math.max(0, stripped.scale()));
  }

  private static long bounded(long count) {
    return Math.max(0, Math.min(count, MOST));
  }
}
