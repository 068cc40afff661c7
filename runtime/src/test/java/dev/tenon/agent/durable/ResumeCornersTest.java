package dev.tenon.agent.durable;

import static dev.tenon.agent.durable.ResumeTest.failingAt;
import static dev.tenon.fixtures.Fixtures.beforeEachWrite;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Step;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Resuming where it meets other features: nested runs, conversations, limits and odd stores. */
class ResumeCornersTest {
  private final List<String> effects = new CopyOnWriteArrayList<>();
  private final Desk desk = new Desk(effects::add);
  private final JournalStore store = JournalStore.inMemory();
  private final Journal journal = store.journal("run");
  private final Task task = Task.of("q").withJournal(journal);

  private ReActAgent.Builder calling(String... calls) {
    return ReActAgent.builder(desk.calling(calls)).tools(desk.tools());
  }

  private void approve() {
    SavedRun saved = SavedRun.read(journal);
    saved.waiting().forEach(hold -> saved.approve(hold.id(), "Ada"));
  }

  /** The journal as a crash just after the last record with this text would have left it. */
  private Journal crashedAfter(String text) {
    List<String> records = journal.read();
    int last =
        IntStream.range(0, records.size())
            .filter(i -> records.get(i).contains(text))
            .max()
            .orElseThrow();
    Journal copy = Journal.inMemory();
    try (Journal.Writer writer = copy.open()) {
      records.subList(0, last + 1).forEach(record -> writer.append(record, false));
    }
    return copy;
  }

  @Test
  void anAgentThatIsApprovedAsAWholeIsNotRunTwiceUnasked() {
    Toolset inner =
        calling("send \"a\"")
            .name("inner")
            .description("Sends")
            .build()
            .asTool()
            .mapSpecs(spec -> spec.toBuilder().requiresApproval(true).build());
    Agent agent = calling("inner \"q\"").tools(inner).build();
    agent.run(task);
    approve();
    assertThatRun(agent.resume(journal)).answered("done");

    assertThatRun(
            agent.resume(crashedAfter("\"tool_ended\",\"path\":\"react/inner-1/inner-1/send-1")))
        .ended(Status.WAITING, "inner, which began");
    assertThat(effects).containsExactly("send a");
  }

  @Test
  void aPersonIsAskedAboutAToolAndNotAboutTheCallsOfItsOwnRun() {
    Agent inner = calling("send \"a\"").name("inner").build();
    Toolset outer =
        Toolset.of(
            ToolSpec.builder("outer").build(),
            (arguments, context) ->
                ToolResult.ofText(inner.run(Task.of("q").withContext(context)).text()));
    Agent agent = calling("outer {}").tools(outer).build();
    agent.run(task);
    Journal crashed = crashedAfter("\"type\":\"tool_started\"");

    assertThatRun(agent.resume(crashed)).ended(Status.WAITING);
    assertThat(SavedRun.read(crashed).waiting())
        .extracting(hold -> hold.call().name())
        .containsExactly("outer");
  }

  @Test
  void aToolHasFinishedEvenIfARunThatItStartedEndsLater() {
    AtomicReference<ToolContext> kept = new AtomicReference<>();
    Toolset launch =
        Toolset.of(
            ToolSpec.builder("launch").build(),
            (arguments, context) -> {
              kept.set(context);
              effects.add("launch");
              return ToolResult.done();
            });
    Agent background = calling().build();
    Agent agent =
        Agent.builder(
                ScriptedModel.saying(),
                run -> {
                  run.await(run.startCall(ToolCall.of("launch", "{}")));
                  if (kept.get() != null) {
                    background.run(Task.of("q").withContext(kept.getAndSet(null)));
                  }
                  return "done";
                })
            .tools(launch)
            .build();
    agent.run(task);

    assertThatRun(agent.resume(crashedAfter("launch-1/react-1"))).answered("done");
    assertThat(effects).containsExactly("launch");
  }

