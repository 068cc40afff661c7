package dev.tenon.workflow;

import dev.tenon.annotations.Tool;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Tools for the tests. */
final class Shop {
  final AtomicInteger failures = new AtomicInteger();
  final CompletableFuture<String> shouted = new CompletableFuture<>();

  /**
   * Shouts.
   *
   * @param text what to shout
   */
  @Tool(readOnly = true)
  String shout(String text) {
    shouted.complete(text);
    return text.toUpperCase(Locale.ROOT);
  }

  /**
   * Fails.
   *
   * @param text anything
   */
  @Tool(readOnly = true)
  String broken(String text) {
    failures.incrementAndGet();
    throw new IllegalStateException("out of " + text);
  }

  /**
   * Pays.
   *
   * @param cents the amount
   * @param account the payee
   */
  @Tool
  String pay(int cents, String account) {
    return "paid " + cents + " to " + account;
  }

  /** Says when the shop opens. */
  @Tool(readOnly = true)
  String hours() {
    return "nine";
  }
}
