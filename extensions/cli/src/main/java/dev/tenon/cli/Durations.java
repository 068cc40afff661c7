package dev.tenon.cli;

import dev.tenon.workflow.internal.TimeText;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option such as {@code 30m}. A bare number is seconds. */
class Durations implements ITypeConverter<Duration> {
  @Override
  public Duration convert(String text) {
    return TimeText.read(text)
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "a time looks like " + TimeText.EXAMPLES + ", not " + text));
  }

  /** For an option where no time at all has a meaning. */
  static final class OrZero extends Durations {
    @Override
    public Duration convert(String text) {
      return text.strip().matches("0 ?[smhd]?") ? Duration.ZERO : super.convert(text);
    }
  }
}
