package dev.tenon.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.Json;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Secrets;
import dev.tenon.workflow.internal.dataset.BranchLabels;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Routers with examples, and their embedders. */
class RoutersTest extends WorkflowFixture {
  private static final String ROUTER =
      "workflow:\n  _type: router_agent\n  branches: [shout, hours]\n";
  private static final String TAUGHT = ROUTER + "  examples: {hours: [When do you open?]}\n";

  @Test
  void aDeclaredEmbedderRoutesWithNoModelAtAll() throws Exception {
    try (MockWebServer server = new MockWebServer()) {
      server.setDispatcher(new ScriptedEmbeddings());
      server.start(InetAddress.getLoopbackAddress(), 0);
      environment.put("TENON_CACHE", folder.resolve("cache").toString());
      Workflow workflow =
          from("""
              llms:
                keyless: {_type: anthropic, model_name: m}
              embedders:
                small:
                  _type: openai
                  model_name: tiny
                  base_url: http://127.0.0.1:%s/v1
                  api_key: sk-very-secret
                  dimensions: 512
                  default_headers: {X-Team: desk}
              functions:
                open: {_type: hours}
                loud: {_type: shout}
                rest: {_type: shout}
              workflow:
                _type: router_agent
                branches: [open, loud]
                llm_name: keyless
                embedder_name: small
                examples:
                  open: [When do you open?, Are you closed today?]
                  loud: [Say this louder, Shout it out]
                fallback: rest
                use_model: false
              """
                  .formatted(server.getPort()))
              .load();

      assertThat(workflow.agent().run("When do you open?").text()).isEqualTo("nine");
      assertThat(RouterAgent.branchesOf(workflow.agent()).orElseThrow().fallback())
          .hasValue("rest");
      RecordedRequest request = server.takeRequest();
      assertThat(request.getHeaders().get("Authorization")).isEqualTo("Bearer sk-very-secret");
      assertThat(request.getHeaders().get("X-Team")).isEqualTo("desk");
      assertThat(request.getBody().utf8()).contains("\"model\":\"tiny\"", "\"dimensions\":512");
      assertThat(folder.resolve("cache/embeddings")).isNotEmptyDirectory();
      assertThat(workflow.warnings()).isEmpty();
      assertThat(workflow.summary()).contains("(embedders.small)").doesNotContain("Model:");
      assertThat(workflow.effectiveConfig() + workflow.fingerprint()).doesNotContain("very-secret");
    }
  }

  @Test
  void examplesWithNoEmbedderGetTheLocalOne() throws IOException {
    assertThat(from(TAUGHT).validate().summary()).contains("Embedder: ", "all-MiniLM-L6-v2");
    Toolset taught =
        ShopToolset.of(shop)
            .filter(spec -> spec.name().equals("shout"))
            .mapSpecs(spec -> spec.toBuilder().examples("Louder").build());
    WorkflowBuilder plain = Workflow.ofAgent("router").tools(taught).environment(environment::get);
    assertThat(plain.validate().summary()).contains("all-MiniLM-L6-v2");
    Path nested =
        write(
            "n.yml",
            "functions: {a: {_type: react_agent, tool_names: [shout]}}\nworkflow: {_type: router_agent, branches: [a]}");
    assertThat(
            Workflow.fromFile(nested)
                .tools(taught)
                .environment(environment::get)
                .validate()
                .summary())
        .contains("all-MiniLM-L6-v2");
    assertThat(from(ROUTER).validate().summary()).doesNotContain("Embedder");
  }

  @Test
  void examplesStayAsTheyWereWritten() throws IOException {
    Workflow workflow =
        from(ROUTER + "  examples: {Hours: [yes, 007, 1.50, 1_000, null, 12:30]}").validate();
    assertThat(examplesOf(workflow).get("hours"))
        .containsExactly("yes", "007", "1.50", "1_000", "null", "12:30");
    assertThat(workflow.effectiveConfig())
        .contains("'yes'", "'007'", "'1.50'", "'1_000'", "'null'");
  }

