package dev.tenon.tool.json;

/** What a {@link Value} holds where it holds no data. */
enum Token {
  NULL,
  MISSING,
  /** Already reported, or not known yet: reading it draws no further fault. */
  SKIPPED
}
