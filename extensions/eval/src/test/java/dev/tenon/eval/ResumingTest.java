package dev.tenon.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Loop;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Resuming never repeats an effect. The saved folders are of this dataset and such an agent. */
class ResumingTest extends Fixture {
  private static final String PAYEES = "question\nAda\nBo\nCy\nDi\nEd\n";
  private static final Path SAVED =
      Path.of(System.getProperty("tenon.root"), "extensions/eval/src/test/resources/folders");

  private final List<String> paid = new CopyOnWriteArrayList<>();
  private volatile boolean down = true;
  private volatile boolean copiesFolderWhilePaying;

  /** While the model is down, Cy's run fails before it pays, and Bo's after. */
  private final Loop paying =
      run -> {
        boolean early = down && run.input().equals("Cy");
        if (!early) {
          String arguments = Json.write(Json.object().put("to", run.input()));
          run.await(run.startCall(ToolCall.of("pay", arguments)));
        }
        if (early || (down && run.input().equals("Bo"))) {
          throw run.fail(Outcome.Status.MODEL_FAILED, "Down.");
        }
        return "Paid " + run.input();
      };

  private final Agent payer = payer(spec -> spec);

  @ParameterizedTest
  @ValueSource(strings = {"plain", "idempotent", "forked", "as a tool"})
  void aRowThatPaidAndFailedIsLeftOutAndNamedEveryTime(String kind) throws Exception {
    Agent agent =
        switch (kind) {
          case "idempotent" -> payer(spec -> spec.idempotent(true));
          case "forked" ->
              around(run -> run.answerOf(payer, run.await(run.fork(payer, Task.of(run.input())))));
          case "as a tool" -> Agent.ofTool(payer.asTool(), "payer");
          default -> payer;
        };
    payees(agent).run();
    down = false;

    for (int i = 0; i < 2; i++) {
      warnings.clear();
      Report report = payees(agent).evaluator("one", item -> Score.of(1, "")).resume().run();
      assertThat(paid).containsExactlyInAnyOrder("Ada", "Bo", "Cy", "Di", "Ed");
      assertThat(report.leftOut()).map(Item::question).containsExactly("Bo");
      assertThat(report.average("one")).hasValue(0.8);
      assertThat(warnings).singleElement().asString().contains("Row 2 is left out", "effect: pay.");
    }
    assertThat(payees(agent).resume().repeatEffects().run().items()).allMatch(Item::isAnswered);
    assertThat(paid).hasSize(6).endsWith("Bo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"read only", "not approved", "bad arguments"})
  void aCallThatHadNoEffectKeepsNoRowOut(String kind) throws Exception {
    String other = "{\"type\":\"object\",\"properties\":{\"to\":{\"type\":\"integer\"}}}";
    Agent harmless =
        payer(
            spec ->
                switch (kind) {
                  case "read only" -> spec.readOnly(true);
                  case "not approved" -> spec.requiresApproval(true);
                  default -> spec.inputSchema(other);
                });
    payees(harmless).run();
    down = false;
    assertThat(payees(payer).resume().run().items()).allMatch(Item::isAnswered);
  }

  @Test
  void aPaymentIsOnDiskBeforeItBeginsSoAKillCannotHideIt() throws Exception {
    copiesFolderWhilePaying = true;
    down = false;
    payees(payer).run();
    copiesFolderWhilePaying = false;
    paid.clear();

    Report report =
        payees(payer)
            .outputFolder(folder.resolve("while paying Di"))
            .evaluator("one", item -> Score.of(1, ""))
            .resume()
            .run();
    assertThat(paid).containsExactly("Ed");
    assertThat(report.leftOut()).map(Item::question).containsExactly("Di");
    assertThat(report.average("one")).as("the kill is not the agent's fault").hasValue(1);
  }

  @Test
  void rowsAreKnownByTheirQuestionsWhenTheirNumbersShift() throws Exception {
    payees(payer).run();
    down = false;
    paid.clear();
    Path moved = write("moved.csv", "question\nFay\nEd\nAda\nDi\nBo\n");
    Report report = evaluation(payer, moved).resume().run();
    assertThat(paid).containsExactly("Fay");
    assertThat(report.leftOut()).map(Item::question).containsExactly("Bo");
  }

  @Test
  void theOutputAsADatasetSaysWhichRowsPaid() throws Exception {
    payees(payer).run();
    down = false;
    paid.clear();
    Evaluation elsewhere = evaluation(payer, folder.resolve("out/workflow_output.json"));
    Report report = elsewhere.outputFolder(folder.resolve("other")).resume().run();
    assertThat(paid).containsExactly("Cy");
    assertThat(report.leftOut()).map(Item::question).containsExactly("Bo");
  }

  @ParameterizedTest
  @CsvSource({
    "format-1-finished, Cy Fay, Bo",
    "format-1-killed, Cy Ed Fay, Bo Di",
    "format-2-killed, Cy Ed Fay, Bo Di"
  })
  void aSavedFolderResumesWholeAndPaysNothingAgain(String name, String asks, String leftOut)
      throws Exception {
    copy(SAVED.resolve(name), folder.resolve("out"));
    down = false;
    Evaluation evaluation = evaluation(payer, write("d.csv", PAYEES + "Fay\n")).concurrency(1);

    for (int i = 0; i < 2; i++) {
      Report report = evaluation.resume().run();
      assertThat(String.join(" ", paid)).isEqualTo(asks);
      assertThat(report.leftOut()).map(Item::question).containsExactly(leftOut.split(" ", -1));
      assertThat(report.items().get(0).answer()).isEqualTo("Paid Ada earlier");
      assertThat(report.items().get(0).toolResults()).containsExactly("paid");
    }
    assertThat(Files.getPosixFilePermissions(folder.resolve("out").resolve(Journal.NAME)))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void aFolderOfFormat1IsKeptWholeBesideANewEvaluationAndStillResumes() throws Exception {
    Path saved = SAVED.resolve("format-1-finished");
    copy(saved, folder.resolve("out"));
    evaluation(shouting, write("other.csv", "question\nHello")).run();
    try (Stream<Path> files = Files.list(saved)) {
      assertThat(files.toList())
          .hasSize(5)
          .allSatisfy(
              file ->
                  assertThat(folder.resolve("out/earlier/1").resolve(file.getFileName()))
                      .hasSameBinaryContentAs(file));
    }
    down = false;
    assertThat(payees(payer).resume().run().leftOut()).map(Item::question).containsExactly("Bo");
    assertThat(paid).containsExactly("Cy");
  }

  @Test
  void theOutputOfFormat1CanBeScoredAgainOrCompleted() throws Exception {
    Path answers = SAVED.resolve("format-1-finished/workflow_output.json");
    down = false;
    assertThat(evaluation(payer, answers).scoreOnly().run().items())
        .map(Item::isAnswered)
        .containsExactly(true, false, false, true, true);
    assertThat(evaluation(payer, answers).resume().run().leftOut()).hasSize(1);
    assertThat(paid).containsExactly("Cy");
  }

  @Test
  void aFailureAtAnEndpointInFormat1MayHaveHadAnEffect() throws Exception {
    write(
        "out/" + Journal.NAME,
        "\n{\"id\":\"1\",\"question\":\"Ada\",\"error\":\"The endpoint failed: timeout\"}");
    assertThat(evaluation(payer, write("d.csv", "question\nAda")).resume().run().leftOut())
        .hasSize(1);
  }

  @Test
  void anAgentThatOnlyReadsIsAskedAllThatFormat1LeavesInDoubt() throws Exception {
    copy(SAVED.resolve("format-1-killed"), folder.resolve("out"));
    assertThat(payees(shouting).resume().run().leftOut()).isEmpty();
    assertThat(asked).containsExactly("Bo", "Cy", "Di", "Ed");
  }

  @Test
  void aNewerFormatIsRefusedAndLeftAsItIs() throws Exception {
    Path journal = write("out/" + Journal.NAME, "{\"format\":3}");
    assertThatThrownBy(payees(payer).resume()::run).hasMessageContaining("has format 3");
    assertThat(journal).hasContent("{\"format\":3}");
  }

  private Evaluation payees(Agent agent) throws IOException {
    return evaluation(agent, write("d.csv", PAYEES)).concurrency(1);
  }

  private Agent payer(UnaryOperator<ToolSpec.Builder> change) {
    ToolSpec.Builder spec =
        ToolSpec.builder("pay")
            .description("Pays.")
            .inputSchema("{\"type\":\"object\",\"properties\":{\"to\":{\"type\":\"string\"}}}");
    Toolset pay =
        Toolset.of(
            change.apply(spec).build(),
            (arguments, context) -> {
              String payee = Json.parse(arguments).path("to").asText();
              if (copiesFolderWhilePaying) {
                copy(folder.resolve("out"), folder.resolve("while paying " + payee));
              }
              paid.add(payee);
              return ToolResult.ofText("paid");
            });
    return Agent.builder(ScriptedModel.saying(), paying).name("payer").tools(pay).build();
  }

  private static Agent around(Loop loop) {
    return Agent.builder(ScriptedModel.saying(), loop).build();
  }

  private static void copy(Path from, Path to) throws IOException {
    Files.createDirectories(to);
    try (Stream<Path> files = Files.list(from)) {
      for (Path file : files.toList()) {
        Files.write(to.resolve(file.getFileName()), Files.readAllBytes(file));
      }
    }
  }
}
