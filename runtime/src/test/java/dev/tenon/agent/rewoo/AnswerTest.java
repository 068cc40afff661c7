package dev.tenon.agent.rewoo;

import static dev.tenon.agent.rewoo.Programs.REFUND_LATE;
import static dev.tenon.agent.rewoo.Programs.answering;
import static dev.tenon.agent.rewoo.Programs.orders;
import static dev.tenon.fixtures.Fixtures.plan;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.AnswerType;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Task;
import dev.tenon.fixtures.Ledger;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a plan answers by itself, and what the scripted solver sees when it does not. */
class AnswerTest {
  private static final AnswerType<String> COUNT =
      new AnswerType<>() {
        @Override
        public String schema() {
          return "{\"type\":\"object\",\"properties\":{\"n\":{\"type\":\"integer\"}},\"required\":[\"n\"]}";
        }

        @Override
        public String read(String json) {
          return ToolResult.fitting(json, schema()).json();
        }
      };

  private final Ledger ledger = new Ledger();

  private ReWooAgent.Builder agent(ScriptedModel model) {
    return ReWooAgent.builder(model).tools(ledger.tools);
  }

  @Test
  void aRunCanCostOneModelCallAndStillStreams() {
    String total = "'Late: #{E1.filter(o, o.late).map(o, o.total).sum()}'";
    StringBuilder streamed = new StringBuilder();

    assertThatRun(
            agent(ScriptedModel.saying(answering(total, orders(200))))
                .build()
                .run(Task.of("q").withAnswerStream(streamed::append)))
        .answered("Late: 100000")
        .askedModel(1);
    assertThat(streamed).hasToString("Late: 100000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "''", "'#{E1[7].id}'", "'#{size(E1) > 0 ? null : 1}'", "'a'b'"})
  void anAnswerWithNoValueIsLeftToTheSolver(String answer) {
    assertThatRun(
            agent(ScriptedModel.saying(answering(answer, orders(1)), "solved")).build().run("q"))
        .answered("solved");
  }

  @Test
  void soIsOneFromAResultThatIsOutOfDate() {
    ledger.failing.add(1);
    ScriptedModel model =
        ScriptedModel.saying(
            plan(orders(2), "refund {'order':2,'amount':'#E1[0].total'}", "book {'order':1}"),
            answering("'#E1[1].total'"),
            "solved");

    assertThatRun(agent(model).onToolError(OnToolError.REPLAN).build().run("q")).answered("solved");
  }

  @Test
  void aSolverWithInstructionsIsNeverPassedOver() {
    ScriptedModel model = ScriptedModel.saying(answering("'one'", orders(1)), "un");

    assertThatRun(agent(model).solverInstructions("In French.").build().run("q")).answered("un");
    assertThat(model.prompt(0)).contains("forEach").doesNotContain("\"answer\"");
    assertThat(model.requests().get(0).replySchemas()).noneMatch(it -> it.contains("\"answer\""));
  }

  @ParameterizedTest
  @CsvSource({"1, RECEIPT x", "0, none"})
  void aDirectResultComesFirstUnlessItsStepIsSkipped(int count, String answer) {
    String plan = answering("'none'", orders(count), "receipt {'text':'x'},'when':'size(E1) > 0'");

    assertThatRun(agent(ScriptedModel.saying(plan)).build().run("q")).answered(answer);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'n':'#{size(E1)}'}       | 1
          '{"n":"#{size(E1)}"}'     | 1
          'There are #{size(E1)}.'  | 2
          """)
  void aTypedAnswerComesFromThePlanOnlyIfItFits(String answer, int modelCalls) {
    ScriptedModel model = ScriptedModel.saying(answering(answer, orders(2)), "{\"n\":2}");

    assertThatRun(agent(model).build().run(Task.of("q").withAnswerType(COUNT)))
        .answered("{\"n\":2}")
        .askedModel(modelCalls);
    assertThat(model.prompt(0)).contains(COUNT.schema());
    assertThat(model.prompt(modelCalls - 1))
        .contains(modelCalls == 1 ? "forEach" : "\"late\":true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          200 | tell {'text':'#{size(E1)} orders'}                       | false
          200 | mail {'id':'#{item.id}'},'forEach':'#{[E1[0]]}'          | false
          10  | tell {'text':'#{size(E1)} orders'}                       | true
          200 | mail {'id':'#E1[0].id'}                                  | true
          200 | tell {'text':'these: #E1'}                               | true
          200 | tell {'text':'x'},'when':'#{size(E1) > 0}'               | true
          200 | tell {'text':'#{size(E1)} orders'},'when':'size(E1) < 0' | true
          200 | mail {'id':'#{E1[900].id + 1}'}                          | true
          """)
  void aLongResultThatWasWorkedThroughIsInBrief(int count, String use, boolean whole) {
    ScriptedModel model = ScriptedModel.saying(plan(orders(count), use), "done");

    assertThatRun(agent(model).onToolError(OnToolError.PASS_ON).build().run("q")).answered("done");
    assertThat(model.prompt(1).contains("{\"id\":" + count + ",")).isEqualTo(whole);
    assertThat(model.prompt(1).contains("In brief")).isNotEqualTo(whole);
  }

  @Test
  void theSolverSeesEachItemAndWhatWasSkipped() {
    ScriptedModel model =
        ScriptedModel.saying(
            plan(orders(200), REFUND_LATE, "tell {'text':'x'},'when':'#{size(E2) == 0}'"), "done");

    agent(model).build().run("q");

    assertThat(model.prompt(1))
        .containsPattern("\\[99] \\{\"order\":199,.* -> Result: r199")
        .contains("Skipped #E3: its condition is false.");
  }

  @Test
  void aSolverThatNeedsTheRestGetsItAndOnlyItsAnswerStreams() {
    StringBuilder streamed = new StringBuilder();
    ScriptedModel model =
        ScriptedModel.saying(
            plan(orders(200), "tell {'text':'#{size(E1)} orders'}"),
            "Final Answer: [SHOW ALL]",
            "Final Answer: 2000");

    assertThatRun(agent(model).build().run(Task.of("q").withAnswerStream(streamed::append)))
        .answered("2000");
    assertThat(model.prompt(1)).contains("[SHOW ALL]").doesNotContain("{\"id\":200,");
    assertThat(model.prompt(2)).contains("{\"id\":200,").doesNotContain("[SHOW ALL]");
    assertThat(streamed).hasToString("2000");
  }

  @ParameterizedTest
  @CsvSource({"page, true, true", "orders, true, false", "orders, false, true"})
  void aTextThatAToolWasGivenStaysWholeAndSoDoesAllOfAPlainPlan(
      String source, boolean full, boolean whole) {
    ToolSpec.Builder read =
        ToolSpec.builder("page").readOnly(true).inputSchema("{\"type\":\"object\"}");
    Toolset page =
        Toolset.of(read.build(), (arguments, context) -> ToolResult.ofText("a ".repeat(2000)));
    ScriptedModel model =
        ScriptedModel.saying(plan(source + " {'count':200}", "page {'of':'#E1'}"), "done");
    ReWooAgent.Builder agent = agent(model).tools(page);

    (full ? agent : agent.plannerPrompt("{tools} {tool_names}")).build().run("q");

    assertThat(model.prompt(1).contains("In brief")).isNotEqualTo(whole);
  }

  @Test
  void anAnswerThatWasNotAskedForAndUsesNoResultIsAGuess() {
    ScriptedModel model = ScriptedModel.saying(answering("'You have 12.'", orders(1)), "solved");

    assertThatRun(agent(model).plannerPrompt("{tools} {tool_names}").build().run("q"))
        .answered("solved");
  }

  @Test
  void anAnswerThatIsNotUsedHasNoFaults() {
    ScriptedModel model = ScriptedModel.saying(answering("'#E1.total'", orders(1)), "un");

    assertThatRun(agent(model).solverInstructions("In French.").build().run("q")).answered("un");
  }
}
