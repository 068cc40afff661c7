package dev.tenon.agent.rewoo.expression;

import static java.time.format.DateTimeFormatter.ISO_DATE_TIME;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Dates, timestamps and durations, all kept as ISO 8601 text. A timestamp without an offset counts
 * as UTC. The library's errors quote the text, which may be a stranger's, so none is passed on.
 */
final class Times {
  private static final int LONGEST = 80;
  private static final int DATE_LENGTH = "2030-01-31".length();
  private static final Pattern TERM = Pattern.compile("(\\d++(?:\\.\\d++)?)(ms|[dhms])");
  private static final Pattern TERMS = Pattern.compile("-?(?:" + TERM + ")++");
  private static final Pattern CLOCK =
      Pattern.compile("(\\d\\d?):(\\d\\d)(?::(\\d\\d(?:\\.\\d++)?))?");
  private static final Pattern PLAIN_TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d.*");
  private static final Pattern PLAIN_DURATION =
      Pattern.compile("-?P.*\\d[YMWDHS]|\\d\\d:\\d\\d:\\d\\d(\\.\\d++)?");
  private static final Map<String, Long> MILLIS =
      Map.of("d", 86_400_000L, "h", 3_600_000L, "m", 60_000L, "s", 1_000L, "ms", 1L);

  private Times() {}

  static boolean isReadable(String text, Kind kind) {
    try {
      if (kind == Kind.DURATION) {
        amount(text);
      } else if (Kind.MOMENTS.contains(kind)) {
        moment(text);
      }
      return true;
    } catch (Failure unreadable) {
      return false;
    }
  }

  /** Whether it is as a schema's format asks, but that a timestamp may lack its offset. */
  static boolean isInIsoForm(String text, Kind kind) {
    return switch (kind) {
      case DATE -> text.length() == DATE_LENGTH && isReadable(text, kind);
      case TIMESTAMP -> text.length() > DATE_LENGTH && isReadable(text, kind);
      case DURATION -> (text.startsWith("P") || text.startsWith("-P")) && isReadable(text, kind);
      default -> true;
    };
  }

  /** Whether it looks as Java writes a timestamp, or else a duration or a time of day. */
  static boolean isPlainly(String text, Kind kind) {
    return text.length() <= LONGEST
        && (kind == Kind.DURATION ? PLAIN_DURATION : PLAIN_TIMESTAMP).matcher(text).matches();
  }

  static String expected(Kind kind) {
    return kind == Kind.DURATION
        ? "the text is not a duration, such as '3d', '1h30m' or 'P1M'."
        : "the text is not a date or a time, such as '2030-01-31' or '2030-01-31T09:30:00Z'.";
  }

  /** Beside a date, a timestamp counts as the day that it names. */
  static int compare(Value one, Value other) {
    if (one.kind() == Kind.DURATION || other.kind() == Kind.DURATION) {
      return length(one.text()).compareTo(length(other.text()));
    }
    return isDay(one) || isDay(other)
        ? LocalDate.from(moment(one.text())).compareTo(LocalDate.from(moment(other.text())))
        : between(other.text(), one.text()).compareTo(Duration.ZERO);
  }

  static String date(String text) {
    return write(LocalDate.from(moment(text)));
  }

  static String timestamp(String text) {
    Temporal moment = moment(text);
    return write(moment instanceof LocalDate ? withOffset(moment) : moment);
  }

  static String duration(String text) {
    return amount(text).toString();
  }

  /** A moment or a duration, with a duration added (for a sign of 1) or taken away (for -1). */
  static String shift(Value start, String duration, int sign) {
    try {
      if (start.kind() == Kind.DURATION) {
        return length(start.text()).plus(length(duration).multipliedBy(sign)).toString();
      }
      boolean isDate = start.kind() == Kind.DATE;
      Temporal moment = moment(isDate ? date(start.text()) : timestamp(start.text()));
      TemporalAmount amount = amount(duration);
      if (isDate && amount instanceof Duration length) {
        if (!length.equals(Duration.ofDays(length.toDays()))) {
          throw new Failure("a date moves by whole days. Make it a timestamp(x) first.");
        }
        amount = Period.ofDays(Math.toIntExact(length.toDays()));
      }
      return write(sign > 0 ? moment.plus(amount) : moment.minus(amount));
    } catch (DateTimeException | ArithmeticException e) {
      throw outOfRange();
    }
  }

  static Duration between(String start, String end) {
    return Duration.between(withOffset(moment(start)), withOffset(moment(end)));
  }

  /** How many whole units of so many seconds a duration holds. */
  static long count(String duration, long seconds) {
    Duration length = length(duration);
    boolean hasNegativeFraction = length.isNegative() && length.getNano() > 0;
    return (length.getSeconds() + (hasNegativeFraction ? 1 : 0)) / seconds;
  }

  static boolean isDay(Value value) {
    return value.kind() == Kind.DATE
        || (value.kind() == Kind.STRING && value.text().length() == DATE_LENGTH);
  }

  private static Duration length(String text) {
    if (amount(text) instanceof Duration length) {
      return length;
    }
    throw new Failure("months and years have no fixed length. Add them to a date instead.");
  }

  private static TemporalAmount amount(String text) {
    try {
      if (text.length() > LONGEST) {
        throw new Failure(expected(Kind.DURATION));
      } else if (CLOCK.matcher(text).matches()) {
        // A time of day is the time since midnight. Its seconds may be left out.
        return amount(CLOCK.matcher(text).replaceFirst("$1h$2m0$3s"));
      } else if (TERMS.matcher(text).matches()) {
        Duration sum =
            TERM.matcher(text).results().map(Times::term).reduce(Duration.ZERO, Duration::plus);
        return text.startsWith("-") ? sum.negated() : sum;
      } else if (text.contains("T")) {
        return Duration.parse(text);
      }
      Period period = Period.parse(text);
      return period.toTotalMonths() == 0 ? Duration.ofDays(period.get(ChronoUnit.DAYS)) : period;
    } catch (DateTimeException | ArithmeticException e) {
      throw new Failure(expected(Kind.DURATION));
    }
  }

  private static Duration term(MatchResult term) {
    BigDecimal unit = BigDecimal.valueOf(MILLIS.getOrDefault(term.group(2), 0L));
    BigDecimal nanos = new BigDecimal(term.group(1)).multiply(unit).movePointRight(6);
    return Duration.ofNanos(nanos.toBigInteger().longValueExact());
  }

  private static Temporal moment(String text) {
    try {
      if (text.length() == DATE_LENGTH) {
        return LocalDate.parse(text);
      } else if (text.length() <= LONGEST && !text.startsWith("+") && !text.startsWith("-")) {
        String iso = text.replace(' ', 'T');
        return (Temporal) ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from);
      }
    } catch (DateTimeException e) {
      // Refused below.
    }
    throw new Failure(expected(Kind.TIMESTAMP));
  }

  private static OffsetDateTime withOffset(Temporal moment) {
    if (moment instanceof LocalDate day) {
      return day.atStartOfDay().atOffset(ZoneOffset.UTC);
    }
    return moment instanceof LocalDateTime local
        ? local.atOffset(ZoneOffset.UTC)
        : OffsetDateTime.from(moment);
  }

  private static String write(Temporal moment) {
    int year = moment.get(ChronoField.YEAR);
    if (year < 0 || year > 9999) {
      throw outOfRange();
    }
    return moment instanceof LocalDate ? moment.toString() : ISO_DATE_TIME.format(moment);
  }

  private static Failure outOfRange() {
    return new Failure("the time is out of range. Years go from 0 to 9999.");
  }
}
