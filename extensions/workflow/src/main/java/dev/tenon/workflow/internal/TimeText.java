package dev.tenon.workflow.internal;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time as flags and workflow files write it, such as {@code 30m}. */
public final class TimeText {
  public static final String EXAMPLES = "90s, 30m, 12h or 7d";

  private static final Pattern FORM = Pattern.compile("([1-9]\\d{0,8}) ?(ms|[smhd]?)");

  private TimeText() {}

  /** A bare number is seconds. Empty for other text, and for no time at all. */
  public static Optional<Duration> read(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    long count = Long.parseLong(parts.group(1));
    return Optional.of(
        switch (parts.group(2)) {
          case "ms" -> Duration.ofMillis(count);
          case "m" -> Duration.ofMinutes(count);
          case "h" -> Duration.ofHours(count);
          case "d" -> Duration.ofDays(count);
          default -> Duration.ofSeconds(count);
        });
  }
}
