package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.checkEqual;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Run;
import dev.tenon.eval.Evaluation;
import dev.tenon.eval.Evaluators;
import dev.tenon.eval.Item;
import dev.tenon.eval.Report;
import dev.tenon.testing.ScriptedModel;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The input is a dataset, in CSV or JSON, for an agent that repeats each question. */
public final class Datasets {
  private static final Agent ECHO = Agent.builder(ScriptedModel.saying(), Run::input).build();

  private Datasets() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("fuzz");
    try {
      checkEvaluation(Files.write(folder.resolve("rows.txt"), input), folder.resolve("out"));
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
      }
    }
  }

  private static void checkEvaluation(Path dataset, Path output) throws InterruptedException {
    Report report;
    try {
      report = evaluation(dataset, output).run();
    } catch (IllegalArgumentException refused) {
      check(
          refused.getMessage().startsWith(dataset.toString()), "an error names its file", refused);
      return;
    }
    List<Item> items = report.items();
    checkEqual(
        items.stream().map(Item::id).distinct().count(), (long) items.size(), "ids are distinct");
    for (Item item : items) {
      if (item.isAnswered()) {
        checkEqual(item.answer(), item.question(), "each row keeps its own answer");
      }
    }
    checkEqual(
        rowsOf(evaluation(dataset, output).resume().run()),
        rowsOf(report),
        "the files that were written read back");
  }

  private static Evaluation evaluation(Path dataset, Path output) {
    return Evaluation.of(ECHO)
        .dataset(dataset)
        .evaluator("f1", Evaluators.f1())
        .evaluator("number", Evaluators.numeric(BigDecimal.ZERO))
        .evaluator("calls", Evaluators.toolCalls())
        .outputFolder(output)
        .warningsTo(warning -> {});
  }

  private static List<List<String>> rowsOf(Report report) {
    return report.items().stream()
        .map(item -> List.of(item.id(), item.isAnswered() ? item.answer() : item.error()))
        .toList();
  }
}
