package dev.tenon.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.workflow.internal.DotEnv;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest extends WorkflowFixture {
  private static final String AGENT = "workflow: {_type: react_agent, tool_names: [shout]}\n";

  /** The one part of a file that may hold anything, and that the API gives back. */
  private JsonNode read(String value) throws IOException {
    return datasetOf(from(AGENT + "eval:\n  general:\n    dataset:\n" + value.indent(6)));
  }

  private static JsonNode datasetOf(WorkflowBuilder builder) {
    return Json.parse(builder.validate().section("eval.general")).path("dataset");
  }

  @Test
  void variablesTakeTheirValuesOrDefaults() throws IOException {
    environment.putAll(Map.of("SET", "7", "EMPTY", ""));
    JsonNode read =
        read(
            """
        number: ${SET:-5}
        fallback: ${EMPTY:-5}
        quoted: ${M:-"tiny"}
        nested: ${A:-${SET}}
        inside: http://${HOST:-localhost}:${SET}/v1
        text: "${SET}"
        bare: $SET
        list: [${SET}, b]
        """);
    assertThat(Json.write(read))
        .isEqualTo(
            """
        {"number":7,"fallback":5,"quoted":"tiny","nested":7,"inside":"http://localhost:7/v1",\
        "text":"7","bare":"$SET","list":[7,"b"]}""");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"${OTHER}", "a: b # c", "x\nworkflow: 1", "\"", "'q'", "$1 \\n", "*alias", "[a"})
  void aVariableIsExpandedOnceAndStaysText(String value) throws IOException {
    environment.putAll(Map.of("V", value, "OTHER", "twice"));
    JsonNode read = read("plain: ${V}\nquoted: \"${V}\"\nblock: |-\n  ${V}");
    assertThat(read.valueStream().map(JsonNode::textValue)).containsExactly(value, value, value);
  }

  @Test
  void anUnsetVariableIsNamedUnlessItIsInAComment() throws IOException {
    assertThat(warningsOf(from("# ${IGNORED}\n" + AGENT + "eval: ${NOPE}")))
        .containsExactly("config.yml:3: ${NOPE} is not set, so it reads as empty.");
  }

  @Test
  void basesMergeMapsAndReplaceLists() throws IOException {
    write("shared/prompt.txt", "Mind ${THIS}.");
    write(
        "shared/root.yml",
        AGENT + "eval: {general: {dataset: {a: 1, list: [1, 2], text: 'file://prompt.txt'}}}");
    write("shared/middle.yml", "base: root.yml\neval: {general: {dataset: {b: 2}}}");
    JsonNode read =
        datasetOf(from("base: shared/middle.yml\neval: {general: {dataset: {a: 3, list: [9]}}}"));
    assertThat(read)
        .isEqualTo(Json.parse("{\"a\":3,\"b\":2,\"list\":[9],\"text\":\"Mind ${THIS}.\"}"));
  }

  @Test
  void anErrorInABaseNamesThatFile() throws IOException {
    write("root.yml", "\nworkflow:\n  _type: react_agent\n  tool_names: [shut]");
    assertThat(errorsOf(from("base: root.yml")))
        .singleElement()
        .asString()
        .startsWith("root.yml:4: ");
  }

  @Test
  void missingAndCyclicFilesAreErrors() throws IOException {
    write("other.yml", "base: ./config.yml");
    assertThat(errorsOf(from("base: other.yml")).get(0))
        .contains("other.yml:1", "config.yml -> other.yml -> config.yml");
    assertThat(errorsOf(from("\nbase: gone.yml")))
        .containsExactly("config.yml:2: There is no file gone.yml.");
    assertThat(errorsOf(from("a: file://gone.md")))
        .containsExactly("config.yml:1: There is no file gone.md.");
    assertThat(errorsOf(from("a: file://.env")).get(0)).contains("cannot read .env", ".txt");
    assertThat(errorsOf(from(folder.resolve("none.yml"))))
        .containsExactly("There is no file none.yml.");
  }

  @Test
  void overridesSetValuesOfAnyType() throws IOException {
    WorkflowBuilder builder =
        from(AGENT
                + "eval: {general: {dataset: {t: 0, list: [a], items: [a, b], gpt-4.1: {x: 1}}}}")
            .override("eval.general.dataset.t", "0.7")
            .override("eval.general.dataset.list", "x, y")
            .override("eval.general.dataset.items.1", "z")
            .override("eval.general.dataset.gpt-4.1.x", "no")
            .override("eval.general.dataset.new.key", "a: ${B}");
    assertThat(Json.write(datasetOf(builder)))
        .isEqualTo(
            """
        {"t":0.7,"list":["x","y"],"items":["a","z"],"gpt-4.1":{"x":false},"new":{"key":"a: ${B}"}}""");
  }

  @Test
  void aBadOverrideIsNamed() throws IOException {
    assertThat(errorsOf(from(AGENT).override("workflow.max_tool_calls", "many")).get(0))
        .startsWith("--override workflow.max_tool_calls: ")
        .endsWith("but is \"many\".");
    assertThat(errorsOf(from(AGENT).override("workflow._type.x", "1")).get(0))
        .contains("single value at config.yml:1");
    assertThat(errorsOf(from(AGENT).override("workflow.tool_names.3", "a")).get(0))
        .contains("has 1 items");
  }

  @Test
  void anchorsAndMergesWork() throws IOException {
    assertThat(Json.write(read("a: &base {x: 1, y: 2}\nb: {y: 3, <<: *base}").path("b")))
        .isEqualTo("{\"y\":3,\"x\":1}");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-32LE,true"})
  void aFileAsPeopleSaveItReadsLikeACleanOne(String charset, boolean marked) throws IOException {
    String saved =
        """
        ---
        workflow:
          _type: react_agent
          tool_names: [shout]
          verbose: Yes
          max_tool_calls: "1"
          description: |
            Caf\u00e9
            bar
        """
            .replace("\n", "\r\n");
    Path file =
        Files.write(
            folder.resolve("saved.yml"),
            ((marked ? "\uFEFF" : "") + saved).getBytes(Charset.forName(charset)));
    ScriptedModel model =
        ScriptedModel.calling("shout", "{\"text\":\"a\"}").thenCalls("shout", "{\"text\":\"b\"}");
    Workflow workflow = from(file).model(model).load();
    assertThat(workflow.agent().description()).isEqualTo("Caf\u00e9\nbar\n");
    assertThat(workflow.agent().run("hi").status()).isEqualTo(Outcome.Status.TOOL_CALL_LIMIT);
    assertThat(log.toString(UTF_8)).contains("result: A");
  }

  @Test
  void jsonIsReadWithTabsAndEscapes() throws IOException {
    String json =
        "{\n\t\"workflow\": {\n\t\t\"_type\":\t\"react_agent\",\n\t\t\"tool_names\": [\"shout\"],\n\t\t\"description\": \"a\\/b \\ud83d\\ude00\"\n\t}\n}";
    assertThat(from(json).validate().agent().description()).isEqualTo("a/b \ud83d\ude00");
  }

  @Test
  void noBreakSpacesLayOutAFileAndStayInItsText() throws IOException {
    String copied = "workflow:\n  _type: shout\n  description: a b".replace(' ', '\u00a0');
    assertThat(from(copied).validate().agent().description()).isEqualTo("a\u00a0b");
  }

  @Test
  void aSyntaxErrorHasItsLineAndDoesNotQuoteIt() throws IOException {
    assertThat(errorsOf(from("```yaml\na: 1\n```")).get(0))
        .startsWith("config.yml:1: A Markdown fence");
    assertThat(errorsOf(from("llms:\n  a:\n    api_key: sk-hush: x")).get(0))
        .startsWith("config.yml:3: This is not valid YAML")
        .doesNotContain("hush");
    assertThat(errorsOf(from("llms:\n\ta: 1")).get(0)).startsWith("config.yml:2:").contains("tab");
    assertThat(errorsOf(from("# nothing"))).containsExactly("config.yml: The file is empty.");
    assertThat(errorsOf(from("a: 1\n---\nb: 2")).get(0))
        .startsWith("config.yml:3: A second document");
    assertThat(errorsOf(from("a: 1\nb: \u0001")).get(0))
        .startsWith("config.yml:2:")
        .contains("U+0001");
  }

  @Test
  void filesThatAreTooLargeOrDeepAreRefused() throws IOException {
    String laughs =
        IntStream.range(1, 40)
            .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1))
            .collect(joining());
    assertThat(errorsOf(from("a0: &a0 [x]\n" + laughs)).get(0)).contains("100,000 values");
    assertThat(errorsOf(from("a: &a [*a]")).get(0)).contains("50 levels");
    assertThat(errorsOf(from("a: " + "[".repeat(5000))).get(0)).contains("50");
    assertThat(errorsOf(from("#".repeat(2 << 20))).get(0)).contains("larger than the limit");
  }

  @Test
  void theEffectiveConfigHidesKeysAndLoadsAgain() throws IOException {
    environment.put("KEY", "sk-hush");
    String yaml =
        from(AGENT
                + """
        llms:
          a:
            _type: openai
            model: "3.5"
            max_tokens: 9
            api_key: ${KEY}
            default_headers: {X-Auth: hush}
            extra_body: {user: "of ${KEY}"}
            base_url: http://localhost/v1?subscriptionKey=hush
        memory: {m: {command: run, args: [-k, hush]}}
        """)
            .validate()
            .effectiveConfig();
    assertThat(yaml).doesNotContain("hush").contains("max_tokens: 9");
    assertThat(from(yaml).validate().model("a").name()).endsWith(":3.5");
  }

  @Test
  void dotEnvFillsWhatTheEnvironmentLacks() throws IOException {
    Path file =
        write(
            ".env",
            "\uFEFF"
                + """
        # a comment
        export A = one two # note
        B="x\\ny ${A}" # note
        C='${A} # kept'
        D=a#b=c
        WINS=file
        sk-hush
        E="two
        lines"
        F=
        G="open
        H=last"""
                    .replace("\n", "\r\n"));
    List<String> warnings = new ArrayList<>();
    Function<String, String> lookUp =
        DotEnv.beneath(Map.of("WINS", "process")::get, file, warnings::add);
    assertThat(Stream.of("A", "B", "C", "D", "WINS", "E", "F", "G", "H").map(lookUp))
        .containsExactly(
            "one two",
            "x\ny one two",
            "${A} # kept",
            "a#b=c",
            "process",
            "two\nlines",
            "",
            null,
            "last");
    assertThat(warnings)
        .containsExactly(
            file + ":7: left out, since it is not NAME=value.",
            file + ":11: left out, since it is not NAME=value.");
    assertThat(
            from("workflow: {_type: shout, description: '${A}'}")
                .dotEnv(file)
                .load()
                .agent()
                .description())
        .isEqualTo("one two");
  }
}
