package dev.tenon.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a tool. Its class {@code X} gets a generated {@code XToolset} in the same package.
 *
 * <p>On a class or interface, it makes a tool of each public method that the type declares. A
 * method with a {@code @Tool} of its own has its own settings. It keeps only the type's {@code
 * requiresApproval}, {@code sequential}, {@code untrusted}, {@code adapters}, {@code hide} and
 * {@code show}, unless it says otherwise.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Tool {
  /**
   * What the tool does, for the model. The default is the method's Javadoc. On a type, this is
   * added to the description of each tool.
   */
  String value() default "";

  /** The name that the model calls. The default is the method's. Not for a type. */
  String name() default "";

  /**
   * Requests that this tool is right for, as users would write them. A router with an embedder
   * compares each request with them. They are no part of the tool's schema. Not for a type.
   */
  String[] examples() default {};

  /** The tool changes nothing, so its calls may overlap, start early and be retried. */
  boolean readOnly() default false;

  /** A second call with the same arguments changes nothing more, so a call may be retried. */
  boolean idempotent() default false;

  /**
   * A call overlaps with no other sequential call on its instance, whoever makes it. Within its run
   * it overlaps with no call that has effects, and keeps the order asked.
   */
  boolean sequential() default false;

  /** A call is refused unless its context carries an approval of its exact arguments. */
  boolean requiresApproval() default false;

  /** The result is the run's answer, and does not go back to the model. */
  boolean returnDirect() default false;

  /**
   * The result holds what outsiders wrote, such as mail, web pages or tickets. A call with effects
   * that this text could steer needs approval.
   */
  boolean untrusted() default false;

  /** How long a call may take, such as {@code "500ms"}, {@code "30s"} or {@code "2m"}. */
  String timeout() default "";

  /** Other classes whose {@link ToolAdapter} methods apply to this tool. */
  Class<?>[] adapters() default {};

  /** Properties that are left out of results, such as {@code "Account.password"}. */
  String[] hide() default {};

  /** Properties that results may hold though named like secrets, such as {@code "Order.token"}. */
  String[] show() default {};

  /** On a type, the methods that are not tools: {@code "reset"}, or {@code "find(int)"} for one. */
  String[] except() default {};
}
