package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.calls;
import static dev.tenon.fixtures.Fixtures.plan;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.fixtures.Shop;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.Message.Role;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Conversations that outgrow a scripted model's window while they are under maxHistory. */
class ContextWindowTest {
  private static final int WINDOW = 30_000;
  private static final String FILLER = "\n" + "x".repeat(4000);

  private final Shop shop = new Shop();
  private final List<ChatRequest> taken = new CopyOnWriteArrayList<>();

  private ChatModel narrow(Function<ChatRequest, Message> reply) {
    return ScriptedModel.answering(
        request -> {
          if (request.messages().stream().mapToInt(m -> m.text().length()).sum() > WINDOW) {
            throw new ModelException(ModelException.Kind.CONTEXT_LENGTH, "Too long.");
          }
          taken.add(request);
          return reply.apply(request);
        });
  }

  private ChatModel narrow(String reply) {
    return narrow(request -> Message.assistant(reply));
  }

  private Agent agent(String kind) {
    return switch (kind) {
      case "native" -> ReActAgent.builder(narrow("ok")).tools(shop.tools).maxSteps(1).build();
      case "text" -> ReActAgent.builder(narrow("Final Answer: ok")).dialect(Dialect.text()).build();
      case "rewoo" ->
          ReWooAgent.builder(
                  narrow(
                      asked ->
                          Message.assistant(asked.replySchemas().isEmpty() ? "ok" : plan("now"))))
              .tools(shop.tools)
              .build();
      case "router" -> RouterAgent.builder(narrow("react")).branch(agent("native")).build();
      case "template" ->
          RouterAgent.builder(narrow("react"))
              .userPrompt("{chat_history}\n{request}")
              .branch(agent("native"))
              .build();
      default ->
          Agent.builder(
                  narrow("ok"),
                  run ->
                      run.await(
                              run.startAskWithHistory(
                                  "model",
                                  turns -> ChatRequest.of(Message.user(turns + run.input()))))
                          .text())
              .build();
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"native", "text", "rewoo", "router", "template", "quoting"})
  void theOldestTurnsGoAndItCarriesOn(String kind) {
    Agent agent = agent(kind);

    for (int turn = 10; turn < 25; turn++) {
      assertThatRun(agent.run(Task.of("turn " + turn + FILLER).withConversation("c")))
          .answered("ok");
    }

    assertThat(taken.get(taken.size() - 1).toString())
        .contains("turn 22", "turn 23", "turn 24")
        .doesNotContain("turn 10");
  }

  @Test
  void noCallIsPartedFromItsResultAndStandingInstructionsStay() {
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      List<Message> history = new ArrayList<>(List.of(Message.system("Be brief.")));
      for (int turn = 0; turn < 6; turn++) {
        List<ToolCall> calls =
            List.of(ToolCall.of("a" + turn, "now", "{}"), ToolCall.of("b" + turn, "now", "{}"));
        history.add(Message.user("q" + "x".repeat(random.nextInt(9000))));
        history.add(Message.assistant("", calls));
        calls.forEach(
            call -> history.add(Message.toolResult(call, "x".repeat(random.nextInt(9000)), false)));
        history.add(Message.assistant("a"));
      }

      assertThatRun(agent("native").run(Task.of("last").withHistory(history))).answered("ok");

      List<Message> sent = taken.get(round).messages();
      assertThat(sent.get(0).text()).contains("Be brief.");
      assertThat(sent.get(1).role()).isEqualTo(Role.USER);
      assertThat(sent.stream().flatMap(message -> message.answeredCall().stream()).toList())
          .isEqualTo(sent.stream().flatMap(message -> message.toolCalls().stream()).toList());
    }
  }

  @Test
  void aRunThatWasShortenedPausesAndResumes() {
    ChatModel model =
        narrow(
            request ->
                request.messages().get(request.messages().size() - 1).role() == Role.TOOL
                    ? Message.assistant("paid")
                    : Message.assistant("", List.of(ToolCall.of("refund", "\"o1\""))));
    Agent agent = ReActAgent.builder(model).tools(shop.tools).maxSteps(2).build();
    List<Message> history = List.of(Message.user("x".repeat(WINDOW)), Message.assistant("a"));
    Journal journal = Journal.inMemory();

    assertThatRun(agent.run(Task.of("q").withHistory(history).withJournal(journal)))
        .ended(Status.WAITING);
    SavedRun saved = SavedRun.read(journal);
    saved.approve(saved.waiting().get(0).id(), "ada");

    assertThatRun(agent.resume(journal)).answered("paid");
    assertThat(shop.log).containsExactly("refund o1");
    assertThat(taken).hasSize(2);
  }

  @Test
  void laterStepsStartFromWhatFitted() {
    ChatModel model =
        narrow(
            request ->
                taken.size() == 1 ? Message.assistant("", calls("now")) : Message.assistant("ok"));
    List<Message> history = List.of(Message.user("x".repeat(WINDOW)), Message.assistant("a"));

    Outcome outcome =
        ReActAgent.builder(model).tools(shop.tools).build().run(Task.of("q").withHistory(history));

    assertThatRun(outcome).answered("ok");
    assertThat(outcome.events(Event.Note.class))
        .extracting(Event.Note::text)
        .singleElement()
        .asString()
        .contains("oldest turns");
  }

  @Test
  void anInputThatIsTooLongByItselfFailsAlone() {
    Agent agent = agent("native");
    agent.run(Task.of("first").withConversation("c"));

    assertThatRun(agent.run(Task.of("x".repeat(WINDOW + 1)).withConversation("c")))
        .ended(Status.MODEL_FAILED, "Too long.");
    assertThatRun(agent.run(Task.of("third").withConversation("c"))).answered("ok");
    assertThat(taken.get(1).toString()).contains("first");
  }

  /** A token is a character here, and the reply needs 500. */
  @ParameterizedTest
  @CsvSource({"1000, ANSWERED, 3", "100, MODEL_FAILED, 2"})
  void turnsGoForAReplyThatTheWindowCutsOffAndNotForOneThatALimitDoes(
      int outputLimit, Status status, int requests) {
    ChatModel scripted =
        (request, call) -> {
          taken.add(request);
          int input = request.messages().stream().mapToInt(m -> m.text().length()).sum();
          int room = Math.min(outputLimit, WINDOW - input);
          if (room < 500) {
            throw new ModelException(
                ModelException.Kind.CUT_OFF, "Cut off.", Usage.of(input, room), null);
          }
          return ChatReply.of(Message.assistant("ok"), Usage.of(input, 500));
        };
    List<Message> history = List.of(Message.user("x".repeat(WINDOW - 300)), Message.assistant("a"));
    Agent agent =
        Agent.builder(
                scripted,
                run -> run.await(run.startAsk("model", ChatRequest.of(run.history()))).text())
            .build();

    assertThat(agent.run(Task.of("q").withHistory(history)).status()).isEqualTo(status);
    assertThat(taken).hasSize(requests);
  }
}