  @Test
  void aQuestionMarkNeedsNoQuotesInBrackets() throws IOException {
    environment.put("SHOP", "Oslo");
    String yaml =
        ROUTER
            + "  examples:\n    ? hours\n    : [Open?, Ouvert ?, Why?? Now?, '?', \"a ?\", ${SHOP}?]";
    assertThat(examplesOf(from(yaml).validate()).get("hours"))
        .containsExactly("Open?", "Ouvert ?", "Why?? Now?", "?", "a ?", "Oslo?");
  }

  @Test
  void aBranchNamedLikeASecretKeepsItsExamplesInACopy() {
    String text = ROUTER + "  examples:\n    reset_password: [I forgot it, Let me in]\n";
    assertThat(Secrets.maskFile("c.yml", text + "  token: [abc]\n"))
        .startsWith(text)
        .doesNotContain("abc");
  }

  @Test
  void theFileIsBesideTheConfigThatNamesItAndAddsToTheOthers() throws IOException {
    write("base/desk.yml", TAUGHT + "  examples_file: data/e.csv");
    write("base/data/e.csv", "Question;Answer\nLouder, please;SHOUT\n007;hours\n");
    write("other.json", "[{\"question\": 1.50, \"answer\": \"shout\"}]");
    assertThat(examplesOf(from("base: base/desk.yml").validate()))
        .containsExactly(
            entry("shout", List.of("Louder, please")),
            entry("hours", List.of("When do you open?", "007")));
    WorkflowBuilder overridden =
        from("base: base/desk.yml")
            .override("workflow.examples_file", "other.json")
            .override("workflow.examples.hours", "Open?, Closed?");
    assertThat(examplesOf(overridden.validate()))
        .containsExactly(
            entry("shout", List.of("1.50")), entry("hours", List.of("Open?", "Closed?")));
  }

  @Test
  void aFileMayLeaveOutAGroupsPrefixAndTeachTheFallback() throws IOException {
    write("e.csv", "question,answer\nOpen?,Hours\nA joke,none\nLouder,all__shout");
    String yaml =
        """
        function_groups: {all: {_type: Shop, include: [shout, hours]}}
        functions: {rest: {_type: shout}}
        workflow: {_type: router_agent, branches: [all], fallback: rest, examples_file: e.csv}
        """;
    assertThat(examplesOf(from(yaml).validate()))
        .containsOnly(
            entry("all__hours", List.of("Open?")),
            entry("all__shout", List.of("Louder")),
            entry("rest", List.of("A joke")));
    assertThat(BranchLabels.match("x", List.of("a__x", "b__x"))).isEmpty();
  }

  @Test
  void aMisspeltEmbedderIsNotCalledUnused() throws IOException {
    WorkflowBuilder builder = from(TAUGHT + "  embedder_name: b\nembedders: {a: {_type: local}}");
    assertThatThrownBy(builder::validate)
        .isInstanceOfSatisfying(
            WorkflowException.class, failure -> assertThat(failure.warnings()).isEmpty());
  }

