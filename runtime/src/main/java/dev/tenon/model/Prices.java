package dev.tenon.model;

import static dev.tenon.internal.Checks.amount;

import java.math.BigDecimal;

/**
 * What a million tokens cost, in a currency of your choice. A cache price that is left out is taken
 * high, so that a cost is never too low for lack of it.
 */
public final class Prices {
  // A write to a long-lived cache costs this many times the input, and none is known to cost more.
  private static final BigDecimal DEAREST_WRITE = new BigDecimal("2.5");

  private final BigDecimal input;
  private final BigDecimal output;
  private final BigDecimal cachedInput;
  private final BigDecimal cacheWrite;

  private Prices(Number input, Number output, Number cachedInput, Number cacheWrite) {
    this.input = amount(input, "The price of input");
    this.output = amount(output, "The price of output");
    this.cachedInput = amount(cachedInput, "The price of cached input");
    this.cacheWrite = amount(cacheWrite, "The price of a cache write");
  }

  /**
   * The prices of input and of output, which includes reasoning. Each is taken as the decimal that
   * it is written as.
   *
   * @throws IllegalArgumentException if a price is negative or not a number
   */
  public static Prices of(Number input, Number output) {
    BigDecimal write = amount(input, "The price of input").multiply(DEAREST_WRITE);
    return new Prices(input, output, input, write);
  }

  /** These prices with that of input read from a cache. The default is that of other input. */
  public Prices withCachedInput(Number price) {
    return new Prices(input, output, price, cacheWrite);
  }

  /** These prices with that of input written to a cache. The default is 2.5 times that of input. */
  public Prices withCacheWrite(Number price) {
    return new Prices(input, output, cachedInput, price);
  }

  /** What these tokens cost, exactly. */
  public BigDecimal costOf(Usage usage) {
    long plain = Math.max(0, usage.inputTokens() - usage.cachedTokens() - usage.cacheWriteTokens());
    return input
        .multiply(BigDecimal.valueOf(plain))
        .add(cachedInput.multiply(BigDecimal.valueOf(usage.cachedTokens())))
        .add(cacheWrite.multiply(BigDecimal.valueOf(usage.cacheWriteTokens())))
        .add(output.multiply(BigDecimal.valueOf(usage.outputTokens())))
        .movePointLeft(6);
  }

  boolean areFree() {
    return input.add(output).add(cachedInput).add(cacheWrite).signum() == 0;
  }
}
