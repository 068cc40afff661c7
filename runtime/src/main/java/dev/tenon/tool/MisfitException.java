package dev.tenon.tool;

import java.util.List;

/** Refuses changed arguments or the answer to a form, and says where each fault is. */
public final class MisfitException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final transient List<Fault> faults;

  /** Takes a message that lists the faults in words. */
  public MisfitException(String message, List<Fault> faults) {
    super(message);
    this.faults = List.copyOf(faults);
  }

  /** The faults that the message lists. */
  public List<Fault> faults() {
    return faults;
  }
}
