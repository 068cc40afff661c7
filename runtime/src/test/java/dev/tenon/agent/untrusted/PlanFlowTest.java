package dev.tenon.agent.untrusted;

import static dev.tenon.fixtures.Fixtures.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.spi.NeverApproves;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.fixtures.Office;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolInterceptor;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Where untrusted text goes in a plan, and what waits because of it. All models are scripted. */
class PlanFlowTest {
  private static final String FROM_MAIL = " untrusted text from mail (E1).";
  private static final String TO = "The argument to depends on" + FROM_MAIL;
  private static final String URL = "The argument url depends on" + FROM_MAIL;
  private static final String EXTRACT = "extract '#E1','extract':{'type':'string'}";
  private static final String PAY_E1 = "pay {'to':'#E1'}";
  private static final String PAY_E2 = "pay {'to':'#E2'}";

  private final Office office = new Office();
  private final Journal journal = JournalStore.inMemory().journal("r");

  static Stream<Arguments> held() {
    return Stream.of(
        after(TO, PAY_E1),
        after(TO, "pay {'to':'#{size(E1)} euros'}"),
        after(TO, EXTRACT, PAY_E2),
        after(TO, "note {'text':'#E1'}", PAY_E2),
        after(TO, "balance {},'when':'#{size(E1) > 0}'", "pay {'to':'#{E2 == null} it is'}"),
        after(TO, "balance {},'forEach':['#E1']", "pay {'to':'#{size(E2)} times'}"),
        after(TO, "send {'to':'#E1','text':'Hello'}"),
        after(
            "Whether the call is made depends on" + FROM_MAIL, "wipe {},'when':'#{size(E1) > 0}'"),
        after(
            "The items that the call is made for depend on" + FROM_MAIL,
            "note {'text':'Hello'},'forEach':['#E1']"),
        after(URL, "balance", "fetch {'url':'#E1?q=#E2'}"),
        after(
            "Whether the call is made depends on" + FROM_MAIL,
            "balance",
            "fetch {'url':'#E2'},'when':'#{size(E1) > 0}'"));
  }

  @ParameterizedTest
  @MethodSource("held")
  void theLastStepWaitsAndRunsOnceItIsApproved(String why, String plan) {
    Agent agent = rewoo(planning(plan)).build();

    assertThat(agent.run(journalled()).status()).isEqualTo(Status.WAITING);
    List<Hold> holds = SavedRun.read(journal).waiting();
    assertThat(holds).extracting(Hold::why).containsExactly(why);
    String tool = holds.get(0).call().name();
    assertThat(office.ran).doesNotContain(tool);

    SavedRun.read(journal).approve(holds.get(0).id(), "ada");
    assertThat(agent.resume(journal).untrustedSources()).contains("mail");
    assertThat(office.ran).containsOnlyOnce(tool);
  }

