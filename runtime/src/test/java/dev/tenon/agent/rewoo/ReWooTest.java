package dev.tenon.agent.rewoo;

import static dev.tenon.fixtures.Fixtures.await;
import static dev.tenon.fixtures.Fixtures.hang;
import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.meet;
import static dev.tenon.fixtures.Fixtures.plan;
import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.fixtures.Fixtures.step;
import static dev.tenon.fixtures.Fixtures.tool;
import static dev.tenon.fixtures.Fixtures.writing;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.fixtures.Shop;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReWooTest {
  private final Shop shop = new Shop();

  private ReWooAgent.Builder agent(ChatModel model) {
    return ReWooAgent.builder(model).tools(shop.tools);
  }

  private String lastResult(String plan) {
    Outcome outcome = agent(ScriptedModel.saying(plan, "done")).build().run("q");
    assertThatRun(outcome).answered("done").askedModel(2);
    List<Event.ToolEnded> calls = outcome.events(Event.ToolEnded.class);
    return calls.get(calls.size() - 1).result().text();
  }

  @Test
  void aLoneReferenceKeepsItsTypeAndItsDigits() {
    assertThat(lastResult(plan("order {'id':7}", "add {'a':'#E1.items[0].price','b':0.01}")))
        .isEqualTo("12345678901234567.90");
    assertThat(lastResult(plan("order {'id':7}", "label {'item':'#E1.items[0]'}")))
        .isEqualTo("tea at 12345678901234567.89");
    assertThat(lastResult(plan("add {'a':1,'b':2}", "sum {'numbers':[#E1, 4]}"))).isEqualTo("7");
    assertThat(lastResult(plan("echo {'text':'41'}", "add {'a':'#E1','b':1}"))).isEqualTo("42");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          at #E1, or #E1.      | at noon, or noon.
          #E1#E1               | noonnoon
          #E1E1E1 #E12345 #E1x | #E1E1E1 #E12345 #E1x
          page#E1 ##E1 ##E9 ##x | page#E1 #E1 #E9 ##x
          #{E1}.txt x#{E1}y    | noon.txt xnoony
          """)
  void referencesInTextAreWholeTokens(String written, String filled) {
    assertThat(lastResult(plan("now", "echo {'text':'" + written + "'},'after':['E1']")))
        .isEqualTo(filled);
  }

  @Test
  void evidenceIsNeverScannedOrParsed() {
    assertThat(
            lastResult(plan("now", "echo {'text':'##E1 \"$1\\\\'}", "echo {'text':'<#E2> #E1'}")))
        .isEqualTo("<#E1 \"$1\\> noon");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Plan: look. #E1 = Search[a [b]]\n**Plan:** use it.\n#E2 = echo[\"got #E1\"]\nThat is all.",
        "```\n#E1 = search(query='a [b]')\n#E2 = Echo[got #E1\n```",
        "<think>[]</think>Sure [1]:\n```json\n[{\"plan\":\"p\",\"evidence\":{\"placeholder\":\"#E1\",\"tool\":\"search\",\"tool_input\":\"a [b]\"}},"
            + "{\"plan\":\"p\",\"evidence\":{\"placeholder\":\"#E2\",\"tool\":\"echo\",\"tool_input\":\"{\\\"text\\\":\\\"got #E1\\\"}\"}}]\n```",
        "{'note':'x','steps':[{'id':2,'tool':'echo','input':{'text':'got #E1'}},{'id':'#E1','tool':'search','input':{'query':'a [b]'},'after':None}]}"
      })
  void readsPlansInEveryForm(String plan) {
    assertThat(lastResult(plan)).isEqualTo("got found a [b]");
  }

  @Test
  void allFaultsGoBackInOneMessageBeforeAnythingRuns() {
    String bad =
        plan(
                "send {'body':'hello'}",
                "order {'id':5.7}",
                "serach {'query':'x'}",
                "add {'a':'#E2.items[0].prise','b':'#E2.day'}",
                "add {'a':'#E2.paid','b':'#E4 + 1'}",
                "echo {'text':'#E2'}",
                "echo {'text':'#E99 #E8'}",
                "echo {'text':'#E7'}",
                "receipt {'text':'#E2.items.sku'}",
                "label {'item':'#E2'}",
                "add {'a':'#E4'}")
            .replace("]}", "," + step(1, "now") + "]}");
    ScriptedModel model = ScriptedModel.saying(bad, plan("now"), "done");

    assertThatRun(agent(model).build().run("q")).answered("done").calledInOrder("now");
    assertThat(lastText(model.requests().get(1)))
        .contains(
            "#E1: two steps have this id",
            "#E2: order did not run",
            "5.7",
            "Did you mean search?",
            "Did you mean price?",
            "#E2.day (string as date) does not fit b (number)",
            "#E2.paid (boolean) does not fit a",
            "b takes number, so a reference must stand alone",
            "does not fit text (string)",
            "no step gives #E99",
            "#E7 needs #E8 needs #E7",
            "can only be the last step",
            "as in #E2.items[0]",
            "does not fit item (object with sku",
            "#E11: add did not run");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "I cannot.",
        "[{\"plan\":\"p\",\"evidence\":\"#E1 = now[]\"}]",
        "{\"steps\":[{\"tool\":\"send\",\"input\":\"a\"},{\"tool\":\"se",
        "#E1 = echo[#E1]",
        "#E1 = send[{'body':'a','body':'b'}]",
        ""
      })
  void aPlannerThatKeepsFailingEndsTheRunWithNothingDone(String reply) {
    Outcome outcome =
        agent(ScriptedModel.answering(request -> Message.assistant(reply))).build().run("q");

    assertThatRun(outcome)
        .ended(Status.UNUSABLE_REPLY, "The plan cannot run")
        .askedModel(3)
        .calledInOrder();
  }

  @Test
  void aPlanBeyondTheLimitOnCallsDoesNotBegin() {
    Outcome outcome =
        agent(ScriptedModel.saying(plan("send {'body':'a'}", "send {'body':'#E1'}")))
            .maxToolCalls(1)
            .build()
            .run("q");

    assertThatRun(outcome).ended(Status.TOOL_CALL_LIMIT).calledInOrder();
  }

  @Test
  void theSolverSeesEachResultOnceAndItsAnswerStreams() {
    ScriptedModel model =
        ScriptedModel.saying(
            plan("now", "send {'body':'#E1'}"),
            "<think>secret</think>\nIt was sent.\nFinal Answer: All is well.");
    List<String> pieces = new ArrayList<>();

    Outcome outcome =
        agent(model)
            .plannerInstructions("PLAN-ONLY")
            .solverInstructions("SOLVE-ONLY")
            .build()
            .run(Task.of("my task").withAnswerStream(pieces::add));

    assertThatRun(outcome).answered("All is well.");
    assertThat(pieces).hasSizeGreaterThan(2);
    assertThat(String.join("", pieces)).isEqualTo("All is well.");
    assertThat(model.prompt(0)).contains("PLAN-ONLY").doesNotContain("SOLVE-ONLY");
    assertThat(model.prompt(1))
        .containsOnlyOnce("noon")
        .contains("my task", "SOLVE-ONLY")
        .doesNotContain("PLAN-ONLY");
    assertThat(outcome.events(Event.ToolEnded.class))
        .extracting(Event::path)
        .containsExactly("rewoo/plan-1/E1", "rewoo/plan-1/E2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[]", "{\"steps\": []}", "```json\n[ ]\n```"})
  void anEmptyPlanGoesStraightToTheSolver(String empty) {
    assertThatRun(agent(ScriptedModel.saying(empty, "hello")).build().run("hi"))
        .answered("hello")
        .askedModel(2);
  }

  @Test
  void aDirectLastStepReplacesTheSolver() {
    assertThatRun(
            agent(ScriptedModel.saying(plan("now", "receipt {'text':'#E1'}"))).build().run("q"))
        .answered("RECEIPT noon")
        .askedModel(1);
  }

  @Test
  void aStepStartsWhenItsOwnInputsExist() {
    CountDownLatch met = new CountDownLatch(2);
    Toolset tools =
        Toolset.join(
            tool(writing("slow"), () -> meet(met)), tool(writing("second"), () -> meet(met)));
    ScriptedModel model =
        ScriptedModel.saying(plan("slow", "now", "second {},'after':['E2']"), "done");

    assertThatRun(agent(model).tools(tools).build().run("q")).answered("done");
  }

  @Test
  void aSequentialStepKeepsItsPlaceAmongEffectsThatAreNotReadyYet() {
    Toolset alone = tool(writing("alone").sequential(true), () -> "" + shop.log.add("alone"));
    ScriptedModel model =
        ScriptedModel.saying(
            plan("now", "send {'body':'#E1'}", "alone", "send {'body':'last'}"), "done");

    agent(model).tools(alone).build().run("q");

    assertThat(shop.log).containsExactly("send noon", "alone", "send last");
  }

  @Test
  void aFailureCancelsTheRestAndNamesEffectsInDoubt() {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch interrupted = new CountDownLatch(1);
    Toolset tools =
        Toolset.join(
            tool(writing("slow"), () -> hang(entered, interrupted)),
            tool(
                reading("fails"),
                () -> {
                  throw new IOException("no disk " + await(entered));
                }));

    Outcome outcome =
        agent(ScriptedModel.saying(plan("slow", "fails", "send {'body':'#E2'}")))
            .tools(tools)
            .build()
            .run("q");

    assertThatRun(outcome)
        .ended(Status.TOOL_FAILED, "no disk", "took effect: slow")
        .neverCalled("send")
        .askedModel(1);
    assertThat(outcome.unknownEffects()).extracting(ToolCall::name).containsExactly("slow");
    assertThat(outcome.events(Event.ToolEnded.class)).hasSize(2);
    await(interrupted);
  }

  @Test
  void aPassedOnErrorReachesReadersAndTheSolverButNoEffect() {
    ScriptedModel model =
        ScriptedModel.saying(
            plan(
                "broken {'why':'no disk'}",
                "echo {'text':'#E1'}",
                "send {'body':'#E2'}",
                "send {'body':'apart'}",
                "echo {'text':'#E3'}"),
            "done");

    assertThatRun(agent(model).onToolError(OnToolError.PASS_ON).build().run("q")).answered("done");
    assertThat(shop.log)
        .containsExactlyInAnyOrder("broken", "echo broken failed: no disk", "send apart");
    assertThat(model.prompt(1))
        .contains(
            "Error: broken failed: no disk", "Not run: it has effects", "Not run: #E3 did not run");
  }

  @Test
  void aMissingPartOfAResultFailsItsStep() {
    Outcome outcome =
        agent(ScriptedModel.saying(plan("order {'id':1}", "send {'body':'#E1.items[5].sku'}")))
            .build()
            .run("q");

    assertThatRun(outcome).ended(Status.TOOL_FAILED, "#E1.items[5].sku").neverCalled("send");
  }

  @Test
  void aNewPlanUsesTheEvidenceAndRepeatsNoFinishedStep() {
    String first =
        plan(
            "send {'body':'a'}",
            "send {'body':'b #E1'}",
            "broken {'why':'#E2'}",
            "send {'body':'#E3'}");
    String clash = plan("now");
    String second =
        "[%s,%s,%s]"
            .formatted(
                step(1, "send {'body':'a'}"),
                step(5, "send {'body':'b sent'}"),
                step(6, "send {'body':'c #E2 #E5'}"));
    ScriptedModel model = ScriptedModel.saying(first, clash, second, "done");

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).build().run("q")).answered("done");
    assertThat(shop.log).containsExactly("send a", "send b sent", "broken", "send c sent sent");
    assertThat(lastText(model.requests().get(1)))
        .contains("Result: sent", "Error: broken failed", "from E5");
    assertThat(lastText(model.requests().get(2))).contains("a finished step has this id");
    assertThat(model.prompt(3)).contains("The same as #E2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'sums':[20.00],'order':7}                   | 1
          {'Order':'7','sums':['2e1']}                 | 1
          {'order':7,'sums':'[20]','note':null}        | 1
          {'order':7,'sums':[20],'times':1.0}          | 1
          {'order':7,'sums':[20.000000000000000001]}   | 2
          {'order':7,'sums':[20],'times':2}            | 2
          {'order':7,'sums':[20],'note':''}            | 2
          """)
  void aNewPlanRepeatsNoEffectUnderAnotherSpelling(String again, int payments) {
    Till till = new Till();
    ScriptedModel model =
        ScriptedModel.saying(
            plan("pay {'order':7,'sums':[20]}", "broken {'why':'#E1'}"),
            "[" + step(3, "pay " + again) + "]",
            "done");
    Agent agent =
        agent(model).tools(ReWooTest_TillToolset.of(till)).onToolError(OnToolError.REPLAN).build();

    assertThatRun(agent.run("q")).answered("done");
    assertThat(till.payments).isEqualTo(payments);
  }

  static final class Till {
    int payments;

    @Tool("Pays.")
    String pay(
        @Param("The order.") long order,
        @Param("The parts.") List<BigDecimal> sums,
        @Param("A remark.") Optional<String> note,
        @Param(value = "How often.", defaultValue = "1") int times) {
      payments++;
      return "paid";
    }
  }

  @Test
  void newPlansAreBounded() {
    ScriptedModel model =
        ScriptedModel.saying(plan("broken {'why':'1'}"), plan("broken {'why':'2'}"));

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).maxReplans(1).build().run("q"))
        .ended(Status.TOOL_FAILED, "2")
        .askedModel(2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void readOnlyStepsStartWhileThePlannerWrites(boolean json) {
    CountDownLatch ran = new CountDownLatch(1);
    Toolset mark = tool(reading("mark"), () -> meet(ran));
    String head =
        json
            ? "{\"steps\":[%s,%s,%s,%s,"
                .formatted(
                    step(1, "send {'body':'x'}"),
                    step(2, "now"),
                    step(3, "echo {'text':'#E2'}"),
                    step(4, "mark {},'after':['E3']"))
            : "#E1 = send[x]\n#E2 = now[]\n#E3 = echo[#E2]\n#E4 = mark[]\n";
    String tail = json ? step(5, "now") + "]}" : "#E5 = now[]";
    List<String> whileWriting = new ArrayList<>();
    ChatModel planner =
        (request, call) -> {
          call.emit(head);
          await(ran);
          whileWriting.addAll(shop.log);
          call.emit(tail);
          return ChatReply.of(Message.assistant(head + tail), Usage.NONE);
        };

    Outcome outcome =
        agent(ScriptedModel.saying().then(planner).thenSays("done"))
            .tools(mark)
            .startEarly()
            .build()
            .run("q");

    assertThatRun(outcome).answered("done").calledInAnyOrder("send", "now", "echo", "mark", "now");
    assertThat(whileWriting).doesNotContain("send x");
  }

  @Test
  void promptsWithoutTheirVariablesAreRefused() {
    ScriptedModel model = ScriptedModel.saying();

    assertThatIllegalArgumentException()
        .isThrownBy(agent(model).plannerPrompt("{tools}")::build)
        .withMessageContainingAll("planner", "{tool_names}");
    assertThatIllegalArgumentException()
        .isThrownBy(agent(model).solverPrompt("{task}")::build)
        .withMessageContainingAll("solver", "{plan}");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStepThatWaitsForItsTurnDoesNotStartAfterAFailure(boolean onCallerThread) {
    for (int i = 0; i < 100; i++) {
      ReWooAgent.Builder agent =
          agent(ScriptedModel.saying(plan("broken {'why':'no disk'}", "send {'body':'a'}")));
      Outcome outcome =
          (onCallerThread ? agent.toolsOnCallerThread() : agent.maxConcurrentCalls(1))
              .build()
              .run("q");

      assertThatRun(outcome).ended(Status.TOOL_FAILED).calledInOrder("broken");
    }
  }

  @Test
  void whatWasReadBeforeAnEffectIsReadAgainAfterIt() {
    String read = "search {'query':'balance'}";
    String first = plan(read, "send {'body':'#E1'}", "broken {'why':'#E2'}");
    ScriptedModel model = ScriptedModel.saying(first, "[" + step(4, read) + "]", "done");

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).build().run("q"))
        .calledInOrder("search", "send", "broken", "search");
  }

  @Test
  void aReadDoesNotStandForOneThatWaitsForANewEffect() {
    String read = "search {'query':'balance'}";
    String second =
        "[%s,%s,%s]"
            .formatted(
                step(1, read), step(3, "send {'body':'a'}"), step(4, read + ",'after':['E3']"));
    ScriptedModel model =
        ScriptedModel.saying(
            plan(read, read + ",'after':['E1']", "broken {'why':'#E2'}"), second, "done");

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).build().run("q"))
        .calledInOrder("search", "search", "broken", "send", "search");
  }

  @Test
  void aNewPlanBeyondTheLimitOnCallsDoesNotBeginEither() {
    String second =
        "[%s,%s]".formatted(step(3, "send {'body':'a'}"), step(4, "send {'body':'#E3'}"));
    ScriptedModel model = ScriptedModel.saying(plan("now", "broken {'why':'#E1'}"), second);

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).maxToolCalls(3).build().run("q"))
        .ended(Status.TOOL_CALL_LIMIT)
        .neverCalled("send");
  }

  @Test
  void aDirectResultThatDrewOnAnErrorIsNotTheAnswer() {
    Toolset show = tool(reading("show").returnDirect(true), () -> "All is well.");
    ScriptedModel model =
        ScriptedModel.saying(plan("broken {'why':'x'}", "show {},'after':['E1']"), "It failed.");

    assertThatRun(agent(model).tools(show).onToolError(OnToolError.PASS_ON).build().run("q"))
        .answered("It failed.");
  }
}
