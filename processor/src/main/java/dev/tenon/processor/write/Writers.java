package dev.tenon.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.Property;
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

/** Writes the code that turns Java into JSON on an {@code Output}. */
final class Writers {
  private static final CodeBlock OUT = CodeBlock.of("out");

  private final Helpers helpers;

  Writers(Helpers helpers) {
    this.helpers = helpers;
  }

  /** A call that writes the value to an {@code Output}. */
  CodeBlock write(Slot slot, CodeBlock out, CodeBlock value) {
    return write(slot.shape(), out, Code.fitted(slot, value));
  }

  private CodeBlock write(Shape shape, CodeBlock out, CodeBlock value) {
    Shape resolved = helpers.definitions.resolve(shape);
    if (resolved instanceof Scalar scalar && scalar.codec() != null) {
      String codec = helpers.codecs.of(scalar.type(), scalar.codec().way());
      return CodeBlock.of("$L.write($L, $L)", codec, out, value);
    } else if (resolved instanceof Scalar) {
      return CodeBlock.of("$L.write($L)", out, value);
    } else if (resolved instanceof Enumeration choice) {
      return CodeBlock.of("$L.write($L, $L)", out, helpers.choices(choice), value);
    }
    String name =
        helpers.method(
            "write",
            shape,
            method -> {
              method
                  .addParameter(Spi.OUTPUT, "out")
                  .addParameter(shape.type(), "value")
                  .addException(Throwable.class);
              body(method, resolved);
            });
    return CodeBlock.of("$L($L,$W$L)", name, out, value);
  }

  private void body(MethodSpec.Builder method, Shape shape) {
    if (shape instanceof Sequence sequence) {
      method
          .beginControlFlow("if (out.beginArray(value))")
          .beginControlFlow("for (var item : value)")
          .addStatement(write(sequence.item(), OUT, CodeBlock.of("item")))
          .endControlFlow()
          .addStatement("out.endArray()")
          .endControlFlow();
    } else if (shape instanceof Dictionary map) {
      method
          .beginControlFlow("if (out.beginObject(value))")
          .beginControlFlow("for (var entry : value.entrySet())")
          .addStatement(write(map.key(), CodeBlock.of("out.key()"), CodeBlock.of("entry.getKey()")))
          .addStatement(write(map.value(), OUT, CodeBlock.of("entry.getValue()")))
          .endControlFlow()
          .addStatement("out.endObject()")
          .endControlFlow();
    } else if (shape instanceof Maybe maybe) {
      unlessNull(
          method,
          "value == null || value.isEmpty()",
          write(maybe.value(), OUT, CodeBlock.of("value.orElseThrow()")));
    } else if (shape instanceof Converted converted) {
      converted(method, converted);
    } else if (shape instanceof Union union) {
      union(method, union);
    } else {
      structure(method, (Structure) shape);
    }
  }

  private void converted(MethodSpec.Builder method, Converted converted) {
    CodeBlock write = write(converted.wire(), OUT, Code.get(converted.conversion(), "value"));
    if (converted.type().isPrimitive()) {
      method.addStatement(write);
    } else {
      unlessNull(method, "value == null", write);
    }
  }

  private void union(MethodSpec.Builder method, Union union) {
    // A test against a generic variant is legal only where the compiler can prove its arguments.
    CodeBlock value =
        CodeBlock.of(union.type() instanceof ParameterizedTypeName ? "(Object) value" : "value");
    String keyword = "if";
    for (Shape.Variant variant : union.variants()) {
      Structure structure = variant.structure();
      TypeName type = Code.erasure(structure.type());
      CodeBlock out =
          CodeBlock.of(
              "out.tag($L, $L)",
              Code.literal(union.tagProperty()),
              Code.literal(variant.tags().get(0)));
      boolean isBase = type.equals(Code.erasure(union.type()));
      CodeBlock test =
          isBase
              ? CodeBlock.of("value != null")
              : CodeBlock.of("$L instanceof $T variant", value, type);
      method
          .addCode("$L ($L) {\n$>", keyword, test)
          .addStatement(write(structure, out, CodeBlock.of(isBase ? "value" : "variant")))
          .addCode("$<");
      keyword = "} else if";
    }
    method.addCode("} else {\n$>").addStatement("out.writeUnlisted(value)").addCode("$<}\n");
  }

  private void structure(MethodSpec.Builder method, Structure structure) {
    Identifiers locals = Code.locals();
    locals.newName("value");
    method.beginControlFlow("if (out.beginObject(value))");
    for (Property property : structure.properties()) {
      CodeBlock out = CodeBlock.of("out.name($L)", Code.literal(property.name()));
      CodeBlock value = Code.get(requireNonNull(property.member()), "value");
      if (structure.extensible()) {
        method.beginControlFlow(
            "if ($T.shows(value, $T.class, $L, $L))",
            Spi.OUTPUT,
            Code.erasure(structure.type()),
            Code.literal(property.name()),
            Code.literal(property.javaName()));
      }
      if (property.omission() == Property.Omission.NEVER) {
        method.addStatement(write(property.slot(), out, value));
      } else {
        String name = Code.local(locals, property.javaName());
        method
            .addStatement("var $L = $L", name, value)
            .beginControlFlow("if ($L)", isKept(property.omission(), name))
            .addStatement(write(property.slot(), out, CodeBlock.of("$L", name)))
            .endControlFlow();
      }
      if (structure.extensible()) {
        method.endControlFlow();
      }
    }
    method.addStatement("out.endObject()").endControlFlow();
  }

  private static CodeBlock isKept(Property.Omission omission, String value) {
    return omission == Property.Omission.IF_NULL
        ? CodeBlock.of("$L != null", value)
        : CodeBlock.of(
            "!$T.$L($L)",
            Spi.OUTPUT,
            omission == Property.Omission.IF_EMPTY ? "isEmpty" : "isAbsent",
            value);
  }

  private static void unlessNull(MethodSpec.Builder method, String isNull, CodeBlock write) {
    method
        .beginControlFlow("if ($L)", isNull)
        .addStatement("out.write(null)")
        .nextControlFlow("else")
        .addStatement(write)
        .endControlFlow();
  }
}
