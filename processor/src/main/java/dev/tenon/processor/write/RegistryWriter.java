package dev.tenon.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.processor.model.Registry;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the toolset of a {@code @ToolRegistry}, which joins those of its members. */
public final class RegistryWriter {
  private RegistryWriter() {}

  /** The registry's toolset, and those of the members that have none of their own. */
  public static List<SourceFile> write(Registry registry) {
    TypeSpec.Builder toolset =
        TypeSpec.classBuilder(registry.generated())
            .addJavadoc("The tools that {@code $L} lists.\n", registry.name().simpleName())
            .addModifiers(Modifier.PUBLIC)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
            .addMethod(factory(registry));
    List<String> tools =
        registry.entries().stream()
            .flatMap(entry -> entry.tools().stream())
            .map(Registry.Named::name)
            .toList();
    ToolsetWriter.addConstants(tools, toolset, new Identifiers());
    List<SourceFile> files = new ArrayList<>();
    files.add(new SourceFile(registry.generated(), toolset, List.of()));
    registry.companions().forEach(one -> files.add(ToolsetWriter.writeCompanion(one)));
    registry.adopted().forEach(one -> files.add(ToolsetWriter.writeAdopted(one, registry.name())));
    return files;
  }

  private static MethodSpec factory(Registry registry) {
    MethodSpec.Builder of =
        MethodSpec.methodBuilder("of")
            .addJavadoc("The tools, ready to be listed and called.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(Spi.TOOLSET);
    Identifiers locals = Code.locals();
    String spec = locals.newName("toolSpec");
    List<CodeBlock> members = new ArrayList<>();
    for (Registry.Entry entry : registry.entries()) {
      String instance = "";
      if (entry.target() != null) {
        instance = Code.local(locals, entry.name().simpleName());
        of.addParameter(entry.target(), instance);
      }
      members.add(CodeBlock.of("$T.of($L)$L", entry.toolset(), instance, renaming(entry, spec)));
    }
    return of.addStatement("return $T.join($L)", Spi.TOOLSET, Code.list(members)).build();
  }

  private static CodeBlock renaming(Registry.Entry entry, String spec) {
    List<CodeBlock> cases =
        entry.tools().stream()
            .filter(tool -> !tool.name().equals(tool.ownName()))
            .map(tool -> CodeBlock.of("case $S -> $S;\n", tool.ownName(), tool.name()))
            .toList();
    return cases.isEmpty()
        ? CodeBlock.of("")
        : CodeBlock.of(
            ".mapSpecs($1L -> $1L.toBuilder().name(switch ($1L.name()) {\n$>$2Ldefault -> $1L.name();\n$<}).build())",
            spec,
            CodeBlock.join(cases, ""));
  }
}
