package dev.tenon.samples.research;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.local.LocalModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("wide")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class RealModelTest {
  private final Agent agent =
      Main.agent(LocalModel.builder().name("HuggingFaceTB/SmolLM2-135M-Instruct").build()).build();

  @Test
  void looksUpBothPeopleAndNamesTheOlder() {
    Outcome outcome = agent.run("Who would be older today, Einstein or Bohr?");
    assertThat(outcome.events(Event.ToolEnded.class))
        .anyMatch(call -> call.result().text().contains("1879"))
        .anyMatch(call -> call.result().text().contains("1885"));
    assertThat(outcome.text()).matches("(?s)(?:(?!Bohr).)*Einstein (would be|is) older.*");
  }

  /** The floor is below the measured score, since processors round differently. */
  @Test
  void answersHalfOfTheQuestionsThatNothingWasTunedOn() throws IOException {
    List<String> rows = Files.readAllLines(Path.of("questions", "held-out.tsv"));
    long right = rows.stream().map(row -> row.split("\t", -1)).filter(this::isRight).count();
    System.out.println("Held-out questions: " + right + " of " + rows.size());
    assertThat(right).isGreaterThanOrEqualTo(8);
  }

  /**
   * The answer holds the second column, and holds it before the third, which is the wrong choice.
   */
  private boolean isRight(String[] row) {
    Outcome outcome = agent.run(row[0]);
    String answer = outcome.isAnswered() ? outcome.text() : "";
    int right = answer.indexOf(row[1]);
    return right >= 0 && (row.length < 3 || !answer.substring(0, right).contains(row[2]));
  }
}
