package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.JavaTypes.Bindings;
import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.Marks;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/**
 * One way to a property: a field, a getter, a setter or a creator's parameter.
 *
 * @param type the value's type, with the annotations of the declaration
 */
record Accessor(Element element, JavaType owner, JavaType type) {
  /** A field, or a method by its parameter if it has one and else by its return type. */
  static Accessor of(Element member, JavaType owner, JavaTypes types) {
    Bindings bindings = Bindings.of(owner);
    JavaType type =
        member instanceof ExecutableElement setter && setter.getParameters().size() == 1
            ? types.ofParameter(setter, 0, bindings).with(Marks.on(setter))
            : types.ofMember(member, bindings);
    return new Accessor(member, owner, type);
  }

  static boolean takesNothing(ExecutableElement method) {
    return method.getParameters().isEmpty() && method.getReturnType().getKind() != TypeKind.VOID;
  }

  Marks marks() {
    return type.marks();
  }

  /** Whether an annotation says that this is a property. */
  boolean isExplicit() {
    return marks().tenon("Param").isPresent()
        || Stream.of("JsonProperty", "JsonGetter", "JsonSetter")
            .anyMatch(name -> marks().jackson(name).isPresent());
  }

  /** Whether an annotation makes Jackson use this member, however private it is. */
  boolean isMarked(Direction direction) {
    String own = direction == Direction.INPUT ? "JsonDeserialize" : "JsonSerialize";
    return isExplicit()
        || Stream.of(
                own,
                "JsonView",
                "JsonFormat",
                "JsonTypeInfo",
                "JsonUnwrapped",
                "JsonManagedReference",
                "JsonRawValue")
            .anyMatch(name -> marks().jackson(name).isPresent());
  }

  String name() {
    return element.getSimpleName().toString();
  }

  boolean has(Modifier modifier) {
    return element.getModifiers().contains(modifier);
  }

  boolean isIgnored() {
    return marks().isSet("JsonIgnore")
        || marks()
            .named("java.beans.Transient")
            .filter(mark -> mark.flag("value", true))
            .isPresent();
  }

  /** This one where it overrides another, whose annotations still hold. */
  Accessor overriding(@Nullable Accessor earlier) {
    return earlier == null ? this : new Accessor(element, owner, type.mergedWith(earlier.type));
  }

  Member member() {
    Member.Kind kind =
        element.getKind() == ElementKind.FIELD ? Member.Kind.FIELD : Member.Kind.METHOD;
    Member plain = new Member(kind, owner.erasure(), element.getSimpleName().toString());
    return KotlinMembers.of(plain, element, type.name());
  }

  /** The member that reads the value. */
  Member getter(Reading reading, Site site) {
    return Handles.reach(member(), element, type.name(), reading, site);
  }

  /** Whether only reflection can set the value this way. */
  boolean needsHandle(Reading reading) {
    return !reading.canSee(element)
        || (element.getKind() == ElementKind.FIELD && has(Modifier.FINAL));
  }

  /** The member that sets the value. */
  Member setter(Reading reading, Site site) {
    return element.getKind() == ElementKind.FIELD && has(Modifier.FINAL)
        ? Handles.force(member(), element, type.name(), reading, site)
        : Handles.reach(member(), element, type.name(), reading, site);
  }
}
