package dev.tenon.mcp.internal;

import static java.util.Objects.requireNonNullElse;

import java.util.List;

/** What both sides must agree on. */
public final class Protocol {
  /** The revisions that begin with {@code initialize}, oldest first. */
  public static final List<String> SESSION_REVISIONS =
      List.of("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25");

  public static final String LAST_SESSION_REVISION = "2025-11-25";

  /** The revision in which each request stands by itself. */
  public static final String STATELESS_REVISION = "2026-07-28";

  public static final int LARGEST_MESSAGE = 16 << 20;

  /**
   * Structured results had to be objects until 2026, so any other value goes under this name, as
   * the Python SDK has it.
   */
  public static final String WRAPPER = "result";

  /** In the {@code _meta} of an error result, since the protocol has no word for it. */
  public static final String EFFECT_UNKNOWN = "dev.tenon/effectUnknown";

  /** In the {@code _meta} of progress whose number is there only because it must be. */
  public static final String UNCOUNTED = "dev.tenon/uncounted";

  /** In the {@code _meta} of a file's block. */
  public static final String FILE_NAME = "dev.tenon/name";

  /** Ends the description of a parameter that takes a file. Tenon's client sends that itself. */
  public static final String FILE_FORM = " Give the file as data:TYPE;base64,DATA.";

  public static final String PROGRESS = "notifications/progress";

  private Protocol() {}

  public static String tenonVersion() {
    return requireNonNullElse(Protocol.class.getPackage().getImplementationVersion(), "unknown");
  }
}
