package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;

/** A field, method or constructor that generated code uses. */
public record Member(Kind kind, TypeName owner, String name) {
  /** How a member is used. */
  public enum Kind {
    FIELD,
    METHOD,
    STATIC_METHOD,
    CONSTRUCTOR
  }
}
