package dev.tenon.server;

/** Which tools a client may list and call under {@code /v1/tools}, with no model between. */
public enum ToolAccess {
  /** None. */
  NONE,
  /** Those that the agent has too, and that are {@code readOnly}. */
  READ_ONLY,
  /** Also those that have effects, and those that the agent does not have. */
  ALL
}
