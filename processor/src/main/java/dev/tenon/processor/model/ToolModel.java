package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Site;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One tool.
 *
 * @param signature the method as a diagnostic names it
 * @param flags the members of {@code @Tool} that are true
 * @param timeout as it was written, or empty
 */
public record ToolModel(
    String name,
    String description,
    List<String> examples,
    String signature,
    Member method,
    List<Parameter> parameters,
    Result result,
    List<String> flags,
    String timeout,
    Secrecy secrecy,
    Site site) {

  private static final Pattern TIMEOUT =
      Pattern.compile("([0-9]{1,9}(?:\\.[0-9]{1,3})?) ?(ms|s|m|h)");

  /**
   * What a tool gives.
   *
   * @param value null for nothing
   * @param wrappers what the method returns the value in, from the outermost
   * @param converter what makes the value, which is then text, from what the method returns
   */
  public record Result(
      @Nullable Slot value,
      List<Wrapper> wrappers,
      String description,
      @Nullable Converter converter,
      @Nullable TypeName view) {}

  /** One of Spring AI's result converters, and the type that the method returns. */
  public record Converter(TypeName type, TypeName returned) {}

  /** The parameters that the model gives. */
  public List<Property> properties() {
    return Parameter.properties(parameters);
  }

  /** The timeout in milliseconds, if there is one and it can be read. */
  public Optional<Long> timeoutMillis() {
    Matcher parts = TIMEOUT.matcher(timeout);
    if (!parts.matches()) {
      return Optional.empty();
    }
    long unit =
        switch (parts.group(2)) {
          case "ms" -> 1;
          case "s" -> 1_000;
          case "m" -> 60_000;
          default -> 3_600_000;
        };
    long millis = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit)).longValue();
    return millis > 0 ? Optional.of(millis) : Optional.empty();
  }
}
