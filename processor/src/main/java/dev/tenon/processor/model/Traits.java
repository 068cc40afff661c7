package dev.tenon.processor.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What matters about a structure's class, beyond its properties.
 *
 * @param lineage the qualified names of the class and its supertypes, its own last
 * @param isEntity whether JPA may load its relations lazily
 * @param identity null where nothing can stand for an object
 * @param withheld the entries of {@code hide} that took a property away
 * @param added which of a subclass's properties are written
 */
public record Traits(
    Kind kind,
    List<String> lineage,
    boolean isEntity,
    @Nullable Identity identity,
    List<String> withheld,
    Added added) {

  /** What the class is. */
  public enum Kind {
    RECORD,
    FINAL_BEAN,
    /** A class or an interface, of which a value may be a subclass or a proxy. */
    EXTENSIBLE
  }

  /** When an id stands for its object. */
  public enum Use {
    /** Where the object is already open, or is not loaded. */
    IF_NEED_BE,
    /** After the first time, as {@code @JsonIdentityInfo} asks. */
    IF_REPEATED,
    ALWAYS
  }

  /** Where an id comes from. */
  public enum Source {
    /** A property that is the primary key, in the form that its class gives it. */
    KEY,
    PROPERTY,
    SEQUENCE,
    RANDOM
  }

  /**
   * What stands for an object.
   *
   * @param name the id's name in JSON
   * @param scope the binary name of the class whose objects share a sequence
   */
  public record Identity(String name, Source source, Use use, String scope) {
    /** Whether the id is made up for one result, and is no property of the class. */
    public boolean isGenerated() {
      return source == Source.SEQUENCE || source == Source.RANDOM;
    }
  }

  /** Only the properties that are named, or all but those. */
  public record Added(boolean only, List<String> names) {}

  /** Whether nothing of an object is written but its id. */
  public boolean isAlwaysId() {
    return identity != null && identity.use() == Use.ALWAYS;
  }

  /** The class's simple name. */
  public String simpleName() {
    String name = lineage.get(lineage.size() - 1);
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
