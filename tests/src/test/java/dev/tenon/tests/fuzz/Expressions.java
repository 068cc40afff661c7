package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.checkEqual;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.rewoo.expression.Budget;
import dev.tenon.agent.rewoo.expression.Scope;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.agent.rewoo.expression.Type;
import dev.tenon.agent.rewoo.expression.Unfilled;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import java.util.HashMap;
import java.util.Map;

/**
 * The input is a string of a plan, and then a bare expression. Every name is one list of orders.
 */
public final class Expressions {
  private static final Type ORDERS =
      Type.of(
          Schema.parse(
              """
              {"type": "array", "items": {"type": "object", "additionalProperties": false, "properties": {
                "n": {"type": "number"}, "s": {"type": "string"}, "b": {"type": "boolean"},
                "d": {"type": "string", "format": "date"}}}}
              """));
  private static final JsonNode VALUE =
      Json.parse(
          """
          [{"n": 1.50, "s": "from a stranger", "b": true, "d": "2030-01-31"}, {"n": -2, "b": false}]
          """);
  private static final Scope SCOPE = Scope.of(name -> ORDERS);

  private Expressions() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    Template template = Template.parse(text);
    if (template.text().isPresent()) {
      checkEqual(
          template.text().get().replace("#", ""), text.replace("#", ""), "text loses only escapes");
    }
    run(template);
    run(Template.plain(text));
    run(Template.expression(text));
  }

  private static void run(Template template) {
    if (!template.check(SCOPE, "it", Type.ANY).faults().isEmpty()) {
      return;
    }
    Map<String, JsonNode> values = new HashMap<>();
    template.names().forEach(name -> values.put(name, VALUE));
    try {
      String json = Json.write(template.evaluate(SCOPE, values, new Budget()));
      check(!Checks.json(json).isMissingNode(), "a value is JSON", template);
    } catch (Unfilled failure) {
      String message = String.valueOf(failure.getMessage());
      check(!failure.isTypeFault(), "what was checked meets no type fault", template, message);
      check(!message.endsWith("has no value."), "it uses only the names that it tells", template);
      check(
          !message.contains("stranger") || template.toString().contains("stranger"),
          "an error quotes no result",
          message);
    }
  }
}
