package dev.tenon.cli;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option such as {@code 30m}. A bare number is seconds. */
class Durations implements ITypeConverter<Duration> {
  private static final Pattern FORM = Pattern.compile("([1-9]\\d{0,8}) ?([smhd]?)");

  @Override
  public Duration convert(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new TypeConversionException("a time looks like 90s, 30m, 12h or 7d, not " + text);
    }
    long count = Long.parseLong(parts.group(1));
    return switch (parts.group(2)) {
      case "m" -> Duration.ofMinutes(count);
      case "h" -> Duration.ofHours(count);
      case "d" -> Duration.ofDays(count);
      default -> Duration.ofSeconds(count);
    };
  }

  /** For an option where no time at all has a meaning. */
  static final class OrZero extends Durations {
    @Override
    public Duration convert(String text) {
      return text.strip().matches("0 ?[smhd]?") ? Duration.ZERO : super.convert(text);
    }
  }
}
