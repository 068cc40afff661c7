package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;

/** The input's first line is the JSON Schema of a parameter, and the rest is a value for it. */
public final class Schemas {
  private Schemas() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] parts = new String(input, UTF_8).split("\n", 2);
    String schema =
        "{\"type\":\"object\",\"required\":[\"v\"],\"properties\":{\"v\":" + parts[0] + "}}";
    Toolset tool;
    try {
      tool =
          Toolset.of(
              ToolSpec.builder("echo").inputSchema(schema).build(),
              (arguments, context) -> ToolResult.ofJson(arguments));
    } catch (IllegalArgumentException e) {
      check(e.getMessage().startsWith("The input schema of echo"), "a refusal is ours", e);
      return;
    }
    String arguments = "{\"v\":" + parts[parts.length - 1] + "}";
    JsonNode written = json(arguments);
    String constants = json(schema).toString();
    Arguments.call(tool, "echo", arguments)
        .filter(read -> !written.isMissingNode())
        .ifPresent(
            read -> {
              check(Meaning.isKept(written, json(read), constants), "no value is changed", read);
              check(Arguments.call(tool, "echo", read).isPresent(), "its own form is taken", read);
            });
  }
}
