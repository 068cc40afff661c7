package dev.tenon.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Run;
import dev.tenon.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EarlierEvaluationsTest extends Fixture {
  private final Agent echoing =
      Agent.builder(ScriptedModel.saying(), Run::input).name("echoing").build();

  @Test
  void eachEvaluationIsKeptWholeAndForItsOwnerOnly() throws Exception {
    Path dataset = write("d.csv", "question\na");
    evaluation(shouting, dataset).evaluator("f1", Evaluators.f1()).run();
    assertThat(warnings).isEmpty();
    evaluation(echoing, dataset).run();
    evaluation(agent(question -> "third"), dataset).run();

    assertThat(answersIn("earlier/1")).containsExactly("A");
    assertThat(answersIn("earlier/2")).containsExactly("a");
    assertThat(answersIn(".")).containsExactly("third");
    assertThat(folder.resolve("out/earlier/1/f1_output.json")).exists();
    assertThat(warnings).hasSize(2).first().asString().endsWith("out/earlier/1.");
    try (Stream<Path> all = Files.walk(folder.resolve("out"))) {
      for (Path path : all.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
            .as("%s", path)
            .endsWith("------");
      }
    }
  }

  @Test
  void resumingFindsTheEvaluationOfItsOwnDatasetAndAgent() throws Exception {
    Path first = write("first.csv", "question\na\nfail");
    evaluation(shouting, first).run();
    evaluation(echoing, first).run();
    evaluation(shouting, write("second.csv", "question\na\nb")).run();
    asked.clear();

    evaluation(agent(question -> "mended"), first).resume().run();

    assertThat(asked).containsExactly("fail");
    assertThat(answersIn(".")).containsExactly("A", "mended");
    assertThat(folder.resolve("out/earlier/1")).doesNotExist();
    assertThat(answersIn("earlier/2")).containsExactly("a", "fail");
    assertThat(answersIn("earlier/3")).containsExactly("A", "B");
  }

  @Test
  void resumingTakesTheLatestOfTwoAlikeAndRefusesAnotherAgentsAnswers() throws Exception {
    Path dataset = write("d.csv", "question\na");
    evaluation(agent(question -> "first"), dataset).run();
    evaluation(agent(question -> "second"), dataset).run();
    evaluation(shouting, write("other.csv", "question\nb")).run();

    assertThatThrownBy(evaluation(echoing, dataset).resume()::run)
        .hasMessageContainingAll("earlier/2 has answers of another", "--mix_answers");
    assertThat(answersIn(".")).containsExactly("B");

    evaluation(echoing, dataset).resume().mixAnswers().run();
    assertThat(answersIn(".")).containsExactly("second");
    assertThat(warnings).anyMatch(warning -> warning.contains("scored with the new ones"));
  }

  @Test
  void anotherAgentMayTakeUpAnEvaluationThatHasNoAnswers() throws Exception {
    Path dataset = write("d.csv", "question\nfail");
    evaluation(shouting, dataset).run();
    evaluation(echoing, dataset).resume().run();
    evaluation(echoing, dataset).resume().run();
    assertThat(answersIn(".")).containsExactly("fail");
    assertThat(warnings).isEmpty();
  }

  @Test
  void resumingWithNothingToResumeBeginsAnEvaluationAndLosesNone() throws Exception {
    evaluation(shouting, write("first.csv", "question\na")).resume().run();
    assertThat(warnings).isEmpty();
    evaluation(shouting, write("second.csv", "question\nb")).resume().run();
    assertThat(answersIn(".")).containsExactly("B");
    assertThat(answersIn("earlier/1")).containsExactly("A");
  }

  @Test
  void resumingWithFewerRowsKeepsTheAnswersOfTheOthers() throws Exception {
    evaluation(shouting, write("d.csv", "question\na\nb")).run();
    evaluation(shouting, write("d.csv", "question\nb")).resume().run();
    assertThat(answersIn(".")).containsExactly("B");
    assertThat(answersIn("earlier/1")).containsExactly("A", "B");
    evaluation(shouting, write("d.csv", "question\na\nb")).resume().run();
    assertThat(asked).hasSize(2);
  }

  @Test
  void rescoringStaysWithItsOwnAnswersAndReplacesNoOthers() throws Exception {
    Path dataset = write("d.csv", "question\na");
    evaluation(echoing, dataset).run();
    evaluation(shouting, dataset).run();
    evaluation(shouting, folder.resolve("out/workflow_output.json")).scoreOnly().run();
    assertThat(folder.resolve("out/earlier/2")).doesNotExist();

    evaluation(shouting, folder.resolve("out/earlier/1/workflow_output.json")).scoreOnly().run();
    assertThat(answersIn(".")).containsExactly("a");
    assertThat(answersIn("earlier/2")).containsExactly("A");
    evaluation(shouting, dataset).resume().run();
    assertThat(answersIn(".")).containsExactly("A");
    assertThat(asked).hasSize(1);
  }

  private List<String> answersIn(String subfolder) throws IOException {
    return output(subfolder + "/workflow_output.json").findValuesAsText("generated_answer");
  }
}
