package v0_1;

import com.fasterxml.jackson.annotation.*;
import dev.tenon.annotations.*;
import dev.tenon.tool.ToolContext;
import jakarta.validation.constraints.*;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;
import java.util.concurrent.*;

public class Shop {
  public enum Fit {
    @JsonAlias("petite") SMALL,
    LARGE;

    @JsonValue
    public String code() {
      return name().substring(0, 1);
    }
  }

  public record Scalars(byte b, short s, int i, long l, float f, double d, char c, boolean t) {}

  public sealed interface Payment {}

  public record Card(@JsonAlias("digits") String last4) implements Payment {}

  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Voucher(
      @JsonInclude(JsonInclude.Include.NON_EMPTY) String code,
      @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Integer> percent)
      implements Payment {}

  public record Limits(
      @Min(1) int a,
      @Max(1) int b,
      @Positive int c,
      @Negative int d,
      @Digits(integer = 1, fraction = 1) BigDecimal e,
      @Size(min = 2, max = 3) String f,
      @Size(min = 2, max = 3) List<Integer> g,
      @Size(min = 2, max = 3) Map<String, Integer> h,
      @Size(min = 2, max = 3) byte[] i,
      @Pattern(regexp = "a+") String j,
      @NotBlank String k,
      @Email String l,
      @AssertTrue boolean m,
      @Past LocalDate n,
      @PastOrPresent LocalDate o,
      @jakarta.validation.constraints.Future LocalDate p,
      @FutureOrPresent LocalDate q) {}

  @ToolAdapter
  static StringJoiner note(String text) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("an empty note");
    }
    return new StringJoiner("").add(text);
  }

  @Tool(value = "Gives scalars back.", readOnly = true, idempotent = true, timeout = "1m")
  public Scalars echo(Scalars scalars) {
    return scalars;
  }

  @Tool(value = "Pays.", requiresApproval = true, sequential = true, returnDirect = true)
  public CompletionStage<Payment[]> pay(Payment... payments) {
    return CompletableFuture.completedFuture(payments);
  }

  @Tool("Adds.")
  public int add(int a, int b) {
    return a + b;
  }

  @Tool("Counts.")
  public Map<Fit, Integer> count(Map<Fit, Integer> stock, @Param(defaultValue = "L") Fit more) {
    stock.merge(more, 1, Integer::sum);
    return stock;
  }

  @Tool("Signs a note.")
  public String sign(
      StringJoiner note,
      Optional<String> greeting,
      @Param(defaultValue = "!") String end,
      @Param(defaultValue = "[1]") Object extra,
      @Param(fromContext = true) Locale locale,
      ToolContext context) {
    return greeting.orElse("") + note + end + extra + locale + context.callId();
  }

  @Tool("Checks limits.")
  public static void check(Limits limits) {}

  @ToolRegistry(Shop.class)
  public interface All {}

  public interface Clerk {
    @Prompt("Which fit suits {card}?")
    Fit advise(Card card, @Param(fromContext = true) Locale locale);

    @Prompt("Greet {name}.")
    String greet(String name);

    default String serve() {
      return advise(new Card("1234"), Locale.UK) + " " + greet("Ada");
    }
  }
}
