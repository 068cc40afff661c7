package dev.tenon.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.Codec;
import dev.tenon.processor.model.Constraint;
import dev.tenon.processor.model.Constraint.Rule;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Converted;
import dev.tenon.processor.model.Shape.Dictionary;
import dev.tenon.processor.model.Shape.Enumeration;
import dev.tenon.processor.model.Shape.Maybe;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Shape.Sequence;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.model.Slot;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Writes the code that turns a {@code Value} into Java. */
final class Readers {
  private static final CodeBlock IN = CodeBlock.of("in");
  private static final ClassName MESSAGES = ClassName.get("dev.tenon.tool.json", "Messages");

  final Layouts layouts;
  private final Helpers helpers;

  Readers(Helpers helpers) {
    this.helpers = helpers;
    this.layouts = new Layouts(helpers.definitions);
  }

  /** The call that starts an object called {@code in}, after the statements that it needs. */
  CodeBlock begin(MethodSpec.Builder method, List<Property> properties, boolean open) {
    boolean isSpread = properties.stream().anyMatch(property -> property.spread() != null);
    if (isSpread) {
      method.addStatement(layouts.regroup(properties, open));
    }
    for (Property property : properties) {
      if (property.nulls() != null) {
        method.addStatement(Layouts.replaceNulls(property, property.nulls()));
      }
      property
          .aliases()
          .forEach(
              alias ->
                  method.addStatement(
                      "in.alias($L, $L)", Code.literal(alias), Code.literal(property.name())));
    }
    List<String> names = properties.stream().map(Property::name).toList();
    return CodeBlock.of(
        "in.$L($L)", open || isSpread ? "openObject" : "object", Code.strings(names));
  }

  /** Reads a property of {@code in} into a new variable, and gives that as an argument. */
  CodeBlock declare(MethodSpec.Builder method, Identifiers locals, Property property) {
    Slot slot = property.slot();
    CodeBlock value = CodeBlock.of("in.get($L)", Code.literal(property.name()));
    String fallback = property.defaultValue();
    if (fallback != null) {
      value = CodeBlock.of("$L.$L($L)", value, orElse(slot, fallback), Code.string(fallback));
      slot = slot.withNullable(false);
    }
    String name = Code.local(locals, property.javaName());
    CodeBlock read = read(slot, value);
    if (fallback == null && property.presence() == Property.Presence.KEPT && !slot.isOptional()) {
      read =
          CodeBlock.of(
              "!$L ?$W$L :$W$L",
              isGiven(slot, value),
              Code.nothing(Code.erasure(slot.type())),
              read);
    }
    method.addStatement("$T $L =$W$L", slot.type(), name, read);
    return Code.fitted(slot, CodeBlock.of("$L", name));
  }

  /** An expression that reads the slot from a {@code Value}. */
  CodeBlock read(Slot slot, CodeBlock value) {
    return read(slot, value, checked -> read(slot.shape(), checked));
  }

  /** As above, with another way to read its shape. */
  CodeBlock read(Slot slot, CodeBlock value, UnaryOperator<CodeBlock> ofShape) {
    CodeBlock.Builder checked = value.toBuilder();
    for (Constraint constraint : slot.constraints()) {
      checked.add(".require($T.$L", Spi.RULE, constraint.rule());
      checked.add(
          constraint.rule() == Rule.PATTERN || !constraint.operand().isEmpty()
              ? CodeBlock.of(", $L)", Code.literal(constraint.operand()))
              : CodeBlock.of(")"));
    }
    CodeBlock read =
        slot.shape() instanceof Scalar scalar && scalar.codec() != null
            ? decoded(slot, scalar.codec(), checked.build())
            : ofShape.apply(checked.build());
    return slot.nullable() && !(slot.shape() instanceof Maybe)
        ? CodeBlock.of("$L ?$W$L : null", isGiven(slot, value), read)
        : read;
  }

  CodeBlock read(Shape shape, CodeBlock value) {
    Shape resolved = helpers.definitions.resolve(shape);
    if (resolved instanceof Scalar scalar) {
      return scalar(scalar, value);
    } else if (resolved instanceof Enumeration choice) {
      return CodeBlock.of("$L.oneOf($L)", value, helpers.choices(choice));
    }
    String name =
        helpers.method(
            "read",
            shape,
            method -> body(method.returns(shape.type()).addParameter(Spi.VALUE, "in"), resolved));
    return CodeBlock.of("$L($L)", name, value);
  }

  private CodeBlock decoded(Slot slot, Codec codec, CodeBlock value) {
    CodeBlock checks =
        codec.checks() == null
            ? CodeBlock.of("null")
            : CodeBlock.of("$$usual -> $L", read(codec.checks(), CodeBlock.of("$$usual")));
    String table = helpers.codecs.of(slot.type(), codec.way());
    CodeBlock read = CodeBlock.of("$L.read($L, $L, $L)", table, value, slot.nullable(), checks);
    return slot.type().isPrimitive()
        ? CodeBlock.of(
            "$T.requireNonNullElse($L, $L)", Objects.class, read, Code.nothing(slot.type()))
        : read;
  }

  static CodeBlock scalar(Scalar scalar, CodeBlock value) {
    return switch (scalar.kind()) {
      case STRING, CHAR, BOOLEAN, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE ->
          CodeBlock.of(
              "$L.as$L()", value, Code.capitalized(scalar.kind().name().toLowerCase(Locale.ROOT)));
      case MESSAGE ->
          CodeBlock.of("$T.read($L, $T.getDefaultInstance())", MESSAGES, value, scalar.type());
      default -> CodeBlock.of("$L.as($T.class)", value, scalar.type());
    };
  }

