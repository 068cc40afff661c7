package shop;

import dev.tenon.annotations.Param;
import dev.tenon.annotations.Prompt;
import dev.tenon.annotations.Tool;
import dev.tenon.annotations.ToolAdapter;
import dev.tenon.annotations.ToolRegistry;
import dev.tenon.tool.ToolContext;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public class Orders {
  public enum State { OPEN, PAID }

  public record Tenant(String id) {}

  public record Order(long id, State state, Map<String, Integer> counts) {}

  public sealed interface Payment permits Card, Voucher {}

  public record Card(@Size(min = 4, max = 4) String last4) implements Payment {}

  public static final class Voucher implements Payment {
    public @Nullable String code;
  }

  @ToolAdapter
  static Pattern compile(String regex) {
    return Pattern.compile(regex);
  }

  /**
   * Finds a customer's orders.
   *
   * @param customer the customer's number
   * @param since the earliest order date
   */
  @Tool(readOnly = true)
  public List<Order> findOrders(
      long customer, Optional<LocalDate> since, @Param(defaultValue = ".*") Pattern item) {
    return List.of();
  }

  /** Pays an order back. */
  @Tool(requiresApproval = true, timeout = "30s")
  public CompletionStage<Payment> refund(
      @Positive BigDecimal amount,
      Payment to,
      @Param(fromContext = true) Tenant tenant,
      ToolContext context) {
    return null;
  }

  public static class Clock {
    @Tool("Gives today's date.")
    static String today() {
      return "";
    }
  }

  @ToolRegistry({Orders.class, Clock.class})
  public interface Support {}

  public interface Clerk {
    @Prompt("Which state is {order} in, as of {day}?")
    State classify(Order order, LocalDate day, ToolContext context);

    @Prompt("Answer politely: {letter}")
    String reply(String letter);
  }
}
