package dev.tenon.tests.wire;

import dev.tenon.annotations.Tool;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Tools that note their calls. */
final class Sums {
  final List<String> calls = new CopyOnWriteArrayList<>();

  /** Adds two numbers. */
  @Tool(readOnly = true)
  BigDecimal add(BigDecimal a, BigDecimal b, Optional<String> note) {
    calls.add(a + "+" + b + note.orElse(""));
    return a.add(b);
  }

  /** Gives the total of some amounts. */
  @Tool(readOnly = true)
  int total(List<Integer> amounts) {
    calls.add("total" + amounts);
    return amounts.stream().mapToInt(amount -> amount).sum();
  }
}
