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
 * @param unsaved the relations whose entities are not saved with their holder
 * @param unset what saving the entity writes, and no input sets
 */
public record Relations(
    List<Link> links,
    List<String> foreignKeys,
    List<String> owned,
    List<String> parents,
    List<String> unsaved,
    List<Column> unset) {

  /** The Java name under which a property's objects point back, or else the empty string. */
  public String linkedBy(String property) {
    return links.stream()
        .filter(link -> link.property().equals(property))
        .map(Link::back)
        .findFirst()
        .orElse("");
  }

  /**
   * A stored field.
   *
   * @param canBeAsked whether {@code show} would make it a property
   */
  public record Column(String name, String javaName, boolean canBeAsked) {}

  /**
   * Points the objects in a property back at their holder.
   *
   * @param back the Java name of their property that does so
   * @param getter shows whether one points somewhere already, which is then kept
   */
  public record Link(
      String property, String back, TypeName child, Member setter, @Nullable Member getter) {}
}