  private void body(MethodSpec.Builder method, Shape shape) {
    if (shape instanceof Sequence sequence && sequence.type() instanceof ArrayTypeName) {
      array(method, sequence);
    } else if (shape instanceof Sequence sequence) {
      collection(method, sequence, UnaryOperator.identity());
    } else if (shape instanceof Dictionary map) {
      method
          .addStatement("$T map = $L", map.type(), empty(map.implementation(), map.key()))
          .beginControlFlow("for ($T entry : in.entries())", Spi.VALUE)
          .addStatement(
              "entry.putIn(map, $L,$W$L)",
              element(map.key(), "entry.key()"),
              element(map.value(), "entry"))
          .endControlFlow()
          .addStatement("return map");
    } else if (shape instanceof Maybe maybe) {
      maybe(method, maybe);
    } else if (shape instanceof Converted converted) {
      converted(method, converted);
    } else if (shape instanceof Union union) {
      new ObjectReaders(this, helpers).union(method, union);
    } else {
      new ObjectReaders(this, helpers).structure(method, (Structure) shape);
    }
  }

  /** The body that reads a collection, where the reading of each {@code item} may be wrapped. */
  void collection(MethodSpec.Builder method, Sequence sequence, UnaryOperator<CodeBlock> wrap) {
    method
        .addStatement(
            "$T items = $L",
            collectionType(sequence),
            empty(sequence.implementation(), sequence.item()))
        .beginControlFlow("for ($T item : in.items())", Spi.VALUE)
        .addStatement("item.addTo(items, $L)", wrap.apply(element(sequence.item(), "item")))
        .endControlFlow()
        .addStatement("return items");
  }

  private void maybe(MethodSpec.Builder method, Maybe maybe) {
    TypeName optional = Code.erasure(maybe.type());
    String of = maybe.value().type().isPrimitive() ? "of" : "ofNullable";
    String empty = "empty";
    if (optional.toString().equals(Maybe.GUAVA)) {
      of = "fromNullable";
      empty = "absent";
    } else if (optional.toString().equals(Maybe.JSON_NULLABLE)) {
      of = "of";
      empty = "undefined";
      method
          .beginControlFlow("if (in.isNull())")
          .addStatement("return $T.of(null)", optional)
          .endControlFlow();
    }
    method.addStatement(
        "return $L ?$W$T.$L($L) :$W$T.$L()",
        isGiven(maybe.value(), IN),
        optional,
        of,
        read(maybe.value(), IN),
        optional,
        empty);
  }

  /** An {@code Iterable} has no {@code add}. */
  private static TypeName collectionType(Sequence sequence) {
    return Code.erasure(sequence.type()).equals(ClassName.get(Iterable.class))
        ? sequence.implementation()
        : sequence.type();
  }

  private void array(MethodSpec.Builder method, Sequence array) {
    TypeName leaf = Code.erasure(array.item().type());
    String dimensions = "";
    while (leaf instanceof ArrayTypeName inner) {
      leaf = inner.componentType();
      dimensions += "[]";
    }
    method
        .addStatement("$T items = new $T[in.length()]$L", array.type(), leaf, dimensions)
        .addStatement("int index = 0")
        .beginControlFlow("for ($T item : in.items())", Spi.VALUE)
        .addStatement("items[index++] = $L", read(array.item(), CodeBlock.of("item")))
        .endControlFlow()
        .addStatement("return items");
  }

  private void converted(MethodSpec.Builder method, Converted converted) {
    Slot wire = converted.wire();
    CodeBlock made =
        Code.call(converted.conversion(), List.of(Code.fitted(wire, CodeBlock.of("wire"))));
    boolean primitive = converted.type().isPrimitive();
    CodeBlock nothing = primitive ? Code.nothing(converted.type()) : CodeBlock.of("null");
    CodeBlock cast =
        converted.type() instanceof ParameterizedTypeName generic
            ? CodeBlock.of("($T) $L", generic.rawType(), made)
            : made;
    method
        .addStatement("$T wire = $L", wire.type(), read(wire, IN))
        .beginControlFlow("try")
        .addStatement(
            "return in.isSound() ?$W$L : $L",
            primitive ? made : CodeBlock.of("in.converted($L)", cast),
            nothing)
        .nextControlFlow("catch ($T thrown)", Throwable.class)
        .addStatement("in.reject(thrown)")
        .addStatement("return $L", nothing)
        .endControlFlow();
  }

  private CodeBlock element(Slot slot, String value) {
    CodeBlock read = read(slot, CodeBlock.of("$L", value));
    return slot.loose() ? Code.fitted(slot, CodeBlock.of("($L)", read)) : read;
  }

  private static CodeBlock empty(TypeName implementation, Slot key) {
    TypeName raw = Code.erasure(implementation);
    if (raw.equals(ClassName.get(EnumSet.class))) {
      return CodeBlock.of("$T.noneOf($T.class)", raw, key.type());
    } else if (raw.equals(ClassName.get(EnumMap.class))) {
      return CodeBlock.of("new $T<>($T.class)", raw, key.type());
    }
    return CodeBlock.of(raw.equals(implementation) ? "new $T()" : "new $T<>()", raw);
  }

  static CodeBlock isGiven(Slot slot, CodeBlock value) {
    return CodeBlock.of(slot.takesText() ? "$L.isGivenText()" : "$L.isGiven()", value);
  }

  private String orElse(Slot slot, String fallback) {
    if (helpers.definitions.resolve(slot.onTheWire().shape()) instanceof Enumeration choice
        && choice.jsonValue() != null) {
      helpers.requireDefault(choice, fallback);
    }
    if (slot.scalarKind().filter(ScalarKind::isAnyJson).isPresent()) {
      return "orElseJson";
    }
    return slot.takesText() ? "orElseText" : "orElse";
  }
}
