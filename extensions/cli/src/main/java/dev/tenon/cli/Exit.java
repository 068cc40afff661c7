package dev.tenon.cli;

/** The exit statuses. */
final class Exit {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;
  static final int NEEDS_APPROVAL = 3;
  static final int BLOCKED = 4;

  private Exit() {}
}
