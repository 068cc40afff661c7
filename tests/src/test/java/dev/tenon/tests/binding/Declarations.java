package dev.tenon.tests.binding;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.tests.binding.ObjectShape.Property;
import java.util.List;
import java.util.stream.IntStream;

/** The source of one tool class, with the types that it uses nested in it. */
final class Declarations {
  private static final String FRAME =
      """
      import com.fasterxml.jackson.annotation.*;
      import com.fasterxml.jackson.databind.JsonNode;
      import com.fasterxml.jackson.databind.node.*;
      import dev.tenon.annotations.*;
      import dev.tenon.tool.ToolContext;
      import jakarta.validation.constraints.*;
      import java.math.*;
      import java.net.URI;
      import java.nio.file.Path;
      import java.time.*;
      import java.util.*;
      import java.util.concurrent.CompletableFuture;
      import java.util.concurrent.CompletionStage;
      import org.jspecify.annotations.Nullable;

      @SuppressWarnings("unchecked")
      public class %s extends dev.tenon.tests.binding.Recorder {
        public enum Plain { RED, DARK_RED, darkRed }
        public enum Renamed { @JsonProperty("in stock") A, @JsonProperty("a\\"b") B, OTHER }
        public enum Coded { A, B; @JsonValue String code() { return this == A ? "x-1" : "X_1"; } }
        public enum Numbered { A, B; @JsonValue int code() { return this == A ? 10 : -20; } }
        public record Box<T>(T first, List<T> rest) {}
        public static final class Page<T> {
          private final T first;
          private final List<T> rest;
          private Page(T first, List<T> rest) { this.first = first; this.rest = rest; }
        }
        @ToolAdapter static <T> Page<T> page(Box<T> box) { return new Page<>(box.first, box.rest); }
        @ToolAdapter static <T> Box<T> box(Page<T> page) { return new Box<>(page.first, page.rest); }
      %s}
      """;

  /** The ways to write a class with properties. */
  enum Style {
    RECORD,
    FIELDS,
    SETTERS,
    CONSTRUCTOR,
    INHERITED
  }

  private final StringBuilder members = new StringBuilder();

  /** A Java string literal. */
  static String literal(String text) {
    return text.chars()
        .mapToObj(
            c ->
                c < ' ' || c == '"' || c == '\\'
                    ? "\\%03o".formatted(c)
                    : c < 0x7f ? Character.toString(c) : "\\u%04x".formatted(c))
        .collect(joining("", "\"", "\""));
  }

  /** A default is the text itself for a string, and otherwise JSON. */
  static String defaultLiteral(JsonNode value) {
    return literal(value.isTextual() ? value.textValue() : value.toString());
  }

  String source(String className) {
    return FRAME.formatted(className, members);
  }

  /** A tool that notes its arguments. A last parameter that is an array may become varargs. */
  void addTaker(String name, String description, ObjectShape parameters, boolean withContext) {
    String declared = parameters.parameters();
    line(
        "@Tool(%s) public void %s(%s) { took(new Object[] {%s}); }",
        literal(description),
        name,
        withContext
            ? "ToolContext context, " + declared.replaceFirst("(?<=\\w)\\[] (\\w+)$", "... $1")
            : declared,
        parameters.properties().stream().map(Property::javaName).collect(joining(", ")));
  }

  /** A tool that returns what the test chose, at once or in a stage. */
  void addGiver(String name, Shape result, boolean later) {
    String value = result.type().equals("Object") ? "result()" : "(" + result.type() + ") result()";
    line(
        "@Tool(\"Gives.\") public %s %s() { return %s; }",
        later ? "CompletionStage<" + result.type() + ">" : result.type(),
        name,
        later ? "CompletableFuture.completedFuture(" + value + ")" : value);
  }

  void add(ObjectShape object, Style style) {
    String name = object.type();
    List<Property> all = object.properties();
    switch (style) {
      case RECORD -> line("public record %s(%s) {}", name, object.parameters());
      case FIELDS -> line("public static class %s { %s }", name, each(all, "public %1$s;"));
      case SETTERS -> line("public static class %s { %s }", name, withSetters(all));
      case CONSTRUCTOR ->
          line(
              "public static class %1$s { %2$s public %1$s(%3$s) { %4$s } }",
              name,
              each(all, "private final %1$s; public %2$s get%4$s() { return %3$s; }"),
              all.stream()
                  .map(one -> one.shape().type() + " " + one.javaName())
                  .collect(joining(", ")),
              each(all, "this.%3$s = %3$s;"));
      case INHERITED -> {
        line("public abstract static class Base%s { %s }", name, withSetters(all.subList(0, 1)));
        line(
            "public static class %1$s extends Base%1$s { %2$s }",
            name, each(all.subList(1, all.size()), "public %1$s;"));
      }
    }
  }

  void add(EnumShape choice) {
    line(
        "public enum %s { %s }",
        choice.type(),
        IntStream.range(0, choice.wireValues().size())
            .mapToObj(
                i -> "@JsonProperty(" + literal(choice.wireValues().get(i).asText()) + ") C" + i)
            .collect(joining(", ")));
  }

  void add(UnionShape union, boolean sealed) {
    if (!sealed) {
      line("@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = \"%s\")", union.tagProperty());
      line(
          "@JsonSubTypes({%s})",
          union.variants().entrySet().stream()
              .map(
                  one ->
                      "@JsonSubTypes.Type(value = %s.class, name = \"%s\")"
                          .formatted(one.getValue().type(), one.getKey()))
              .collect(joining(", ")));
    }
    line("public %sinterface %s {}", sealed ? "sealed " : "", union.type());
    for (ObjectShape variant : union.variants().values()) {
      line(
          "public record %s(%s) implements %s {}",
          variant.type(), variant.parameters(), union.type());
    }
  }

  private static String withSetters(List<Property> properties) {
    return each(
        properties,
        "private %1$s; public %2$s get%4$s() { return %3$s; } public void set%4$s(%2$s it) { %3$s = it; }");
  }

  /** The template takes a property's declaration, type, name, and name with a capital. */
  private static String each(List<Property> properties, String template) {
    return properties.stream()
        .map(
            one -> {
              String name = one.javaName();
              String capital = Character.toUpperCase(name.charAt(0)) + name.substring(1);
              return template.formatted(one.declaration(), one.shape().type(), name, capital);
            })
        .collect(joining(" "));
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on the class path.
  private void line(String template, Object... values) {
    members.append("  ").append(template.formatted(values)).append('\n');
  }
}
