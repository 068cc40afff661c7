package dev.tenon.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.model.Traits;
import dev.tenon.processor.model.Traits.Identity;
import dev.tenon.processor.model.Traits.Use;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the body of a method that writes a record, a bean or a union. */
final class ObjectWriters {
  private static final CodeBlock UNTAGGED = CodeBlock.of("out.untagged()");

  private final Writers writers;
  private final Graphs graphs;
  private final MethodSpec.Builder method;
  private final Identifiers locals = Code.locals();

  ObjectWriters(Writers writers, Graphs graphs, MethodSpec.Builder method) {
    this.writers = writers;
    this.graphs = graphs;
    this.method = method;
    Stream.of("value", "beans", "bean").forEach(locals::newName);
  }

  void union(Union union) {
    List<Structure> structures = Graphs.structuresOf(union);
    String given = "value";
    if (structures.stream().anyMatch(one -> one.traits().isEntity())) {
      // A proxy is of the base class, whichever variant its entity is.
      method.addStatement("$T beans = out.beans()", Spi.BEANS);
      returnIfUnloaded(structures.stream().allMatch(Graphs::showsKey));
      given = declareReal(union.type());
    }
    // A test against a generic variant is legal only where the compiler can prove its arguments.
    String value = union.type() instanceof ParameterizedTypeName ? "(Object) " + given : given;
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
              ? CodeBlock.of("$L != null", given)
              : CodeBlock.of("$L instanceof $T variant", value, type);
      method
          .addCode("$L ($L) {\n$>", keyword, test)
          .addStatement(writers.write(structure, out, CodeBlock.of(isBase ? given : "variant")))
          .addCode("$<");
      keyword = "} else if";
    }
    method.addCode("} else {\n$>").addStatement("out.writeUnlisted($L)", given).addCode("$<}\n");
  }

  void structure(Structure structure) {
    Traits traits = structure.traits();
    Identity identity = traits.identity();
    boolean isTracked = graphs.isTracked(structure);
    boolean isByJackson = identity != null && identity.use() != Use.IF_NEED_BE;
    if (isTracked || isByJackson) {
      method.addStatement("$T beans = out.beans()", Spi.BEANS);
    }
    if (traits.isEntity()) {
      returnIfUnloaded(Graphs.showsKey(structure));
    }
    String value =
        traits.kind() == Traits.Kind.EXTENSIBLE ? declareReal(structure.type()) : "value";
    if (isByJackson) {
      returnIfIdWillDo(structure, requireNonNull(identity), value);
    }
    if (graphs.recurs(structure)) {
      returnIfCut(structure, value);
    }
    if (isTracked) {
      String begin = traits.isEntity() ? "beginEntity" : "begin";
      method.beginControlFlow(
          "if (beans.$L($L, $T.class))", begin, value, Code.erasure(structure.type()));
    } else {
      method.beginControlFlow("if (out.beginObject($L))", value);
    }
    if (identity != null && identity.isGenerated()) {
      method.addStatement(
          "out.name($L).write($L)", Code.literal(identity.name()), generatedId(identity, value));
    }
    // Jackson writes an object's id first.
    String first = isByJackson ? requireNonNull(identity).name() : "";
    structure.properties().stream()
        .sorted(Comparator.comparing(property -> !property.name().equals(first)))
        .forEach(property -> property(property, structure, value));
    if (isTracked) {
      String end = traits.added().only() ? "endWithOnly" : "end";
      method.addStatement("beans.$L($L)", end, Code.strings(traits.added().names()));
    } else {
      method.addStatement("out.endObject()");
    }
    method.endControlFlow();
  }

  private void returnIfUnloaded(boolean showsKey) {
    method
        .beginControlFlow("if (beans.wroteUnloaded(value, $L))", showsKey)
        .addStatement("return")
        .endControlFlow();
  }

  private String declareReal(TypeName type) {
    method.addStatement("$T bean = beans.real(value, $T.class)", type, Code.erasure(type));
    return "bean";
  }

  private void returnIfIdWillDo(Structure structure, Identity identity, String value) {
    Optional<Property> own = Graphs.idOf(structure);
    String id = locals.newName("objectId");
    CodeBlock write = CodeBlock.of("$L.write($L)", UNTAGGED, id);
    method.beginControlFlow("if ($L != null)", value);
    if (own.isPresent()) {
      method.addStatement("var $L = $L", id, get(own.get(), value));
      write = writers.write(own.get().slot(), UNTAGGED, CodeBlock.of("$L", id));
    } else {
      method.addStatement("var $L = $L", id, generatedId(identity, value));
    }
    if (identity.use() == Use.ALWAYS) {
      method.addStatement(write).addStatement("return");
    } else {
      method
          .beginControlFlow("if (beans.isRepeated($L, $L))", value, id)
          .addStatement(write)
          .addStatement("return")
          .endControlFlow();
    }
    method.endControlFlow();
  }

  private void returnIfCut(Structure structure, String value) {
    Optional<Property> own = Graphs.idOf(structure);
    method.beginControlFlow("if (beans.isCut($L, $L))", value, own.isPresent());
    if (own.isPresent()) {
      String id = locals.newName("objectId");
      method
          .addStatement("var $L = $L", id, get(own.get(), value))
          .beginControlFlow("if ($T.isAbsent($L))", Spi.OUTPUT, id)
          .addStatement("beans.leaveOut()")
          .nextControlFlow("else")
          .addStatement(writers.write(own.get().slot(), UNTAGGED, CodeBlock.of("$L", id)))
          .endControlFlow();
    } else {
      method.addStatement("beans.leaveOut()");
    }
    method.addStatement("return").endControlFlow();
  }

  private void property(Property property, Structure structure, String value) {
    CodeBlock names = Code.strings(List.of(property.name(), property.javaName()));
    if (structure.traits().isEntity()) {
      method.addCode("beans.property($L, () -> {\n$>", names);
      nameAndValue(property, value);
      method.addCode("$<});\n");
    } else if (graphs.isTracked(structure)) {
      method.beginControlFlow("if (beans.shows($L))", names);
      nameAndValue(property, value);
      method.endControlFlow();
    } else {
      nameAndValue(property, value);
    }
  }

  private void nameAndValue(Property property, String owner) {
    CodeBlock out = CodeBlock.of("out.name($L)", Code.literal(property.name()));
    CodeBlock value = get(property, owner);
    if (property.omission() == Property.Omission.NEVER) {
      method.addStatement(writers.write(property.slot(), out, value));
    } else {
      String name = Code.local(locals, property.javaName());
      method
          .addStatement("var $L = $L", name, value)
          .beginControlFlow("if ($L)", isKept(property.omission(), name))
          .addStatement(writers.write(property.slot(), out, CodeBlock.of("$L", name)))
          .endControlFlow();
    }
  }

  private static CodeBlock get(Property property, String owner) {
    return Code.get(requireNonNull(property.member()), owner);
  }

  private static CodeBlock generatedId(Identity identity, String value) {
    return identity.source() == Traits.Source.SEQUENCE
        ? CodeBlock.of("beans.numberOf($L, $L)", value, Code.literal(identity.scope()))
        : CodeBlock.of("beans.uuidOf($L)", value);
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
}
