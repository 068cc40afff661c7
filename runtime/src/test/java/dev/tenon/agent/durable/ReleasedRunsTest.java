package dev.tenon.agent.durable;

import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Event;
import dev.tenon.agent.Guardrail;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Route;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.TurnJson;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.fixtures.Ledger;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every later release must go on from what release 0.2.0 stored here, on scripted models. Never
 * record it anew. The scripts below have only the replies that were still to come.
 */
class ReleasedRunsTest {
  static final String AS_RECORDED = "Be brief.";
  static final Media RECEIPT = image("receipt");
  static final Media PARCEL = image("parcel");

  final List<String> log = new CopyOnWriteArrayList<>();
  final Ledger ledger = new Ledger();
  final ConversationStore conversations = ConversationStore.inMemory();
  final ScriptedEmbedder embedder = ScriptedEmbedder.byWords();
  @TempDir Path folder;

  /**
   * The desk asked the user and handed off. Billing read pages until they were summarized, read one
   * back, had a refund sent back and another edited twice, and waits with a third.
   */
  @ParameterizedTest
  @ValueSource(strings = {AS_RECORDED, "Use other words."})
  void aReActRunResumes(String wording) throws IOException {
    Journal journal = journal("0.2.0-react.jsonl");
    SavedRun saved = SavedRun.read(journal);
    assertThat(saved.holds())
        .flatMap(it -> it.answer().stream().toList())
        .contains(Answer.of("A7"));
    saved.approve(saved.waiting().get(0).id(), "ada");
    Usage usage = Usage.of(10, 5).withCost(BigDecimal.ONE);
    ScriptedModel model =
        ScriptedModel.saying()
            .then((request, call) -> ChatReply.of(Message.assistant("Refunded."), usage));

    Outcome outcome =
        desk(model, wording, (call, context) -> Verdict.block("It was asked again."))
            .resume(journal);

    assertThatRun(outcome).answered("Refunded.");
    assertThat(log).containsExactly("refund {\"n\":9}");
    assertThat(outcome.effects())
        .map(ToolCall::arguments)
        .containsExactly("{\"n\":5}", "{\"n\":9}");
    assertThat(outcome.holder()).contains("billing");
    assertThat(outcome.untrustedSources()).containsExactly("form");
    assertThat(outcome.cost().orElseThrow()).isEqualByComparingTo("1.015");
    assertThat(model.prompt(0))
        .contains(wording, "[card]", "The pages show one charge.", "A person changed")
        .doesNotContain("4111");
    assertThat(model.requests().get(0).messages())
        .flatMap(Message::toolCalls)
        .map(ToolCall::name)
        .containsExactly("page", "read_result", "refund", "refund", "refund");
    assertThat(model.media(0)).contains(RECEIPT);
    assertThat(conversations.load("c")).flatMap(Message::media).contains(RECEIPT);
  }

  /** The plan waits between the two items of its last step. */
  @ParameterizedTest
  @ValueSource(strings = {AS_RECORDED, "Use other words."})
  void aRoutedPlanResumes(String wording) throws IOException {
    Journal journal = journal("0.2.0-rewoo.jsonl");
    SavedRun saved = SavedRun.read(journal);
    assertThat(saved.holds().get(0).why()).contains("mail");
    assertThat(saved.waiting()).map(Hold::display).containsExactly("cancel {\"order\":3}");
    saved.approve(saved.waiting().get(0).id(), "ada");

    Outcome outcome = router(ScriptedModel.saying(), wording).resume(journal);

    assertThatRun(outcome).answered("Cancelled 2 by 2030-02-03");
    assertThat(ledger.log).containsExactly("cancel 3");
    assertThat(embedder.texts()).doesNotContain("cancel late orders now");
    assertThat(outcome.usage().isIncomplete()).isTrue();
    assertThat(outcome.events(Event.Note.class))
        .anyMatch(note -> note.kind() == Event.Note.Kind.SKIPPED)
        .flatMap(note -> note.route().map(Route::decider).stream().toList())
        .containsExactly(Route.Decider.EXAMPLES);
  }

  @Test
  void aConversationGoesOnWithItsFilesItsHolderAndItsMark() throws IOException {
    conversations.append("c", TurnJson.read(fixture("0.2.0-turn.json")));
    ScriptedModel model = ScriptedModel.saying("Yes.");

    Outcome outcome =
        desk(model, AS_RECORDED, (call, context) -> Verdict.allow())
            .run(Task.of("Sure?").withConversation("c"));

    assertThatRun(outcome).answered("Yes.");
    assertThat(outcome.answeredBy()).isEqualTo("billing");
    assertThat(outcome.untrustedSources()).containsExactly("inbox");
    assertThat(model.media(0)).containsExactly(RECEIPT, PARCEL);
    assertThat(model.prompt(0)).contains("Is this my parcel?", "It is.");
  }

  Agent desk(ChatModel model, String wording, Guardrail<ToolCall> rule) {
    ToolResult photo = ToolResult.of(PARCEL);
    Agent billing =
        ReActAgent.builder(model)
            .name("billing")
            .description(wording)
            .instructions(wording)
            .maxSteps(40)
            .tools(
                tool(
                    reading("page"),
                    wording,
                    ToolResult.ofText("No charge. ".repeat(40) + "The end.")),
                tool(reading("inbox").untrusted(true), wording, photo),
                tool(
                    ToolSpec.builder("refund").requiresApproval(true),
                    wording,
                    ToolResult.ofJson("true", "Paid.")))
            .build();
    return ReActAgent.builder(model)
        .name("desk")
        .instructions(wording)
        .maxSteps(40)
        .tools(AskUser.tool(), tool(reading("photo"), wording, photo))
        .handoffs(billing)
        .conversations(conversations)
        .inputGuardrail((text, context) -> Verdict.rewrite(text.replaceAll("\\d{16}", "[card]")))
        .callGuardrail(rule)
        .answerGuardrail((text, context) -> Verdict.allow())
        .build();
  }

  Agent router(ChatModel model, String wording) {
    Toolset tools =
        ledger.tools.mapSpecs(
            it -> it.toBuilder().description(wording).untrusted(it.name().equals("mail")).build());
    ReWooAgent.Builder planner =
        ReWooAgent.builder(model).description(wording).instructions(wording).tools(tools);
    return RouterAgent.builder(embedder)
        .cacheFolder(folder)
        .branch(planner.name("orders").build())
        .examples("orders", "cancel late orders", "cancel orders now", "late orders")
        .branch(planner.name("hours").build())
        .examples("hours", "when are you open", "are you open today", "open hours")
        .build();
  }

  private Toolset tool(ToolSpec.Builder builder, String wording, ToolResult result) {
    ToolSpec spec =
        builder
            .description(wording)
            .inputSchema(
                "{\"type\":\"object\",\"properties\":{\"n\":{\"type\":\"integer\",\"description\":\"%s\"}}}"
                    .formatted(wording))
            .build();
    return Toolset.of(
        spec,
        (arguments, context) -> {
          log.add(spec.name() + " " + arguments);
          return result;
        });
  }

  private static Media image(String name) {
    return Media.of(name.getBytes(UTF_8), "image/png").withName(name + ".png");
  }

  private Journal journal(String name) throws IOException {
    return Journal.file(Files.writeString(folder.resolve(name), fixture(name)));
  }

  private static String fixture(String name) throws IOException {
    try (InputStream stored = ReleasedRunsTest.class.getResourceAsStream(name)) {
      return new String(stored.readAllBytes(), UTF_8);
    }
  }
}
