package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;

/** A field, method or constructor that generated code uses. */
public record Member(Kind kind, TypeName owner, String name) {
  /** How a member is used. */
  public enum Kind {
    FIELD,
    METHOD,
    /** A setter that returns an object of its class, which need not be the same one. */
    CHAINED_SETTER,
    /** A method that takes a key and a value, and is given each entry of a map. */
    ENTRY_SETTER,
    STATIC_METHOD,
    CONSTRUCTOR,
    /** Java code that converts a value. The name is its text, and the owner is the class. */
    EXPRESSION
  }
}
