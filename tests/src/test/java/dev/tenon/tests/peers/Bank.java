package dev.tenon.tests.peers;

import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The tool class that every route calls. It knows of none of them. */
public class Bank {
  public enum Speed {
    STANDARD,
    SAME_DAY
  }

  public record Account(@Pattern(regexp = "[A-Z]{2}[0-9]+") String number) {}

  public record Quote(BigDecimal total, int days, Speed speed, Optional<LocalDate> on) {}

  public interface Customer {
    String name();
  }

  /** The tools that have run. */
  public final List<String> ran = new CopyOnWriteArrayList<>();

  /** Prices a transfer. */
  @Tool(readOnly = true)
  public Quote quote(
      Account from,
      Account to,
      @Positive BigDecimal amount,
      @Max(30) @Param(value = "How long it may take", defaultValue = "2") int days,
      @Param(defaultValue = "STANDARD") Speed speed,
      Optional<LocalDate> on) {
    ran.add("quote");
    return new Quote(amount.add(BigDecimal.ONE), days, speed, on);
  }

  /** Finds a branch by its town. */
  @Tool(readOnly = true)
  public String branch(String town) {
    ran.add("branch");
    if (town.equals("Atlantis")) {
      throw new IllegalArgumentException("There is no branch in Atlantis");
    }
    return "1 High Street, " + town;
  }

  /** Closes an account. */
  @Tool(requiresApproval = true)
  public void close(String number) {
    ran.add("close");
  }

  /** Greets the customer. */
  @Tool(readOnly = true)
  public String greet(@Param(fromContext = true) Customer customer) {
    ran.add("greet");
    return "Hello, " + customer.name();
  }

  /** Prints a month's statement. */
  @Tool(readOnly = true, returnDirect = true)
  public String statement(@Max(12) int month) {
    ran.add("statement");
    return "Statement " + month;
  }
}
