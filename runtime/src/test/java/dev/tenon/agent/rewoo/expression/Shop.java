package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import java.util.List;
import java.util.Map;

/**
 * Results to write expressions about. E1 is a list of orders and E2 a customer. E3 is a skipped
 * refund, E4 a list of refunds of which one was skipped, and E5 has no schema.
 */
final class Shop {
  static final String ORDERS =
      """
      {"type": "array", "items": {"$ref": "#/$defs/Order"}, "$defs": {"Order": {
        "type": "object", "additionalProperties": false,
        "required": ["id", "total", "late", "status", "due", "placed", "tags"],
        "properties": {
          "id": {"type": "integer"}, "total": {"type": ["number", "null"]}, "late": {"type": "boolean"},
          "status": {"type": "string", "enum": ["OPEN", "SHIPPED"]},
          "due": {"type": "string", "format": "date"}, "placed": {"type": "string", "format": "date-time"},
          "tags": {"type": "array", "items": {"type": "string"}}, "note": {"type": "string"},
          "replaces": {"anyOf": [{"$ref": "#/$defs/Order"}, {"type": "null"}]}}}}}
      """;
  static final String CUSTOMER =
      """
      {"type": "object", "required": ["name", "rates", "grace", "code", "pays"], "properties": {
        "name": {"type": "string"}, "grace": {"type": "string", "format": "duration"},
        "rates": {"type": "object", "additionalProperties": {"type": "number"}},
        "code": {"type": ["string", "integer"]},
        "pays": {"anyOf": [
          {"type": "object", "properties": {"by": {"const": "card"}, "last4": {"type": "string"}},
           "required": ["by", "last4"], "additionalProperties": false},
          {"type": "object", "properties": {"by": {"const": "bank"}, "iban": {"type": "string"}},
           "required": ["by", "iban"], "additionalProperties": false}]}}}
      """;
  static final String REFUND =
      """
      {"type": "object", "properties": {"amount": {"type": "number"}}, "required": ["amount"],
       "additionalProperties": false}
      """;

  private static final Map<String, Type> TYPES =
      Map.of(
          "E1", type(ORDERS),
          "E2", type(CUSTOMER),
          "E3", type(REFUND).orSkipped(),
          "E4", Type.listOf(type(REFUND).orSkipped()));

  static final Scope SCOPE = Scope.of(name -> TYPES.getOrDefault(name, Type.ANY));

  static final Map<String, JsonNode> VALUES =
      Map.of(
          "E1",
          Json.parse(
              """
              [{"id": 1, "total": 19.90, "late": true, "status": "OPEN", "due": "2030-01-31",
                "placed": "2030-01-01T10:00:00+02:00", "tags": ["gift"], "note": "ring twice"},
               {"id": 2, "total": 1e2, "late": false, "status": "SHIPPED", "due": "2030-01-05",
                "placed": "2030-01-01T09:00:00Z", "tags": [], "replaces": null},
               {"id": 3, "total": 0.10, "late": true, "status": "OPEN", "due": "2030-01-05",
                "placed": "2030-01-02T00:30:00", "tags": []}]
              """),
          "E2",
          Json.parse(
              """
              {"name": "Zoë Ash", "grace": "PT48H", "rates": {"USD": 1.1, "7": 2}, "code": 7,
               "pays": {"by": "bank", "iban": "DE02"}}
              """),
          "E3",
          Json.parse("null"),
          "E4",
          Json.parse("[{\"amount\": 1.99}, null, {\"amount\": 0.01}]"),
          "E5",
          Json.parse("{\"n\": 2, \"in\": \"SECRET\", \"a key\": [true], \"größe\": null}"));

  private Shop() {}

  static Type type(String schema) {
    return Type.of(Schema.parse(schema));
  }

  static List<String> faults(Template template) {
    return template.check(SCOPE, "it", Type.ANY).faults();
  }

  static String evaluate(Template template) throws Unfilled {
    return Json.write(template.evaluate(SCOPE, VALUES, new Budget())).replace('"', '\'');
  }
}
