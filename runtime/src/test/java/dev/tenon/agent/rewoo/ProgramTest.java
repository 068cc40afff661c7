package dev.tenon.agent.rewoo;

import static dev.tenon.agent.rewoo.Programs.REFUND_LATE;
import static dev.tenon.agent.rewoo.Programs.answering;
import static dev.tenon.agent.rewoo.Programs.notes;
import static dev.tenon.agent.rewoo.Programs.orders;
import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.meet;
import static dev.tenon.fixtures.Fixtures.plan;
import static dev.tenon.fixtures.Fixtures.step;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Event;
import dev.tenon.agent.Event.Note.Kind;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.StepLog;
import dev.tenon.fixtures.Ledger;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops and conditions, on scripted models. */
class ProgramTest {
  private final Ledger ledger = new Ledger();

  private ReWooAgent.Builder agent(ChatModel model) {
    return ReWooAgent.builder(model).tools(ledger.tools);
  }

  private Outcome run(String... replies) {
    return agent(ScriptedModel.saying(replies)).build().run("q");
  }

  @Test
  void theExampleOfEveryKindOfStepRuns() {
    String plan =
        """
        {"steps": [
          {"id": "E1", "tool": "orders", "input": {"count": 4}},
          {"id": "E2", "forEach": "#{E1.filter(o, o.late)}",
           "tool": "refund", "input": {"order": "#{item.id}", "amount": "#{item.total * 0.1}"}},
          {"id": "E3", "tool": "mail", "input": {"id": 12}},
          {"id": "E4", "plan": "The day that the sender proposes", "input": "#E3.body",
           "extract": {"type": "object", "properties": {"day": {"type": "string", "format": "date"}}, "required": ["day"]}},
          {"id": "E5", "when": "#{size(E2) > 0}", "tool": "tell", "input": {"text": "#{size(E2)} refunds, by #{E4.day}"}}
         ],
         "answer": "I refunded #{size(E2)} orders."}""";
    ByteArrayOutputStream log = new ByteArrayOutputStream();

    Outcome outcome =
        agent(ScriptedModel.saying(plan, "{\"day\": \"2030-02-03\"}"))
            .listener(StepLog.to(new PrintStream(log, true, UTF_8)))
            .build()
            .run("q");

    assertThatRun(outcome).answered("I refunded 2 orders.").askedModel(2);
    assertThat(ledger.log)
        .containsExactlyInAnyOrder("refund 1 1", "refund 3 3", "tell 2 refunds, by 2030-02-03");
    assertThat(outcome.events(Event.Ended.class))
        .extracting(Event::path)
        .contains("rewoo/plan-1/E2/0", "rewoo/plan-1/E2/1", "rewoo/plan-1/E4", "rewoo/plan-1/E5");
    assertThat(log.toString(UTF_8))
        .contains(
            "forEach #{E1.filter(o, o.late)}",
            "#E4 = extract \"#E3.body\"",
            "when #{size(E2) > 0}",
            "answer I refunded");
  }

  @Test
  void itemsRunTogetherAndTheirResultsKeepTheOrderOfTheList() {
    CountDownLatch all = new CountDownLatch(3);
    ledger.effects = effect -> meet(all);

    assertThatRun(run(answering("'#E2'", orders(5), REFUND_LATE)))
        .answered("[\"r1\",\"r3\",\"r5\"]");
  }

  @Test
  void sequentialItemsRunInTheirOrderAndBeforeLaterEffects() {
    run(plan(orders(4), "book {'order':'#{item.id}'},'forEach':'#E1'", "tell {'text':'x'}"), "ok");

    assertThat(ledger.log).containsExactly("book 1", "book 2", "book 3", "book 4", "tell x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[2,'#{size(E1)}']", "'[2, 3]'", "'#{[2, 3]}'", "'[2, size(E1)]'"})
  void aListMayBeWrittenOut(String list) {
    run(plan(orders(3), "book {'order':'#{item}'},'forEach':" + list), "ok");

    assertThat(ledger.log).containsExactly("book 2", "book 3");
  }

  @Test
  void itemsThatAreSkippedAreNotInTheResult() {
    Outcome outcome =
        run(
            answering(
                "'#{size(E2)}'",
                orders(4),
                "book {'order':'#{item.id}'},'forEach':'#E1','when':'#{item.late}'"));

    assertThatRun(outcome).answered("2");
    assertThat(notes(outcome, Kind.SKIPPED)).singleElement().asString().startsWith("#E2[1,3]: ");
    assertThat(outcome.events(Event.ToolEnded.class))
        .extracting(Event::path)
        .endsWith("rewoo/plan-1/E2/0", "rewoo/plan-1/E2/2");
  }

