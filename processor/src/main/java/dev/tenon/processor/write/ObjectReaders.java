package dev.tenon.processor.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.tenon.processor.model.Creator;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Maybe;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.model.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes the bodies of the methods that read records, beans and unions. */
final class ObjectReaders {
  private final Readers readers;

  ObjectReaders(Readers readers) {
    this.readers = readers;
  }

  void union(MethodSpec.Builder method, Union union) {
    List<String> names = new ArrayList<>();
    CodeBlock.Builder cases = CodeBlock.builder();
    for (Shape.Variant variant : union.variants()) {
      int first = names.size();
      names.addAll(union.tagging() == Union.Tagging.NONE ? List.of("") : variant.tags());
      String labels =
          IntStream.range(first, names.size()).mapToObj(Integer::toString).collect(joining(", "));
      CodeBlock cast =
          union.type() instanceof ParameterizedTypeName generic
              ? CodeBlock.of("($T) ", generic.rawType())
              : CodeBlock.of("");
      cases.add(
          "case $L -> $L$L;\n",
          labels,
          cast,
          readers.read(variant.structure(), CodeBlock.of("in")));
    }
    method.addCode(
        "return switch ($L) {\n$>$Ldefault -> null;\n$<};\n",
        readers.layouts.variantOf(union, names),
        cases.build());
  }

  void structure(MethodSpec.Builder method, Structure structure) {
    Creator creator = requireNonNull(structure.creator());
    CodeBlock begin = readers.begin(method, structure.properties(), structure.open());
    method.beginControlFlow("if (!$L)", begin).addStatement("return null").endControlFlow();
    Identifiers locals = Code.locals();
    Map<String, CodeBlock> values = new HashMap<>();
    CodeBlock.Builder setters = CodeBlock.builder();
    for (Property property : structure.properties()) {
      CodeBlock value = readers.declare(method, locals, property);
      values.put(property.name(), value);
      if (property.member() != null) {
        set(setters, property, property.member(), value);
      }
    }
    List<CodeBlock> arguments =
        creator.arguments().stream()
            .map(
                one ->
                    one.property() == null
                        ? Code.nothing(one.type())
                        : requireNonNull(values.get(one.property())))
            .toList();
    CodeBlock made = Code.call(creator.member(), arguments);
    method
        .beginControlFlow("if (!in.isSound())")
        .addStatement("return null")
        .endControlFlow()
        .beginControlFlow("try");
    if (!setters.isEmpty()) {
      method
          .addStatement("$T made = $L", structure.type(), made)
          .addCode(setters.build())
          .addStatement("return made");
    } else if (creator.member().kind() == Member.Kind.CONSTRUCTOR) {
      method.addStatement("return $L", made);
    } else {
      method.addStatement("return in.converted($L)", made);
    }
    method
        .nextControlFlow("catch ($T thrown)", Throwable.class)
        .addStatement("in.reject(thrown)")
        .addStatement("return null")
        .endControlFlow();
  }

  /** A nullable property that was left out keeps what the object started with. */
  private static void set(
      CodeBlock.Builder code, Property property, Member member, CodeBlock value) {
    Slot slot = property.slot();
    boolean mayBeLeftOut =
        slot.nullable() && property.defaultValue() == null && !(slot.shape() instanceof Maybe);
    if (mayBeLeftOut) {
      code.beginControlFlow("if ($L != null)", value);
    }
    String statement =
        switch (member.kind()) {
          case FIELD -> "made.$L = $L";
          case CHAINED_SETTER -> "made = made.$L($L)";
          case ENTRY_SETTER ->
              "for (var $$entry : $2L.entrySet()) made.$1L($$entry.getKey(), $$entry.getValue())";
          default -> "made.$L($L)";
        };
    code.addStatement(statement, member.name(), value);
    if (mayBeLeftOut) {
      code.endControlFlow();
    }
  }
}
