package dev.tenon.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Parameter;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Converted;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.model.ToolModel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** Writes {@code XToolset} for a class with tools: its specs, a switch, and a method a tool. */
public final class ToolsetWriter {
  /** The JIT leaves out methods of more than 8,000 bytes, and a class file those over 64 KB. */
  private static final int TOOLS_PER_METHOD = 100;

  private static final TypeName SPECS =
      ParameterizedTypeName.get(ClassName.get(List.class), Spi.TOOL_SPEC);

  private final ToolClass type;
  private final Helpers helpers;
  private final Readers readers;
  private final TypeSpec.Builder toolset;
  private final Map<String, String> constants;

  private ToolsetWriter(ToolClass type) {
    this.type = type;
    this.helpers = new Helpers(type.definitions());
    this.readers = new Readers(helpers);
    this.toolset = TypeSpec.classBuilder(type.generated());
    neighbours(type).forEach(helpers.names::newName);
    this.constants =
        addConstants(type.tools().stream().map(ToolModel::name).toList(), toolset, helpers.names);
  }

  /** The toolset of a class. */
  public static SourceFile write(ToolClass type) {
    ToolsetWriter writer = new ToolsetWriter(type);
    writer.toolset.addModifiers(Modifier.PUBLIC);
    return new SourceFile(type.generated(), writer.build(), type.sources());
  }

  /** The toolset of a compiled class that has none, for a registry's own use. */
  static SourceFile writeCompanion(ToolClass type) {
    return new SourceFile(type.generated(), new ToolsetWriter(type).build(), List.of());
  }

  /** The toolset for a class that the holder's {@code @ToolsOf} names. */
  static SourceFile writeAdopted(ToolClass type, ClassName holder) {
    TypeSpec.Builder toolset = new ToolsetWriter(type).build().addModifiers(Modifier.PUBLIC);
    return new SourceFile(type.generated(), toolset, List.of()).indexedUnder(holder);
  }

