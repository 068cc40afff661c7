package dev.tenon.toolbox;

import static java.util.Objects.requireNonNull;

import dev.tenon.annotations.Tool;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolContext;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;

/** The date and time, which no model knows. */
public final class CurrentTime {
  /**
   * A moment.
   *
   * @param dateTime the date and time in ISO 8601, with the offset from UTC
   * @param dayOfWeek the day of the week
   * @param zone the time zone
   */
  public record Now(String dateTime, DayOfWeek dayOfWeek, String zone) {}

  private final Clock clock;

  /** Creates the tool on the system's clock and time zone. */
  public CurrentTime() {
    this(Clock.system(ZoneId.systemDefault()));
  }

  /**
   * Creates the tool on a clock, whose zone is used unless the model names another or the call's
   * context holds a {@link ZoneId}.
   */
  public CurrentTime(Clock clock) {
    this.clock = requireNonNull(clock);
  }

  /**
   * Gives the current date and time.
   *
   * @param zone a time zone such as Europe/Paris or UTC; leave it out for the local one
   */
  @Tool(name = "current_datetime", readOnly = true)
  public Now now(Optional<String> zone, ToolContext context) {
    ZoneId local = context.find(ZoneId.class).orElse(clock.getZone());
    ZoneId where = zone.filter(name -> !name.isBlank()).map(CurrentTime::zoneOf).orElse(local);
    ZonedDateTime now = clock.instant().truncatedTo(ChronoUnit.SECONDS).atZone(where);
    return new Now(
        DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(now), now.getDayOfWeek(), where.getId());
  }

  private static ZoneId zoneOf(String name) {
    Set<String> known = ZoneId.getAvailableZoneIds();
    try {
      return ZoneId.of(Names.match(name, known).orElse(name.strip()));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "There is no time zone named "
              + Json.quote(Texts.shorten(name, 80))
              + ". Use a name such as Asia/Tokyo, or an offset such as +05:30.");
    }
  }
}
