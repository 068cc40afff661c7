package dev.tenon.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.tenon.processor.model.Member;
import java.util.Map;

/** Writes the conversions of the adapters that ship with Tenon. */
final class Expressions {
  private static final ClassName ADAPTED = ClassName.get("dev.tenon.tool.json", "Adapted");
  private static final ClassName CONVERSIONS = ClassName.get("dev.tenon.tool.json", "Conversions");

  private Expressions() {}

  static CodeBlock of(Member expression, CodeBlock value) {
    String format =
        expression
            .name()
            .replaceAll("\\$(type|tenon|adapted)", "$0:T")
            .replace("$wire", "$wire:L")
            .replace(", ", ",$W");
    Map<String, Object> names =
        Map.of("type", expression.owner(), "tenon", CONVERSIONS, "adapted", ADAPTED, "wire", value);
    return CodeBlock.builder().addNamed(format, names).build();
  }
}
