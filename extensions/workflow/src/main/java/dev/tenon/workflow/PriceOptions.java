package dev.tenon.workflow;

import dev.tenon.internal.Names;
import dev.tenon.model.Prices;
import dev.tenon.workflow.internal.config.Section;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** Reads the {@code prices} of a model. */
final class PriceOptions {
  private static final List<String> KEYS =
      List.of("input", "output", "cached_input", "cache_write");

  private PriceOptions() {}

  /** Empty if there are none, or if they have errors. */
  static Optional<Prices> of(Section model) {
    if (!model.has("prices")) {
      return Optional.empty();
    }
    Section given = model.section("prices");
    given.require("input");
    given.require("output");
    // Not a warning, since a price that is ignored makes every cost wrong.
    given.keys().stream()
        .filter(key -> !KEYS.contains(key))
        .forEach(key -> given.error(key, Names.unknown("price", key, KEYS)));
    Optional<BigDecimal> input = given.amount("input");
    Optional<BigDecimal> output = given.amount("output");
    Optional<BigDecimal> cached = given.amount("cached_input");
    Optional<BigDecimal> written = given.amount("cache_write");
    return input
        .flatMap(in -> output.map(out -> Prices.of(in, out)))
        .map(prices -> cached.map(prices::withCachedInput).orElse(prices))
        .map(prices -> written.map(prices::withCacheWrite).orElse(prices));
  }
}
