package dev.tenon.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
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

  CodeBlock write(Shape shape, CodeBlock out, CodeBlock value) {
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
          .beginControlFlow("for (var entry : value.entrySet())");
      if (map.hasNamedValues()) {
        method.addStatement("out.entry(entry.getKey(), entry.getValue())");
      } else {
        method
            .addStatement(
                write(map.key(), CodeBlock.of("out.key()"), CodeBlock.of("entry.getKey()")))
            .addStatement(write(map.value(), OUT, CodeBlock.of("entry.getValue()")));
      }
      method.endControlFlow().addStatement("out.endObject()").endControlFlow();
    } else if (shape instanceof Maybe maybe) {
      unlessNull(
          method,
          "value == null || value.isEmpty()",
          write(maybe.value(), OUT, CodeBlock.of("value.orElseThrow()")));
    } else if (shape instanceof Converted converted) {
      converted(method, converted);
    } else if (shape instanceof Union union) {
      new ObjectWriters(this, helpers.graphs, method).union(union);
    } else {
      new ObjectWriters(this, helpers.graphs, method).structure((Structure) shape);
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

  private static void unlessNull(MethodSpec.Builder method, String isNull, CodeBlock write) {
    method
        .beginControlFlow("if ($L)", isNull)
        .addStatement("out.write(null)")
        .nextControlFlow("else")
        .addStatement(write)
        .endControlFlow();
  }
}
