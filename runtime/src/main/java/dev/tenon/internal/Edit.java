package dev.tenon.internal;

import static dev.tenon.internal.Checks.require;

/**
 * The arguments with which a person approves a call, in place of its own. As the cause in a result,
 * it says that the call did not run, and is to start anew with these.
 */
public final class Edit extends RuntimeException {
  private static final long serialVersionUID = 1;
  private final String arguments;
  private final String by;

  /** Refuses anything but a JSON object, which is kept as it was written. */
  public Edit(String arguments, String by) {
    super(null, null, false, false);
    require(!by.isBlank(), "A decision needs the name of whoever makes it");
    try {
      require(Json.parse(arguments).isObject(), "not a JSON object.");
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("The changed arguments are " + e.getMessage(), e);
    }
    this.arguments = arguments.strip();
    this.by = by;
  }

  public String arguments() {
    return arguments;
  }

  public String by() {
    return by;
  }

  /** Whether these differ from the others in more than spaces and escapes. */
  public boolean changes(String others) {
    return !Json.write(Json.parse(arguments))
        .equals(Json.tryParse(others).map(Json::write).orElse(others));
  }
}
