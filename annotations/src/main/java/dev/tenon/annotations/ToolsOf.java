package dev.tenon.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes tools of the methods of a class that cannot be edited. The annotated type {@code X} gets a
 * generated {@code XToolset}, whose {@code of} takes an instance of each class that is named. The
 * {@link ToolAdapter} methods of {@code X} apply.
 *
 * <p>Repeat it for another class, or to give some methods other settings.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
@Repeatable(ToolsOf.List.class)
public @interface ToolsOf {
  /** The class or interface that has the methods. */
  Class<?> value();

  /**
   * The methods, which may be inherited. {@code "find"} is every overload, {@code "find(int)"} is
   * one, and {@code "find(int id)"} also names its parameter. The default is the public methods
   * that the class declares.
   */
  String[] methods() default {};

  /** The methods to leave out, written as in {@link #methods}. */
  String[] except() default {};

  /** The name that the model calls, where this annotation takes just one method. */
  String name() default "";

  /** What the tool does. Where this annotation takes several, it is added to what each says. */
  String description() default "";

  /** As {@link Tool#examples}, where this annotation takes just one method. */
  String[] examples() default {};

  /** As {@link Tool#readOnly}. */
  boolean readOnly() default false;

  /** As {@link Tool#idempotent}. */
  boolean idempotent() default false;

  /** As {@link Tool#sequential}. */
  boolean sequential() default false;

  /** As {@link Tool#requiresApproval}. */
  boolean requiresApproval() default false;

  /** As {@link Tool#returnDirect}. */
  boolean returnDirect() default false;

  /** As {@link Tool#untrusted}. */
  boolean untrusted() default false;

  /** As {@link Tool#timeout}. */
  String timeout() default "";

  /** As {@link Tool#adapters}. */
  Class<?>[] adapters() default {};

  /** As {@link Tool#hide}. */
  String[] hide() default {};

  /** As {@link Tool#show}. */
  String[] show() default {};

  /** What the compiler makes of a repeated {@link ToolsOf}. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface List {
    /** The annotations, in the order written. */
    ToolsOf[] value();
  }
}
