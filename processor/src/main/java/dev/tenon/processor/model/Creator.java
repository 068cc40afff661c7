package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The constructor or factory that makes a structure, and what is passed to it. */
public record Creator(Member member, List<Argument> arguments) {
  /**
   * One parameter of a creator.
   *
   * @param property the property that feeds it, or null where that is hidden from the model
   */
  public record Argument(TypeName type, @Nullable String property) {}
}
