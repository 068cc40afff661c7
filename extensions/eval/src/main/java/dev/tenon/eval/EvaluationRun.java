package dev.tenon.eval;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.workflow.internal.dataset.Columns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One evaluation: read, ask, write the answers, score, write the scores. */
final class EvaluationRun {
  private final Settings settings;
  private final long began = System.nanoTime();

  EvaluationRun(Settings settings) {
    this.settings = settings;
  }

  Report run() throws InterruptedException {
    settings.ignored.forEach(settings.warn);
    Path dataset = settings.dataset;
    if (dataset == null) {
      throw new IllegalArgumentException(
          "There is no dataset. Name one, or set eval.general.dataset.file_path.");
    }
    List<Row> rows = new Dataset(dataset, settings).read();
    if (settings.scoreOnly && rows.stream().map(Attempt::in).noneMatch(Attempt::hasAnyAnswer)) {
      String column = rows.get(0).columns().nameOf(Columns.GENERATED);
      throw new IllegalArgumentException(dataset + " has no " + column + " to score.");
    }
    // A judge with no key must be found out before the questions have been paid for.
    Map<String, Evaluator> evaluators = new LinkedHashMap<>();
    settings.evaluators.forEach((name, later) -> evaluators.put(name, later.get()));
    Map<String, String> config = new LinkedHashMap<>();
    settings.configFiles.forEach((name, text) -> config.put(name, text.get()));
    Setup setup = Setup.of(settings, dataset, config.getOrDefault(OutputFolder.CONFIG, ""));
    try (OutputFolder folder = new OutputFolder(settings.outputFolder, dataset, settings.warn)) {
      Asking.Answers answers = new Asking(settings, setup, rows, folder).run();
      for (Map.Entry<String, String> file : config.entrySet()) {
        folder.write(file.getKey(), file.getValue());
      }
      folder.write(OutputFolder.METADATA, metadata(dataset));
      Routing routing = scoreRoutes(answers.items(), folder).orElse(null);
      Map<String, List<Score>> scores = score(answers.items(), evaluators, folder);
      Duration taken = Duration.ofNanos(System.nanoTime() - began);
      return new Report(answers.items(), answers.leftOut(), scores, routing, folder.path(), taken);
    } catch (IOException e) {
      throw cannotWrite(e);
    } catch (UncheckedIOException e) {
      throw cannotWrite(requireNonNull(e.getCause()));
    }
  }

  private Optional<Routing> scoreRoutes(List<Item> items, OutputFolder folder) throws IOException {
    RouterMap router = settings.router;
    if (router == null) {
      return Optional.empty();
    }
    Optional<Routing> routing = Routing.of(router, items);
    if (routing.isPresent()) {
      folder.write(OutputFolder.ROUTING, routing.get().toJson());
      folder.write(RoutingPage.FILE, RoutingPage.of(routing.get()));
    } else {
      settings.warn.accept(
          "The routing is not scored, since no row's route is known. An endpoint does not tell it, and Tenon 0.1.0 did not record it.");
    }
    return routing;
  }

  private Map<String, List<Score>> score(
      List<Item> items, Map<String, Evaluator> evaluators, OutputFolder folder)
      throws IOException, InterruptedException {
    List<ObjectNode> answers =
        items.stream().map(item -> item.toJson(settings.stepsWritten)).toList();
    folder.write(OutputFolder.ANSWERS, Json.array().addAll(answers));
    Map<String, List<Score>> scores = new LinkedHashMap<>();
    for (Map.Entry<String, Evaluator> entry : evaluators.entrySet()) {
      try (Progress progress = settings.progress.apply("Scoring " + entry.getKey(), items.size())) {
        List<Score> given =
            Batch.map(
                items,
                settings.concurrency,
                item -> scoreOf(item, entry.getValue()),
                score -> progress.advance(true));
        scores.put(entry.getKey(), given);
        folder.write(entry.getKey() + "_output.json", Report.toJson(items, given));
      }
    }
    if (settings.cleanup && !settings.scoreOnly) {
      folder.deleteStale();
    }
    return scores;
  }

  /**
   * A failed run counts against the agent. A bad row, an interruption or a failed evaluator does
   * not.
   */
  private static Score scoreOf(Item item, Evaluator evaluator) {
    if (!item.isAnswered()) {
      boolean failed = item.row().fault().isEmpty() && !item.attempt().wasCutOff();
      return failed ? Score.of(0, item.error()) : Score.none(item.error());
    }
    try {
      return requireNonNull(evaluator.score(item), "it returned null");
    } catch (RuntimeException | AssertionError | StackOverflowError | LinkageError e) {
      return Score.none(
          "The evaluator failed: " + Disclosure.of(e, "An evaluator", evaluator.getClass()));
    }
  }

  private JsonNode metadata(Path dataset) {
    return Json.object()
        .put("config_file", Objects.toString(settings.configFile, null))
        .put("dataset", dataset.toString())
        .put(
            "result_json_path",
            settings.resultPath.equals(ResultPath.NONE) ? "$" : settings.resultPath.path())
        .put("skip_workflow", settings.scoreOnly)
        .put("skip_completed_entries", settings.resume)
        .put("reps", settings.reps)
        .put("endpoint", settings.answerer instanceof Endpoint remote ? remote.toString() : null)
        .put("timestamp", Instant.now().toString());
  }

  private UncheckedIOException cannotWrite(IOException e) throws InterruptedException {
    // An interrupt closes a file that is being written.
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    return new UncheckedIOException("Cannot write to " + settings.outputFolder + ": " + why(e), e);
  }

  /** These exceptions' messages are only a path. */
  private static String why(IOException e) {
    if (e instanceof FileAlreadyExistsException) {
      return e.getMessage() + " is a file, and not a folder.";
    } else if (e instanceof AccessDeniedException) {
      return "there is no permission for " + e.getMessage() + ".";
    }
    return e instanceof NoSuchFileException ? e.getMessage() + " is gone." : Texts.messageOf(e);
  }
}
