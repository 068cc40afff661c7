package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluationTest extends Fixture {
  private static final String MIXED =
      "id,question,answer,topic\n1,one,ONE,t\n2,two,wrong\n3,fail,FAIL\n4,,x\n5,five,\n";
  private static final String FOUR = "question,answer\na,A\nb,B\nc,C\nd,D\n";

  @Test
  void aFailedRunScoresZeroAndABadRowNothingAndNeitherEndsIt() throws Exception {
    Report report =
        evaluation(shouting, write("d.csv", MIXED))
            .evaluator("exact", Evaluators.exactMatch())
            .run();
    JsonNode scores = output("exact_output.json");
    assertThat(scores.path("eval_output_items"))
        .map(item -> item.path("score").asText())
        .containsExactly("1.0", "0.0", "0.0", "null", "null");
    assertThat(scores.path("average_score").asDouble()).isEqualTo(1 / 3.0);
    assertThat(scores.at("/eval_output_items/2/error").asText())
        .isEqualTo("MODEL_FAILED: Too many requests.");
    assertThat(report.summary())
        .contains(
            "5 (3 answered, 1 failed, 1 unusable)", "60 in, 30 out", "p95", "First failure (id 3)")
        .contains("Calls:    1.75 to a model and 0.75 to tools per row")
        .contains("| exact     | 0.3333    | 3/5    | 0.06 to 0.79 |");
    assertThat(report.items()).map(Item::modelCalls).containsExactly(2, 2, 1, 0, 2);
    assertThat(folder.resolve("out").resolve(Journal.NAME)).content().contains("Too many requests");
  }

  @Test
  void onlyScoresOfRightOrWrongHaveAnInterval() throws Exception {
    Report report =
        evaluation(shouting, write("d.csv", FOUR))
            .evaluator("never", item -> Score.of(0, ""))
            .evaluator("half", item -> Score.of(0.5, ""))
            .run();
    assertThat(report.summary())
        .contains("0.0000    | 4/4    | 0.00 to 0.49", "0.5000    | 4/4    | - ");
  }

  @Test
  void theOutputHasTheToolkitsFormAndKeepsOtherColumns() throws Exception {
    evaluation(shouting, write("d.csv", MIXED)).run();
    JsonNode first = output("workflow_output.json").path(0);
    assertThat(Json.write(first))
        .startsWith(
            "{\"id\":1,\"question\":\"one\",\"answer\":\"ONE\",\"topic\":\"t\",\"generated_answer\":\"ONE\"");
    assertThat(first.path("intermediate_steps"))
        .map(Steps::typeOf)
        .containsExactly("LLM_END", "TOOL_END", "LLM_END");
    assertThat(output("workflow_output.json").at("/2/generated_answer").isNull()).isTrue();
  }

  @Test
  void anEvaluatorThatThrowsCostsOnlyItsOwnScore() throws Exception {
    Evaluator picky = item -> Score.of(item.id().equals("2") ? Double.NaN : 1, "");
    Report report = evaluation(shouting, write("d.csv", FOUR)).evaluator("picky", picky).run();
    assertThat(report.scores("picky").get(1).reason()).startsWith("The evaluator failed");
    assertThat(report.average("picky")).hasValue(1);
  }

  @Test
  void noLibrarysMessageAndNoCredentialReachesTheFiles() throws Exception {
    String address = "jdbc:postgresql://db/shop?password=hunter2";
    Agent leaking =
        agent(
            question ->
                switch (question) {
                  case "a" -> throw new AssertionError("No " + address);
                  case "b" -> throw new ModelException(ModelException.Kind.RATE, "No " + address);
                  default -> question;
                });
    Report report =
        evaluation(leaking, write("d.csv", FOUR))
            .evaluator("jdk", item -> Score.of(Integer.parseInt("hunter2"), ""))
            .evaluator(
                "own",
                item -> {
                  throw new IllegalStateException("No " + address);
                })
            .run();
    assertThat(report.scores("jdk").get(2).reason()).contains("NumberFormatException");
    assertThat(report.scores("own").get(2).reason()).endsWith("shop?password=***");
    for (String name :
        List.of(Journal.NAME, "workflow_output.json", "jdk_output.json", "own_output.json")) {
      assertThat(folder.resolve("out").resolve(name)).content().doesNotContain("hunter2");
    }
  }

  @Test
  void exactlyAsManyRowsRunAtOnceAsAllowedAndTheirOrderIsKept() throws Exception {
    CyclicBarrier three = new CyclicBarrier(3);
    AtomicInteger running = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    Agent meeting =
        agent(
            question -> {
              most.accumulateAndGet(running.incrementAndGet(), Math::max);
              try {
                three.await();
              } catch (InterruptedException | BrokenBarrierException e) {
                throw new IllegalStateException(e);
              }
              running.decrementAndGet();
              return question;
            });
    Report report = evaluation(meeting, write("d.csv", FOUR)).reps(3).concurrency(3).run();
    assertThat(most).hasValue(3);
    assertThat(report.items())
        .map(item -> item.id() + item.answer())
        .hasSize(12)
        .startsWith("1_rep0a", "1_rep1a", "1_rep2a", "2_rep0b");
  }

  @Test
  void afterAnInterruptionOnlyWhatIsLeftIsAsked() throws Exception {
    Path dataset = write("d.csv", FOUR);
    CountDownLatch cancelled = new CountDownLatch(1);
    Thread caller = Thread.currentThread();
    Agent interrupting =
        agent(
            question -> {
              if (question.equals("c")) {
                caller.interrupt();
                assertThatThrownBy(new CountDownLatch(1)::await)
                    .isInstanceOf(InterruptedException.class);
                cancelled.countDown();
              }
              return "first " + question;
            });
    assertThatThrownBy(evaluation(interrupting, dataset).concurrency(1)::run)
        .isInstanceOf(InterruptedException.class);
    cancelled.await();
    Files.writeString(
        folder.resolve("out").resolve(Journal.NAME),
        "\n{\"id\":\"3\",\"quest",
        StandardOpenOption.APPEND);
    write("d.csv", FOUR.replace("b,B", "edited,B"));
    asked.clear();

    Report report = evaluation(shouting, dataset).resume().run();
    assertThat(asked).containsExactlyInAnyOrder("edited", "c", "d");
    assertThat(report.items()).map(Item::answer).containsExactly("first a", "EDITED", "C", "D");
    assertThat(report.usage()).isEqualTo(Usage.of(80, 40));

    evaluation(shouting, dataset).resume().run();
    assertThat(asked).hasSize(3);
    evaluation(shouting, dataset).run();
    assertThat(asked).hasSize(7);
  }

  @Test
  void itsOwnOutputCanBeScoredAgainOrCompleted() throws Exception {
    evaluation(shouting, write("d.csv", MIXED)).run();
    Path answers = folder.resolve("out/workflow_output.json");
    asked.clear();
    Report scored =
        evaluation(shouting, answers).scoreOnly().evaluator("f1", Evaluators.f1()).run();
    assertThat(asked).isEmpty();
    assertThat(scored.average("f1")).hasValue(1 / 3.0);
    assertThat(scored.items().get(0).toolResults()).containsExactly("ONE");
    assertThat(scored.items().get(2).error()).isEqualTo("MODEL_FAILED: Too many requests.");
    evaluation(shouting, answers).outputFolder(folder.resolve("other")).resume().run();
    assertThat(asked).containsExactly("fail");
    assertThatThrownBy(evaluation(shouting, folder.resolve("d.csv")).scoreOnly()::run)
        .hasMessageContaining("no generated_answer");
  }

  @Test
  void itDeletesAndReplacesOnlyWhatItWrote() throws Exception {
    Path dataset = write("out/d.csv", FOUR);
    write("out/mine_output.json", "mine");
    write("out/workflow_output.json", "another program's");
    Path victim = write("victim.txt", "outside");
    write("out/.tenon-files.json", "{\"../victim.txt\":\"\",\"d.csv\":\"\"}");
    evaluation(shouting, dataset)
        .evaluator("old", Evaluators.f1())
        .evaluator("edited", Evaluators.f1())
        .run();
    write("out/edited_output.json", "with my notes");
    evaluation(shouting, dataset).evaluator("new", Evaluators.f1()).run();
    assertThat(files())
        .containsExactlyInAnyOrder(
            "d.csv",
            "mine_output.json",
            "edited_output.json",
            "new_output.json",
            "workflow_output.json",
            "workflow_output.json.bak",
            "config_metadata.json",
            "earlier");
    assertThat(folder.resolve("out/workflow_output.json.bak")).hasContent("another program's");
    assertThat(victim).hasContent("outside");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../up", "Workflow", "F1", ""})
  void anEvaluatorCannotNameAnotherFile(String name) {
    Evaluation evaluation = Evaluation.of(shouting).evaluator("f1", Evaluators.f1());
    assertThatThrownBy(() -> evaluation.evaluator(name, Evaluators.f1()))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aSecondEvaluationInTheSameFolderIsRefused() throws Exception {
    FolderLock first = new FolderLock(Files.createDirectories(folder.resolve("out")));
    try (first) {
      assertThatThrownBy(evaluation(shouting, write("d.csv", FOUR))::run)
          .hasMessageContaining("another evaluation");
      assertThat(asked).isEmpty();
    }
  }

  @Test
  void aPartOfAJsonAnswerCanBeScored() throws Exception {
    Agent json =
        agent(question -> question.equals("a") ? "{\"items\":[{\"name\":\"A\"}]}" : "prose");
    Report report = evaluation(json, write("d.csv", FOUR)).resultPath("$.items[0].name").run();
    assertThat(report.items().get(0).answer()).isEqualTo("A");
    assertThat(report.items().get(1).error()).contains("nothing at $.items[0].name", "prose");
  }

  @Test
  void savedAnswersCanBeScoredByAnotherPart() throws Exception {
    Agent json = agent(question -> "{\"name\":\"Oslo\",\"size\":7}");
    Path answers = folder.resolve("out/workflow_output.json");
    evaluation(json, write("d.csv", "question\na\n")).run();
    asked.clear();

    for (List<String> part :
        List.of(
            List.of("$.name", "Oslo"),
            List.of("$.size", "7"),
            List.of("$", "{\"name\":\"Oslo\",\"size\":7}"))) {
      assertThat(evaluation(json, answers).scoreOnly().resultPath(part.get(0)).run().items())
          .map(Item::answer)
          .containsExactly(part.get(1));
    }
    assertThat(
            evaluation(json, folder.resolve("d.csv")).resume().resultPath("$.size").run().items())
        .map(Item::answer)
        .containsExactly("7");
    assertThat(asked).isEmpty();
  }

  @Test
  void savedRowsAreNeitherRepeatedNorAskedAgain() throws Exception {
    evaluation(shouting, write("d.csv", FOUR)).reps(2).resultPath("$.none").run();
    asked.clear();

    Evaluation again = evaluation(shouting, folder.resolve("out/workflow_output.json"));
    Report report = again.outputFolder(folder.resolve("other")).reps(2).resume().run();

    assertThat(report.items()).hasSize(8);
    assertThat(asked).isEmpty();
  }

  @Test
  void resumingNeverBringsBackTheAnswersThatWereBeingReplaced() throws Exception {
    Path dataset = write("d.csv", "question,generated_answer\na,old\nfail,old\n");
    evaluation(shouting, dataset).run();

    Report report = evaluation(agent(question -> "new"), dataset).resume().run();

    assertThat(report.items()).map(Item::answer).containsExactly("A", "new");
  }

  @Test
  void aPlanThatNeedsAnApprovalForUntrustedTextIsNotLeftHalfDone() throws Exception {
    String plan =
        """
        {"steps": [{"id": "E1", "tool": "mail", "input": {"text": "the latest"}},
                   {"id": "E2", "tool": "pay", "input": {"text": "the rent"}},
                   {"id": "E3", "tool": "pay", "input": {"text": "#E1"}}]}\
        """;
    Toolset mail = echoAs(ToolSpec.builder("mail").readOnly(true).untrusted(true));
    Agent agent =
        ReWooAgent.builder(ScriptedModel.saying(plan))
            .tools(mail, echoAs(ToolSpec.builder("pay")))
            .build();

    Item item = evaluation(agent, write("d.csv", "question\nPay\n")).run().items().get(0);

    assertThat(item.toolCalls()).isEmpty();
    assertThat(item.error()).startsWith("TOOL_FAILED: The plan was not started.");
  }

  private static Toolset echoAs(ToolSpec.Builder tool) {
    return Toolset.of(
        tool.inputSchema(echo().specs().get(0).inputSchema()).build(),
        (arguments, context) -> echo().call("echo", arguments));
  }

  @Test
  void anOutputFolderThatIsAFileIsNamedAsOne() throws Exception {
    Evaluation blocked = evaluation(shouting, write("d.csv", FOUR)).outputFolder(write("f", ""));
    assertThatThrownBy(blocked::run).hasMessageEndingWith("f is a file, and not a folder.");
  }

  @Test
  void progressIsRedrawnOnlyOnATerminal() throws Exception {
    for (boolean terminal : new boolean[] {true, false}) {
      ByteArrayOutputStream shown = new ByteArrayOutputStream();
      evaluation(shouting, write("d.csv", MIXED))
          .progress(new PrintStream(shown, true, UTF_8), terminal)
          .run();
      assertThat(shown.toString(UTF_8))
          .containsPattern("Running \\[#{24}] 4/4, \\d+ s, 1 failed\\R\\z");
      assertThat(shown.toString(UTF_8).contains("\rRunning")).isEqualTo(terminal);
    }
  }
}
