package dev.tenon.tests.soak;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * One measure's median over the second quarter of a soak, and over its last. The first quarter is
 * for warming up.
 */
record Trend(String measure, long early, long late, long allowedGrowth) {

  static List<Trend> allIn(List<Sample> samples) {
    return List.of(
        of("live heap in KiB", samples, Sample::heapKib, 1024),
        of("threads", samples, Sample::threads, 10),
        of("file handles", samples, Sample::handles, 10),
        of("journals", samples, Sample::journals, 20));
  }

  boolean isFlat() {
    return late - early <= allowedGrowth;
  }

  private static Trend of(
      String measure, List<Sample> samples, ToLongFunction<Sample> value, long allowedGrowth) {
    int quarter = samples.size() / 4;
    return new Trend(
        measure,
        median(samples.subList(quarter, 2 * quarter), value),
        median(samples.subList(samples.size() - quarter, samples.size()), value),
        allowedGrowth);
  }

  private static long median(List<Sample> samples, ToLongFunction<Sample> value) {
    return samples.stream().mapToLong(value).sorted().toArray()[samples.size() / 2];
  }
}
