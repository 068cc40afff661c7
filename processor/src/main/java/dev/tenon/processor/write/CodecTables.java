package dev.tenon.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.processor.model.Codec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** The constants of one generated class that read and write values in a form of their own. */
final class CodecTables {
  private static final String NAME = "CodecTables";
  private static final AnnotationSpec IN_EVERY_VIEW =
      AnnotationSpec.builder(ClassName.get("com.fasterxml.jackson.annotation", "JsonView"))
          .addMember("value", "$T.class", Object.class)
          .build();

  private final Identifiers names = new Identifiers();
  private final Map<List<Object>, String> fields = new HashMap<>();
  private final TypeSpec.Builder holder =
      TypeSpec.classBuilder(NAME).addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);

  /** The constant for a type in this form. */
  String of(TypeName type, Codec.Way way) {
    return NAME + "." + fields.computeIfAbsent(List.of(type, way), unused -> add(type, way));
  }

  void addTo(TypeSpec.Builder type) {
    if (!fields.isEmpty()) {
      type.addType(holder.build());
    }
  }

  private String add(TypeName type, Codec.Way way) {
    String name = names.newName(Code.constantCase(Code.word(type)) + "_CODEC");
    TypeName codec = ParameterizedTypeName.get(Spi.CODEC, type.box());
    holder.addField(
        FieldSpec.builder(codec, name, Modifier.STATIC, Modifier.FINAL)
            .initializer("$T.$L", Spi.CODEC, factory(type, way))
            .build());
    return name;
  }

  private CodeBlock factory(TypeName type, Codec.Way way) {
    if (way instanceof Codec.Time time) {
      List<String> format = List.of(time.pattern(), time.zone(), time.locale());
      return CodeBlock.of("time($T.class, $L)", type, Code.strings(format));
    } else if (way instanceof Codec.Mapped mapped) {
      return CodeBlock.of(
          "$L($L.class, $L)",
          mapped.isKey() ? "mappedKey" : "mapped",
          carrier(type, mapped),
          mapped.isJackson3() ? 3 : 2);
    }
    return CodeBlock.of(way instanceof Codec.Raw ? "raw()" : "text()");
  }

  private String carrier(TypeName type, Codec.Mapped mapped) {
    String name = names.newName("Carrier");
    TypeName held =
        mapped.isKey()
            ? ParameterizedTypeName.get(
                ClassName.get(Map.class), type.box(), ClassName.get(Boolean.class))
            : type;
    ParameterSpec component =
        ParameterSpec.builder(held, mapped.name())
            .addAnnotation(IN_EVERY_VIEW)
            .addAnnotations(mapped.annotations())
            .build();
    holder.addType(
        TypeSpec.recordBuilder(name)
            .addModifiers(Modifier.PUBLIC)
            .recordConstructor(MethodSpec.constructorBuilder().addParameter(component).build())
            .build());
    return name;
  }
}
