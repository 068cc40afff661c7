package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** One probe, run through Tenon and through Jackson. */
record Comparison(Probe probe, Class<?> subject, Toolset tools, Oracle jackson) {
  private static final String FAILS = "fails: ";
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  void run() {
    assertThat(probe.checks())
        .allMatch(
            line -> line.matches("ordered|(writes|fails|back|reads|refuses|input|output) .+"));
    List<Executable> checks = new ArrayList<>();
    if (probe.sample() != null) {
      checks.add(this::compareResults);
    }
    probe.lines("reads").forEach(line -> checks.add(() -> compareArguments(line)));
    probe.lines("refuses").forEach(line -> checks.add(() -> refuse(line)));
    for (String line : probe.lines("input")) {
      checks.add(() -> comparePart(spec(probe.taker()).inputSchema(), line));
    }
    for (String line : probe.lines("output")) {
      checks.add(() -> comparePart(spec(probe.giver()).outputSchema(), line));
    }
    assertThat(checks).isNotEmpty();
    assertAll(probe.type(), checks);
  }

  private void compareResults() throws Exception {
    ToolResult result = tools.call(probe.giver(), "{}");
    if (!probe.lines("fails").isEmpty()) {
      assertThat(result.isError()).as("%s", result).isTrue();
      assertThat(result.text()).contains(probe.lines("fails").get(0).split(" \\| ", -1));
      return;
    }
    assertThat(result.isError()).as("%s %s", result, result.cause()).isFalse();
    String ours = result.json();
    String theirs = attempt(() -> jackson.write(method(probe.giver()), sample()));
    List<String> stated = probe.lines("writes");
    if (stated.isEmpty()) {
      assertThat(same(ours, theirs)).as("Tenon writes %s, Jackson %s", ours, theirs).isTrue();
    } else {
      assertThat(same(ours, stated.get(0))).as("Tenon writes %s", ours).isTrue();
      assertThat(same(ours, theirs)).as("%s still differs from Jackson's", ours).isFalse();
    }
    if (!probe.lines("ordered").isEmpty()) {
      assertThat(ours).isEqualTo(theirs);
    }
    String schema = spec(probe.giver()).outputSchema();
    assertThat(SCHEMAS.getSchema(schema).validate(ours, InputFormat.JSON))
        .as("%s against %s", ours, schema)
        .isEmpty();
    if (probe.isRead()) {
      readBack(ours, theirs);
    }
  }

  private void readBack(String ours, String theirs) throws Exception {
    String read = tenonReads(ours);
    List<String> right = List.of(State.of(sample()), jacksonReads(theirs));
    List<String> stated = probe.lines("back");
    if (stated.isEmpty()) {
      assertThat(read).as("%s, read back", ours).doesNotStartWith(FAILS).isIn(right);
    } else {
      assertThat(read).as("%s, read back", ours).startsWith(stated.get(0)).isNotIn(right);
    }
  }

  private void compareArguments(String line) throws Exception {
    String[] parts = line.split(" => ", 2);
    String ours = tenonReads(parts[0]);
    String theirs = jacksonReads(parts[0]);
    if (parts.length == 1) {
      assertThat(ours).as("reading %s", line).doesNotStartWith(FAILS).isEqualTo(theirs);
    } else {
      assertThat(ours).as("reading %s", parts[0]).isEqualTo(parts[1]).isNotEqualTo(theirs);
    }
  }

  private void refuse(String line) throws Exception {
    String[] parts = line.split(" =! ", 2);
    assertThat(tenonReads(parts[0])).startsWith(FAILS).contains(parts[1].split(" \\| ", -1));
  }

  private static void comparePart(String schema, String line) {
    String[] parts = line.split(" = ", 2);
    JsonNode found = Json.parse(schema).at(parts[0]);
    assertThat(found.isMissingNode() ? "none" : Json.write(found)).as(schema).isEqualTo(parts[1]);
  }

  private String tenonReads(String json) throws Exception {
    ToolResult result = tools.call(probe.taker(), "{\"value\":" + json + "}");
    return result.isError() ? FAILS + result.text() : State.of(subject.getField("taken").get(null));
  }

  private String jacksonReads(String json) {
    return attempt(() -> State.of(jackson.read(method(probe.taker()).getParameters()[0], json)));
  }

  private Object sample() throws Exception {
    return method(probe.giver()).invoke(null);
  }

  private Method method(String name) {
    return Stream.of(subject.getMethods())
        .filter(method -> method.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private ToolSpec spec(String name) {
    return tools.spec(name).orElseThrow();
  }

  private static String attempt(Callable<String> jackson) {
    try {
      return jackson.call();
    } catch (Exception e) {
      return FAILS + e;
    }
  }

  /** Properties may come in any order, and a number in any spelling. */
  private static boolean same(String json, String other) {
    return !other.startsWith(FAILS)
        && Json.parse(json).equals(Comparison::order, Json.parse(other));
  }

  private static int order(JsonNode one, JsonNode other) {
    if (one.isNumber() && other.isNumber()) {
      return one.decimalValue().compareTo(other.decimalValue());
    }
    return one.equals(other) ? 0 : 1;
  }
}
