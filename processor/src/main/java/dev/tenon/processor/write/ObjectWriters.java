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
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes the body of a method that writes a record, a bean or a union. */
final class ObjectWriters {
  private static final CodeBlock UNTAGGED = CodeBlock.of("out.untagged()");

  private static final String INITIAL = "$initial";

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
      CodeBlock tag = Code.literal(variant.tags().get(0));
      CodeBlock out =
          union.tagging() == Union.Tagging.PROPERTY && !union.isOwnTag(variant)
              ? CodeBlock.of("out.tag($L, $L)", Code.literal(union.tagProperty()), tag)
              : CodeBlock.of("out");
      boolean isBase = type.equals(Code.erasure(union.type()));
      CodeBlock test =
          isBase
              ? CodeBlock.of("$L != null", given)
              : CodeBlock.of("$L instanceof $T variant", value, type);
      CodeBlock write = writers.write(structure, out, CodeBlock.of(isBase ? given : "variant"));
      method.addCode("$L ($L) {\n$>", keyword, test);
      if (union.tagging() == Union.Tagging.WRAPPER) {
        spliced(write, CodeBlock.of("wrap($L)", tag));
      } else {
        method.addStatement(write);
      }
      method.addCode("$<");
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
    if (structure.properties().stream()
        .anyMatch(one -> one.omission() == Property.Omission.IF_INITIAL)) {
      method.addStatement("var $L = new $T()", INITIAL, structure.type());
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
      nameAndValue(property, structure, value);
      method.addCode("$<});\n");
    } else if (graphs.isTracked(structure)) {
      method.beginControlFlow("if (beans.shows($L))", names);
      nameAndValue(property, structure, value);
      method.endControlFlow();
    } else {
      nameAndValue(property, structure, value);
    }
  }

  private void nameAndValue(Property property, Structure structure, String owner) {
    CodeBlock out = CodeBlock.of("out.name($L)", Code.literal(property.name()));
    CodeBlock value = get(property, owner);
    if (property.spread() != null) {
      Layouts layouts = new Layouts(graphs.definitions);
      spliced(
          writers.write(property.slot(), out, value),
          layouts.unwrap(property, property.spread(), structure.properties()));
    } else if (property.omission() == Property.Omission.NEVER) {
      method.addStatement(writers.write(property.slot(), out, value));
    } else {
      String name = Code.local(locals, property.javaName());
      method
          .addStatement("var $L = $L", name, value)
          .beginControlFlow("if ($L)", isKept(property, name))
          .addStatement(writers.write(property.slot(), out, CodeBlock.of("$L", name)))
          .endControlFlow();
    }
  }

  private void spliced(CodeBlock write, CodeBlock rearrange) {
    String splice = locals.newName("splice");
    method
        .addStatement("$1T $2L = $1T.here(out)", Spi.SPLICE, splice)
        .addStatement(write)
        .addStatement("$L.$L", splice, rearrange);
  }

  private static CodeBlock get(Property property, String owner) {
    return Code.get(requireNonNull(property.member()), owner);
  }

  private static CodeBlock generatedId(Identity identity, String value) {
    return identity.source() == Traits.Source.SEQUENCE
        ? CodeBlock.of("beans.numberOf($L, $L)", value, Code.literal(identity.scope()))
        : CodeBlock.of("beans.uuidOf($L)", value);
  }

  private static CodeBlock isKept(Property property, String value) {
    return switch (property.omission()) {
      case NEVER, IF_NULL -> CodeBlock.of("$L != null", value);
      case IF_ABSENT -> CodeBlock.of("!$T.isAbsent($L)", Spi.OUTPUT, value);
      case IF_EMPTY -> CodeBlock.of("!$T.isEmpty($L)", Spi.OUTPUT, value);
      case IF_DEFAULT -> CodeBlock.of("!$T.isDefault($L)", Spi.INCLUSION, value);
      case IF_INITIAL ->
          CodeBlock.of("!$T.deepEquals($L, $L)", Objects.class, value, get(property, INITIAL));
    };
  }
}
