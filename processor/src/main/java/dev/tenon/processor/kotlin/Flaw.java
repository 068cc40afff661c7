package dev.tenon.processor.kotlin;

/** Why a declaration that Java cannot see is not known well enough to be used. */
public enum Flaw {
  /** It has annotations, which the metadata does not list. */
  HIDDEN_ANNOTATIONS,
  /** Its signature has a type that cannot be named. */
  UNKNOWN_TYPE
}