  @ParameterizedTest
  @CsvSource({"0, tell 0 none, 4", "1, tell 1 ann, 0"})
  void aSkippedStepIsNullAndWhatFollowsGoesOn(int count, String told, int skipped) {
    String test = ",'when':'#{size(E1) > 0}'";
    Outcome outcome =
        run(
            plan(
                orders(count),
                "mail {'id':1}" + test,
                "mail {'id':'#{size(E2.from)}'}" + test,
                "mail {'id':'#{item}'},'when':'E2 != null','forEach':'#{[size(E2.body)]}'",
                "mail {'id':'#{item.id}'},'forEach':'#E1'",
                "tell {'text':'#{size(E4)} #{E2 == null ? \"none\" : E2.from}'},'after':['E3']"),
            "done");

    assertThatRun(outcome).answered("done");
    assertThat(ledger.log).containsExactly(told);
    assertThat(notes(outcome, Kind.SKIPPED)).hasSize(skipped);
  }

  @Test
  void allFaultsOfAProgramGoBackAtOnce() {
    String bad =
        answering(
            "'#{E1.totl} {size(E1)} #{item} #E40'",
            orders(2),
            "refund {'order':'#{item.idd}','amount':'#{item.late}'},'forEach':'#E1'",
            "mail {'id':1},'when':'#{size(E1)}'",
            "tell {'text':'#E3.body'}",
            "tell {'text':'#{item.id}'}",
            "tell {'text':'order #item.id'},'forEach':'#{size(E1)}'",
            "tell {'text':'#{E1.filtr(o, o.late)} #{size(E1) +}'}",
            "tell {'text':'x'},'wen':'#{size(E1) > 0}'",
            "extract 'x','extract':{'day':'string'}",
            "extract 'x','extract':{'type':'object','properties':{'day':{'type':'date'}}}",
            "extract 'x','extract':" + Programs.DAY,
            "remind {'when':'#E11.dya'}",
            "tell {'text':'x'},'extract':{'type':'string'}",
            "receipt {'text':'x'},'forEach':'#E1'");
    ScriptedModel model = ScriptedModel.saying(bad, "[]", "done");

    assertThatRun(agent(model).build().run("q")).answered("done").calledInOrder();
    assertThat(lastText(model.requests().get(1)))
        .containsPattern("#E2: .*Did you mean id\\?")
        .containsPattern("#E2: .*does not fit amount")
        .containsPattern("#E3: .*does not fit when")
        .containsPattern("#E4: .*skipped")
        .contains("#E5: there is an item only", "#E6: write the item as #{item}")
        .containsPattern("#E6: .*does not fit forEach")
        .containsPattern("#E7: .*Did you mean filter\\?")
        .containsPattern("#E7: .*cannot be read")
        .containsPattern("#E8: .*Did you mean when\\?")
        .contains("#E9: extract must be a JSON Schema", "\"date\" is not a JSON Schema type")
        .containsPattern("#E12: .*Did you mean day\\?")
        .contains("#E13: a step has a tool or", "cannot have forEach")
        .contains("answer: there is an item only", "answer: no step gives #E40")
        .contains("answer: {size(E1)} is not a reference")
        .containsPattern("answer: .*totl");
  }

  // The first is as Granite 3.3 2B wrote it.
  @ParameterizedTest
  @CsvSource({
    "15 - E1.result, E1.result is not a reference. Write #E1.",
    "#E1.body and E1.output, E1.output is not a reference. Write #E1.",
    "E1.body, E1.body is not a reference. Write #E1.body."
  })
  void aReferenceWithoutItsMarkGoesBackToThePlanner(String text, String fault) {
    ScriptedModel model =
        ScriptedModel.saying(plan("mail {'id':1}", "tell {'text':'" + text + "'}"), "[]", "done");

    assertThatRun(agent(model).build().run("q")).answered("done").calledInOrder();
    assertThat(lastText(model.requests().get(1))).contains("#E2: " + fault);
  }

  @ParameterizedTest
  @CsvSource({"cell E1", "E1.pdf", "E7.result", "PAGE1.result", "E1.value"})
  void whatOnlyLooksLikeAReferenceIsText(String text) {
    ScriptedModel model =
        ScriptedModel.saying(plan("mail {'id':1}", "tell {'text':'" + text + "'}"), "done");

    assertThatRun(agent(model).build().run("Send me the formula E1.value")).answered("done");
    assertThat(ledger.log).contains("tell " + text);
  }

