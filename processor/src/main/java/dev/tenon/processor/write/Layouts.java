package dev.tenon.processor.write;

import com.palantir.javapoet.CodeBlock;
import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Flat;
import dev.tenon.processor.model.Nulls;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape.Union;
import dev.tenon.processor.model.Spread;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The code for objects that the JSON lays out otherwise than Java does. */
record Layouts(Definitions definitions) {
  /** A statement that gathers what belongs to each spread property, under that property's name. */
  CodeBlock regroup(List<Property> properties, boolean open) {
    List<Property> own = properties.stream().filter(one -> one.spread() == null).toList();
    CodeBlock.Builder code = CodeBlock.builder().add("$T.of(in$L)", Spi.PARTS, more(namesOf(own)));
    // Of two that take any name, the object's own map comes last and so gets them.
    for (Property property :
        properties.stream().sorted(Comparator.comparing(Layouts::isMap)).toList()) {
      Spread spread = property.spread();
      if (spread != null) {
        Flat inner = Flat.inside(property, definitions);
        boolean isNullIfEmpty =
            !spread.isMap()
                && property.slot().isOptional()
                && inner.properties().stream().anyMatch(one -> one.isRequired(Direction.INPUT));
        code.add(
            "$Z.part($L, $L$L)",
            Code.strings(List.of(property.name(), spread.prefix(), spread.suffix())),
            isNullIfEmpty,
            more(namesOf(inner.properties())));
        code.add(inner.others().isEmpty() ? "" : "$Z.andOthers()");
      }
    }
    List<String> reserved =
        Flat.of(properties, definitions).reserved().stream().distinct().toList();
    return code.add("$Z.regroup($L$L)", open, more(reserved)).build();
  }

  /** A statement that puts something else in place of a property's nulls. */
  static CodeBlock replaceNulls(Property property, Nulls nulls) {
    return CodeBlock.of(
        "$T.replace(in, $L$L)",
        Spi.NULLS,
        Code.strings(List.of(nulls.value(), nulls.items())),
        more(namesOf(List.of(property))));
  }

  /** The call that ends the writing of a spread property. */
  CodeBlock unwrap(Property property, Spread spread, List<Property> all) {
    List<Property> others =
        all.stream().filter(one -> !one.name().equals(property.name())).toList();
    List<String> taken =
        Flat.of(others, definitions).properties().stream().map(Property::name).toList();
    return CodeBlock.of(
        "$L($L$L)",
        spread.isMap() ? "unwrapMap" : "unwrap",
        Code.strings(List.of(spread.prefix(), spread.suffix())),
        more(taken));
  }

  /** An expression for the index of an input's tag, or of its variant where there are no tags. */
  CodeBlock variantOf(Union union, List<String> tags) {
    return switch (union.tagging()) {
      case PROPERTY -> CodeBlock.of("in.tag($L$L)", Code.literal(union.tagProperty()), more(tags));
      case WRAPPER -> CodeBlock.of("$T.unwrap(in$L)", Spi.VARIANTS, more(tags));
      case NONE ->
          CodeBlock.of(
              "$T.deduce(in,$W$L)",
              Spi.VARIANTS,
              Code.list(
                  union.variants().stream()
                      .map(one -> Flat.of(one.structure().properties(), definitions).properties())
                      .map(
                          all ->
                              CodeBlock.of(
                                  "new $T[] {$L}", String.class, Code.strings(namesOf(all))))
                      .toList()));
    };
  }

  private static boolean isMap(Property property) {
    return property.spread() != null && property.spread().isMap();
  }

  private static List<String> namesOf(List<Property> properties) {
    return properties.stream()
        .flatMap(one -> Stream.concat(Stream.of(one.name()), one.aliases().stream()))
        .toList();
  }

  /** Further arguments, of which there may be none. */
  private static CodeBlock more(List<String> texts) {
    return texts.isEmpty() ? CodeBlock.of("") : CodeBlock.of(",$W$L", Code.strings(texts));
  }
}
