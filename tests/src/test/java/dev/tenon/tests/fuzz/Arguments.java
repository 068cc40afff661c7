package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.checkEqual;
import static dev.tenon.tests.fuzz.Checks.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.annotations.Tool;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The input is the value of a parameter of two generated tools, each of which gives it back. */
public final class Arguments {
  private static final Toolset TOOLS = ArgumentsToolset.of();
  private static final ToolSpec PLAIN = TOOLS.spec("plain").orElseThrow();
  private static final Toolset BY_SCHEMA =
      Toolset.of(PLAIN, (arguments, context) -> ToolResult.ofJson(arguments));

  enum Colour {
    RED,
    DARK_BLUE
  }

  sealed interface Payment {}

  record Card(@Pattern(regexp = "[0-9]{4}") String last) implements Payment {}

  record Cash(boolean exact) implements Payment {}

  /** Values that are written back as they were read. */
  record Plain(
      @Nullable String text,
      Optional<Integer> count,
      @Nullable @Min(0) Long id,
      @Nullable BigInteger big,
      @Nullable BigDecimal price,
      @Nullable Boolean paid,
      @Nullable Colour colour,
      @Nullable Payment payment,
      @Nullable @Size(max = 3) List<Long> list,
      @Nullable Map<String, BigDecimal> map,
      @Nullable JsonNode any,
      @Nullable Plain next) {}

  /** Values that have several spellings. */
  @SuppressWarnings("ArrayRecordComponent") // It is compared as JSON.
  record Spelt(
      @Nullable Double ratio,
      @Nullable Character letter,
      @Nullable LocalDate day,
      @Nullable Instant instant,
      @Nullable OffsetDateTime offset,
      @Nullable ZonedDateTime zoned,
      @Nullable Duration duration,
      @Nullable Period period,
      @Nullable UUID uuid,
      @Nullable URI uri,
      @Nullable Locale locale,
      byte @Nullable [] bytes,
      @Nullable Set<Colour> set,
      @Nullable Map<Integer, Boolean> keyed) {}

  private Arguments() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    String arguments = "{\"value\":" + text + "}";
    call(TOOLS, "plain", text);
    echo("spelt", arguments);
    Optional<String> read = echo("plain", arguments);
    Optional<String> canonical = call(BY_SCHEMA, "plain", arguments);

    JsonNode written = json(text);
    if (read.isPresent() && !written.isMissingNode()) {
      check(
          Meaning.isKept(written, json(read.get()), PLAIN.inputSchema()),
          "no value is changed",
          read.get());
      checkEqual(
          canonical.flatMap(same -> call(TOOLS, "plain", same)).map(Checks::json),
          read.map(Checks::json),
          "the reader of schemas agrees with generated code");
    }
  }

  /** The result, unless the arguments are refused. */
  static Optional<String> call(Toolset tools, String name, String arguments) {
    ToolResult result = tools.call(name, arguments);
    Optional<ToolResult> refusal = tools.check(name, arguments, ToolContext.empty());
    if (result.isError()) {
      if (result.failure().orElseThrow() != ToolResult.Failure.BAD_ARGUMENTS) {
        throw new AssertionError(result.text(), result.cause().orElse(null));
      }
      checkEqual(refusal.map(ToolResult::text), Optional.of(result.text()), "a check foretells");
      return Optional.empty();
    }
    check(refusal.isEmpty(), "a check passes what a call takes", refusal);
    return Optional.of(result.json());
  }

  private static Optional<String> echo(String name, String arguments) {
    Optional<String> read = call(TOOLS, name, arguments);
    read.ifPresent(
        value ->
            checkEqual(
                call(TOOLS, name, "{\"value\":" + value + "}"), read, "a result reads as itself"));
    return read;
  }

  @Tool(value = "Gives its value back.", readOnly = true)
  static Plain plain(Plain value) {
    return value;
  }

  @Tool(value = "Gives its value back.", readOnly = true)
  static Spelt spelt(Spelt value) {
    return value;
  }
}