  @Test
  void anEditOfTheFileChangesTheFingerprint() throws IOException {
    WorkflowBuilder builder = from(ROUTER + "  examples_file: e.csv");
    write("e.csv", "question,answer\nOpen?,hours");
    String before = builder.validate().fingerprint();
    assertThat(builder.validate().fingerprint()).isEqualTo(before);
    write("e.csv", "question,answer\nClosed?,hours");
    assertThat(builder.validate().fingerprint()).isNotEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          question,answer~a,hours~~b,huors~c,huors | e.csv, line 4 (row 2): There is no branch named "huors". Did you mean hours? Valid names: shout, hours.
          question,answer~a,            | e.csv, line 2 (row 1): The row has no answer, which names its branch.
          question,answer~,hours        | e.csv, line 2 (row 1): The row has no question.
          question,answer~a, b,hours    | Put quotes around a cell with a separator.
          question,intent~a,hours       | No column is named "answer"; the columns are question, intent. Examples need the columns question and answer.
          text,answer~a,hours           | No column is named "question"; the columns are text, answer. Examples need the columns question and answer.
          question,answer~a,none        | go to the fallback. Name one, or take them out.
          question,answer               | e.csv has no rows.
          """)
  void aMistakeInTheFileIsNamedOnce(String text, String error) throws IOException {
    write("e.csv", text.replace('~', '\n'));
    assertThat(errorsOf(from(ROUTER + "  examples_file: e.csv")))
        .singleElement()
        .asString()
        .startsWith("config.yml:4: workflow.examples_file: e.csv")
        .endsWith(error);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          examples:~    huors: [a]         | 5: workflow.examples.huors: There is no branch named "huors". Did you mean hours?
          examples: {hours: [a, '']}       | 4: workflow.examples.hours: has an empty example.
          examples:~    hours:~    - a: b  | 6: workflow.examples.hours: each item must be text. Put one with a colon in quotes.
          examples: [a]                    | 4: workflow.examples: must be a map
          examples_file: gone.csv          | 4: workflow.examples_file: There is no file gone.csv.
          fallback: shuot                  | 4: workflow.fallback: There is no function named "shuot". Did you mean shout?
          fallback: pay                    | 4: workflow.fallback:
          fallback: all~function_groups: {all: {_type: Shop, include: [shout, hours]}} | 4: workflow.fallback: must be one function
          use_model: maybe                 | 4: workflow.use_model: must be true or false
          embedder_name: smal~embedders: {small: {_type: local}} | 4: workflow.embedder_name: There is no embedder in embedders named "smal". Did you mean small?
          use_model: no~embedders: {a: {_type: local}, b: {_type: local}} | 1: workflow: embedder_name is missing. Choose one of a, b.
          use_model: no~embedders: {a: {_type: opnai}}  | 5: embedders.a._type: There is no embedder type named "opnai". Did you mean openai?
          use_model: no~embedders: {a: {_type: gemini}} | 5: embedders.a: model_name is missing.
          """)
  void aMistakeInTheOptionsIsNamedOnce(String options, String error) throws IOException {
    assertThat(errorsOf(from(ROUTER + "  " + options.replace('~', '\n'))))
        .singleElement()
        .asString()
        .startsWith("config.yml:" + error);
  }

  @Test
  void anEmbeddersKeyIsNeededOnlyToRun() throws IOException {
    WorkflowBuilder builder = from(TAUGHT + "embedders: {big: {_type: gemini, model_name: e}}");
    assertThat(builder.validate().summary()).contains("Embedder: gemini:e (embedders.big)");
    assertThatThrownBy(builder::load).hasMessageContainingAll("config.yml:5: ", "GEMINI_API_KEY");
  }

  @Test
  void anEmbedderThatNoRouterUsesIsNotRead() throws IOException {
    WorkflowBuilder builder =
        from(ROUTER + "embedders: {a: {_type: huggingface}, b: {_type: nim, model_name: e}}");
    assertThat(builder.load().summary()).doesNotContain("Embedder");
    assertThat(warningsOf(builder))
        .singleElement()
        .asString()
        .startsWith("config.yml:4: embedders: ignored");
  }

  @Test
  void javaReadsTheSameFiles() throws IOException {
    Path file =
        write(
            "e.jsonl",
            "{\"question\":\"a\",\"answer\":\"x\"}\n{\"question\":\"b\",\"answer\":\"x\"}");
    assertThat(ExampleFile.read(file)).containsExactly(entry("x", List.of("a", "b")));
    assertThatThrownBy(
            () -> ExampleFile.read(write("e.csv", "question,answer\n" + "a,\n".repeat(50))))
        .hasMessageContaining("line 11 (row 10)")
        .hasMessageEndingWith("The rows after that were not checked.");
  }

  private static Map<String, List<String>> examplesOf(Workflow workflow) {
    return RouterAgent.branchesOf(workflow.agent()).orElseThrow().examples();
  }

  /** An embeddings route whose vectors are scripted. */
  private static final class ScriptedEmbeddings extends Dispatcher {
    @Override
    public MockResponse dispatch(RecordedRequest request) {
      ObjectNode reply = Json.object();
      ArrayNode data = reply.putArray("data");
      for (JsonNode text : Json.parse(request.getBody().utf8()).path("input")) {
        int index = data.size();
        ArrayNode vector = data.addObject().put("index", index).putArray("embedding");
        for (float number : ScriptedEmbedder.byWords().embed(text.asText())) {
          vector.add(number);
        }
      }
      return new MockResponse.Builder()
          .addHeader("Content-Type", "application/json")
          .body(Json.write(reply))
          .build();
    }
  }
}
