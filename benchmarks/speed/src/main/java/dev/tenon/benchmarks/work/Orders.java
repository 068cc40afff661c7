package dev.tenon.benchmarks.work;

import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Positive;
import java.time.LocalDate;
import java.util.List;

/** The nested types, and the arguments of the two tools that are called. */
public final class Orders {
  public static final String FLAT = "{\"a\":1234,\"b\":5678}";

  public static final String NESTED =
      """
      {"order":{"customer":"Ada Lovelace","lines":[{"sku":"LAMP-1","quantity":2},\
      {"sku":"DESK-7","quantity":1},{"sku":"PEN-22","quantity":12}],"priority":"EXPRESS",\
      "deliverBy":"2027-03-14"}}""";

  private Orders() {}

  public enum Priority {
    STANDARD,
    EXPRESS
  }

  public record Line(String sku, @Positive int quantity) {}

  public record Order(
      String customer, @NotEmpty List<Line> lines, Priority priority, LocalDate deliverBy) {}

  public record Receipt(String customer, int items, Priority priority, LocalDate deliverBy) {}

  public static Receipt place(Order order) {
    int items = 0;
    for (Line line : order.lines()) {
      items += line.quantity();
    }
    return new Receipt(order.customer(), items, order.priority(), order.deliverBy());
  }
}
