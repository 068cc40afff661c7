package dev.tenon.cli;

import dev.tenon.eval.Evaluation;
import dev.tenon.eval.Evaluators;
import dev.tenon.eval.Report;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.workflow.Workflow;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Scores a workflow on a dataset. */
@Command(name = "eval", description = "Score an agent on a dataset.", sortOptions = false)
final class EvalCommand implements Callable<Integer> {
  @Mixin WorkflowOptions options = new WorkflowOptions();

  @Option(
      names = "--dataset",
      paramLabel = "FILE",
      description = "A JSON, JSON Lines or CSV file, in place of the config's.")
  @Nullable Path dataset;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      converter = Encodings.class,
      description =
          "The dataset's, such as windows-1252, unless it has a byte order mark. The default is UTF-8.")
  @Nullable Charset encoding;

  @Option(
      names = {"--output_dir", "--output-dir"},
      paramLabel = "FOLDER",
      description = "Where the files go, in place of the config's folder.")
  @Nullable Path outputFolder;

  @Option(names = "--reps", paramLabel = "N", description = "How often to ask each question.")
  int reps = 1;

  @Option(
      names = {"--skip_completed_entries", "--skip-completed-entries", "--resume"},
      description = "Keep this evaluation's answers so far and the dataset's, and ask the rest.")
  boolean resume;

  @Option(
      names = {"--repeat_effects", "--repeat-effects"},
      description = "On resuming, also ask the rows whose failed run may have had an effect.")
  boolean repeatEffects;

  @Option(
      names = {"--mix_answers", "--mix-answers"},
      description = "On resuming, keep answers that another config, model or endpoint gave.")
  boolean mixAnswers;

  @Option(
      names = {"--skip_workflow", "--skip-workflow"},
      description = "Ask nothing, and score the dataset's generated_answer.")
  boolean scoreOnly;

  @Option(
      names = {"--result_json_path", "--result-json-path"},
      paramLabel = "PATH",
      description = "The part of a JSON answer to score, such as $.total.")
  @Nullable String resultPath;

  @Option(
      names = "--endpoint",
      paramLabel = "URL",
      description = "Ask this server, sending TENON_ENDPOINT_TOKEN if it is set.")
  @Nullable String endpoint;

  @Option(
      names = {"--endpoint_timeout", "--endpoint-timeout"},
      paramLabel = "TIME",
      converter = Durations.class,
      description = "How long the server may take for one question. The default is 5m.")
  Duration endpointTimeout = Duration.ofMinutes(5);

  @Option(
      names = {"--user_id", "--user-id"},
      hidden = true)
  @Nullable String user;

  @Override
  public Integer call() throws InterruptedException {
    Terminal terminal = options.terminal();
    if (user != null) {
      terminal.warn("--user_id is ignored, since nothing is kept for each user.");
    }
    if ((repeatEffects || mixAnswers) && !resume) {
      throw new UsageException("--repeat_effects and --mix_answers go with --resume.");
    }
    Workflow workflow =
        scoreOnly || endpoint != null ? options.check() : options.loadWithoutSteps();
    ExitHint hint = new ExitHint(terminal, "To go on from here, add --skip_completed_entries.");
    try {
      Report report = hint.during(evaluation(workflow, terminal)::run);
      terminal.result(report.summary());
      boolean worked =
          report.items().stream().anyMatch(item -> item.isAnswered() || item.isDeclined());
      return worked ? Exit.DONE : Exit.FAILED;
    } catch (IllegalArgumentException e) {
      throw new UsageException(Texts.messageOf(e), e);
    } catch (UncheckedIOException e) {
      terminal.error(Texts.messageOf(e));
      return Exit.FAILED;
    }
  }

  private Evaluation evaluation(Workflow workflow, Terminal terminal) {
    Evaluation evaluation =
        Evaluation.of(workflow, terminal.resolve(Path.of("")))
            .reps(reps)
            .warningsTo(terminal::warn);
    Optional.ofNullable(resultPath).ifPresent(evaluation::resultPath);
    Optional.ofNullable(dataset).map(terminal::resolve).ifPresent(evaluation::dataset);
    Optional.ofNullable(encoding).ifPresent(evaluation::encoding);
    Optional.ofNullable(outputFolder).map(terminal::resolve).ifPresent(evaluation::outputFolder);
    if (Json.parse(workflow.section("eval")).path("evaluators").isEmpty()) {
      evaluation.evaluator("exact_match", Evaluators.exactMatch()).evaluator("f1", Evaluators.f1());
    }
    if (resume) {
      evaluation.resume();
    }
    if (repeatEffects) {
      evaluation.repeatEffects();
    }
    if (mixAnswers) {
      evaluation.mixAnswers();
    }
    if (scoreOnly) {
      evaluation.scoreOnly();
    }
    if (endpoint != null) {
      evaluation.endpoint(endpoint, endpointTimeout, terminal.variable("TENON_ENDPOINT_TOKEN"));
    }
    if (!options.quiet && terminal.shows(Terminal.Level.INFO)) {
      evaluation.progress(terminal.err(), terminal.isInteractive());
    }
    return evaluation;
  }

  /** Reads an encoding's name. */
  static final class Encodings implements ITypeConverter<Charset> {
    @Override
    public Charset convert(String name) {
      try {
        return Charset.forName(name);
      } catch (IllegalArgumentException unknown) {
        throw new TypeConversionException(
            Json.quote(name) + " is not an encoding, such as windows-1252 or UTF-16LE.");
      }
    }
  }
}