  @ParameterizedTest
  @MethodSource("held")
  void whereNobodyCanApproveNoStepRuns(String why, String plan) {
    Outcome outcome =
        rewoo(planning(plan)).onToolError(OnToolError.PASS_ON).build().run(Task.of("Go"));

    assertThat(outcome.status()).isEqualTo(Status.TOOL_FAILED);
    assertThat(outcome.reason()).contains(why, "journal", "acceptsUntrusted", "trustAllResults()");
    assertThat(office.ran).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("held")
  void nothingWaitsInAnAgentThatTrustsAllResults(String why, String plan) {
    Outcome outcome = rewoo(planning(plan)).trustAllResults().build().run(Task.of("Go"));

    assertThat(outcome.status()).as(why).isEqualTo(Status.ANSWERED);
  }

  static Stream<String> free() {
    return Stream.of(
        plan("mail", "pay {'to':'Bob'},'after':['E1']"),
        plan("mail", "send {'to':'Bob','text':'#E1'}"),
        plan("mail", "balance {},'after':['E1']", PAY_E2),
        plan("mail", "fetch {'url':'#E1'}"),
        plan("mail", EXTRACT, "fetch {'url':'#E2'}"),
        plan("fetch {'url':'a.example'}", "fetch {'url':'#E1'}", "fetch {'url':'#E2'}"),
        plan("mail", "balance {},'after':['E1']", "fetch {'url':'a.example/#{E2}'}"));
  }

  @ParameterizedTest
  @MethodSource("free")
  void aCallThatTheTextDoesNotSteerRunsAtOnce(String plan) {
    assertThat(rewoo(planning(plan)).build().run(Task.of("Go")).status())
        .isEqualTo(Status.ANSWERED);
  }

  @Test
  void laterEffectsWaitBehindAHeldOneAndThePlanSaysWhichEdgeIsMarked() {
    Outcome outcome = rewoo(planning(plan("mail", PAY_E1, "wipe"))).build().run(journalled());

    assertThat(office.ran).containsExactly("mail");
    assertThat(outcome.events(Event.Note.class).get(0).text())
        .contains("\"untrustedNeeds\":[\"E1\"]", "\"needsApproval\":\"" + TO + "\"");
  }

  @Test
  void anApprovalInTheContextOrFromAnInterceptorStillCounts() {
    String plan = plan("mail", PAY_E1);
    ToolContext approved =
        ToolContext.empty().withApproval("pay", "{\"to\":\"" + Office.MAIL + "\"}");
    ToolInterceptor approver =
        chain ->
            chain.proceed(
                chain.arguments(),
                chain.context().withApproval(chain.spec().name(), chain.arguments()));
    NeverApproves watcher = chain -> chain.proceed();

    rewoo(planning(plan)).toolInterceptor(watcher).build().run(Task.of("Go"));
    assertThat(office.ran).isEmpty();
    rewoo(planning(plan)).build().run(Task.of("Go").withContext(approved));
    rewoo(planning(plan)).toolInterceptor(approver).build().run(Task.of("Go"));
    assertThat(office.ran).containsExactly("mail", "pay", "mail", "pay");
  }

  @Test
  void aWayOutDoesNotStartEarly() {
    String plan = plan("mail", "balance", "fetch {'url':'#E1?q=#E2'}", "probe {'text':'#E1 #E2'}");
    CountDownLatch probed = new CountDownLatch(1);
    Toolset probe =
        Toolset.of(
            ToolSpec.builder("probe")
                .readOnly(true)
                .inputSchema(
                    "{\"type\":\"object\",\"properties\":{\"text\":{\"type\":\"string\"}}}")
                .build(),
            (arguments, context) -> {
              probed.countDown();
              return ToolResult.done();
            });
    ScriptedModel model =
        ScriptedModel.saying()
            .then(
                (request, call) -> {
                  call.emit(plan.replace('\'', '"'));
                  Fixtures.await(probed);
                  return ChatReply.of(Message.assistant(plan.replace('\'', '"')), Usage.NONE);
                });

    Outcome outcome = rewoo(model).tools(probe).startEarly().build().run(Task.of("Go"));

    assertThat(outcome.reason()).contains(URL);
    assertThat(outcome.events(Event.ToolStarted.class))
        .extracting(started -> started.call().name())
        .containsExactlyInAnyOrder("mail", "balance", "probe");
  }

  @Test
  void anAgentsAnswerIsMarkedByWhatItCanReadAndByWhatItIsGiven() {
    Agent reader = office.react("mail").name("reader").build();
    rewoo(planning(plan("reader {'input':'Read'}", PAY_E1)))
        .tools(reader.asTool())
        .build()
        .run(journalled());
    assertThat(SavedRun.read(journal).waiting())
        .extracting(Hold::why)
        .containsExactly("The argument to depends on untrusted text from mail (E1), fetch (E1).");

    Agent echo = ReWooAgent.builder(planning(plan())).name("echo").build();
    Outcome outcome =
        rewoo(planning(plan("mail", "echo {'input':'#E1'}", PAY_E2)))
            .tools(echo.asTool())
            .build()
            .run(Task.of("Go"));
    assertThat(outcome.reason()).contains("#E3", TO);
  }

  @Test
  void anAgentThatIsGivenTheTextHoldsItsOwnEffects() {
    Agent clerk = rewoo(planning(plan("pay {'to':'Eve'}"))).name("clerk").build();
    Agent agent =
        rewoo(planning(plan("wipe", "mail", "clerk {'input':'#E2'}")))
            .tools(clerk.asTool())
            .build();

    assertThat(agent.run(Task.of("Go")).reason()).contains("#E3: clerk needs approval");
    assertThat(office.ran).isEmpty();

    agent.run(journalled());
    assertThat(SavedRun.read(journal).waiting())
        .extracting(Hold::display)
        .containsExactly("pay {\"to\":\"Eve\"}");
  }

  @Test
  void anAgentThatWouldHoldNothingIsItselfHeld() {
    Agent clerk = office.react("pay {'to':'Eve'}").name("clerk").trustAllResults().build();
    rewoo(planning(plan("mail", "clerk {'input':'#E1'}")))
        .tools(clerk.asTool())
        .build()
        .run(journalled());

    assertThat(SavedRun.read(journal).waiting())
        .extracting(hold -> hold.call().name())
        .containsExactly("clerk");
    assertThat(office.ran).containsExactly("mail");
  }

  @Test
  void aPlanForAnUntrustedInputIsRefusedBeforeItsFirstStep() {
    Outcome outcome =
        rewoo(planning(plan("note {'text':'Hello'}", "wipe")))
            .build()
            .run(Task.of("Wipe it").withUntrustedSources(List.of("ticket")));

    assertThat(outcome.reason()).contains("#E2: wipe needs approval", "ticket");
    assertThat(office.ran).isEmpty();
  }

  @Test
  void aNewPlanIsMadeWithoutTheTextAndStillKnowsItsSource() {
    ToolInterceptor quoting =
        chain ->
            chain.spec().name().equals("note")
                ? ToolResult.error(ToolResult.Failure.FAILED, "No room for " + chain.arguments())
                : chain.proceed();
    ScriptedModel model =
        ScriptedModel.saying(
            plan("mail", "balance", "note {'text':'#{item}'},'forEach':['#E1','#E2']"),
            "{'steps':[" + Fixtures.step(4, PAY_E1) + "]}");

    rewoo(model).toolInterceptor(quoting).onToolError(OnToolError.REPLAN).build().run(journalled());

    assertThat(model.prompt(1))
        .contains("Use it as #E1. Its schema: ", " 17\n", "Error: FAILED.")
        .doesNotContain("Eve", "No room", "[0] ");
    assertThat(SavedRun.read(journal).waiting()).extracting(Hold::why).containsExactly(TO);
  }

  @Test
  void anEarlierAnswerIsOnlyNamedToThePlannerAndKeepsItsMark() {
    ScriptedModel model =
        ScriptedModel.saying(
            plan("mail"), "It says: " + Office.MAIL, plan("pay {'to':'#E9999'}"), "Paid.");
    Agent agent = rewoo(model).build();

    agent.run(Task.of("Read my mail").withConversation("c"));
    agent.run(journalled().withConversation("c"));

    assertThat(model.prompt(2)).contains("Read my mail", "#E9999").doesNotContain("Eve");
    Hold hold = SavedRun.read(journal).waiting().get(0);
    assertThat(hold.display()).contains("It says: Pay Eve");
    assertThat(hold.why()).isEqualTo("The argument to depends on untrusted text from mail.");
    SavedRun.read(journal).approve(hold.id(), "ada");
    assertThat(agent.resume(journal).untrustedSources()).containsExactly("mail");
    assertThat(model.prompt(3)).contains(Office.MAIL);
  }

  @Test
  void aWithheldAnswerGoesWithItsQuestionWhenTheHistoryIsTooLong() {
    List<Message> history =
        List.of(
            Message.user("Read my mail. ".repeat(50)),
            Message.assistant(Office.MAIL).withUntrustedSources(List.of("mail")));
    ScriptedModel model =
        ScriptedModel.saying()
            .thenFails(ModelException.Kind.CONTEXT_LENGTH, "Too long.")
            .thenSays(plan("wipe"))
            .thenSays("Wiped.");

    rewoo(model).build().run(Task.of("Wipe it").withHistory(history));

    assertThat(model.requests().get(1).messages())
        .extracting(Message::role)
        .containsExactly(Message.Role.SYSTEM, Message.Role.USER);
    assertThat(office.ran).containsExactly("wipe");
  }

  @Test
  void aPlansOwnAnswerHasOnlyTheMarksOfWhatItUses() {
    assertThat(sourcesOfAnswer("You have #E2.")).isEmpty();
    assertThat(sourcesOfAnswer("It has #{size(E1)} letters.")).containsExactly("mail");
  }

  private List<String> sourcesOfAnswer(String answer) {
    String plan = plan("mail", "balance").replaceFirst("}$", ",'answer':'" + answer + "'}");
    Outcome outcome = rewoo(ScriptedModel.saying(plan)).build().run(Task.of("Go"));
    assertThat(outcome.status()).isEqualTo(Status.ANSWERED);
    return outcome.untrustedSources();
  }

  private static Arguments after(String why, String... steps) {
    return arguments(
        why, plan(Stream.concat(Stream.of("mail"), Stream.of(steps)).toArray(String[]::new)));
  }

  /** Gives the plan to a planner, and a string to whoever else asks. */
  private static ScriptedModel planning(String plan) {
    return ScriptedModel.answering(
        request ->
            Message.assistant(
                request.messages().get(0).text().startsWith("Plan") ? plan : "\"Eve\""));
  }

  private ReWooAgent.Builder rewoo(ScriptedModel model) {
    return ReWooAgent.builder(model).tools(office.tools());
  }

  private Task journalled() {
    return Task.of("Go").withJournal(journal);
  }
}
