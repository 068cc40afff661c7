package dev.tenon.processor.read;

import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.source.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * A field of a protobuf message, as its generated class shows it. That is enough for {@code hide},
 * {@code show} and the names of secrets, though not for a schema.
 *
 * @param held the type of its value, or of each of its values
 */
record MessageField(TypeElement owner, String name, TypeMirror held) {
  private static final String NUMBER = "_FIELD_NUMBER";
  private static final String WELL_KNOWN =
      "com\\.google\\.protobuf\\.(Any|Duration|FieldMask|Struct|Timestamp|\\w*Value)";

  /** The fields of all the messages that are reached, and of those inside them. */
  static List<MessageField> in(Reach reach, Program program) {
    Deque<TypeElement> unread = new ArrayDeque<>();
    reach.shapes().stream()
        .filter(shape -> shape instanceof Scalar scalar && scalar.kind() == ScalarKind.MESSAGE)
        .map(shape -> program.elements.getTypeElement(shape.type().toString()))
        .filter(Objects::nonNull)
        .forEach(unread::add);
    Set<TypeElement> seen = new HashSet<>();
    List<MessageField> fields = new ArrayList<>();
    while (!unread.isEmpty()) {
      TypeElement message = unread.remove();
      if (seen.add(message) && !message.getQualifiedName().toString().matches(WELL_KNOWN)) {
        for (MessageField field : of(message, program)) {
          fields.add(field);
          field.heldClass().ifPresent(unread::add);
        }
      }
    }
    return fields;
  }

  /** As {@code hide} and {@code show} name it. */
  String entry() {
    return owner.getSimpleName() + "." + name;
  }

  Optional<String> findIn(List<String> entries) {
    return Secrecy.find(entries, List.of(owner.getQualifiedName().toString()), name, name);
  }

  boolean isSecret() {
    boolean isHarmless =
        held.getKind() == TypeKind.BOOLEAN
            || heldClass().filter(type -> type.getKind() == ElementKind.ENUM).isPresent()
            || held.toString()
                .matches("java.lang.Boolean|com.google.protobuf.(Timestamp|Duration)");
    boolean isNumber =
        held.getKind().isPrimitive()
            || held.toString().matches("java.lang.(Integer|Long|Float|Double)");
    return !isHarmless && SecretNames.isSecret(owner.getSimpleName().toString(), name, isNumber);
  }

  private Optional<TypeElement> heldClass() {
    return held instanceof DeclaredType type && held.getKind() == TypeKind.DECLARED
        ? Optional.of((TypeElement) type.asElement())
        : Optional.empty();
  }

  /** Each field has a constant for its number, and a getter with the same letters. */
  private static List<MessageField> of(TypeElement message, Program program) {
    List<ExecutableElement> methods = ElementFilter.methodsIn(program.members(message));
    return ElementFilter.fieldsIn(program.members(message)).stream()
        .map(constant -> constant.getSimpleName().toString())
        .filter(constant -> constant.endsWith(NUMBER))
        .map(
            constant -> constant.substring(0, constant.length() - NUMBER.length()).replace("_", ""))
        .flatMap(
            letters ->
                Stream.of("", "List", "Map", "_")
                    .flatMap(suffix -> getters(methods, "get" + letters + suffix))
                    .limit(1)
                    .map(getter -> field(message, getter, letters.length())))
        .toList();
  }

  private static Stream<ExecutableElement> getters(List<ExecutableElement> methods, String name) {
    return methods.stream()
        .filter(one -> one.getParameters().isEmpty())
        .filter(one -> one.getSimpleName().toString().equalsIgnoreCase(name));
  }

  private static MessageField field(TypeElement message, ExecutableElement getter, int length) {
    String stem = getter.getSimpleName().toString().substring("get".length()).substring(0, length);
    TypeMirror held = getter.getReturnType();
    if (held instanceof DeclaredType container && !container.getTypeArguments().isEmpty()) {
      held = container.getTypeArguments().get(container.getTypeArguments().size() - 1);
    }
    return new MessageField(
        message, Character.toLowerCase(stem.charAt(0)) + stem.substring(1), held);
  }
}
