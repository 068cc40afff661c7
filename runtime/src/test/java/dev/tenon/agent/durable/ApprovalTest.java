package dev.tenon.agent.durable;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApprovalTest {
  private final List<String> effects = new CopyOnWriteArrayList<>();
  private final Desk desk = new Desk(effects::add);
  private final Journal journal = Journal.inMemory();
  private final Task task = Task.of("q").withJournal(journal);

  private ReActAgent.Builder calling(String... calls) {
    return ReActAgent.builder(desk.calling(calls)).tools(desk.tools());
  }

  private Hold waiting() {
    assertThat(SavedRun.read(journal).waiting()).hasSize(1);
    return SavedRun.read(journal).waiting().get(0);
  }

  private static String lastResult(Outcome outcome) {
    List<Event.ToolEnded> calls = outcome.events(Event.ToolEnded.class);
    return calls.get(calls.size() - 1).result().text();
  }

  @Test
  void aPlanGoesOnWithWhatIsIndependentAndThenWaitsWithTheExactArguments() {
    Agent agent = desk.agent("router");

    assertThatRun(agent.run(task)).ended(Status.WAITING);
    assertThatRun(agent.resume(journal)).ended(Status.WAITING);

    assertThat(waiting().call()).isEqualTo(ToolCall.of("refund", "{\"amount\":19.90}"));
    assertThat(waiting().path()).isEqualTo("router/rewoo-1/plan-1/E3");
    assertThat(desk.reads).containsExactlyInAnyOrder("o1", "after ok");
    assertThat(effects).containsExactly("send a");
  }

  @Test
  void badArgumentsGoToTheModelAndNotToAPerson() {
    Outcome outcome = calling("refund \"much\"").build().run(task);

    assertThatRun(outcome).answered("done");
    assertThat(SavedRun.read(journal).holds()).isEmpty();
  }

  @Test
  void anApprovalIsForOneCallAndSaysWhoGaveIt() {
    Agent agent = calling("refund 5", "refund 5").build();
    agent.run(task);
    Hold first = waiting();
    Instant before = Instant.now();
    SavedRun.read(journal).approve(first.id(), "Ada");

    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    assertThat(effects).containsExactly("refund 5");
    assertThat(SavedRun.read(journal).holds().get(0).decidedBy()).contains("Ada");
    assertThat(SavedRun.read(journal).holds().get(0).decidedAt().orElseThrow())
        .isAfterOrEqualTo(before);
    assertThatThrownBy(() -> SavedRun.read(journal).deny(first.id(), "Bob", "no"))
        .isInstanceOf(JournalException.class)
        .hasMessageContaining("Ada has already decided");
    assertThatThrownBy(
            () -> SavedRun.read(journal).confirm(waiting().id(), "Bob", ToolResult.done()))
        .hasMessageContaining("has not run");
  }

  @ParameterizedTest
  @ValueSource(strings = {"5", "5.0"})
  void aCallersApprovalThatWasSpentIsNotGoodAgainAfterAResume(String firstSpelling) {
    ToolContext approved = ToolContext.empty().withApproval("refund", "5");
    Agent agent =
        calling("refund " + firstSpelling, "refund 7", "refund 5.00")
            .toolInterceptor(
                chain -> chain.proceed(chain.arguments().substring(0, 1), chain.context()))
            .build();
    agent.run(task.withContext(approved));
    SavedRun.read(journal).deny(waiting().id(), "Ada", "No.");

    Outcome outcome = agent.resume(journal, stored -> stored.withContext(approved));

    assertThatRun(outcome).ended(Status.WAITING);
    assertThat(effects).containsExactly("refund 5");
  }

  @Test
  void aRunWithAJournalOfItsOwnDoesNotGetTheApprovalsOfTheRunThatStartedIt() {
    Agent inner = calling("refund 5").build();
    Toolset delegate =
        Toolset.of(
            ToolSpec.builder("delegate").build(),
            (arguments, context) ->
                ToolResult.ofText(inner.run(task.withContext(context)).status().name()));
    Task approved = Task.of("q").withContext(ToolContext.empty().withApproval("refund", "5"));

    Outcome outcome = calling("refund 5", "delegate {}").tools(delegate).build().run(approved);

    assertThat(lastResult(outcome)).isEqualTo("WAITING");
    assertThat(effects).containsExactly("refund 5");
  }

  @Test
  void settingsThatWouldHaveNoEffectAreRefused() {
    Agent inner = calling().build();
    Agent forking =
        Agent.builder(desk.calling(), run -> run.await(run.fork(inner, task)).text()).build();

    assertThatRun(forking.run("q")).ended(Status.CRASHED, "journal of its own");
    assertThatThrownBy(() -> task.withApprovalTimeout(Duration.ofSeconds(-1)))
        .hasMessageContaining("negative");
  }

  @Test
  void aDenialAndItsReasonGoToTheModel() {
    Agent agent = calling("refund 5").onToolError(OnToolError.FAIL).build();
    agent.run(task);
    SavedRun.read(journal).deny(waiting().id(), "Ada", "It was a gift.");

    Outcome outcome = agent.resume(journal);

    assertThatRun(outcome).answered("done");
    assertThat(outcome.events(Event.ModelStarted.class).get(1).request().toString())
        .contains("denied. It was a gift.");
    assertThat(effects).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aDenialInAPlanGoesToTheSolverAndSkipsTheEffectsThatNeedIt(OnToolError policy) {
    Agent agent = desk.rewoo().onToolError(policy).build();
    agent.run(task);
    SavedRun.read(journal).deny(waiting().id(), "Ada", "It was a gift.");

    Outcome outcome = agent.resume(journal);

    assertThatRun(outcome).answered("done").askedModel(2);
    assertThat(outcome.events(Event.ModelStarted.class).get(1).request().toString())
        .contains("denied. It was a gift.");
    assertThat(effects).containsExactly("send a");
  }

  @Test
  void aRequestThatHasExpiredCannotBeApproved() {
    Agent agent = calling("refund 5").build();
    agent.run(task.withApprovalTimeout(Duration.ZERO));

    assertThatThrownBy(() -> SavedRun.read(journal).approve(waiting().id(), "Ada"))
        .hasMessageContaining("expired");
    assertThat(lastResult(agent.resume(journal))).contains("No one approved it in time");
    assertThat(effects).isEmpty();
  }

  @Test
  void anInterceptorCanHoldACallAndThePersonSeesWhatTheToolWouldGet() {
    Agent agent =
        calling("send \"a\"")
            .toolInterceptor(chain -> chain.proceed("\"pay \u202Eeve\u200B\"", chain.context()))
            .toolInterceptor(ToolInterceptor.Chain::proceedIfApproved)
            .build();

    assertThatRun(agent.run(task)).ended(Status.WAITING);
    assertThat(waiting().display()).isEqualTo("send \"pay <U+202E>eve<U+200B>\"");
    SavedRun.read(journal).approve(waiting().id(), "Ada");
    assertThatRun(agent.resume(journal)).answered("done");
    assertThat(effects).containsExactly("send pay \u202Eeve\u200B");
  }

  @Test
  void theToolGetsTheContextThatResumingGives() {
    Toolset whose =
        Toolset.of(
            ToolSpec.builder("whose").requiresApproval(true).build(),
            (arguments, context) -> ToolResult.ofText(context.find(String.class).orElse("nobody")));
    Agent agent = calling("whose {}").tools(whose).build();
    agent.run(task.withContext(ToolContext.of(String.class, "secret-7")).withLabel("user", "7"));
    SavedRun saved = SavedRun.read(journal);
    saved.approve(waiting().id(), "Ada");

    assertThat(journal.read()).noneMatch(line -> line.contains("secret-7"));
    assertThat(
            lastResult(
                agent.resume(
                    journal,
                    stored ->
                        stored.withContext(
                            ToolContext.of(
                                String.class, "user " + saved.label("user").orElseThrow())))))
        .isEqualTo("user 7");
  }

  @Test
  void aRunInsideAToolsOwnCodeCannotPauseSoItsCallIsRefused() {
    Agent inner = calling("refund 5").build();
    Toolset outer =
        Toolset.of(
            ToolSpec.builder("outer").build(),
            (arguments, context) ->
                ToolResult.ofText(inner.run(Task.of("q").withContext(context)).text()));

    assertThatRun(calling("outer {}").tools(outer).build().run(task)).answered("done");
    assertThat(effects).isEmpty();
  }

  @Test
  void tenThousandWaitingRunsHoldNoThreads() {
    Agent agent =
        Agent.builder(
                ScriptedModel.saying(),
                run -> run.await(run.startCall(ToolCall.of("refund", "5"))).text())
            .tools(desk.tools())
            .build();
    int before = ManagementFactory.getThreadMXBean().getThreadCount();

    List<Status> ends =
        IntStream.range(0, 10_000)
            .mapToObj(i -> agent.run(Task.of("q").withJournal(Journal.inMemory())).status())
            .toList();

    assertThat(ends).containsOnly(Status.WAITING);
    assertThat(ManagementFactory.getThreadMXBean().getThreadCount()).isLessThan(before + 100);
  }
}
