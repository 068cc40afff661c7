package dev.tenon.journal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a run stands. Its last record says so, which leaves no moment at which a crash could part
 * the two. More may be added.
 */
public enum RunState {
  /** It has work to do. Either someone is at it, or it is {@link JournalStore#abandoned}. */
  ACTIVE,
  /** A call waits for a person. */
  WAITING,
  /** It ended in a way that resuming may mend: an outage, a limit, a cancellation. */
  STOPPED,
  /** It has an answer, or a failure that another try cannot change. */
  FINISHED;

  private static final Pattern MARK =
      Pattern.compile("\\{\"n\":\\d+,\"state\":\"(WAITING|STOPPED|FINISHED)\"");

  /** The state of a run whose last record is this one. For those who implement a store. */
  public static RunState after(String record) {
    Matcher mark = MARK.matcher(record);
    return mark.lookingAt() ? valueOf(mark.group(1)) : ACTIVE;
  }
}
