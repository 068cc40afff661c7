package dev.tenon.agent;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.fixtures.Shop;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelInterceptor;
import dev.tenon.model.Prices;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class CostTest {
  /** A scripted reply has 10 tokens in and 5 out, and so costs 0.1. */
  private static final Prices DIME = Prices.of(5_000, 10_000);

  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  private final Journal journal = JournalStore.inMemory().journal("r1");

  private static ChatModel chatty() {
    return ScriptedModel.answering(request -> Message.assistant("Hi"));
  }

  private static Agent.Builder asking(int times, ChatModel model) {
    return Agent.builder(
        model,
        run -> {
          for (int i = 0; i < times; i++) {
            run.ask(HELLO);
          }
          return "Done";
        });
  }

  private static Agent asking(String name, int times) {
    return asking(times, chatty().withPrices(DIME)).name(name).description(name).build();
  }

  /** An agent whose tool runs the other in its own code. */
  private static Agent.Builder throughTool(Agent inner) {
    return calling(
        (arguments, context) ->
            ToolResult.ofText(inner.run(Task.of("q").withContext(context)).text()));
  }

  private static Agent.Builder calling(ToolFunction tool) {
    return Agent.builder(
            chatty().withPrices(DIME),
            run -> run.callAll(List.of(ToolCall.of("ask", "{}"))).get(0).result().text())
        .tools(Toolset.of(ToolSpec.builder("ask").readOnly(true).build(), tool));
  }

  private static void assertCost(Outcome outcome, Status status, String cost) {
    assertThatRun(outcome).ended(status);
    assertThat(outcome.cost()).contains(new BigDecimal(cost));
  }

  @Test
  void noModelCallStartsAtTheLimitButTheCallsThatWerePaidForAreMade() {
    AtomicInteger page = new AtomicInteger();
    ChatModel model =
        ScriptedModel.answering(
            request ->
                Message.assistant("", List.of(ToolCall.of("order", "" + page.incrementAndGet()))));

    Outcome outcome =
        ReActAgent.builder(model.withPrices(DIME))
            .tools(new Shop().tools)
            .maxCost(0.3)
            .build()
            .run("q");

    assertThatRun(outcome)
        .ended(Status.COST_LIMIT, "0.3", "maxCost")
        .calledInOrder("order", "order", "order");
    assertThat(outcome.cost()).contains(new BigDecimal("0.3"));
  }

  @Test
  void anAnswerThatCrossesTheLimitIsKept() {
    assertCost(
        asking(2, chatty().withPrices(DIME)).maxCost(0.15).build().run("q"),
        Status.ANSWERED,
        "0.2");
  }

  @Test
  void aPlanAndARouteAreCounted() {
    String plan = "{\"steps\":[{\"id\":\"E1\",\"tool\":\"help\",\"input\":{\"input\":\"q\"}}]}";
    Agent planner =
        ReWooAgent.builder(ScriptedModel.saying(plan).withPrices(DIME))
            .tools(asking("help", 9).asTool())
            .maxCost(0.3)
            .build();
    Agent router =
        RouterAgent.builder(ScriptedModel.saying("billing").withPrices(DIME))
            .branch(asking("billing", 9))
            .branch(asking("shipping", 9))
            .maxCost(0.3)
            .build();

    assertCost(planner.run("q"), Status.COST_LIMIT, "0.3");
    assertCost(router.run("q"), Status.COST_LIMIT, "0.3");
  }

  @Test
  void nestedAgentsShareTheLimit() {
    Agent stages =
        SequentialAgent.builder().then(asking("a", 2)).then(asking("b", 9)).maxCost(0.5).build();
    Agent branches =
        ParallelAgent.builder()
            .branch(asking("a", 9))
            .branch(asking("b", 9))
            .reportFailures()
            .maxCost(0.5)
            .build();

    assertCost(stages.run("q"), Status.COST_LIMIT, "0.5");
    assertCost(throughTool(asking("a", 9)).maxCost(0.5).build().run("q"), Status.COST_LIMIT, "0.5");
    Outcome both = branches.run("q");
    assertThatRun(both).ended(Status.COST_LIMIT);
    assertThat(both.cost().orElseThrow()).isBetween(new BigDecimal("0.5"), new BigDecimal("0.6"));
  }

  @Test
  void theTargetOfAHandOffSharesTheLimitAndNeedsPricesEvenIfItIsBuiltLater() {
    Supplier<ReActAgent.Builder> desk =
        () ->
            ReActAgent.builder(ScriptedModel.calling("transfer_to_billing", "{}").withPrices(DIME))
                .maxCost(0.3);
    Agent unpriced = asking(1, chatty()).name("billing").description("Bills").build();
    AtomicReference<Agent> later = new AtomicReference<>();
    Agent early = desk.get().handoff("billing", later::get).build();
    later.set(unpriced);

    assertCost(
        desk.get().handoffs(asking("billing", 9)).build().run("q"), Status.COST_LIMIT, "0.3");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> desk.get().handoffs(unpriced).build())
        .withMessageContaining("billing has no prices");
    assertThatRun(early.run("q")).ended(Status.COST_LIMIT, "billing has no prices").askedModel(1);
  }

  @Test
  void aReplyThatComesAfterItsAgentHasEndedStillCountsAbove() {
    Cancellation signal = new Cancellation();
    CompletableFuture<Void> ended = new CompletableFuture<>();
    CompletableFuture<Void> replied = new CompletableFuture<>();
    ChatModel late =
        (request, call) -> {
          signal.cancel();
          ended.join();
          return chatty().chat(request);
        };
    ThreadCarrier watching =
        step ->
            () -> {
              step.run();
              if (ended.isDone()) {
                replied.complete(null);
              }
            };
    Agent inner = asking(1, late.withPrices(DIME)).threadCarrier(watching).build();
    ToolFunction tool =
        (arguments, context) -> {
          inner.run(Task.of("q").withContext(context).withCancellation(signal));
          ended.complete(null);
          replied.join();
          return ToolResult.done();
        };

    assertCost(calling(tool).build().run("q"), Status.ANSWERED, "0.1");
  }

  @Test
  void aRequestThatWasTooLongButWasPaidForIsNotRetriedAtTheLimit() {
    ChatModel narrow =
        (request, call) -> {
          throw new ModelException(
              ModelException.Kind.CONTEXT_LENGTH, "Too long.", Usage.of(10, 5), null);
        };
    Task task =
        Task.of("q").withHistory(List.of(Message.user("a".repeat(9000)), Message.assistant("b")));

    assertCost(
        ReActAgent.builder(narrow.withPrices(DIME)).maxCost(0.1).build().run(task),
        Status.COST_LIMIT,
        "0.1");
  }

  @Test
  void aLimitOverAModelWithNoPricesIsRefusedAtBuild() {
    Agent unpriced = asking(1, chatty()).name("billing").description("Bills").build();
    Agent deep = SequentialAgent.builder().then(unpriced).description("Stages").build();
    ChatModel priced = chatty().withPrices(DIME).withConcurrencyLimit(1);

    for (AgentBuilder<?> builder :
        List.<AgentBuilder<?>>of(
            asking(1, chatty()).name("billing"),
            asking(1, priced.withFallback(chatty())).name("billing"),
            ParallelAgent.builder().branch(deep),
            ReActAgent.builder(priced).tools(deep.asTool()),
            RouterAgent.builder(priced).branch(unpriced).branch(asking("other", 1)))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> builder.maxCost(1).build())
          .withMessageContaining(
              "model " + chatty().name() + " of the agent billing has no prices");
    }
  }

  @Test
  void aLimitMustBePositive() {
    for (double bad : new double[] {0, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> asking(1, chatty()).maxCost(bad))
          .withMessageContaining("maxCost");
    }
  }

  @Test
  void anAgentWithNoPricesThatIsMetDuringTheRunIsNeverAsked() {
    Outcome outcome =
        throughTool(asking(1, chatty()).name("late").build()).maxCost(1).build().run("q");

    assertThatRun(outcome).ended(Status.COST_LIMIT, "agent late has no prices").askedModel(0);
  }

  @Test
  void aReplyWithNoCountStopsALimitedRunAndLeavesAnyRunWithoutACost() {
    ChatModel silent = (request, call) -> ChatReply.of(Message.assistant("Hi"), Usage.NONE);

    Outcome limited = asking(9, silent.withPrices(DIME)).maxCost(100).build().run("q");

    assertThatRun(limited).ended(Status.COST_LIMIT, "no count of its tokens").askedModel(1);
    assertThat(limited.cost()).isEmpty();
    for (ChatModel unknown : List.of(silent, silent.withPrices(DIME), chatty())) {
      Agent mixed =
          SequentialAgent.builder().then(asking(1, unknown).build()).then(asking("b", 1)).build();
      Outcome outcome = mixed.run("q");
      assertThatRun(outcome).answered("Done");
      assertThat(outcome.cost()).isEmpty();
    }
  }

  @Test
  void whateverAnInterceptorDoesWithAReplyItIsPaidFor() {
    Function<ModelInterceptor, Outcome> under =
        interceptor ->
            asking(9, chatty().withPrices(DIME))
                .modelInterceptor(interceptor)
                .maxCost(0.3)
                .build()
                .run("q");
    ChatModel other = chatty().withPrices(Prices.of(20_000, 20_000));

    assertCost(under.apply(ModelInterceptor.Chain::proceed), Status.COST_LIMIT, "0.3");
    for (Usage given : List.of(Usage.NONE, Usage.of(10, 5))) {
      assertCost(
          under.apply(chain -> ChatReply.of(chain.proceed().message(), given)),
          Status.COST_LIMIT,
          "0.3");
    }
    assertCost(
        under.apply(
            chain ->
                chain.proceed(
                    ChatRequest.of(Message.user(chain.model().chat(HELLO).text())), chain.call())),
        Status.COST_LIMIT,
        "0.4");
    assertCost(
        under.apply(chain -> other.chat(ChatRequest.of(Message.user(chain.proceed().text())))),
        Status.COST_LIMIT,
        "0.4");
    assertCost(
        under.apply(
            chain -> {
              throw new IllegalStateException(chain.proceed().text());
            }),
        Status.MODEL_FAILED,
        "0.1");
    assertCost(
        under.apply(chain -> ChatReply.of(Message.assistant("Kept"), Usage.NONE)),
        Status.ANSWERED,
        "0");
    assertThatRun(under.apply(chain -> chatty().chat(HELLO)))
        .ended(Status.COST_LIMIT, "no prices")
        .askedModel(1);
  }

  @Test
  void aResumedRunKeepsWhatItSpentAtTheOldPrices() {
    Agent first = asking(4, chatty().withPrices(DIME)).maxCost(0.2).build();
    Agent dearer = asking(4, chatty().withPrices(Prices.of(50_000, 100_000))).maxCost(5).build();

    assertCost(first.run(Task.of("q").withJournal(journal)), Status.COST_LIMIT, "0.2");
    assertCost(first.resume(journal), Status.COST_LIMIT, "0.2");
    assertCost(dearer.resume(journal), Status.ANSWERED, "2.2");
    assertCost(first.resume(journal), Status.ANSWERED, "2.2");
  }

  @Test
  void stepsThatAreTakenAgainOnResumingAreNotRefunded() {
    ChatModel broken =
        (request, call) -> {
          throw new ModelException(ModelException.Kind.BAD_REPLY, "Broken.", Usage.of(10, 5), null);
        };
    Agent failing = asking(1, broken.withPrices(DIME)).maxCost(0.2).build();

    assertCost(failing.run(Task.of("q").withJournal(journal)), Status.MODEL_FAILED, "0.1");
    assertCost(failing.resume(journal), Status.MODEL_FAILED, "0.2");
    assertCost(failing.resume(journal), Status.COST_LIMIT, "0.2");
  }

  @Test
  void aToolsAgentIsNotRefundedWhenTheToolRunsAgain() {
    Agent.Builder agent = throughTool(asking("a", 3));

    assertCost(
        agent.maxCost(0.2).build().run(Task.of("q").withJournal(journal)),
        Status.COST_LIMIT,
        "0.2");
    assertCost(agent.maxCost(0.2).build().resume(journal), Status.COST_LIMIT, "0.2");
    assertCost(agent.maxCost(1).build().resume(journal), Status.ANSWERED, "0.5");
  }

  @Test
  void aRunFromBeforeThePricesResumesAndIsLimitedFromThere() {
    asking(9, chatty()).maxSteps(1).build().run(Task.of("q").withJournal(journal));

    Outcome outcome = asking(9, chatty().withPrices(DIME)).maxCost(0.2).build().resume(journal);

    assertThatRun(outcome).ended(Status.COST_LIMIT, "0.2").askedModel(3);
    assertThat(outcome.cost()).isEmpty();
  }

  private static Guardrail<String> judgedBy(ChatModel model) {
    Agent judge = asking(1, model).build();
    return (text, context) ->
        judge.run(Task.of(text).withContext(context)).isAnswered()
            ? Verdict.allow()
            : Verdict.block("No.");
  }

  @Test
  void whatAGuardrailsAgentSpendsCountsOnceThoughTheRunIsResumed() {
    Guardrail<String> judged = judgedBy(chatty().withPrices(DIME));
    Agent.Builder agent =
        asking(2, chatty().withPrices(DIME)).inputGuardrail(judged).answerGuardrail(judged);

    assertThatRun(agent.maxCost(0.2).build().run(Task.of("q").withJournal(journal)))
        .ended(Status.COST_LIMIT)
        .askedModel(1);
    Outcome outcome = agent.maxCost(1).build().resume(journal);

    assertThat(outcome.cost().orElseThrow()).isEqualByComparingTo("0.4");
    assertThat(outcome.usage().totalTokens()).isEqualTo(60);
  }

  @Test
  void aGuardrailsAgentWithNoPricesStopsALimitedRun() {
    Agent.Builder agent = asking(1, chatty().withPrices(DIME)).inputGuardrail(judgedBy(chatty()));

    assertThatRun(agent.maxCost(1).build().run("q")).ended(Status.COST_LIMIT, "no prices");
  }
}
