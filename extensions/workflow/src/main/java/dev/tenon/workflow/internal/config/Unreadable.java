package dev.tenon.workflow.internal.config;

/** A file gives no tree at all, so there is nothing more to check. */
final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Place place;

  Unreadable(Place place, String message) {
    super(message);
    this.place = place;
  }

  Place place() {
    return place;
  }
}
