package dev.tenon.agent.durable;

import static dev.tenon.fixtures.Fixtures.beforeEachWrite;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.RunState;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ReplayModel;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResumeTest {
  static final List<String> EFFECTS = List.of("send a", "refund 19.90", "send b ok");

  private final List<String> effects = new CopyOnWriteArrayList<>();
  private final Desk desk = new Desk(effects::add);
  private final Journal journal = Journal.inMemory();

  /** Fails from the write with this number on, as a full disk or a dead process does. */
  static Journal failingAt(int write, Journal real) {
    return beforeEachWrite(
        real,
        record -> {
          if (real.read().size() >= write) {
            throw new JournalException(Kind.STORAGE, "No space left on device");
          }
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"react", "rewoo", "router", "nested"})
  void stoppedAtEveryPositionItResumesToTheSameAnswerWithNoEffectRepeated(String kind) {
    desk.agent(kind).run(Task.of("q").withJournal(journal));
    Outcome whole = Desk.finish(desk.agent(kind), journal, () -> effects);
    assertThatRun(whole).answered("done").askedModel(desk.modelCalls.get());
    assertThat(effects).isEqualTo(EFFECTS);
    assertThat(desk.reads).doesNotHaveDuplicates();

    for (int position = 1; position <= journal.read().size(); position++) {
      List<String> done = new CopyOnWriteArrayList<>();
      AtomicBoolean alive = new AtomicBoolean(true);
      Desk dying =
          new Desk(
              effect -> {
                synchronized (alive) {
                  if (alive.get()) {
                    done.add(effect);
                  }
                }
              });
      Journal kept = Journal.inMemory();
      Journal failing = failingAt(position, kept);
      try {
        if (dying.agent(kind).run(Task.of("q").withJournal(failing)).status() == Status.WAITING) {
          Desk.finish(dying.agent(kind), failing, () -> done);
        }
      } catch (JournalException decisionNotWritten) {
        assertThat(decisionNotWritten).hasMessageContaining("No space");
      }
      synchronized (alive) {
        alive.set(false);
      }
      assertStateIsTrue(kept);
      long replies = kept.read().stream().filter(line -> line.contains("\"reply\":")).count();
      Desk again = new Desk(done::add);

      Outcome outcome = Desk.finish(again.agent(kind), kept, () -> done);

      String story = "stopped at " + position + "\n" + String.join("\n", kept.read());
      assertThat(outcome.toString()).as(story).isEqualTo("ANSWERED: done");
      assertThat(done).as(story).isEqualTo(EFFECTS);
      assertThat(again.modelCalls.get() + replies).as(story).isEqualTo(desk.modelCalls.get());
      assertThat(outcome.usage()).as(story).isEqualTo(whole.usage());
    }
  }

  private static void assertStateIsTrue(Journal journal) {
    List<String> records = journal.read();
    SavedRun saved = SavedRun.read(journal);
    switch (RunState.after(records.get(records.size() - 1))) {
      case WAITING -> assertThat(saved.waiting()).isNotEmpty();
      case FINISHED -> assertThatRun(saved.outcome().orElseThrow()).answered("done");
      case ACTIVE ->
          assertThat(records.get(records.size() - 1))
              .doesNotContain("\"type\":\"run_ended\",\"path\":\"" + saved.agent() + "\"");
      case STOPPED -> throw new AssertionError("A crash is not a stop: " + records);
    }
  }

  @Test
  void aCallThatIsSafeToRepeatRunsAgainWithTheSameKey() {
    List<String> keys = new CopyOnWriteArrayList<>();
    Toolset tool =
        Toolset.of(
            ToolSpec.builder("put").idempotent(true).build(),
            (arguments, context) -> ToolResult.ofText("" + keys.add(context.idempotencyKey())));
    Agent agent = ReActAgent.builder(desk.calling("put {}", "put {}")).tools(tool).build();

    assertThatRun(agent.run(Task.of("q").withJournal(failingAt(8, journal))))
        .ended(Status.JOURNAL_FAILED, "No space");
    assertThat(journal.read().get(7)).contains("tool_started");
    assertThatRun(agent.resume(journal)).answered("done");
    agent.run("q");

    assertThat(keys).hasSize(5);
    assertThat(keys.get(1)).isEqualTo(keys.get(0));
    assertThat(keys.subList(1, 5)).doesNotHaveDuplicates();
  }

  @Test
  void anOutageInABranchIsTriedAgainWithTheProvidersDataIntact() {
    List<ChatRequest> requests = new CopyOnWriteArrayList<>();
    ChatModel script = desk.calling("send \"a\"");
    ChatModel flaky =
        (request, call) -> {
          requests.add(request);
          if (requests.size() == 2) {
            throw new ModelException(ModelException.Kind.UNAVAILABLE, "down");
          }
          return script.chat(request, call);
        };
    Agent branch = ReActAgent.builder(flaky).description("d").tools(desk.tools()).build();
    Agent router = RouterAgent.builder(ScriptedModel.saying("react")).branch(branch).build();

    assertThatRun(router.run(Task.of("q").withJournal(journal))).ended(Status.MODEL_FAILED);
    assertThatRun(router.resume(journal)).answered("done");
    assertThatRun(router.resume(journal)).answered("done");
    assertThat(effects).containsExactly("send a");
    assertThat(requests).hasSize(3);
    assertThat(requests.get(2).messages()).isEqualTo(requests.get(1).messages());
  }

  @Test
  void aNewDescriptionOrAnotherToolIsFineButOtherParametersAreNot() {
    desk.agent("react").run(Task.of("q").withJournal(journal));
    SavedRun saved = SavedRun.read(journal);
    saved.approve(saved.waiting().get(0).id(), "boss");
    ChatModel model = desk.calling("price \"o1\"", "send \"a\"", "refund 19.90");
    Function<UnaryOperator<String>, Agent> changing =
        change ->
            ReActAgent.builder(model)
                .tools(
                    desk.tools()
                        .mapSpecs(
                            spec ->
                                spec.toBuilder()
                                    .description("New words.")
                                    .inputSchema(change.apply(spec.inputSchema()))
                                    .build()))
                .tools(
                    Toolset.of(
                        ToolSpec.builder("other").build(),
                        (arguments, context) -> ToolResult.done()))
                .build();

    assertThatRun(changing.apply(schema -> schema.replace("amount", "cents")).resume(journal))
        .ended(Status.JOURNAL_FAILED, "parameters of refund have changed");
    assertThat(effects).containsExactly("send a");
    assertThatRun(
            changing
                .apply(schema -> schema.replace("\"number\"", "\"number\",\"description\":\"d\""))
                .resume(journal))
        .answered("done");
    assertThat(effects).containsExactly("send a", "refund 19.90");
  }

  @Test
  void anotherLoopOrAgentIsRefusedAndDoesNothing() {
    desk.agent("react").run(Task.of("q").withJournal(journal).withToolFilter(tool -> true));
    UnaryOperator<Task> filtered = task -> task.withToolFilter(tool -> true);
    int asked = desk.modelCalls.get();

    assertThatRun(desk.agent("rewoo").resume(journal, filtered))
        .ended(Status.JOURNAL_FAILED, "of the agent react");
    assertThatRun(desk.rewoo().name("react").build().resume(journal, filtered))
        .ended(Status.JOURNAL_FAILED, "react/model-1");
    assertThatRun(
            Agent.builder(ScriptedModel.saying(), run -> "early")
                .name("react")
                .build()
                .resume(journal, filtered))
        .ended(Status.JOURNAL_FAILED);
    assertThatRun(desk.agent("react").resume(journal)).ended(Status.JOURNAL_FAILED, "filter");
    assertThatRun(desk.agent("react").run(Task.of("q").withJournal(journal)))
        .ended(Status.JOURNAL_FAILED, "not empty");
    assertThatRun(desk.agent("react").resume(journal, filtered)).ended(Status.WAITING);
    assertThat(desk.modelCalls).hasValue(asked);
    assertThat(effects).containsExactly("send a");
  }

  @Test
  void aResumedTurnSeesItsOwnHistoryAndIsStoredOnce() {
    ConversationStore store = ConversationStore.inMemory();
    store.append("c", List.of(Message.user("before"), Message.assistant("a")));
    Agent agent = desk.rewoo().conversations(store).build();
    agent.run(Task.of("q").withConversation("c").withJournal(journal));
    store.append("c", List.of(Message.user("meanwhile"), Message.assistant("b")));

    List<Event.ModelStarted> asked =
        Desk.finish(agent, journal, () -> effects).events(Event.ModelStarted.class);

    assertThat(asked.get(1).request().toString()).contains("before").doesNotContain("meanwhile");
    assertThat(store.load("c"))
        .extracting(Message::text)
        .containsExactly("before", "a", "meanwhile", "b", "q", "done");
  }

  @Test
  void aRecordedRunIsPlayedBackOrTheDifferenceShown() {
    ReActAgent.builder(desk.calling("price \"o1\""))
        .tools(desk.tools())
        .instructions("Be brief.")
        .build()
        .run(Task.of("q").withJournal(journal));

    assertThatRun(
            ReActAgent.builder(ReplayModel.of(journal))
                .tools(desk.tools())
                .instructions("Be brief.")
                .build()
                .run("q"))
        .answered("done")
        .calledInOrder("price");
    assertThatRun(
            ReActAgent.builder(ReplayModel.of(journal))
                .tools(desk.tools())
                .instructions("Be kind.")
                .build()
                .run("q"))
        .ended(Status.MODEL_FAILED, "react/model-1", "recorded message 1", "Be brief.", "Be kind.");
  }

  @Test
  void anOutcomeNamesTheEffectsOfEveryAttempt() {
    Agent agent = new Desk(effect -> {}).agent("nested");
    Journal saved = Journal.inMemory();
    Cancellation signal = new Cancellation();
    signal.cancel();

    Outcome waiting = agent.run(Task.of("q").withJournal(saved));
    Outcome cancelled = agent.resume(saved, task -> task.withCancellation(signal));

    assertThat(List.of(waiting, cancelled, SavedRun.read(saved).outcome().orElseThrow()))
        .allSatisfy(
            outcome ->
                assertThat(outcome.effects()).extracting(ToolCall::name).containsExactly("send"));
    assertThat(Desk.finish(agent, saved, List::of).effects())
        .extracting(ToolCall::name)
        .containsExactly("send", "refund", "send");
  }

  @Test
  void aResultWithATextOfItsOwnKeepsBothHalves() {
    Toolset rows =
        Toolset.of(
            ToolSpec.builder("rows").build(),
            (arguments, context) -> ToolResult.ofJson("[1,2]", "2 rows"));
    Journal saved = Journal.inMemory();
    ReActAgent.builder(ScriptedModel.calling("rows", "{}").thenSays("done"))
        .tools(rows)
        .build()
        .run(Task.of("q").withJournal(saved));

    assertThat(SavedRun.read(saved).outcome().orElseThrow().events(Event.ToolEnded.class))
        .extracting(ended -> ended.result().text() + " " + ended.result().json())
        .containsExactly("2 rows [1,2]");
  }

  @Test
  void everyKindOfTokenIsKept() {
    Usage one = Usage.of(9, 8).withCachedTokens(1).withCacheWriteTokens(2).withReasoningTokens(3);
    Journal saved = Journal.inMemory();
    ReActAgent.builder(ScriptedModel.saying("", "done"))
        .modelInterceptor(chain -> ChatReply.of(chain.proceed().message(), one))
        .build()
        .run(Task.of("q").withJournal(saved));

    assertThat(SavedRun.read(saved).outcome().orElseThrow().usage())
        .isEqualTo(
            Usage.of(18, 16).withCachedTokens(2).withCacheWriteTokens(4).withReasoningTokens(6));
  }

  @Test
  void aCallThatTheJournalRefusedIsNoEffect() {
    Journal.Writer full =
        new Journal.Writer() {
          @Override
          public List<String> records() {
            return List.of();
          }

          @Override
          public void append(String record, boolean sync) {
            if (sync) {
              throw new IllegalStateException("The disk is full");
            }
          }

          @Override
          public void close() {}
        };
    Journal saved =
        new Journal() {
          @Override
          public List<String> read() {
            return List.of();
          }

          @Override
          public Writer open() {
            return full;
          }
        };

    Outcome outcome = new Desk(effect -> {}).agent("react").run(Task.of("q").withJournal(saved));

    assertThatRun(outcome).ended(Status.JOURNAL_FAILED, "disk is full");
    assertThat(outcome.effects()).isEmpty();
  }
}