  @Test
  void anArgumentNamedWhenIsNoCondition() {
    run("[{'tool':'remind','when':'2030-01-01'}]", "done");

    assertThat(ledger.log).containsExactly("remind 2030-01-01");
  }

  @ParameterizedTest
  @CsvSource({"4, TOOL_CALL_LIMIT, 0", "5, ANSWERED, 4"})
  void itemsCountWithTheStepsToComeBeforeTheFirstRuns(int limit, Status status, int effects) {
    ScriptedModel model =
        ScriptedModel.saying(plan(orders(5), REFUND_LATE, "tell {'text':'#E2[0]'}"), "done");

    assertThatRun(agent(model).maxToolCalls(limit).build().run("q")).ended(status);
    assertThat(ledger.log).hasSize(effects);
  }

  @Test
  void aFaultInTheLastItemsInputIsFoundBeforeTheFirstRuns() {
    Outcome outcome =
        run(
            plan(
                orders(3),
                "refund {'order':'#{item.id}','amount':'#{6 / (3 - item.id)}'},'forEach':'#E1'"));

    assertThatRun(outcome).ended(Status.TOOL_FAILED, "#E2", "item [2]").neverCalled("refund");
  }

  @Test
  void aListHasALimit() {
    assertThatRun(run(plan(orders(10_001), "mail {'id':1},'forEach':'#E1'")))
        .ended(Status.TOOL_FAILED, "more than 10,000 items");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"book {'order':'#{item.id}'}", "refund {'order':'#{item.id}','amount':1}"})
  void aFailedItemStopsTheRest(String call) {
    ledger.failing.add(2);
    ScriptedModel model = ScriptedModel.saying(plan(orders(4), call + ",'forEach':'#E1'"));

    assertThatRun(agent(model).maxConcurrentCalls(1).build().run("q"))
        .ended(Status.TOOL_FAILED, "order 2 is locked");
    assertThat(ledger.log).hasSize(1);
  }

  @Test
  void aPassedOnItemReachesTheSolverAndNeitherAnEffectNorTheAnswer() {
    ledger.failing.add(3);
    ScriptedModel model =
        ScriptedModel.saying(
            answering("'All done.'", orders(5), REFUND_LATE, "tell {'text':'#{size(E2)} paid'}"),
            "One failed.");

    assertThatRun(agent(model).onToolError(OnToolError.PASS_ON).build().run("q"))
        .answered("One failed.");
    assertThat(ledger.log).containsExactlyInAnyOrder("refund 1 1", "refund 5 5");
    assertThat(model.prompt(1))
        .containsPattern("\\[1] \\{\"order\":3.* -> Error: .*locked")
        .contains("Result: r5", "Not run: it has effects");
  }

  /** Each refund changes its order, so a list that is read again would give other calls. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void aNewPlanRepeatsNoItemUnderAnyId(int id) {
    ledger.failing.add(3);
    String again =
        "{'steps':[%s,%s],'answer':'#E%d'}"
            .formatted(step(1, orders(5)), step(id, REFUND_LATE), id);
    ScriptedModel model = ScriptedModel.saying(plan(orders(5), REFUND_LATE), again);

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).build().run("q"))
        .answered("[\"r1\",\"r3\",\"r5\"]");
    assertThat(ledger.log).containsExactlyInAnyOrder("refund 1 1", "refund 3 3", "refund 5 5");
  }

  @Test
  void aSequentialLoopThatBrokeOffGoesOnWhereItStopped() {
    ledger.failing.add(2);
    String plan = plan(orders(3), "book {'order':'#{item.id}'},'forEach':'#E1'");
    ScriptedModel model = ScriptedModel.saying(plan, plan, "done");

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).build().run("q")).answered("done");
    assertThat(ledger.log).containsExactly("book 1", "book 2", "book 3");
    assertThat(model.prompt(1)).contains("\"forEach\":\"#E1\"", "[2] {\"order\":3} -> Not run.");
  }

  @Test
  void aNewLoopOverAnOutdatedListReadsItAgain() {
    ledger.failing.add(1);
    String first =
        plan(orders(1), "refund {'order':2,'amount':'#E1[0].total'}", "book {'order':1}");
    String second = "[" + step(4, "tell {'text':'#{item.total}'},'forEach':'#E1'") + "]";
    ScriptedModel model = ScriptedModel.saying(first, second, "done");

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).build().run("q"))
        .calledInOrder("orders", "refund", "book", "orders", "tell");
  }

  @Test
  void aSmallModelsEqualItemsAreNoRepeats() {
    ChatModel small =
        ScriptedModel.saying(plan("refund {'order':1,'amount':'#{item}'},'forEach':[5,5]"), "done")
            .without(Feature.ZERO_SHOT);

    assertThatRun(agent(small).build().run("q")).answered("done");
    assertThat(ledger.log).containsExactly("refund 1 5", "refund 1 5");
  }

  @Test
  void aStepThatStartsEarlyKeepsToItsConditionAndItsList() {
    ScriptedModel model =
        ScriptedModel.saying(
            plan(
                orders(2),
                "mail {'id':9},'when':'#{size(E1) > 5}'",
                "mail {'id':'#{item.id}'},'forEach':'#E1'",
                "mail {'id':'#{size(E1) + 5}'}"),
            "done");

    Outcome outcome = agent(model).startEarly().build().run("q");

    assertThat(outcome.events(Event.ToolEnded.class))
        .extracting(ended -> ended.call().arguments())
        .containsExactlyInAnyOrder("{\"count\":2}", "{\"id\":1}", "{\"id\":2}", "{\"id\":7}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          book {'order':'#{item.idd}'},'forEach':[{'id':1},{'id':'#E1[0].id'}] | Did you mean id?
          book {'order':'#{item}'},'forEach':['a','b']                         | does not fit order
          book {'order':'#{item}'},'forEach':['#E1[0].late']                   | does not fit order
          tell {'text':'late: #{o.id}'},'forEach':'#{E1.filter(o, o.late)}'    | write the item as
          tell {'text':'puts #{item.name}'}                                    | write ##{...}
          book {'order':1},'unless':'#E1[0].late'                              | no key named "unless"
          book {'order':1},'only_if':'size(E1) > 5'                            | no key named "only_if"
          """)
  void aSlipThatWouldHaveTheWrongEffectGoesBack(String step, String fault) {
    Outcome outcome = run(plan(orders(2), step), "[]", "done");

    assertThat(notes(outcome, Kind.CORRECTION)).singleElement().asString().contains(fault);
    assertThat(ledger.log).isEmpty();
  }

  @Test
  void keysThatOnlyDescribeAStepArePassedOver() {
    run(plan(orders(1), "book {'order':1},'output':'#E2','uses':['#E1'],'why':'see E1'"), "done");

    assertThat(ledger.log).containsExactly("book 1");
  }

  @Test
  void anItemThatItsToolWouldRefuseIsFoundBeforeTheFirstRuns() {
    assertThatRun(run(plan("book {'order':'#{item}'},'forEach':[1,2,9999999999]")))
        .ended(Status.TOOL_FAILED, "item [2]", "9999999999")
        .neverCalled("book");
  }

  /** The first of three equal items is done, and then one fails. */
  @ParameterizedTest
  @ValueSource(strings = {"[5,5]", "[5,5,5]"})
  void aNewPlanDoesTheEqualItemsThatAreLeftWhetherOrNotItRestatesTheOthers(String list) {
    ledger.effects =
        effect -> {
          ledger.log.add(effect);
          if (ledger.log.size() == 1) {
            ledger.failing.add(5);
          }
        };
    String each = "book {'order':'#{item}'},'forEach':";
    ScriptedModel model =
        ScriptedModel.saying(plan(each + "[5,5,5]"), "[" + step(2, each + list) + "]", "done");

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).build().run("q")).answered("done");
    assertThat(ledger.log).containsExactly("book 5", "book 5", "book 5");
  }

  @Test
  void aVoidCallThatRanIsToldFromOneThatWasSkipped() {
    ToolSpec ping = ToolSpec.builder("ping").outputSchema("{\"type\":\"null\"}").build();
    String plan =
        answering(
            "'#{[E1 != null, E2 != null, size(E3.filter(r, r != null))]}'",
            "ping {},'when':true",
            "ping {},'when':false",
            "ping {},'forEach':[1,2]");
    ScriptedModel model =
        ScriptedModel.saying(plan("ping {}", "book {'order':1},'when':'E1 != null'"), plan);

    assertThatRun(
            agent(model)
                .tools(Toolset.of(ping, (arguments, context) -> ToolResult.done()))
                .build()
                .run("q"))
        .answered("[true,false,2]");
    assertThat(lastText(model.requests().get(1))).contains("#E2", "always null");
  }
}