  /** Adds a constant for each tool's name, and gives the constants by those names. */
  static Map<String, String> addConstants(
      List<String> tools, TypeSpec.Builder type, Identifiers names) {
    Map<String, String> constants = new HashMap<>();
    for (String tool : tools) {
      String constant = names.newName(Code.constantCase(tool));
      constants.put(tool, constant);
      type.alwaysQualify(constant) // A tool named "uri" must not hide java.net.URI.
          .addField(
              FieldSpec.builder(
                      String.class, constant, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                  .addJavadoc("The name of a tool.\n")
                  .initializer("$S", tool)
                  .build());
    }
    return constants;
  }

  /** The classes of the same package whose static members are used. A constant would hide them. */
  private static List<String> neighbours(ToolClass type) {
    Deque<Shape> unseen = new ArrayDeque<>(type.definitions().byKey().values());
    for (ToolModel tool : type.tools()) {
      tool.properties().forEach(property -> unseen.add(property.slot().shape()));
      Optional.ofNullable(tool.result().value()).ifPresent(result -> unseen.add(result.shape()));
    }
    Set<TypeName> named = new LinkedHashSet<>();
    if (type.tools().stream().anyMatch(tool -> tool.method().kind() == Member.Kind.STATIC_METHOD)) {
      named.add(type.name());
    }
    while (!unseen.isEmpty()) {
      Shape shape = unseen.remove();
      named.add(
          Code.erasure(
              shape instanceof Converted converted
                  ? converted.conversion().owner()
                  : shape.type()));
      shape.parts().forEach(part -> unseen.add(part.shape()));
    }
    return named.stream()
        .filter(
            name ->
                name instanceof ClassName own
                    && own.packageName().equals(type.generated().packageName()))
        .map(name -> ((ClassName) name).topLevelClassName().simpleName())
        .distinct()
        .toList();
  }

  private TypeSpec.Builder build() {
    toolset.addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    if (type.unbound()) {
      return toolset.addJavadoc(
          "The tools of {@code $L} are generic: use the toolset of a subclass.\n",
          type.name().simpleName());
    }
    toolset
        .addJavadoc("The tools of {@code $L}.\n", type.name().simpleName())
        .addSuperinterface(Spi.DISPATCHER);
    List<List<ToolModel>> parts = new ArrayList<>();
    for (int from = 0; from < type.tools().size(); from += TOOLS_PER_METHOD) {
      parts.add(type.tools().subList(from, Math.min(from + TOOLS_PER_METHOD, type.tools().size())));
    }
    toolset.addMethod(factory()).addMethod(bareDispatcher());
    toolset.addMethod(version()).addMethod(listing(parts.size()));
    owner().ifPresent(toolset::addMethod);
    if (!type.qualifiers().isEmpty()) {
      toolset.addMethod(qualifiedName());
    }
    List<MethodSpec> calls = new ArrayList<>();
    for (int part = 0; part < parts.size(); part++) {
      toolset.addMethod(specs(parts.get(part), part));
      toolset.addMethod(dispatch(parts.get(part), part, part + 1 == parts.size(), calls));
    }
    helpers.addTo(toolset.addMethods(calls));
    return toolset;
  }

  private MethodSpec factory() {
    MethodSpec.Builder of =
        MethodSpec.methodBuilder("of")
            .addJavadoc("The tools, ready to be listed and called.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(Spi.TOOLSET);
    TypeName target = type.target();
    CodeBlock instance = CodeBlock.of("null");
    if (target != null) {
      of.addParameter(target, "target");
      instance = CodeBlock.of("$T.requireNonNull(target)", Objects.class);
    }
    return of.addStatement("return $T.bind(dispatcher(), $L)", Spi.DISPATCHER, instance).build();
  }

  private MethodSpec bareDispatcher() {
    return MethodSpec.methodBuilder("dispatcher")
        .addJavadoc("For containers, which list tools before they have an instance.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(Spi.DISPATCHER)
        .addStatement("return new $T()", type.generated())
        .build();
  }

  private static MethodSpec version() {
    return MethodSpec.methodBuilder("version")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(String.class)
        .addStatement("return $S", Spi.CURRENT_VERSION)
        .build();
  }

  /** A static tool belongs to its class, whichever instance the toolset has. */
  private Optional<MethodSpec> owner() {
    List<CodeBlock> statics =
        type.tools().stream()
            .filter(tool -> tool.method().kind() == Member.Kind.STATIC_METHOD)
            .map(tool -> CodeBlock.of("$L", constants.get(tool.name())))
            .toList();
    if (statics.isEmpty() || type.target() == null) {
      return Optional.empty();
    }
    return Optional.of(
        MethodSpec.methodBuilder("owner")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(Object.class)
            .addParameter(Object.class, "instance")
            .addParameter(String.class, "tool")
            .addStatement(
                "return instance == null || $T.of($L).contains(tool)$W? getClass() : instance",
                List.class,
                Code.list(statics))
            .build());
  }

  private MethodSpec qualifiedName() {
    Map<String, List<CodeBlock>> tools = new TreeMap<>();
    type.qualifiers()
        .forEach(
            (tool, qualifier) ->
                tools
                    .computeIfAbsent(qualifier, unused -> new ArrayList<>())
                    .add(CodeBlock.of("$L", constants.get(tool))));
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("qualifiedName")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(String.class)
            .addParameter(String.class, "tool");
    tools.forEach(
        (qualifier, names) ->
            method
                .beginControlFlow("if ($T.of($L).contains(tool))", List.class, Code.list(names))
                .addStatement("return $S + tool", qualifier + "_")
                .endControlFlow());
    return method.addStatement("return tool").build();
  }

  private static MethodSpec listing(int parts) {
    MethodSpec.Builder specs =
        MethodSpec.methodBuilder("specs")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(SPECS)
            .addStatement("$T specs = new $T<>()", SPECS, ArrayList.class);
    IntStream.range(0, parts)
        .forEach(part -> specs.addStatement("$L(specs)", numbered("describe", part)));
    return specs.addStatement("return specs").build();
  }

  private MethodSpec specs(List<ToolModel> tools, int part) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(numbered("describe", part))
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .addParameter(SPECS, "specs");
    for (ToolModel tool : tools) {
      Slot result = tool.result().value();
      CodeBlock outputSchema =
          result == null
              ? Code.json("{\"type\":\"null\"}")
              : SchemaWriter.ofValue(
                  result, tool.result().description(), Direction.OUTPUT, helpers);
      method
          .addCode("specs.add($T.builder($L)$>$>", Spi.TOOL_SPEC, constants.get(tool.name()))
          .addCode("\n.description($L)", Code.string(tool.description()))
          .addCode("\n.inputSchema($L)", SchemaWriter.ofParameters(tool.properties(), helpers))
          .addCode("\n.outputSchema($L)", outputSchema);
      if (!tool.examples().isEmpty()) {
        method.addCode(
            "\n.examples($L)", Code.list(tool.examples().stream().map(Code::string).toList()));
      }
      tool.flags().forEach(flag -> method.addCode("\n.$L(true)", flag));
      List<CodeBlock> freed =
          Parameter.freed(tool.parameters()).stream().map(Code::string).toList();
      if (!freed.isEmpty()) {
        method.addCode("\n.acceptsUntrusted($L)", CodeBlock.join(freed, ", "));
      }
      tool.timeoutMillis()
          .ifPresent(
              millis -> method.addCode("\n.timeout($T.ofMillis($LL))", Duration.class, millis));
      method.addCode("\n.build());\n$<$<");
    }
    return method.build();
  }

  private MethodSpec dispatch(
      List<ToolModel> tools, int part, boolean last, List<MethodSpec> calls) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(numbered("dispatch", part))
            .addModifiers(part == 0 ? Modifier.PUBLIC : Modifier.PRIVATE)
            .returns(Spi.TOOL_RESULT)
            .addParameter(Object.class, "instance")
            .addParameter(String.class, "tool")
            .addParameter(Spi.CALL, "call")
            .addException(Throwable.class);
    if (part == 0) {
      method.addAnnotation(Override.class);
    }
    TypeName target = type.target();
    if (target != null) {
      method.addStatement("$1T target = ($1T) instance", target);
    }
    method.addCode("return switch (tool) {\n$>");
    String arguments = target == null ? "call" : "target, call";
    for (ToolModel tool : tools) {
      MethodSpec call = new CallWriter(helpers, readers, tool, target).write();
      calls.add(call);
      method.addCode("case $L -> $N($L);\n", constants.get(tool.name()), call, arguments);
    }
    return method
        .addCode(
            last
                ? CodeBlock.of("default -> throw new $T(tool);", IllegalArgumentException.class)
                : CodeBlock.of(
                    "default -> $L(instance, tool, call);", numbered("dispatch", part + 1)))
        .addCode("\n$<};\n")
        .build();
  }

  private static String numbered(String name, int part) {
    return part == 0 ? name : name + (part + 1);
  }
}
