package dev.tenon.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.tenon.processor.model.Creator;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Property.Presence;
import dev.tenon.processor.model.Relations;
import dev.tenon.processor.model.Shape.Maybe;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the statements that make one object, called {@code made}, from values that are read. */
final class ObjectMaker {
  private static final CodeBlock MADE = CodeBlock.of("made");

  private final Structure structure;
  private final Creator creator;
  private final Identifiers locals;
  private final Map<String, CodeBlock> values = new HashMap<>();

  ObjectMaker(Structure structure, Identifiers locals) {
    this.structure = structure;
    this.creator = requireNonNull(structure.creator());
    this.locals = locals;
  }

  /** Notes the expression that holds a property's value. */
  void take(Property property, CodeBlock value) {
    values.put(property.name(), value);
  }

  /** Whether the property can wait until the object is made. */
  boolean isSetAfterwards(Property property) {
    return property.member() != null
        && (creator.builder() == null || !creator.builder().properties().contains(property.name()));
  }

  /** An expression that gives the object, after the statements that it needs. */
  CodeBlock make(MethodSpec.Builder method) {
    List<CodeBlock> arguments = new ArrayList<>();
    for (Creator.Argument one : creator.arguments()) {
      Property property =
          structure.properties().stream()
              .filter(own -> own.name().equals(one.property()))
              .findFirst()
              .orElse(null);
      CodeBlock value = property == null ? Code.nothing(one.type()) : valueOf(property.name());
      arguments.add(KotlinCode.argument(creator.member(), arguments.size(), property, value));
    }
    CodeBlock created = Code.call(creator.member(), arguments);
    Creator.Builder builder = creator.builder();
    if (builder == null) {
      return creator.member().kind() == Member.Kind.CONSTRUCTOR
          ? created
          : CodeBlock.of("in.converted($L)", created);
    }
    String name = locals.newName("builder");
    CodeBlock.Builder code =
        CodeBlock.builder().addStatement("$T $L = $L", builder.type(), name, created);
    structure.properties().stream()
        .filter(property -> builder.properties().contains(property.name()))
        .forEach(property -> setIfGiven(code, CodeBlock.of("$L", name), property));
    method.addCode(code.build());
    return CodeBlock.of(
        "in.converted(($T) $L)", Code.erasure(structure.type()), Code.get(builder.build(), name));
  }

  /** The statements that give the made object these properties, and point them back at it. */
  CodeBlock fill(List<Property> properties) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (Property property : properties) {
      creator.relations().links().stream()
          .filter(link -> link.property().equals(property.name()))
          .forEach(link -> link(code, link));
      if (isSetAfterwards(property)) {
        setIfGiven(code, MADE, property);
      }
    }
    return code.build();
  }

  static void set(CodeBlock.Builder code, CodeBlock target, Member member, CodeBlock value) {
    String name = member.name();
    if (member.kotlin() != null) {
      code.addStatement(KotlinCode.set(member, member.kotlin(), target, value));
      return;
    } else if (member.handle() != null) {
      code.addStatement(
          Code.throughHandle("set", member.handle(), CodeBlock.of("$L, $L", target, value)));
      return;
    }
    switch (member.kind()) {
      case FIELD -> code.addStatement("$L.$L = $L", target, name, value);
      case CHAINED_SETTER -> code.addStatement("$L = $L.$L($L)", target, target, name, value);
      case ENTRY_SETTER ->
          code.addStatement(
              "for (var $$entry : $L.entrySet()) $L.$L($$entry.getKey(), $$entry.getValue())",
              value,
              target,
              name);
      default -> code.addStatement("$L.$L($L)", target, name, value);
    }
  }

  /** A property that was left out keeps what the object started with. */
  private void setIfGiven(CodeBlock.Builder code, CodeBlock target, Property property) {
    Member member = requireNonNull(property.member());
    CodeBlock value = valueOf(property.name());
    if (member.kind() == Member.Kind.LIVE_GETTER || member.kind() == Member.Kind.LIVE_FIELD) {
      code.addStatement("in.fill($L, $L)", Code.get(member, "made"), value);
      return;
    }
    Optional<CodeBlock> condition = condition(property, value);
    condition.ifPresent(test -> code.beginControlFlow("if ($L)", test));
    // A builder's base class may return itself as the base, which is then the same builder.
    boolean isInherited =
        member.kind() == Member.Kind.CHAINED_SETTER
            && !isSetAfterwards(property)
            && !member.owner().equals(requireNonNull(creator.builder()).type());
    set(code, target, isInherited ? member.as(Member.Kind.METHOD) : member, value);
    condition.ifPresent(test -> code.endControlFlow());
  }

  private static Optional<CodeBlock> condition(Property property, CodeBlock value) {
    Slot slot = property.slot();
    if (property.presence() == Presence.KEPT) {
      CodeBlock json = ObjectReaders.json(property);
      return Optional.of(
          slot.isOptional() ? CodeBlock.of("$L.isStated()", json) : Readers.isGiven(slot, json));
    }
    boolean mayBeLeftOut =
        slot.nullable()
            && property.presence() != Presence.STATED
            && property.defaultValue() == null
            && !(slot.shape() instanceof Maybe);
    return mayBeLeftOut ? Optional.of(CodeBlock.of("$L != null", value)) : Optional.empty();
  }

  private void link(CodeBlock.Builder code, Relations.Link link) {
    String child = locals.newName("child");
    code.beginControlFlow(
        "for ($1T $2L : $3T.children($4L, $1T.class))",
        link.child(),
        child,
        Spi.GRAPH,
        valueOf(link.property()));
    Member getter = link.getter();
    if (getter != null) {
      code.beginControlFlow("if ($L == null)", Code.get(getter, child));
    }
    set(code, CodeBlock.of("$L", child), link.setter(), MADE);
    if (getter != null) {
      code.endControlFlow();
    }
    code.endControlFlow();
  }

  private CodeBlock valueOf(String property) {
    return requireNonNull(values.get(property));
  }
}
