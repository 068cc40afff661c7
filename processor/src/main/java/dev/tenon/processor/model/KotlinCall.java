package dev.tenon.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to use a Kotlin function or constructor that is not called as a Java one is.
 *
 * @param inlined the arguments that are of value classes, and are passed as what those hold
 * @param defaulted the arguments that may be left to their defaults
 * @param byHandle whether Java cannot spell the call: it has defaults, or a name that Java lacks
 */
public record KotlinCall(
    Target target,
    List<Integer> inlined,
    List<Integer> defaulted,
    boolean byHandle,
    TypeName result) {

  /**
   * The JVM's method.
   *
   * @param name empty where nothing is called, since the singleton is itself the result
   * @param singleton what it is called on, where the caller has no instance
   * @param boxed the value class of its result, where it gives only what that holds
   * @param nullable whether its result may be null
   */
  public record Target(
      ClassName owner,
      String name,
      String descriptor,
      @Nullable Singleton singleton,
      boolean suspends,
      @Nullable ClassName boxed,
      boolean nullable) {}

  /** The static field that holds an {@code object}. */
  public record Singleton(ClassName holder, String field) {}
}
