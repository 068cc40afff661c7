package dev.tenon.workflow;

import java.util.List;

/** A workflow cannot be made. The message has a line for each error. */
public final class WorkflowException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String[] errors;
  private final String[] warnings;

  WorkflowException(List<String> errors, List<String> warnings) {
    super(String.join("\n", errors));
    this.errors = errors.toArray(String[]::new);
    this.warnings = warnings.toArray(String[]::new);
  }

  WorkflowException(String error) {
    this(List.of(error), List.of());
  }

  /** The errors. Those in a file start with its name and line. */
  public List<String> errors() {
    return List.of(errors);
  }

  /** The warnings, which may explain an error: a misspelt option, say. */
  public List<String> warnings() {
    return List.of(warnings);
  }
}
