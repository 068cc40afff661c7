package dev.tenon.internal;

/** The labels of a task that Tenon itself reads. */
public final class Labels {
  /** What the log of steps calls the run, to tell it from others of the same agent. */
  public static final String LOGGED_AS = "tenon.loggedAs";

  /** The run's journal is only for reading, so no call waits for a person. */
  public static final String NEVER_RESUMED = "tenon.neverResumed";

  /** What the ids of the run's holds start with, where another run may have had its id. */
  public static final String HOLD_PREFIX = "tenon.holdPrefix";

  private Labels() {}
}
