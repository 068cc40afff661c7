package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the objects of an input point to others. Properties go by their names in JSON.
 *
 * @param foreignKeys where the id of a row that the input does not hold is enough
 * @param owned the collections whose rows are deleted if a stored entity is saved without them
 * @param parents the properties that could only mean an enclosing object of their type
 */
public record Relations(
    List<Link> links, List<String> foreignKeys, List<String> owned, List<String> parents) {

  /**
   * Points the objects in a property back at their holder.
   *
   * @param getter shows whether one points somewhere already, which is then kept
   */
  public record Link(String property, TypeName child, Member setter, @Nullable Member getter) {}
}
