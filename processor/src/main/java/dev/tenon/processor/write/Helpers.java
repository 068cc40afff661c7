package dev.tenon.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Enumeration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;

/** The private members of one generated class: a method for each shape, a table for each enum. */
final class Helpers {
  /** Tables lie in a class of their own, so that nothing runs before the version is checked. */
  private static final String TABLES = "ChoiceTables";

  final Definitions definitions;
  final Graphs graphs;
  final Identifiers names = new Identifiers();
  final CodecTables codecs = new CodecTables();

  private final Map<Object, String> methodNames = new HashMap<>();
  private final Deque<Supplier<MethodSpec>> unwritten = new ArrayDeque<>();
  private final Map<Enumeration, Table> tables = new LinkedHashMap<>();

  private record Table(String field, Enumeration type, Set<String> defaults) {}

  Helpers(Definitions definitions) {
    this.definitions = definitions;
    this.graphs = new Graphs(definitions);
  }

  /** The name of the method that does this to the shape. Its body is written later, and once. */
  String method(String verb, Shape shape, Consumer<MethodSpec.Builder> body) {
    return method(verb, shape, shape, body);
  }

  /** As above, for a method that depends on more than its shape. */
  String method(String verb, Shape shape, Object identity, Consumer<MethodSpec.Builder> body) {
    return methodNames.computeIfAbsent(
        List.of(verb, identity),
        unused -> {
          String name = names.newName(verb + Code.word(shape.type()));
          unwritten.add(
              () -> {
                MethodSpec.Builder method =
                    MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
                body.accept(method);
                return method.build();
              });
          return name;
        });
  }

  /** The name of the field that holds an enum's constants. */
  String choices(Enumeration type) {
    return TABLES + "." + table(type).field();
  }

  /** Has a default checked when the tables are filled, as only then are the enum's values known. */
  void requireDefault(Enumeration type, String text) {
    table(type).defaults().add(text);
  }

  void addTo(TypeSpec.Builder type) {
    while (!unwritten.isEmpty()) {
      type.addMethod(unwritten.remove().get());
    }
    TypeSpec.Builder holder =
        TypeSpec.classBuilder(TABLES)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
    for (Table table : tables.values()) {
      MethodSpec filler = filler(table);
      type.addMethod(filler);
      holder.addField(
          FieldSpec.builder(filler.returnType(), table.field(), Modifier.STATIC, Modifier.FINAL)
              .initializer("$N()", filler)
              .build());
    }
    if (!tables.isEmpty()) {
      type.addType(holder.build());
    }
    codecs.addTo(type);
  }

  private Table table(Enumeration type) {
    return tables.computeIfAbsent(
        type,
        unused ->
            new Table(
                names.newName(Code.constantCase(Code.word(type.type())) + "_CHOICES"),
                type,
                new LinkedHashSet<>()));
  }

  private MethodSpec filler(Table table) {
    Enumeration type = table.type();
    TypeName choices = ParameterizedTypeName.get(Spi.CHOICES, type.type());
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(names.newName("list" + Code.word(type.type())))
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .returns(choices)
            .addStatement("$T choices = new $T<>()", choices, Spi.CHOICES);
    Member jsonValue = type.jsonValue();
    for (Shape.Constant constant : type.constants()) {
      CodeBlock value = CodeBlock.of("$T.$L", type.type(), constant.javaName());
      if (jsonValue != null && jsonValue.handle() != null) {
        method.addStatement("choices.addBy($L, one -> $L)", value, Code.get(jsonValue, "one"));
        continue;
      }
      CodeBlock wire =
          jsonValue == null
              ? Code.literal(constant.names().get(0))
              : CodeBlock.of("$L$L", value, Code.get(jsonValue, ""));
      method.addStatement("choices.add($L, $L)", value, wire);
    }
    for (Shape.Constant constant : type.constants()) {
      for (String alias : constant.names().subList(1, constant.names().size())) {
        method.addStatement(
            "choices.alias($T.$L, $L)", type.type(), constant.javaName(), Code.literal(alias));
      }
    }
    Shape.Converted creator = type.creator();
    if (creator != null) {
      CodeBlock wire = Readers.scalar((Shape.Scalar) creator.wire().shape(), CodeBlock.of("in"));
      method.addStatement(
          "choices.creator(in -> $L)", Code.call(creator.conversion(), List.of(wire)));
    }
    if (type.fallback() != null) {
      method.addStatement("choices.fallback($T.$L)", type.type(), type.fallback());
    }
    table
        .defaults()
        .forEach(text -> method.addStatement("choices.requireDefault($L)", Code.literal(text)));
    return method.addStatement("return choices").build();
  }
}
