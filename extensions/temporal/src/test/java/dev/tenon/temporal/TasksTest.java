package dev.tenon.temporal;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AnswerType;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What passes between a client, the workflow and its workers. */
class TasksTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Desk desk = new Desk(log::add);

  @Test
  void aPlansStepsAreActivitiesThatOverlap() {
    Phaser all = new Phaser(3);
    Desk meeting =
        new Desk(
            line -> {
              if (line.startsWith("price")) {
                all.arriveAndAwaitAdvance();
              }
            });
    TemporalRun run =
        cluster.start(meeting.rewoo("#E1 = price[a]", "#E2 = price[b]", "#E3 = price[c]").build());

    assertThatRun(run.await()).answered("done");
    assertThat(cluster.scheduled(run, "TenonTool")).isEqualTo(3);
    assertThat(cluster.scheduled(run, "TenonModel")).isEqualTo(2);
  }

  @Test
  void workersMakeTheContextAndTheFilterFromLabels() {
    TemporalAgents.Builder agents =
        TemporalAgents.builder(desk.react("send \"a\"", "who \"\"").build())
            .context(
                labels ->
                    ToolContext.of(Desk.Customer.class, new Desk.Customer(labels.get("customer"))))
            .toolFilter((labels, tool) -> tool.readOnly() || labels.containsKey("staff"));

    assertThatRun(cluster.start(agents, Task.of("q").withLabel("customer", "kim")).await())
        .answered("done: kim");
    assertThat(log).isEmpty();
  }

  @Test
  void whatCannotLeaveTheClientIsRefused() {
    Task task = Task.of("q").withContext(ToolContext.of(String.class, "secret"));

    assertThatThrownBy(() -> cluster.start(TemporalAgents.builder(desk.agent("react")), task))
        .hasMessageContaining("a context. Workers make it from labels");
  }

  @Test
  void anAnswerTypeIsRefusedAndNotDropped() {
    AnswerType<String> any =
        new AnswerType<>() {
          @Override
          public String schema() {
            return "{}";
          }

          @Override
          public String read(String json) {
            return json;
          }
        };
    Task task = Task.of("q").withAnswerType(any);

    assertThatThrownBy(() -> cluster.start(TemporalAgents.builder(desk.agent("react")), task))
        .hasMessageContaining("a type for its answer");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"agent":"dusk","input":"q"}                        | desk
          {"agent":"desk"}                                    | input must be given
          {"agent":"desk","input":"q","lables":{}}            | labels
          {"agent":"desk","input":"q","approvalTimeout":"2h"} | such as PT2H
          "hello"                                             | agent must be given
          """)
  void aMalformedOrderFailsWithItsCause(String order, String cause) {
    WorkflowOptions options = cluster.serve(TemporalAgents.builder(desk.agent("react")));
    WorkflowStub plain = cluster.client().newUntypedWorkflowStub("TenonAgent", options);
    String id = plain.start(Json.parse(order)).getWorkflowId();

    assertThatThrownBy(() -> TemporalRun.of(cluster.client(), id).await())
        .isInstanceOf(WorkflowFailedException.class)
        .cause()
        .hasMessageContaining(cause);
  }

  @Test
  void textAndNumbersArriveUnchanged() {
    String odd = "a\u0000\u2028\ud83d\"😀";
    String digits = "0.10000000000000000000000010";
    TemporalRun run =
        cluster.start(desk.react("send " + Json.quote(odd), "refund " + digits).build());
    run.await();
    run.approve(run.waiting().get(0).id(), "ada");

    assertThat(run.await().isAnswered()).isTrue();
    assertThat(log).containsExactly("send " + odd, "refund " + digits);
  }

  @Test
  void aLargeResultPassesAndOneThatTemporalWouldRefuseIsAnError() {
    Outcome outcome =
        cluster.start(desk.react("letters 600000", "letters 3000000").build()).await();

    assertThat(outcome.events(Event.ToolEnded.class).get(0).result().text()).hasSize(600_000);
    assertThat(outcome.text()).contains("did run", "at most 1500000");
  }

  @Test
  void aConversationIsKeptByActivities() {
    ScriptedModel model = ScriptedModel.saying("Hello, Kim.", "Kim.");
    WorkflowOptions options =
        cluster.serve(TemporalAgents.builder(ReActAgent.builder(model).name("desk").build()));
    TemporalRun run = null;
    for (String input : List.of("I am Kim.", "Who am I?")) {
      run =
          TemporalRun.start(
              cluster.client(), options, "desk", Task.of(input).withConversation("c"));
      run.await();
    }

    assertThat(model.prompt(1)).contains("I am Kim.", "Hello, Kim.");
    assertThat(cluster.scheduled(run, "TenonConversation")).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aTurnIsStoredOnceWhenItsFirstAttemptFailsThoughTheSameWasSaidBefore(boolean afterStoring) {
    ConversationStore real = ConversationStore.inMemory();
    real.append("c", List.of(Message.user("Again"), Message.assistant("Done.")));
    AtomicBoolean first = new AtomicBoolean(true);
    ConversationStore flaky =
        new ConversationStore() {
          @Override
          public List<Message> load(String id) {
            return real.load(id);
          }

          @Override
          public void append(String id, List<Message> turn) {
            boolean fails = first.getAndSet(false);
            if (!fails || afterStoring) {
              real.append(id, turn);
            }
            if (fails) {
              throw new IllegalStateException("The connection broke");
            }
          }

          @Override
          public void delete(String id) {
            real.delete(id);
          }
        };
    Agent agent =
        ReActAgent.builder(ScriptedModel.saying("Done.")).name("desk").conversations(flaky).build();

    TemporalRun run =
        cluster.start(TemporalAgents.builder(agent), Task.of("Again").withConversation("c"));

    assertThatRun(run.await()).answered("Done.");
    assertThat(real.load("c")).hasSize(4);
  }

  @Test
  void aLibrarysMessageFromMakingTheContextStaysOutOfTheHistory() {
    TemporalAgents.Builder agents =
        TemporalAgents.builder(desk.react("refund 5").build())
            .context(labels -> ToolContext.of(Integer.class, Integer.valueOf("hunter2")));

    assertThatThrownBy(() -> cluster.start(agents, Task.of("q")).await())
        .hasStackTraceContaining("NumberFormatException (see the log")
        .extracting(Throwables::getStackTrace)
        .asString()
        .doesNotContain("hunter2");
  }

  @Test
  void anApprovalThatEachWorkerWouldUseAnewIsRefused() {
    TemporalAgents.Builder agents =
        TemporalAgents.builder(desk.react("refund 5").build())
            .context(labels -> ToolContext.empty().withApproval("refund", "5"));

    assertThatThrownBy(() -> cluster.start(agents, Task.of("q")).await())
        .hasStackTraceContaining("cannot hold an approval");
    assertThat(log).isEmpty();
  }

  @Test
  void aResultIsMeasuredAsTemporalWritesIt() {
    Toolset smiles =
        Toolset.of(
            ToolSpec.builder("smile").readOnly(true).build(),
            (arguments, context) -> ToolResult.ofText("😀".repeat(200_000)));

    Outcome outcome = cluster.start(desk.react("smile {}").tools(smiles).build()).await();

    assertThat(outcome.text().contains("at most 1500000")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theNextTurnKnowsWhatATurnDidBeforeItWasStopped(boolean cancelled) {
    ConversationStore store = ConversationStore.inMemory();
    Agent agent =
        desk.react("price \"o1\"", "send \"a\"", "refund 5")
            .conversations(store)
            .maxSteps(cancelled ? 10 : 2)
            .build();
    TemporalRun run =
        cluster.start(TemporalAgents.builder(agent), Task.of("q").withConversation("c"));
    if (run.await().status() == Status.WAITING) {
      assertThat(store.load("c")).isEmpty();
      run.cancel();
    }

    assertThatRun(run.await()).ended(cancelled ? Status.CANCELLED : Status.STEP_LIMIT);
    assertThat(store.load("c")).hasSize(2);
    assertThat(store.load("c").get(1).text()).containsOnlyOnce("send").doesNotContain("refund");
  }

  @Test
  void listenersHearARunButNotItsReplay() throws Exception {
    BlockingQueue<Event> heard = new LinkedBlockingQueue<>();
    Agent agent = desk.react("price \"a\"").listener(heard::add).build();
    TemporalRun run = cluster.start(agent);
    List<String> happened = run.await().events().stream().map(Event::toString).toList();
    for (String event : happened) {
      assertThat(heard.take()).hasToString(event);
    }
    assertThat(heard.take()).isInstanceOf(Event.RunEnded.class);

    cluster.replay(run, agent);
    agent.run("A run in this JVM, which marks the end.");

    assertThat(heard).filteredOn(Event.RunStarted.class::isInstance).hasSize(1);
  }

  @Test
  void stagesOfOneNameAreToldApart() {
    Agent stages =
        SequentialAgent.builder()
            .name("desk")
            .then(desk.react("send \"first\"").build())
            .then(desk.react("send \"second\"").build())
            .build();

    assertThat(cluster.start(stages).await().isAnswered()).isTrue();
    assertThat(log).containsExactly("send first", "send second");
  }

  @Test
  void anAgentThatALoopOfOnesOwnForksMustBeAdded() {
    Agent inner = desk.react("price \"a\"").name("inner").build();
    Agent own =
        Agent.builder(ScriptedModel.saying(), run -> run.handOver(inner, run.input()))
            .name("desk")
            .build();

    assertThatRun(cluster.start(own).await())
        .ended(Status.CRASHED, "does not have the agent inner");
    assertThatRun(cluster.start(TemporalAgents.builder(own).agent(inner), Task.of("q")).await())
        .answered("done: 19.90");
  }

  @Test
  void aContextThatWorkersWouldMissStopsTheRun() {
    Agent inner = desk.react("send \"a\"").name("inner").build();
    Toolset asOther =
        inner
            .asTool()
            .withInterceptor(
                chain -> chain.proceed(chain.arguments(), chain.context().with(String.class, "x")));

    assertThatRun(cluster.start(desk.react("inner \"q\"").tools(asOther).build()).await())
        .ended(Status.CRASHED, "changed the context of the agent inner");
    assertThat(log).isEmpty();
  }

  @Test
  void aRunThatAToolStartsKeepsTheFilterOnTools() {
    Agent inner = desk.react("send \"a\"").name("inner").build();
    Toolset delegate =
        Toolset.of(
            ToolSpec.builder("delegate").readOnly(true).build(),
            (arguments, context) ->
                ToolResult.ofText(inner.run(Task.of("q").withContext(context)).text()));
    TemporalAgents.Builder agents =
        TemporalAgents.builder(desk.react("delegate {}").tools(delegate).build())
            .toolFilter((labels, tool) -> tool.readOnly());

    assertThat(cluster.start(agents, Task.of("q")).await().text())
        .startsWith("done: done:")
        .contains("send");
    assertThat(log).isEmpty();
  }

  @Test
  void aLoopThatTakesOtherStepsDoesNotGetTheOldOnesResults() {
    Function<String, Agent> pricing =
        order ->
            Agent.builder(
                    ScriptedModel.saying(),
                    run ->
                        run.await(run.startCall(ToolCall.of("price", Json.quote(order))))
                            .result()
                            .text())
                .name("desk")
                .tools(desk.tools())
                .build();
    TemporalRun run = cluster.start(pricing.apply("a"));
    assertThatRun(run.await()).answered("19.90");

    assertThatThrownBy(() -> cluster.replay(run, pricing.apply("b")))
        .hasStackTraceContaining("no longer takes the step desk/price-1");
  }
}
