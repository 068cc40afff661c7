package dev.tenon.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a Java type is in JSON, in one {@link Direction}. The schema, the reader or writer and the
 * checks all come from this one value, so they cannot disagree.
 */
public sealed interface Shape {
  /** The Java type, with each wildcard replaced by its bound. */
  TypeName type();

  /**
   * A value that the runtime reads and writes by itself.
   *
   * @param codec the form that an annotation gives it; the kind is then that of the JSON alone
   */
  record Scalar(TypeName type, ScalarKind kind, @Nullable Codec codec) implements Shape {
    /** In the form of its type. */
    public Scalar(TypeName type, ScalarKind kind) {
      this(type, kind, null);
    }
  }

  /**
   * An array or a collection.
   *
   * @param implementation the type to make for an input
   */
  record Sequence(TypeName type, TypeName implementation, Slot item, boolean unique)
      implements Shape {}

  /**
   * A map.
   *
   * @param implementation the type to make for an input
   */
  record Dictionary(TypeName type, TypeName implementation, Slot key, Slot value) implements Shape {
    /** Whether it may be a row or a set of settings, whose keys name what they hold. */
    public boolean hasNamedValues() {
      return mayBeText(key) && mayBeText(value);
    }

    private static boolean mayBeText(Slot slot) {
      return slot.shape() instanceof Scalar scalar
          && scalar.codec() == null
          && (scalar.kind() == ScalarKind.STRING || scalar.kind().isAnyJson());
    }
  }

  /** One of the {@code Optional} family. */
  record Maybe(TypeName type, Slot value) implements Shape {
    /** Guava's member of the family. */
    public static final String GUAVA = "com.google.common.base.Optional";

    /** OpenAPI's member of the family, which may hold null. */
    public static final String JSON_NULLABLE = "org.openapitools.jackson.nullable.JsonNullable";
  }

  /** A type that travels as another, by way of an adapter, a creator or a {@code @JsonValue}. */
  record Converted(TypeName type, Slot wire, Member conversion) implements Shape {}

  /** Stands for an enum, structure or union in {@link Definitions}, so that types may recurse. */
  record Reference(TypeName type, String key) implements Shape {}

  /**
   * An enum.
   *
   * @param jsonValue gives each constant's wire value when the toolset loads, in place of its name
   * @param kind the kind of the wire values
   * @param creator reads an input that is no constant's wire value
   * @param fallback the constant that stands for an input that is not known
   */
  record Enumeration(
      TypeName type,
      String description,
      List<Constant> constants,
      @Nullable Member jsonValue,
      ScalarKind kind,
      @Nullable Converted creator,
      @Nullable String fallback)
      implements Shape {}

  /**
   * A record or a bean.
   *
   * @param creator how an input is made; null for an output
   * @param open whether unknown properties are passed over
   */
  record Structure(
      TypeName type,
      String description,
      List<Property> properties,
      @Nullable Creator creator,
      boolean open,
      Traits traits)
      implements Shape {}

  /** One of several structures. A subclass comes before its base. */
  record Union(
      TypeName type,
      String description,
      Tagging tagging,
      String tagProperty,
      List<Variant> variants)
      implements Shape {
    /** Where a variant's tag stands. */
    public enum Tagging {
      PROPERTY,
      /** It is the one name of an object around the variant. */
      WRAPPER,
      /** Nowhere: variants are told apart by their properties. */
      NONE
    }

    /** Whether the variant has several tags, and says in a property of its own which one holds. */
    public boolean isOwnTag(Variant variant) {
      return variant.tags().size() > 1
          && variant.structure().properties().stream()
              .anyMatch(property -> property.name().equals(tagProperty));
    }
  }

  /** A type that has been reported. Nothing is written from a model that holds one. */
  record Invalid(TypeName type) implements Shape {}

  /** A constant of an enum. The first of its names is the one that is advertised and written. */
  record Constant(String javaName, List<String> names) {}

  /** A member of a union. The first of its tags is the one that is advertised and written. */
  record Variant(List<String> tags, Structure structure) {}

  /** The values directly inside this one. A reference is not followed. */
  default List<Slot> parts() {
    if (this instanceof Sequence sequence) {
      return List.of(sequence.item());
    } else if (this instanceof Dictionary dictionary) {
      return List.of(dictionary.key(), dictionary.value());
    } else if (this instanceof Maybe maybe) {
      return List.of(maybe.value());
    } else if (this instanceof Converted converted) {
      return List.of(converted.wire());
    } else if (this instanceof Structure structure) {
      return structure.properties().stream().map(Property::slot).toList();
    } else if (this instanceof Union union) {
      return union.variants().stream().flatMap(one -> one.structure().parts().stream()).toList();
    }
    return List.of();
  }
}
