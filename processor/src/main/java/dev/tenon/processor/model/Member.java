package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import org.jspecify.annotations.Nullable;

/**
 * A field, method or constructor that generated code uses.
 *
 * @param handle how reflection reaches it, or null if generated code can name it
 * @param kotlin how it is used, or null if that is as in Java
 */
public record Member(
    Kind kind, TypeName owner, String name, @Nullable Handle handle, @Nullable KotlinCall kotlin) {
  /** One that generated code can name. */
  public Member(Kind kind, TypeName owner, String name) {
    this(kind, owner, name, null, null);
  }

  /** This member, used in another way. */
  public Member as(Kind other) {
    return new Member(other, owner, name, handle, kotlin);
  }

  /** This member as one of Kotlin's. */
  public Member calledAs(KotlinCall call) {
    return new Member(kind, owner, name, handle, call);
  }

  /**
   * What the runtime finds a member by.
   *
   * @param type the type of the value that it gives
   */
  public record Handle(String signature, TypeName type) {}

  /** How a member is used. */
  public enum Kind {
    FIELD,
    METHOD,
    /** A setter that returns an object of its class, which need not be the same one. */
    CHAINED_SETTER,
    /** A getter of a collection or a map that an input is added to. */
    LIVE_GETTER,
    /** A field whose map an input is added to. */
    LIVE_FIELD,
    /** A method that takes a key and a value, and is given each entry of a map. */
    ENTRY_SETTER,
    STATIC_METHOD,
    CONSTRUCTOR,
    /** Java code that converts a value. The name is its text, and the owner is the class. */
    EXPRESSION
  }
}
