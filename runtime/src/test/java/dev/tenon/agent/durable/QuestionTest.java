package dev.tenon.agent.durable;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Asker;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuestionTest {
  private static final Question FORM =
      Question.form(
          "How?",
          """
      {"type":"object","required":["seats"],"properties":{
       "seats":{"type":"integer","minimum":1},
       "class":{"type":"string","default":"b","oneOf":[{"const":"a","title":"First"},{"const":"b","title":"Second"}]},
       "extras":{"type":"array","items":{"anyOf":[{"const":"meal","title":"A meal"}]}},
       "day":{"type":"string","format":"date"},
       "tip":{"type":"number"}}}""");

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Journal journal = Journal.inMemory();
  private final Task task = Task.of("q").withJournal(journal);
  private final ScriptedModel model = ScriptedModel.calling("book", "{}").thenSays("done");

  @Test
  void aCallAsksSeveralQuestionsAndHasItsEffectOnce() {
    Agent agent =
        booking(
            spec -> spec,
            (arguments, context) -> {
              Question more = Question.of("More?").beforeAnyEffect();
              String said = context.ask(more).text() + context.ask(more).text();
              log.add(said + context.ask(FORM.beforeAnyEffect()).field("seats").orElseThrow());
              return ToolResult.done();
            });
    assertThat(agent.run(task).effects()).isEmpty();
    for (String answer : List.of("a", "b", "{\"seats\":2}")) {
      assertThatRun(agent.resume(journal)).ended(Status.WAITING);
      assertThat(waiting().reason()).isEqualTo(Hold.Reason.QUESTION);
      answer(Answer.of(answer));
      agent.resume(journal);
    }
    assertThatRun(agent.resume(journal)).answered("done");
    assertThat(log).containsExactly("ab2");
    assertThat(SavedRun.read(journal).holds())
        .map(hold -> hold.decision().orElseThrow())
        .containsOnly(Hold.Decision.ANSWERED);
  }

  @Test
  void aRunDoesNotPauseWhereThatCouldRepeatAnEffect() {
    Toolset inner =
        Toolset.of(
            ToolSpec.builder("inner").build(),
            (arguments, context) -> ToolResult.ofText(context.ask(FORM.beforeAnyEffect()).text()));
    Agent agent =
        booking(
            spec -> spec,
            (arguments, context) -> {
              log.add("charged");
              return inner.call("inner", "{}", context);
            });
    Outcome outcome = agent.run(task);

    assertThatRun(outcome).answered("done");
    assertThat(model.prompt(1)).contains("could repeat an effect", "beforeAnyEffect()");
    assertThat(outcome.effects()).hasSize(1);
    assertThat(log).containsExactly("charged");
  }

  @Test
  void anAnswerIsOnlyForTheQuestionThatWasShown() {
    Agent agent =
        booking(
            spec -> spec.idempotent(true),
            (arguments, context) ->
                ToolResult.ofText(context.ask("Pay " + log.size() + "?").text()));
    agent.run(task);
    answer(Answer.of("yes"));
    log.add("The price goes up");

    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    assertThat(waiting().display()).isEqualTo("book asks: Pay 1?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{}|seats", "{\"seats\":0}|seats", "{\"seats\":1,\"class\":\"c\"}|class",
            "{\"seats\":1,\"extras\":[\"bed\"]}|extras",
        "{\"seats\":1,\"day\":\"2027-02-30\"}|day", "{\"seats\":1,\"admin\":true}|admin",
            "two|JSON object", "' '|blank"
      })
  void aBadAnswerLeavesTheHoldWaiting(String bad, String named) {
    Agent agent =
        booking(
            spec -> spec.readOnly(true),
            (arguments, context) -> ToolResult.ofJson(context.ask(FORM).text()));
    agent.run(task);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> answer(Answer.of(bad)))
        .withMessageContaining(named);
    assertThat(waiting().question()).contains(FORM);
    answer(Answer.of("{\"seats\":\"2\",\"extras\":\"[\\\"meal\\\"]\",\"tip\":1.10}"));
    agent.resume(journal);
    assertThat(model.prompt(1))
        .contains("{\"seats\":2,\"class\":\"b\",\"extras\":[\"meal\"],\"tip\":1.10}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[]",
        "{\"type\":\"string\"}",
        "{\"type\":\"object\",\"properties\":{\"a\":{\"type\":\"object\"}}}"
      })
  void aFormIsAFlatObject(String schema) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Question.form("q", schema))
        .withMessageContaining("schema cannot be used");
  }

  @Test
  void aQuestionIsNoApprovalAndAnAnswerApprovesNothing() {
    Desk desk = new Desk(log::add);
    Agent agent =
        ReActAgent.builder(desk.calling("ask_user \"Sure?\"", "refund 5"))
            .tools(desk.tools(), AskUser.tool())
            .build();
    agent.run(task);
    assertThatThrownBy(() -> SavedRun.read(journal).approve(waiting().id(), "Ada"))
        .isInstanceOf(JournalException.class);
    answer(Answer.of("yes"));
    agent.resume(journal);

    assertThatThrownBy(() -> answer(Answer.of("yes"))).isInstanceOf(JournalException.class);
    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    assertThat(log).isEmpty();
  }

  @Test
  void aPlanInANestedAgentUsesTheAnswer() {
    Desk desk = new Desk(log::add);
    Agent planner =
        ReWooAgent.builder(ScriptedModel.saying("#E1 = ask_user[Who?]\n#E2 = send[Hi #E1]", "sent"))
            .description("Plans")
            .tools(desk.tools(), AskUser.tool())
            .build();
    Agent agent = ReActAgent.builder(desk.calling("rewoo \"q\"")).tools(planner.asTool()).build();
    assertThatRun(agent.run(task)).ended(Status.WAITING);
    answer(Answer.of("Bo"));

    assertThatRun(agent.resume(journal)).answered("done");
    assertThat(log).containsExactly("send Hi Bo");
  }

  @ParameterizedTest
  @CsvSource({
    "declined,The user declined to answer. Private.",
    "expired,No one answered in time.",
    "alone,nobody is there to answer"
  })
  void theModelIsToldWhyThereIsNoAnswer(String how, String told) {
    ScriptedModel asking =
        ScriptedModel.calling("ask_user", "{\"question\":\"Age?\"}").thenSays("done");
    Agent agent = ReActAgent.builder(asking).tools(AskUser.tool()).build();
    if (how.equals("alone")) {
      agent.run(Task.of("q"));
    } else {
      agent.run(how.equals("expired") ? task.withApprovalTimeout(Duration.ofNanos(1)) : task);
      if (how.equals("declined")) {
        SavedRun.read(journal).deny(waiting().id(), "Ada", "Private.");
      }
      assertThatRun(agent.resume(journal)).answered("done");
    }
    assertThat(asking.prompt(1)).contains(told);
  }

  @Test
  void anAskerAnswersOnTheSpotAndIsNotAskedAgainForARetry() {
    Asker user =
        question -> {
          log.add("asked");
          return Answer.of("two");
        };
    Toolset flaky =
        Toolset.of(
            ToolSpec.builder("book").idempotent(true).timeout(Duration.ofMinutes(1)).build(),
            (arguments, context) -> {
              log.add(context.ask("Seats?").text());
              return log.size() < 3
                  ? ToolResult.error(ToolResult.Failure.FAILED, "busy")
                  : ToolResult.done();
            });
    ToolContext context = ToolContext.of(Asker.class, user);

    assertThatRun(
            ReActAgent.builder(model)
                .tools(flaky)
                .toolAttempts(2)
                .build()
                .run(Task.of("q").withContext(context)))
        .answered("done");
    assertThat(log).containsExactly("asked", "two", "two");
    assertThat(flaky.call("book", "{}", context).isError()).isFalse();
    assertThat(flaky.call("book", "{}").awaitedAnswer()).contains(Question.of("Seats?"));
  }

  @Test
  void aQuestionPassesACatchAndAFuture() {
    Agent agent =
        booking(
            spec -> spec.readOnly(true),
            (arguments, context) ->
                CompletableFuture.supplyAsync(
                        () -> {
                          try {
                            return ToolResult.ofText(context.ask("Seats?").text());
                          } catch (RuntimeException e) {
                            return ToolResult.ofText("swallowed");
                          }
                        })
                    .join());
    assertThatRun(agent.run(task)).ended(Status.WAITING);
  }

  private Agent booking(UnaryOperator<ToolSpec.Builder> marks, ToolFunction function) {
    return ReActAgent.builder(model)
        .tools(Toolset.of(marks.apply(ToolSpec.builder("book")).build(), function))
        .build();
  }

  private Hold waiting() {
    assertThat(SavedRun.read(journal).waiting()).hasSize(1);
    return SavedRun.read(journal).waiting().get(0);
  }

  private void answer(Answer answer) {
    SavedRun.read(journal).answer(waiting().id(), "Ada", answer);
  }
}
