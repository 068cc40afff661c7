package dev.tenon.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a parameter, record component or field to the model. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.PARAMETER, ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Param {
  /** Stands for "no default", since the empty string is a value. */
  String NO_DEFAULT = "\0no default\0";

  /** What the value means. The default is the Javadoc's {@code @param}. */
  String value() default "";

  /** The property's name in JSON. The default is the Java name. */
  String name() default "";

  /** The value when the model gives none: the text itself for a string, otherwise JSON. */
  String defaultValue() default NO_DEFAULT;

  /**
   * The value is taken from the caller's context by its type, and is hidden from the model. The
   * call is refused without it.
   */
  boolean fromContext() default false;

  /**
   * Text from an {@link Tool#untrusted} tool may reach this parameter with no approval, since no
   * value of it can do harm. Only for a tool's own parameter.
   */
  boolean acceptsUntrusted() default false;
}
