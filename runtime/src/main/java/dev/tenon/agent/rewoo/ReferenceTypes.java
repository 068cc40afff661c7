package dev.tenon.agent.rewoo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Schema;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Holds each reference against the output schema that it comes from and the parameter that it
 * feeds. Only what cannot fit is a fault. What may fit, such as text into a number, is checked on
 * arrival.
 */
final class ReferenceTypes {
  private static final int MAX_DEPTH = 6;

  private final Function<String, Optional<ToolSpec>> toolOfStep;
  private final Map<String, Schema> parsed = new HashMap<>();

  ReferenceTypes(Function<String, Optional<ToolSpec>> toolOfStep) {
    this.toolOfStep = toolOfStep;
  }

  List<String> faults(PlanStep step, ToolSpec tool) {
    List<String> faults = new ArrayList<>();
    for (Input.Slot slot : step.input().slots()) {
      Optional<Schema> target = Optional.of(schema(tool.inputSchema()));
      for (String segment : slot.path()) {
        target = target.flatMap(schema -> within(schema, segment));
      }
      for (Reference reference : slot.text().references()) {
        Optional<Schema> source = typeOf(reference, faults);
        if (slot.text().isLone()
            && source.isPresent()
            && target.isPresent()
            && !mayFit(source.get(), target.get(), 0)) {
          faults.add(misfit(reference, source.get(), slot, target.get()));
        }
      }
      if (!slot.text().isLone() && target.isPresent() && !target.get().allows("string")) {
        faults.add(
            slot.place()
                + " takes "
                + target.get().describe()
                + ", so a reference must stand alone there. Nothing in an input is calculated.");
      }
    }
    return faults;
  }

  private Optional<Schema> typeOf(Reference reference, List<String> faults) {
    Optional<Schema> type =
        toolOfStep.apply(reference.id()).map(tool -> schema(tool.outputSchema()));
    for (int i = 0; i < reference.path().size() && type.isPresent(); i++) {
      Schema whole = type.get();
      type = within(whole, reference.path().get(i));
      if (type.isEmpty()) {
        faults.add(noSuchPart(reference.upTo(i), whole, reference.path().get(i)));
      }
    }
    return type;
  }

  private static boolean mayFit(Schema source, Schema target, int depth) {
    if (depth > MAX_DEPTH || source.types().isEmpty() || target.types().isEmpty()) {
      return true;
    }
    boolean onlyNull = source.types().equals(Set.of("null"));
    for (Schema from : source.alternatives()) {
      for (Schema to : target.alternatives()) {
        if (from.types().stream()
            .anyMatch(
                type -> (onlyNull || !type.equals("null")) && mayFit(type, from, to, depth))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * By the rules on arguments: "5" is a number, 5 is a string, and a structure may come as text.
   */
  private static boolean mayFit(String type, Schema from, Schema to, int depth) {
    return switch (type) {
      case "string" -> from.isFreeText() || textMayFit(from, to);
      case "integer", "number" ->
          to.allows("number") || to.allows("integer") || to.allows("string");
      case "boolean" -> to.allows("boolean") || to.isFreeText();
      case "array" -> to.allows("array") && partsMayFit(from.items(), to.items(), depth);
      case "object" -> to.allows("object") && objectMayFit(from, to, depth);
      default -> to.allows(type);
    };
  }

  /** For text of a fixed format or from a fixed list. */
  private static boolean textMayFit(Schema from, Schema to) {
    if (from.constants().isEmpty()) {
      JsonNode format = to.node().path("format");
      return to.allows("string")
          && (format.isMissingNode() || format.equals(from.node().path("format")));
    }
    List<String> allowed = to.constants().stream().map(JsonNode::asText).toList();
    return from.constants().stream()
        .map(JsonNode::asText)
        .anyMatch(
            text ->
                allowed.isEmpty()
                    ? to.allows("string") || Json.tryParse(text).isPresent()
                    : Names.match(text, allowed).isPresent());
  }

  private static boolean objectMayFit(Schema from, Schema to, int depth) {
    for (String name : to.required()) {
      Optional<Schema> given = from.property(Names.match(name, from.propertyNames()).orElse(name));
      if (given.isEmpty() || !partsMayFit(given, to.property(name), depth)) {
        return false;
      }
    }
    return from.required().stream()
        .allMatch(
            name ->
                within(to, name).isPresent() || Names.match(name, to.propertyNames()).isPresent());
  }

  private static boolean partsMayFit(Optional<Schema> from, Optional<Schema> to, int depth) {
    return from.isEmpty() || to.isEmpty() || mayFit(from.get(), to.get(), depth + 1);
  }

  private static Optional<Schema> within(Schema schema, String segment) {
    return Reference.isIndex(segment) ? schema.items() : schema.property(segment);
  }

  private static String noSuchPart(Reference whole, Schema type, String segment) {
    if (!Reference.isIndex(segment) && type.allows("object")) {
      return "in " + whole + ": " + Names.unknown("property", segment, type.propertyNames());
    }
    String advice =
        type.allows("array")
            ? " Pick an item first, as in " + whole + "[0]."
            : " Write "
                + whole
                + " for all of it, or #{"
                + whole.toString().substring(1)
                + "} before text. Leave out a step that no tool can do.";
    return whole
        + " is of type "
        + type.describe()
        + ", which has no part "
        + segment
        + "."
        + advice;
  }

  private static String misfit(Reference reference, Schema source, Input.Slot slot, Schema target) {
    String advice =
        target.isFreeText() ? " To pass it on as JSON text, put it inside a longer string." : "";
    return "%s (%s) does not fit %s (%s).%s"
        .formatted(reference, outline(source), slot.place(), outline(target), advice);
  }

  private static String outline(Schema schema) {
    List<String> names = schema.propertyNames();
    List<String> constants =
        schema.alternatives().stream()
            .flatMap(plain -> plain.constants().stream())
            .map(Json::display)
            .toList();
    if (!constants.isEmpty()) {
      return "one of " + Names.list(constants);
    }
    String format =
        schema.node().has("format") ? " as " + schema.node().get("format").asText() : "";
    return names.isEmpty() ? schema.describe() + format : "object with " + schema.signature(names);
  }

  private Schema schema(String json) {
    return parsed.computeIfAbsent(json, Schema::parse);
  }
}
