package dev.tenon.tests.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.tests.binding.Recorder.Called;
import dev.tenon.tool.ToolSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every function of the Berkeley Function Calling Leaderboard, as Java, with its expected calls.
 */
class BfclTest {
  private static final Path DATA =
      Path.of(System.getProperty("tenon.shared", "../../shared"), "data", "bfcl");
  private static final int TOOLS_PER_CLASS = 200;

  private record Translated(String className, String name, ObjectShape parameters) {}

  private static final Map<String, JsonNode> functionsById = new LinkedHashMap<>();
  private static final Map<JsonNode, Translated> tools = new LinkedHashMap<>();
  private static final Map<String, Recorder> owners = new HashMap<>();

  private final Findings findings = new Findings();
  private final Set<String> contradictions = new LinkedHashSet<>();

  @BeforeAll
  static void compileEveryFunction(@TempDir Path folder) throws Exception {
    assumeTrue(
        Boolean.getBoolean("wide") || Files.isDirectory(DATA), () -> "BFCL is not at " + DATA);
    lines(DATA)
        .forEach(item -> functionsById.put(item.get("id").textValue(), item.get("function")));
    Map<String, BfclTranslator> classes = new LinkedHashMap<>();
    for (JsonNode function :
        functionsById.values().stream().flatMap(JsonNode::valueStream).distinct().toList()) {
      String className = "Bfcl" + tools.size() / TOOLS_PER_CLASS;
      // A tool's name has no dots, and BFCL gives one name to several functions.
      String whole = "f" + tools.size() + "_" + function.get("name").textValue().replace('.', '_');
      String name = whole.substring(0, Math.min(whole.length(), 64));
      BfclTranslator translator =
          classes.computeIfAbsent(className, unused -> new BfclTranslator());
      tools.put(function, new Translated(className, name, translator.addTool(name, function)));
    }
    Map<String, String> sources = new LinkedHashMap<>();
    classes.forEach(
        (name, translator) -> sources.put(name, translator.declarations().source(name)));
    ClassLoader loader = Javac.compile(sources, folder);
    for (String name : sources.keySet()) {
      owners.put(name, Recorder.load(name, loader));
    }
  }

  @Test
  void everyFunctionKeepsItsParametersAndItsWords() {
    tools.forEach(
        (function, tool) -> {
          ToolSpec spec = owners.get(tool.className()).spec(tool.name());
          assertThat(spec.description()).isEqualTo(function.get("description").textValue());
          assertSays(
              ExactJson.parse(spec.inputSchema()),
              new BfclDefinition(function.get("parameters")),
              tool.name());
        });
    assertThat(functionsById.values().stream().mapToInt(JsonNode::size).sum()).isEqualTo(2017);
  }

  @Test
  void everyExpectedCallBindsToItsValuesUnlessItContradictsItsDefinition() throws IOException {
    functionsById.forEach(
        (id, functions) ->
            functions.forEach(
                function ->
                    new BfclDefinition(function.get("parameters"))
                        .contradictions("$")
                        .forEach(one -> contradictions.add(id + " " + one))));
    for (JsonNode item : lines(DATA.resolve("possible_answer"))) {
      String id = item.get("id").textValue();
      item.get("ground_truth")
          .forEach(call -> call.forEachEntry((name, answer) -> check(id, name, answer)));
    }
    findings.assertNoFailure();
    assertThat(findings.countOf("expected calls")).isEqualTo(1847);
    assertThat(contradictions).containsExactlyInAnyOrderElementsOf(listed());
  }

  private void check(String id, String name, JsonNode answer) {
    JsonNode function =
        functionsById
            .get(id)
            .valueStream()
            .filter(one -> one.get("name").textValue().equals(name))
            .findFirst()
            .orElseThrow();
    Translated tool = tools.get(function);
    BfclDefinition definition = new BfclDefinition(function.get("parameters"));
    Set<JsonNode> calls = BfclAnswers.calls(answer, definition);
    findings.count("expected calls");
    if (calls.stream().noneMatch(call -> definition.contradictions(call, "").isEmpty())) {
      findings.count("expected calls with no sound form");
    }
    for (JsonNode arguments : calls) {
      Called called = owners.get(tool.className()).call(tool.name(), arguments.toString());
      List<String> found = definition.contradictions(arguments, "$");
      findings.count(found.isEmpty() ? "sound forms" : "contradictory forms");
      if (!found.isEmpty()) {
        String outcome = called.given() == null ? " refused" : " accepted";
        found.forEach(one -> contradictions.add(id + " " + one + outcome));
      } else if (called.given() == null) {
        findings.fail(id, "was refused", called.result().text());
      } else {
        assertThat(tool.parameters().meaningOfJava(called.given()))
            .as(id)
            .isEqualTo(tool.parameters().meaningOfJson(arguments, new HashSet<>()));
      }
    }
  }

  private static void assertSays(JsonNode schema, BfclDefinition definition, String tool) {
    if (!definition.jsonType().equals("any")) {
      assertThat(schema.path("type").asText()).as(tool).isEqualTo(definition.jsonType());
    }
    assertThat(schema.get("enum")).as(tool).isEqualTo(definition.json().get("enum"));
    assertThat(schema.path("properties").fieldNames())
        .toIterable()
        .as(tool)
        .containsExactlyElementsOf(definition.properties().keySet());
    assertThat(new BfclDefinition(schema).required())
        .as(tool)
        .containsExactlyElementsOf(
            definition.properties().keySet().stream()
                .filter(definition.required()::contains)
                .toList());
    definition
        .properties()
        .forEach(
            (name, property) -> {
              JsonNode own = schema.get("properties").get(name);
              assertThat(own.path("description").asText())
                  .as(tool)
                  .isEqualTo(property.json().path("description").asText());
              assertSays(own, property, tool);
            });
    if (definition.json().has("items")) {
      assertSays(schema.get("items"), definition.items(), tool);
    }
  }

  private static List<String> listed() throws IOException {
    try (InputStream in = BfclTest.class.getResourceAsStream("/bfcl-contradictions.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .toList();
    }
  }

  private static List<JsonNode> lines(Path folder) throws IOException {
    List<JsonNode> items = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(one -> one.toString().endsWith(".json")).sorted().toList()) {
        Files.readAllLines(file).forEach(line -> items.add(ExactJson.parse(line)));
      }
    }
    return items;
  }
}