  @Test
  void aBranchThatFailedOnceAndThenWaitsIsNotTakenAsFinished() {
    AtomicBoolean down = new AtomicBoolean(true);
    ChatModel script = desk.calling("refund 5");
    ChatModel flaky =
        (request, call) -> {
          if (down.getAndSet(false)) {
            throw new ModelException(ModelException.Kind.UNAVAILABLE, "down");
          }
          return script.chat(request, call);
        };
    Agent branch = ReActAgent.builder(flaky).tools(desk.tools()).build();
    Agent agent =
        Agent.builder(
                ScriptedModel.saying(),
                run -> {
                  Step<Outcome> forked = run.fork(branch, Task.of("q"));
                  Step<?> held = run.startCall(ToolCall.of("refund", "1"));
                  if (run.awaitAny(List.of(forked, held)) == forked) {
                    return run.answerOf(branch, run.await(forked));
                  }
                  run.await(run.startCall(ToolCall.of("send", "\"a\"")));
                  return run.answerOf(branch, run.await(forked));
                })
            .tools(desk.tools())
            .build();

    assertThatRun(agent.run(task)).ended(Status.MODEL_FAILED);
    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    SavedRun saved = SavedRun.read(journal);
    saved.waiting().stream()
        .filter(hold -> hold.display().equals("refund 1"))
        .forEach(hold -> saved.approve(hold.id(), "Ada"));
    assertThatRun(Desk.finish(agent, journal, () -> effects)).answered("done");
    assertThat(effects).containsExactly("refund 1", "send a", "refund 5");
  }

  @Test
  void aFinishedBranchStillHasItsEventsAfterResuming() {
    Agent branch = calling("price \"o1\"").build();
    Agent agent =
        Agent.builder(
                ScriptedModel.saying(),
                run -> {
                  Outcome part = run.await(run.fork(branch, Task.of("q")));
                  int calls = part.events(Event.ToolEnded.class).size();
                  return run.await(run.startCall(ToolCall.of("refund", "" + calls))).text();
                })
            .tools(desk.tools())
            .build();
    agent.run(task);
    approve();

    assertThatRun(agent.resume(journal)).answered("ok");
    assertThat(effects).containsExactly("refund 1");
  }

  @Test
  void aTurnIsStoredOnceAndWholeWhereverItStopsEvenIfTheSameWasSaidBefore() {
    for (int position = 1; position == 1 || position <= journal.read().size(); position++) {
      ConversationStore turns = ConversationStore.inMemory();
      Agent branch =
          ReActAgent.builder(
                  ScriptedModel.answering(
                      request ->
                          request.messages().get(request.messages().size() - 1).role()
                                  == Message.Role.TOOL
                              ? Message.assistant("done")
                              : Message.assistant("", List.of(ToolCall.of("price", "\"o1\"")))))
              .description("Prices")
              .tools(desk.tools())
              .build();
      Agent agent =
          RouterAgent.builder(ScriptedModel.answering(request -> Message.assistant("react")))
              .branch(branch)
              .conversations(turns)
              .build();
      Task turn = Task.of("q").withConversation("c");
      agent.run(position == 1 ? turn.withJournal(journal) : turn);
      Journal kept = Journal.inMemory();

      agent.run(turn.withJournal(failingAt(position, kept)));
      assertThatRun(agent.resume(kept)).answered("done");

      assertThat(turns.load("c"))
          .as("stopped at " + position)
          .extracting(Message::text)
          .containsExactly("q", "", "19.90", "done", "q", "", "19.90", "done");
    }
  }

  @Test
  void aResumedTurnIsNotMistakenForAnEarlierOneWithTheSameWords() {
    ConversationStore turns = ConversationStore.inMemory();
    turns.append("c", List.of(Message.user("q"), Message.assistant("done")));
    Agent agent = desk.rewoo().conversations(turns).build();
    agent.run(task.withConversation("c"));

    assertThatRun(Desk.finish(agent, journal, () -> effects)).answered("done");
    assertThat(turns.load("c")).extracting(Message::text).containsExactly("q", "done", "q", "done");
  }

