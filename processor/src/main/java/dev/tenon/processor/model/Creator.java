package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a structure is made from JSON.
 *
 * @param member the constructor or factory of the structure, or of its builder
 * @param passedOver the names that a result has and that no input can set
 */
public record Creator(
    Member member,
    List<Argument> arguments,
    @Nullable Builder builder,
    List<String> passedOver,
    Relations relations) {
  /**
   * One parameter of a creator.
   *
   * @param property the property that feeds it, or null where that is hidden from the model
   */
  public record Argument(TypeName type, @Nullable String property) {}

  /**
   * What stands between a creator and the structure.
   *
   * @param properties those that are set on the builder; the others are set on what it builds
   */
  public record Builder(TypeName type, Member build, Set<String> properties) {}
}
