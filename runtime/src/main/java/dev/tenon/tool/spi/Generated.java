package dev.tenon.tool.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class that Tenon's processor wrote. Coverage and analysis tools know the simple name, and
 * a module need not read {@code java.compiler} for it.
 */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Generated {
  /** The tools that the class declares, for the processor to read when they are inherited. */
  Source[] value() default {};

  /** What a class file forgets about a tool's method. */
  @Retention(RetentionPolicy.CLASS)
  @Target({})
  @interface Source {
    /** The method's name and its erased parameter types. */
    String method();

    /** The names of its parameters. */
    String[] parameters() default {};

    /** Its Javadoc, in pieces that each fit a constant. */
    String[] javadoc() default {};
  }
}
