package dev.tenon.benchmarks.work;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Writes the source of a tool class. Each method carries the annotations of all three libraries.
 */
public final class Catalog {
  private static final List<List<Parameter>> SIGNATURES =
      List.of(
          List.of(
              new Parameter("String", "query", "The words to look for"),
              new Parameter("int", "limit", "The most results to give")),
          List.of(
              new Parameter("long", "customer", "The customer's number"),
              new Parameter("boolean", "archived", "Whether to include old entries")),
          List.of(
              new Parameter("String", "from", "Where it starts"),
              new Parameter("String", "to", "Where it ends"),
              new Parameter("double", "weight", "The weight in kilograms")));

  private static final String ORDER_SCHEMA =
      """
      "type":"object","properties":{"customer":{"type":"string"},"lines":{"type":"array","items":\
      {"type":"object","properties":{"sku":{"type":"string"},"quantity":{"type":"integer"}},\
      "required":["sku","quantity"]}},"priority":{"type":"string","enum":["STANDARD","EXPRESS"]},\
      "deliverBy":{"type":"string","format":"date"}},\
      "required":["customer","lines","priority","deliverBy"]""";

  private Catalog() {}

  /** Annotations in which {@code TEXT} stands for a description. */
  private record Annotations(String onMethod, String onParameter) {
    static final Annotations TENON = new Annotations("@Tool(TEXT)", "@Param(TEXT)");
    static final Annotations ALL =
        new Annotations(
            "@Tool(TEXT) @dev.langchain4j.agent.tool.Tool(TEXT)"
                + " @org.springframework.ai.tool.annotation.Tool(description = TEXT)",
            "@Param(TEXT) @dev.langchain4j.agent.tool.P(TEXT)"
                + " @org.springframework.ai.tool.annotation.ToolParam(description = TEXT)");
  }

  private record Parameter(String type, String name, String description) {
    String source(Annotations annotations) {
      return annotations.onParameter().replace("TEXT", Json.quote(description))
          + " "
          + type
          + " "
          + name;
    }

    String schema() {
      String kind =
          switch (type) {
            case "String" -> "\"type\":\"string\"";
            case "boolean" -> "\"type\":\"boolean\"";
            case "double" -> "\"type\":\"number\"";
            case "int", "long" -> "\"type\":\"integer\"";
            default -> ORDER_SCHEMA;
          };
      return Json.quote(name) + ":{\"description\":" + Json.quote(description) + "," + kind + "}";
    }
  }

  private record Method(
      String result, String name, String description, List<Parameter> parameters, String value) {
    String source(Annotations annotations) {
      return String.format(
          "%s%npublic %s %s(%s) { return %s; }%n",
          annotations.onMethod().replace("TEXT", Json.quote(description)),
          result,
          name,
          each(parameter -> parameter.source(annotations)),
          value);
    }

    /** What someone who writes it all by hand would keep in a constant. */
    String definition() {
      return String.format(
          "{\"type\":\"function\",\"function\":{\"name\":\"%s\",\"description\":\"%s\",\"parameters\":"
              + "{\"type\":\"object\",\"properties\":{%s},\"required\":[%s]}}}",
          name,
          description,
          each(Parameter::schema),
          each(parameter -> Json.quote(parameter.name())));
    }

    private String each(Function<Parameter, String> text) {
      return parameters.stream().map(text).collect(joining(","));
    }
  }

  /** The name of the class with this many tools. */
  public static String className(int tools) {
    // Not "+", whose first use would cost a cold JVM more than some of what is measured.
    return "catalog.Tools".concat(Integer.toString(tools));
  }

  /** The class, with a nested one that holds the tools' definitions as constants. */
  public static String source(int tools) {
    String definitions =
        String.format(
            """
            public static class Definitions implements java.util.function.Supplier<Object> {
              public Object get() { return new String[] {%s}; }
            }
            """,
            methods(tools).stream()
                .map(method -> Json.quote(method.definition()))
                .collect(joining(",\n")));
    return source(tools, Annotations.ALL, definitions);
  }

  /** The class as a user of Tenon alone would write it. */
  public static String sourceForTenon(int tools) {
    return source(tools, Annotations.TENON, "");
  }

  /** A class that hands out the generated toolset, so that it can be had without reflection. */
  public static String bridge(int tools) {
    return """
        package catalog;
        public class NAMEBridge implements java.util.function.Supplier<Object> {
          public Object get() { return NAMEToolset.of(new NAME()); }
        }
        """
        .replace("NAME", "Tools" + tools);
  }

  private static String source(int tools, Annotations annotations, String moreMembers) {
    return String.format(
        """
        package catalog;
        import dev.tenon.annotations.Param;
        import dev.tenon.annotations.Tool;
        import dev.tenon.benchmarks.work.Orders;
        public class Tools%d {
        %s%s}
        """,
        tools,
        methods(tools).stream().map(method -> method.source(annotations)).collect(joining()),
        moreMembers);
  }

  private static List<Method> methods(int tools) {
    List<Method> methods = new ArrayList<>();
    methods.add(
        new Method(
            "int",
            "add",
            "Adds two integers.",
            List.of(
                new Parameter("int", "a", "The first"), new Parameter("int", "b", "The second")),
            "a + b"));
    methods.add(
        new Method(
            "Orders.Receipt",
            "placeOrder",
            "Places an order.",
            List.of(new Parameter("Orders.Order", "order", "The order")),
            "Orders.place(order)"));
    for (int i = methods.size(); i < tools; i++) {
      String description = "Looks something up in register " + i + " and gives what it finds.";
      methods.add(
          new Method(
              "String",
              "lookUp" + i,
              description,
              SIGNATURES.get(i % SIGNATURES.size()),
              "\"none\""));
    }
    return methods;
  }
}
