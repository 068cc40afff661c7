package dev.tenon.processor.model;

import com.palantir.javapoet.AnnotationSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The form that an annotation gives one value, in place of that of its type.
 *
 * @param hint what the schema says about the form
 * @param checks the constraints on an input, which hold for the Java value
 */
public record Codec(Way way, String hint, @Nullable Slot checks) {
  /** How the value is read or written. */
  public sealed interface Way {}

  /** A time in a pattern. The zone and the locale may be empty. */
  public record Time(String pattern, String zone, String locale) implements Way {}

  /** What {@code toString} gives, as a string. */
  public record Text() implements Way {}

  /** A string that holds JSON. */
  public record Raw() implements Way {}

  /**
   * By databind, as the one component of a record that has the property's name and annotations.
   *
   * @param isKey whether the value is the key of a map, which the record then holds
   */
  public record Mapped(
      String name, List<AnnotationSpec> annotations, boolean isKey, boolean isJackson3)
      implements Way {}
}
