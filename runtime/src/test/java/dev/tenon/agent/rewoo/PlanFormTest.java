package dev.tenon.agent.rewoo;

import static dev.tenon.agent.rewoo.Programs.REFUND_LATE;
import static dev.tenon.agent.rewoo.Programs.answering;
import static dev.tenon.agent.rewoo.Programs.orders;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tenon.agent.Event;
import dev.tenon.agent.SavedRun;
import dev.tenon.fixtures.Ledger;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatRequest;
import dev.tenon.provider.spi.SchemaDialect;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a planner is offered. The models are scripted. */
class PlanFormTest {
  /** As OpenAI's strict mode has a model write it: every key, and the schema as text. */
  private static final String STRICT =
      """
      {"steps": [
        {"id": "E1", "plan": "p", "tool": "orders", "input": {"count": 3}, "forEach": null, "when": null, "after": null},
        {"id": "E2", "plan": "p", "extract": "{\\"type\\":\\"number\\"}", "input": "a tenth", "forEach": null, "when": null, "after": null},
        {"id": "E3", "plan": "p", "tool": "refund", "input": {"order": "#{item.id}", "amount": "#{item.total * E2}"},
         "forEach": "#E1", "when": "#{item.late}", "after": null}],
       "answer": "#{size(E3)}"}""";

  private final Ledger ledger = new Ledger();

  private static ChatRequest offered(
      Toolset tools, ScriptedModel model, UnaryOperator<ReWooAgent.Builder> settings) {
    settings.apply(ReWooAgent.builder(model).tools(tools)).build().run("q");
    return model.requests().get(0);
  }

  private List<String> schemas(Toolset tools) {
    return offered(tools, ScriptedModel.saying(), agent -> agent).replySchemas();
  }

  private static boolean allows(String schema, String reply) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(schema)
        .validate(reply, InputFormat.JSON)
        .isEmpty();
  }

  @Test
  void whatTheStrictestSchemaAllowsRuns() {
    String strict =
        Json.write(
            SchemaDialect.OPENAI_STRICT
                .derive(Json.parse(schemas(ledger.tools).get(0)))
                .orElseThrow());
    assertThat(allows(strict, STRICT)).isTrue();
    assertThat(allows(strict, STRICT.replace("#{item.id}", "item.id"))).isFalse();

    ScriptedModel model = ScriptedModel.saying(STRICT, "0.1");
    assertThatRun(ReWooAgent.builder(model).tools(ledger.tools).build().run("q")).answered("2");
    assertThat(ledger.log).containsExactlyInAnyOrder("refund 1 1", "refund 3 3");
  }

  @ParameterizedTest
  @EnumSource(SchemaDialect.class)
  void everyProviderCanTakeTheFullForm(SchemaDialect dialect) {
    Toolset few = ledger.tools.filter(spec -> List.of("orders", "refund").contains(spec.name()));

    for (String schema : List.of(schemas(few).get(0), schemas(ledger.tools).get(2))) {
      assertThat(dialect.derive(Json.parse(schema)).map(Json::write).orElseThrow())
          .contains("\"forEach\"", "\"when\"", "\"extract\"", "\"answer\"");
    }
  }

  @Test
  void aSmallModelGetsNoLessonAndTheSchemasOfRelease010(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.jsonl");
    try (InputStream stored = getClass().getResourceAsStream("0.1.0-braces.jsonl")) {
      Files.copy(stored, file);
    }
    ChatRequest then =
        SavedRun.read(Journal.file(file)).events().stream()
            .filter(Event.ModelStarted.class::isInstance)
            .map(event -> ((Event.ModelStarted) event).request())
            .findFirst()
            .orElseThrow();
    Toolset save =
        Toolset.of(
            ToolSpec.builder("save")
                .inputSchema("{\"type\":\"object\"}")
                .requiresApproval(true)
                .build(),
            (arguments, context) -> ToolResult.done());

    ChatRequest now = offered(save, ScriptedModel.saying().without(Feature.ZERO_SHOT), it -> it);

    assertThat(now.messages().get(0).text()).endsWith("reply {\"steps\": []}.");
    assertThat(now.replySchemas().subList(1, 4)).isEqualTo(then.replySchemas());
  }

  @Test
  void itsPlanInTheFullFormRunsAllTheSame() {
    ScriptedModel small =
        ScriptedModel.saying(answering("'#E2'", orders(1), REFUND_LATE))
            .without(Feature.ZERO_SHOT)
            .without(Feature.TOOL_CALLS);

    assertThatRun(ReWooAgent.builder(small).tools(ledger.tools).build().run("q"))
        .answered("[\"r1\"]");
    assertThat(small.prompt(0) + small.requests().get(0).replySchemas()).doesNotContain("forEach");
  }

  @Test
  void aPromptOfOnesOwnGetsTheFullSchemaOnlyWithTheLesson() {
    for (String more : List.of("", " {expressions}")) {
      ChatRequest request =
          offered(
              ledger.tools,
              ScriptedModel.saying(),
              agent -> agent.plannerPrompt("{tools} {tool_names}" + more));

      assertThat(request.messages().get(0).text().contains("forEach"))
          .isEqualTo(request.replySchemas().get(0).contains("forEach"))
          .isEqualTo(!more.isEmpty());
    }
  }
}
