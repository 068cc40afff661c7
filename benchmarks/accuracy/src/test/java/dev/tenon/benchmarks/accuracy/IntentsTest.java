package dev.tenon.benchmarks.accuracy;

import static dev.tenon.benchmarks.accuracy.IntentRouters.OUT_OF_SCOPE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Route;
import dev.tenon.benchmarks.accuracy.IntentTable.Decision;
import dev.tenon.eval.Report;
import dev.tenon.internal.Json;
import dev.tenon.model.Embedder;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IntentsTest {
  private static final List<JsonNode> EXAMPLES =
      List.of(row("invoice", "billing"), row("parcel", "shipping"));
  private static final List<JsonNode> ROWS =
      List.of(row("invoice", "billing"), row("both", "shipping"), row("rain", OUT_OF_SCOPE));

  private final Embedder embedder =
      ScriptedEmbedder.of(
          Map.of(
              "invoice", new float[] {1, 0},
              "parcel", new float[] {0, 1},
              "both", new float[] {1, 0.95f}));

  @TempDir Path folder;

  @Test
  void countsWhatTheRouterDid() {
    List<Decision> decisions = Intents.decide(new IntentRouters(EXAMPLES, folder), embedder, ROWS);

    assertThat(new IntentTable(decisions).text())
        .contains(
            "is right, with no model | 50.0%, 1 of 2",
            "among five | 100.0%, 2 of 2",
            "clearest | 100.0%, 1 of 1",
            "still right | fewer are right",
            "no model is asked | 50.0%, 1 of 2",
            "In scope: left to the model | 50.0%, 1 of 2",
            "In scope: declined | 0.0%, 0 of 2",
            "Out of scope: declined | 100.0%, 1 of 1");
  }

  @Test
  void theCutForOutOfScopeKeepsEightySixOfAHundredRight() {
    List<Decision> decisions = new ArrayList<>();
    for (int i = 1; i <= 100; i++) {
      decisions.add(scoredForA(i > 90 ? "b" : "a", i / 100.0));
    }
    List.of(0.01, 0.045, 0.05, 0.5).forEach(s -> decisions.add(scoredForA(OUT_OF_SCOPE, s)));

    assertThat(new IntentTable(decisions).text())
        .contains("still right | 50.0%, 2 of 4", "clearest | 87.5%, 70 of 80");
  }

  @Test
  void scoresTheSameRowsWithAndWithoutAScriptedModel() throws Exception {
    Path dataset = Files.write(folder.resolve("d.jsonl"), ROWS.stream().map(Json::write).toList());
    IntentRouters routers = new IntentRouters(EXAMPLES, folder.resolve("vectors"));

    Report report =
        IntentsWithModel.evaluation(routers, embedder, ScriptedModel.saying("shipping"))
            .dataset(dataset)
            .outputFolder(folder.resolve("out"))
            .run();

    assertThat(report.average("in_scope_alone")).hasValue(0.5);
    assertThat(report.average("in_scope_with_model")).hasValue(1);
    assertThat(report.average("out_of_scope_with_model")).hasValue(1);
    assertThat(report.average("model_asked")).hasValue(1.0 / 3);
  }

  private static Decision scoredForA(String expected, double score) {
    List<Route.Score> scores = List.of(new Route.Score("a", score), new Route.Score("b", 0));
    return new Decision(expected, "a", scores, false, Duration.ZERO);
  }

  private static JsonNode row(String question, String answer) {
    return Json.object().put("id", question).put("question", question).put("answer", answer);
  }
}
