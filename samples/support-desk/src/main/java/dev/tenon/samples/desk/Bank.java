package dev.tenon.samples.desk;

import dev.tenon.annotations.Tool;
import dev.tenon.tool.ToolContext;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A made-up bank that is slow to search, as real ones are. */
final class Bank {
  private static final List<String> MONTHS = List.of("March", "April", "May");

  private final Duration perStatement;

  Bank(Duration perStatement) {
    this.perStatement = perStatement;
  }

  /**
   * Searches the bank's statements for trouble with card payments.
   *
   * @param month the month of the payment, in English
   */
  @Tool(readOnly = true)
  String paymentTrouble(String month, ToolContext call) throws InterruptedException {
    for (int read = 1; read <= MONTHS.size(); read++) {
      TimeUnit.MILLISECONDS.sleep(perStatement.toMillis());
      call.progress(read, MONTHS.size(), "Read " + MONTHS.get(read - 1));
    }
    return month.equalsIgnoreCase("May")
        ? "Card payments were wrongly charged a fee of 5 euros. Billing can pay it back."
        : "No trouble is known.";
  }
}
