package dev.tenon.tool;

import static dev.tenon.internal.Checks.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaTree;
import dev.tenon.internal.Texts;
import dev.tenon.tool.json.CompiledSchema;
import dev.tenon.tool.json.Exchange;
import java.net.URI;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The fields of a question's form, and the reader of its answers. */
record Form(JsonNode fields, CompiledSchema reader) {
  static Form of(String schema) {
    try {
      JsonNode root = Json.parse(schema);
      require(root.isObject(), "it must be a JSON object");
      SchemaTree.visit(root, Form::listChoices);
      ((ObjectNode) root).put("additionalProperties", false);
      for (Map.Entry<String, JsonNode> field : root.path("properties").properties()) {
        require(
            isPlain(field.getValue()) && isPlain(field.getValue().path("items")),
            field.getKey() + " holds an object, and a form is flat");
      }
      return new Form(root.path("properties"), CompiledSchema.ofArguments(Json.write(root)));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("The form's schema cannot be used: " + e.getMessage(), e);
    }
  }

  /** The answer as a canonical object. */
  String read(String answer) {
    ObjectNode given = objectIn(answer);
    for (Map.Entry<String, JsonNode> field : fields.properties()) {
      if (field.getValue().has("default") && !given.hasNonNull(field.getKey())) {
        given.set(field.getKey(), field.getValue().get("default"));
      }
    }
    Exchange exchange = Exchange.toRun(Json.write(given));
    String read = reader.read(exchange);
    List<Fault> faults = new ArrayList<>();
    if (!exchange.isSound()) {
      String text =
          exchange.describeFaults(
              Texts::messageOf, (path, message) -> faults.add(new Fault(path, message)));
      throw new MisfitException(text.replaceFirst("arguments", "answer"), faults);
    }
    StringBuilder text = new StringBuilder("Correct the answer:");
    for (Map.Entry<String, JsonNode> value : Json.parse(read).properties()) {
      String format = fields.path(value.getKey()).path("format").asText();
      if (value.getValue().isTextual() && !hasFormat(value.getValue().asText(), format)) {
        String message = "expected the format " + format + ".";
        faults.add(new Fault(List.of(value.getKey()), message));
        text.append("\n- ").append(value.getKey()).append(": ").append(message);
      }
    }
    if (!faults.isEmpty()) {
      throw new MisfitException(text.toString(), faults);
    }
    return read;
  }

  private ObjectNode objectIn(String answer) {
    if (fields.size() == 1 && !answer.strip().startsWith("{")) {
      return Json.object().put(fields.fieldNames().next(), answer);
    }
    if (Json.tryParse(answer).orElse(null) instanceof ObjectNode object) {
      return object;
    }
    List<String> names = fields.properties().stream().map(Map.Entry::getKey).toList();
    throw new IllegalArgumentException(
        "The answer must be a JSON object with the fields " + names + ".");
  }

  /** Choices that have titles are written as a union of constants, which is an enum. */
  private static void listChoices(ObjectNode schema) {
    JsonNode union = SchemaTree.union(schema);
    List<JsonNode> constants = union.findValues("const");
    if (!constants.isEmpty() && constants.size() == union.size()) {
      schema.remove(List.of("oneOf", "anyOf")).putArray("enum").addAll(constants);
    }
  }

  private static boolean isPlain(JsonNode schema) {
    return !SchemaTree.types(schema).contains("object") && !schema.has("$ref");
  }

  private static boolean hasFormat(String text, String format) {
    try {
      return switch (format) {
        case "email" -> text.matches("[^@\\s]++@[^@\\s]++");
        case "uri" -> URI.create(text).isAbsolute();
        case "date" -> LocalDate.parse(text).getYear() >= 0;
        case "date-time" -> OffsetDateTime.parse(text).getYear() >= 0;
        default -> true;
      };
    } catch (DateTimeParseException | IllegalArgumentException malformed) {
      return false;
    }
  }
}
