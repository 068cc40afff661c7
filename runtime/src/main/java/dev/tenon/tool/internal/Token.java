package dev.tenon.tool.internal;

/** What a {@link Node} holds where it holds no data. */
enum Token {
  NULL,
  MISSING,
  /** Already reported, or not known yet: reading it draws no further fault. */
  SKIPPED
}
