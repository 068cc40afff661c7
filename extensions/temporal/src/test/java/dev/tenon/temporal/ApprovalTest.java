package dev.tenon.temporal;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.model.ChatModel;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Answer;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.tool.json.Rule;
import dev.tenon.tool.json.Value;
import dev.tenon.tool.spi.Call;
import dev.tenon.tool.spi.Dispatcher;
import dev.tenon.tool.spi.Version;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApprovalTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Desk desk = new Desk(log::add);

  @ParameterizedTest
  @ValueSource(strings = {"react", "rewoo", "router", "nested"})
  void everyLoopPausesAndGoesOnAfterASignal(String kind) throws Exception {
    TemporalRun run = cluster.start(desk.agent(kind));

    assertThatRun(run.await()).ended(Status.WAITING);
    assertThat(effects()).containsExactly("send a");
    Hold hold = run.waiting().get(0);
    assertThat(hold.display()).startsWith("refund").contains("19.90");

    run.approve(hold.id(), "ada");

    assertThat(run.await().text()).startsWith("done");
    assertThat(effects()).containsExactly("send a", "refund 19.90", "send b ok");
    assertThat(log).containsOnlyOnce("price o1");
    assertThat(run.waiting()).isEmpty();
    assertThat(SavedRun.read(run.journal()).holds().get(0).decidedBy()).contains("ada");

    List<String> before = List.copyOf(log);
    cluster.replay(run, desk.agent(kind));
    assertThat(log).isEqualTo(before);
  }

  @Test
  void aCallAfterUntrustedTextWaitsOnAWorkerTooAndInANestedAgent() throws Exception {
    Agent reader =
        desk.react("price \"o1\"").name("reader").description("Reads").untrustedAnswers().build();
    Agent sender = desk.react("send \"a\"").name("sender").description("Sends").build();
    Agent agent =
        desk.react("reader \"q\"", "sender \"q\"").tools(reader.asTool(), sender.asTool()).build();
    TemporalRun run = cluster.start(agent);

    assertThatRun(run.await()).ended(Status.WAITING);
    assertThat(effects()).isEmpty();
    assertThat(run.waiting().get(0).why()).contains("untrusted text from reader");
    run.approve(run.waiting().get(0).id(), "ada");

    assertThat(run.await().untrustedSources()).containsExactly("reader");
    assertThat(effects()).containsExactly("send a");
    cluster.replay(run, agent);
  }

  @Test
  void aWorkersMarkAndAnInputsReachTheWorkflow() {
    ToolInterceptor marking = chain -> chain.proceed().withUntrustedSources(List.of("shop"));
    Agent agent = desk.react("price \"o1\"", "send \"a\"").toolInterceptor(marking).build();
    Task task = Task.of("q").withUntrustedSources(List.of("form"));
    TemporalRun run = cluster.start(TemporalAgents.builder(agent), task);

    assertThatRun(run.await()).ended(Status.WAITING);
    assertThat(run.waiting().get(0).why()).endsWith("from form, shop.");
    assertThat(effects()).isEmpty();
  }

  @Test
  void aQuestionIsAnsweredAndACallIsEditedAndBothReplay() throws Exception {
    Agent agent =
        desk.react("ask_user \"How much?\"", "refund 19.90").tools(AskUser.tool()).build();
    TemporalRun run = cluster.start(agent);
    run.await();
    Hold question = run.waiting().get(0);
    assertThat(question.display()).isEqualTo("ask_user asks: How much?");
    assertThatThrownBy(() -> run.answer(question.id(), "bo", Answer.of(" ")))
        .hasMessageContaining("blank");
    run.answer(question.id(), "bo", Answer.of("All of it"));
    run.await();
    Hold refund = run.waiting().get(0);
    assertThatThrownBy(() -> run.approve(refund.id(), "ada", "{\"amount\":\"much\"}"))
        .hasMessageContaining("amount");
    run.approve(refund.id(), "ada", "{\"amount\":5.10}");

    Outcome outcome = run.await();
    assertThat(outcome.text()).contains("A person changed", "5.10");
    assertThat(outcome.events(Event.ToolEnded.class).get(0).result().text()).isEqualTo("All of it");
    assertThat(effects()).containsExactly("refund 5.10");
    cluster.replay(run, agent);
  }

  @Test
  void aWorkersInterceptorCanEditACall() {
    ToolInterceptor approver =
        chain -> {
          ToolResult result = chain.proceed();
          return result.awaitedApproval().isPresent()
              ? chain.approveEdited("{\"amount\":1}", "ada")
              : result;
        };
    Outcome outcome =
        cluster.start(desk.react("refund 19.90").toolInterceptor(approver).build()).await();
    assertThat(outcome.effects()).map(call -> call.arguments()).containsExactly("{\"amount\":1}");
    assertThat(effects()).containsExactly("refund 1");
  }

  @Test
  void aDenialGoesToTheModelWithItsReason() {
    TemporalRun run = waitingForRefund(Task.of("q"));

    run.deny(run.waiting().get(0).id(), "ada", "Too late for that.");

    assertThat(run.await().text()).contains("denied", "Too late for that.");
    assertThat(effects()).isEmpty();
  }

  @Test
  void ofTwoDecisionsAtOnceOneWins() {
    TemporalRun run = waitingForRefund(Task.of("q"));
    String hold = run.waiting().get(0).id();
    TemporalRun other = TemporalRun.of(cluster.client(), run.id());

    CompletableFuture<Kind> approval = refusalOf(() -> run.approve(hold, "ada"));
    CompletableFuture<Kind> denial = refusalOf(() -> other.deny(hold, "bob", ""));

    assertThat(Arrays.asList(approval.join(), denial.join()))
        .containsExactlyInAnyOrder(null, Kind.ALREADY_DECIDED);
    assertThat(run.await().isAnswered()).isTrue();
    assertThat(effects()).hasSize(approval.join() == null ? 1 : 0);
  }

  @Test
  void aRequestExpires() {
    Task task = Task.of("q").withApprovalTimeout(Duration.ofMillis(200));
    TemporalRun run = cluster.start(TemporalAgents.builder(desk.react("refund 5").build()), task);

    String answer = cluster.client().newUntypedWorkflowStub(run.id()).getResult(String.class);

    assertThat(answer).contains("No one approved it in time");
    assertThat(effects()).isEmpty();
  }

  @Test
  void aCallCannotBeApprovedBeforeItIsShown() {
    TemporalRun first = waitingForRefund(Task.of("q"));
    String number = first.waiting().get(0).id().substring(8);
    CompletableFuture<Boolean> signalled = new CompletableFuture<>();
    Agent slow =
        desk.react("refund 5")
            .modelInterceptor(chain -> signalled.thenApply(unused -> chain.proceed()).join())
            .build();
    TemporalRun run = cluster.start(slow);
    String runId =
        cluster.client().newUntypedWorkflowStub(run.id()).describe().getExecution().getRunId();
    String foreseeable = runId.substring(runId.length() - 8) + number;

    assertThat(refusalOf(() -> run.approve(foreseeable, "eve")).join())
        .isEqualTo(Kind.NO_SUCH_HOLD);
    signalled.complete(true);

    assertThatRun(run.await()).ended(Status.WAITING);
    assertThat(run.waiting()).extracting(Hold::id).containsExactly(foreseeable);
    assertThat(effects()).isEmpty();
  }

  @Test
  void anyClientCanDecideAndMalformedSignalsDoNothing() {
    TemporalRun run = waitingForRefund(Task.of("q"));
    WorkflowStub plain = cluster.client().newUntypedWorkflowStub(run.id());
    String hold = plain.query("waiting", JsonNode.class).get(0).path("hold").asText();

    plain.signal("decide");
    plain.signal("decide", "yes");
    plain.signal("decide", Map.of("hold", hold, "decision", "approve"));
    plain.signal("decide", Map.of("hold", hold, "by", "ada", "decision", "maybe"));
    assertThatRun(run.await()).ended(Status.WAITING);
    assertThat(effects()).isEmpty();

    plain.signal("decide", Map.of("hold", hold, "by", "ada", "decision", "approve"));
    assertThat(plain.getResult(String.class)).isEqualTo("done: ok");
    assertThat(effects()).containsExactly("refund 5");
  }

  @Test
  void anOuterAgentsInterceptorHoldsACallOfItsBranch() {
    Agent inner = desk.react("send \"a\"").name("inner").build();
    Agent outer =
        SequentialAgent.builder()
            .name("desk")
            .then(inner)
            .toolInterceptor(ToolInterceptor.Chain::proceedIfApproved)
            .build();
    TemporalRun run = cluster.start(outer);

    assertThatRun(run.await()).ended(Status.WAITING);
    assertThat(effects()).isEmpty();
    run.approve(run.waiting().get(0).id(), "ada");
    assertThatRun(run.await()).answered("done: ok");
    assertThat(effects()).containsExactly("send a");
  }

  @Test
  void aWaitingRunCanBeCancelled() {
    TemporalRun run = waitingForRefund(Task.of("q"));
    String hold = run.waiting().get(0).id();

    run.cancel();

    assertThatRun(run.await()).ended(Status.CANCELLED);
    assertThat(run.waiting()).isEmpty();
    assertThat(refusalOf(() -> run.approve(hold, "ada")).join()).isEqualTo(Kind.ALREADY_DECIDED);
    assertThat(effects()).isEmpty();
  }

  @Test
  void aWaitingRunIsRebuiltWithNewWordsButNotWithNewParameters() throws Exception {
    TemporalRun run = waitingForRefund(Task.of("q"));
    ChatModel unused = ScriptedModel.saying();
    Function<UnaryOperator<ToolSpec.Builder>, Agent> changed =
        change ->
            ReActAgent.builder(unused)
                .name("desk")
                .instructions("Be brief.")
                .tools(desk.tools().mapSpecs(spec -> change.apply(spec.toBuilder()).build()))
                .build();

    cluster.replay(run, changed.apply(spec -> spec.description("Other words.")));

    Agent stranger = changed.apply(spec -> spec.inputSchema("{\"type\":\"object\"}"));
    assertThatThrownBy(() -> cluster.replay(run, stranger))
        .hasStackTraceContaining("The parameters of refund have changed");
  }

  @Test
  void aDecisionNeverReachesALaterRunWithTheSameId() {
    WorkflowOptions options =
        cluster.serve(TemporalAgents.builder(desk.react("refund 5").build())).toBuilder()
            .setWorkflowId("conversation")
            .build();
    TemporalRun.start(cluster.client(), options, "desk", Task.of("q")).await();
    TemporalRun first = TemporalRun.of(cluster.client(), "conversation");
    String stale = first.waiting().get(0).id();
    first.deny(stale, "ada", "");
    first.await();
    TemporalRun.start(cluster.client(), options, "desk", Task.of("q")).await();

    TemporalRun latest = TemporalRun.of(cluster.client(), "conversation");

    assertThat(refusalOf(() -> latest.approve(stale, "bob")).join()).isEqualTo(Kind.NO_SUCH_HOLD);
    assertThat(first.await().text()).contains("denied");
    assertThat(effects()).isEmpty();
  }

  @Test
  void aDecisionInTimeCountsThoughTheRunIsBusyUntilAfterTheExpiry() {
    CompletableFuture<Boolean> go = new CompletableFuture<>();
    Desk slow = new Desk(line -> log.add(line.startsWith("price") && go.join() ? "" : line));
    TemporalRun run =
        cluster.start(
            TemporalAgents.builder(slow.rewoo("#E1 = refund[5]", "#E2 = price[a]").build()),
            Task.of("q").withApprovalTimeout(Duration.ofSeconds(3)));
    until(() -> !run.waiting().isEmpty());
    Hold hold = run.waiting().get(0);
    Instant expiry = hold.expires().orElseThrow();
    WorkflowStub plain = cluster.client().newUntypedWorkflowStub(run.id());

    plain.signal("decide", Map.of("hold", hold.id(), "by", "ada", "decision", "approve"));
    run.waiting(); // A query is answered once the signal has been taken in.
    boolean inTime = Instant.now().isBefore(expiry.minusMillis(100));
    until(() -> Instant.now().isAfter(expiry.plusMillis(100)));
    go.complete(true);

    run.await();
    assumeTrue(inTime, "The machine was too slow to decide in time");
    assertThat(effects()).containsExactly("refund 5");
  }

  @Test
  void aRunIsRebuiltAfterATimeInItsPlanHasPassed() throws Exception {
    Instant soon = Instant.now().plusSeconds(2);
    Toolset booking = Dispatcher.bind(new Booking(), null);
    Agent agent =
        desk.rewoo("#E1 = refund[5]", "#E2 = book[{\"at\":\"" + soon + "\"}]")
            .tools(booking)
            .build();
    TemporalRun run = cluster.start(agent);
    assertThatRun(run.await()).ended(Status.WAITING);
    until(() -> Instant.now().isAfter(soon));

    assertThatCode(() -> cluster.replay(run, agent)).doesNotThrowAnyException();
  }

  /** A tool whose argument must lie in the future. */
  private static final class Booking implements Dispatcher {
    @Override
    public String version() {
      return Version.CURRENT;
    }

    @Override
    public List<ToolSpec> specs() {
      String schema = "{\"type\":\"object\",\"properties\":{\"at\":{\"type\":\"string\"}}}";
      return List.of(ToolSpec.builder("book").inputSchema(schema).build());
    }

    @Override
    public ToolResult dispatch(Object target, String tool, Call call) {
      Value arguments = call.arguments();
      arguments.object("at");
      arguments.get("at").require(Rule.FUTURE).as(Instant.class);
      return call.notRun(new Object[0]);
    }
  }

  private static void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      LockSupport.parkNanos(20_000_000);
    }
  }

  private TemporalRun waitingForRefund(Task task) {
    TemporalRun run = cluster.start(TemporalAgents.builder(desk.react("refund 5").build()), task);
    assertThatRun(run.await()).ended(Status.WAITING);
    return run;
  }

  private List<String> effects() {
    return log.stream().filter(line -> line.matches("(send|refund) .*")).toList();
  }

  private static CompletableFuture<Kind> refusalOf(Runnable decision) {
    return CompletableFuture.runAsync(decision, task -> new Thread(task).start())
        .handle((unused, e) -> e == null ? null : ((JournalException) e.getCause()).kind());
  }
}