  @Test
  void aResumedRunWaitsForATurnThatIsUnderWay() throws Exception {
    ConversationStore turns = ConversationStore.inMemory();
    Agent agent = calling("refund 5").conversations(turns).build();
    agent.run(task.withConversation("c"));
    approve();
    Thread resuming = new Thread(() -> agent.resume(journal));
    int before = journal.read().size();
    Agent meanwhile =
        Agent.builder(
                ScriptedModel.saying(),
                run -> {
                  resuming.start();
                  while (resuming.isAlive()
                      && (journal.read().size() == before
                          || resuming.getState() != Thread.State.WAITING)) {
                    Thread.onSpinWait();
                  }
                  return "hello";
                })
            .conversations(turns)
            .build();

    meanwhile.run(Task.of("hi").withConversation("c"));
    resuming.join();

    assertThatRun(SavedRun.read(journal).outcome().orElseThrow()).answered("done");
    assertThat(turns.load("c")).extracting(Message::text).startsWith("hi", "hello", "q");
  }

  @Test
  void anApprovalDoesNotCoverArgumentsThatAnInterceptorHasChangedSince() {
    AtomicInteger amount = new AtomicInteger(5);
    Agent agent =
        calling("refund 1")
            .toolInterceptor(chain -> chain.proceed("" + amount.get(), chain.context()))
            .build();
    agent.run(task);
    approve();
    amount.set(500);

    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    assertThat(SavedRun.read(journal).waiting())
        .extracting(Hold::display)
        .containsExactly("refund 500");
    assertThat(effects).isEmpty();
  }

  @Test
  void limitsCountEachCallOnceAcrossResumes() {
    String[] calls = {"refund 1", "refund 2", "refund 3"};
    Agent tight = calling(calls).maxToolCalls(2).build();
    tight.run(task);

    assertThatRun(Desk.finish(tight, journal, () -> effects)).ended(Status.TOOL_CALL_LIMIT);
    assertThat(store.list(RunState.STOPPED)).containsExactly("run");
    Agent enough = calling(calls).maxToolCalls(3).maxSteps(4).build();
    assertThatRun(Desk.finish(enough, journal, () -> effects)).answered("done");
    assertThat(effects).containsExactly(calls);
  }

  @Test
  void aCallThatTimesOutWaitsForAPersonAtOnce() {
    CompletableFuture<ToolResult> never = new CompletableFuture<>();
    Toolset slow =
        Toolset.of(
            ToolSpec.builder("slow").timeout(Duration.ofMillis(1)).build(),
            (arguments, context) -> never.get());

    assertThatRun(calling("slow {}").tools(slow).build().run(task)).ended(Status.EFFECT_UNKNOWN);
    assertThat(store.list(RunState.WAITING)).containsExactly("run");
    assertThat(SavedRun.read(journal).waiting())
        .extracting(Hold::reason)
        .containsExactly(Hold.Reason.EFFECT_UNKNOWN);
  }

  @Test
  void aTimeoutThatNeverComesIsNone() {
    assertThatRun(
            calling("refund 5")
                .build()
                .run(task.withApprovalTimeout(ChronoUnit.FOREVER.getDuration())))
        .ended(Status.WAITING);
    assertThat(SavedRun.read(journal).waiting().get(0).expires()).isEmpty();
  }

  @Test
  void aStoreThatOnceThrowsAnythingLeavesNoGap() {
    AtomicInteger writes = new AtomicInteger();
    Journal odd =
        beforeEachWrite(
            journal,
            record -> {
              if (writes.incrementAndGet() == 4) {
                throw new IllegalStateException("hiccup");
              }
            });
    Agent agent = calling("send \"a\"").build();

    Outcome first = agent.run(Task.of("q").withJournal(odd));

    assertThatRun(agent.resume(journal)).answered("done");
    assertThatRun(first).ended(Status.JOURNAL_FAILED, "hiccup");
  }

  @Test
  void aRecordTooLargeToReadBackIsNotWritten() {
    Toolset huge =
        Toolset.of(
            ToolSpec.builder("huge").build(),
            (arguments, context) -> ToolResult.ofText("x".repeat((64 << 20) + 9999)));
    Agent agent = calling("huge {}").tools(huge).build();

    Outcome first = agent.run(task);

    assertThatRun(agent.resume(journal)).ended(Status.WAITING, "huge, which began");
    assertThatRun(first).ended(Status.JOURNAL_FAILED, "64 Mi");
  }
}
