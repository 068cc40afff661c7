package dev.tenon.agent.durable;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Answer;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditTest {
  private static final String FIVE = "{\"amount\":5.10}";
  private static final ToolInterceptor APPROVER =
      chain -> {
        ToolResult result = chain.proceed();
        return result.awaitedApproval().isPresent() ? chain.approveEdited(FIVE, "Ada") : result;
      };

  private final List<String> effects = new CopyOnWriteArrayList<>();
  private final Desk desk = new Desk(effects::add);
  private final Journal journal = Journal.inMemory();
  private final Task task = Task.of("q").withJournal(journal);

  record Sum(int cents) {
    Sum {
      if (cents % 5 != 0) {
        throw new IllegalArgumentException("Coins come in fives");
      }
    }
  }

  static class Purse {
    @Tool(value = "Pays.", requiresApproval = true)
    String pay(Sum sum, @Param(fromContext = true) Thread.State injected) {
      return "paid " + sum.cents();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"react", "rewoo", "router", "nested"})
  void everyLoopRunsTheEditedCallAndTheJournalHasBoth(String kind) {
    Agent agent = desk.agent(kind);
    agent.run(task);
    SavedRun.read(journal)
        .checkedBy(agent, ToolContext.empty())
        .approve(waiting().id(), "Ada", FIVE);
    Outcome outcome = agent.resume(journal);

    assertThatRun(outcome).answered("done");
    assertThat(effects).containsExactly("send a", "refund 5.10", "send b ok");
    assertThat(outcome.effects())
        .map(ToolCall::arguments)
        .contains(FIVE)
        .noneMatch(it -> it.contains("19.90"));
    assertThat(outcome.events(Event.ModelStarted.class))
        .anyMatch(
            asked ->
                asked.request().messages().stream()
                    .anyMatch(
                        message ->
                            message.text().contains("changed this call's arguments to " + FIVE)));
    Hold hold = SavedRun.read(journal).holds().get(0);
    assertThat(hold.call().arguments()).contains("19.90");
    assertThat(hold.edited().orElseThrow().arguments()).isEqualTo(FIVE);
    assertThat(hold.decidedBy()).contains("Ada");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "5",
        "{",
        "{}",
        "{\"amount\":\"much\"}",
        "{\"amount\":1,\"amount\":2}",
        "{\"amount\":1,\"name\":\"send\"}"
      })
  void aBadEditDecidesNothing(String arguments) {
    Agent agent = calling("refund 19.90").build();
    agent.run(task);
    assertThatIllegalArgumentException().isThrownBy(() -> edit(arguments));
    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    assertThat(effects).isEmpty();
  }

  @Test
  void whatOnlyTheReaderRefusesIsRefusedAtOnceOrHeldAgain() {
    ToolContext context = ToolContext.of(Thread.State.class, Thread.State.NEW);
    Agent agent =
        ReActAgent.builder(desk.calling("pay {\"sum\":{\"cents\":10}}"))
            .tools(EditTest_PurseToolset.of(new Purse()))
            .build();
    agent.run(task.withContext(context));
    SavedRun checked = SavedRun.read(journal).checkedBy(agent, context);
    String odd = "{\"sum\":{\"cents\":7}}";
    assertThatThrownBy(() -> checked.approve(waiting().id(), "Ada", odd))
        .hasMessageContaining("fives");
    assertThatThrownBy(
            () ->
                checked.approve(
                    waiting().id(), "Ada", "{\"sum\":{\"cents\":5},\"injected\":\"BLOCKED\"}"))
        .hasMessageContaining("injected");

    edit(odd);
    assertThatRun(agent.resume(journal, again -> again.withContext(context))).ended(Status.WAITING);
    assertThat(waiting().why()).contains("The edit was refused", "fives");
    edit("{\"sum\":{\"cents\":15}}");
    assertThat(
            agent
                .resume(journal, again -> again.withContext(context))
                .events(Event.ToolEnded.class))
        .map(ended -> ended.result().text())
        .containsExactly("paid 15");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anEditPassesEveryInterceptor(boolean live) {
    ToolInterceptor outermost =
        chain ->
            chain.arguments().equals(FIVE)
                ? ToolResult.error(ToolResult.Failure.REFUSED, "Not that.")
                : chain.proceed();
    Agent agent =
        calling("refund 19.90")
            .toolInterceptor(outermost)
            .toolInterceptor(live ? APPROVER : chain -> chain.proceed())
            .build();
    agent.run(task);
    if (!live) {
      edit(FIVE);
    }
    assertThatRun(agent.resume(journal)).answered("done");
    assertThat(effects).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"refund 19.90", "call_tool {\"name\":\"refund\",\"arguments\":\"19.90\"}"})
  void aLiveEditShowsInEffectsAndTheStoredConversation(String call) {
    ConversationStore store = ConversationStore.inMemory();
    Outcome outcome =
        calling(call)
            .toolSearch(1)
            .toolInterceptor(APPROVER)
            .conversations(store)
            .build()
            .run(Task.of("q").withConversation("c"));

    assertThat(effects).containsExactly("refund 5.10");
    assertThat(outcome.effects()).map(ToolCall::arguments).containsExactly(FIVE);
    ToolCall stored = store.load("c").get(1).toolCalls().get(0);
    assertThat(call).startsWith(stored.name());
    assertThat(stored.arguments()).contains("5.10").doesNotContain("19.90");
  }

  @Test
  void aLiveEditIsJournalledAndRetraced() {
    Agent agent =
        calling("refund 19.90", "ask_user \"More?\"")
            .tools(AskUser.tool())
            .toolInterceptor(APPROVER)
            .build();
    agent.run(task);
    SavedRun.read(journal).answer(waiting().id(), "Bo", Answer.of("No"));

    assertThatRun(agent.resume(journal)).answered("done");
    assertThat(effects).containsExactly("refund 5.10");
    assertThat(journal.read())
        .anyMatch(line -> line.contains("\"edited\"") && line.contains("Ada"));
  }

  @Test
  void aCallOutsideARunCanBeEdited() {
    assertThat(desk.tools().withInterceptor(APPROVER).call("refund", "19.90").text())
        .isEqualTo("ok");
    assertThat(effects).containsExactly("refund 5.10");
  }

  @Test
  void aHoldForAnUnknownEffectShowsTheEditAndRunsItAgain() {
    ToolInterceptor losesFirstReply =
        chain -> {
          ToolResult result = chain.proceed();
          return effects.size() == 1
              ? ToolResult.error(ToolResult.Failure.TIMED_OUT, "Lost.")
              : result;
        };
    Agent agent = calling("refund 19.90").toolInterceptor(losesFirstReply).build();
    agent.run(task);
    edit(FIVE);
    assertThat(agent.resume(journal).unknownEffects())
        .map(ToolCall::arguments)
        .containsExactly(FIVE);
    assertThat(waiting().call().arguments()).isEqualTo(FIVE);
    SavedRun.read(journal).runAgain(waiting().id(), "Bo");

    assertThatRun(agent.resume(journal)).answered("done");
    assertThat(effects).containsExactly("refund 5.10", "refund 5.10");
  }

  @Test
  void aSmallModelThatRepeatsTheEditedCallDoesNotRepeatItsEffect() {
    ScriptedModel model =
        ScriptedModel.calling("refund", "{\"amount\":19.90}")
            .thenCalls("refund", FIVE)
            .thenSays("done")
            .without(Feature.ZERO_SHOT);
    ReActAgent.builder(model)
        .tools(desk.tools())
        .toolInterceptor(APPROVER)
        .build()
        .run(Task.of("q"));
    assertThat(effects).containsExactly("refund 5.10");
  }

  @Test
  void aPlanNeitherSendsNorAnswersTheOldValue() {
    ScriptedModel model =
        ScriptedModel.saying(
            """
        {"steps":[{"id":"E1","tool":"refund","input":{"amount":19.9}},
                  {"id":"E2","tool":"send","input":{"body":"You get 19.90 back."}},
                  {"id":"E3","tool":"send","input":{"body":"Ticket 119.9"}}],
         "answer":"I refunded 19.90."}""",
            "I refunded 5.10.");
    Agent agent = ReWooAgent.builder(model).tools(desk.tools()).build();
    agent.run(task);
    edit(FIVE);
    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    assertThat(waiting().display()).contains("You get 19.90");
    edit("{\"body\":\"You get 5.10 back.\"}");

    assertThatRun(agent.resume(journal)).answered("I refunded 5.10.");
    assertThat(model.prompt(1)).contains("refund " + FIVE).doesNotContain("19.90", ":19.9");
    assertThat(effects)
        .containsExactlyInAnyOrder("refund 5.10", "send You get 5.10 back.", "send Ticket 119.9");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPlanLearnsOfAnEditInANestedAgent(boolean live) {
    Agent billing = calling("refund 19.90").name("billing").description("Bills").build();
    ScriptedModel model =
        ScriptedModel.saying(
            """
        {"steps":[{"id":"E1","tool":"billing","input":{"input":"Refund it"}}],"answer":"I refunded 19.90."}""",
            "I refunded 5.10.");
    Agent agent =
        ReWooAgent.builder(model)
            .tools(billing.asTool())
            .toolInterceptor(live ? APPROVER : chain -> chain.proceed())
            .build();
    Outcome outcome = agent.run(live ? Task.of("q") : task);
    if (!live) {
      edit(FIVE);
      outcome = agent.resume(journal);
    }
    assertThatRun(outcome).answered("I refunded 5.10.");
    assertThat(model.prompt(1)).contains("refund " + FIVE);
  }

  private ReActAgent.Builder calling(String... calls) {
    return ReActAgent.builder(desk.calling(calls)).tools(desk.tools());
  }

  private Hold waiting() {
    assertThat(SavedRun.read(journal).waiting()).hasSize(1);
    return SavedRun.read(journal).waiting().get(0);
  }

  private void edit(String arguments) {
    SavedRun.read(journal).approve(waiting().id(), "Ada", arguments);
  }
}
