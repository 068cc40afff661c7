package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.util.List;

/** The networknt validator for one schema, with formats asserted. */
final class Validator {
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          builder ->
              builder.schemaRegistryConfig(
                  SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

  private final Schema schema;

  Validator(String schema) {
    this.schema = REGISTRY.getSchema(ExactJson.parse(schema));
  }

  boolean accepts(JsonNode json) {
    return errors(json).isEmpty();
  }

  List<String> objections(JsonNode json) {
    return errors(json).stream().map(Object::toString).toList();
  }

  /** The keywords that the value breaks, apart from those of a union's variants. */
  List<String> brokenKeywords(JsonNode json) {
    return errors(json).stream()
        .filter(error -> !error.getEvaluationPath().toString().contains("anyOf"))
        .map(error -> error.getKeyword())
        .toList();
  }

  private List<com.networknt.schema.Error> errors(JsonNode json) {
    return schema.validate(withIntegersWrittenOut(json));
  }

  /** The same value. Given 1e27 for an integer, networknt compares only its lowest 64 bits. */
  private static JsonNode withIntegersWrittenOut(JsonNode json) {
    if (json.isObject()) {
      ObjectNode object = ExactJson.MAPPER.createObjectNode();
      json.forEachEntry((name, value) -> object.set(name, withIntegersWrittenOut(value)));
      return object;
    } else if (json.isArray()) {
      return ExactJson.MAPPER
          .createArrayNode()
          .addAll(json.valueStream().map(Validator::withIntegersWrittenOut).toList());
    }
    return json.isBigDecimal() && json.canConvertToExactIntegral()
        ? BigIntegerNode.valueOf(json.bigIntegerValue())
        : json;
  }
}
