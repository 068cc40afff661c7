package dev.tenon.eval;

import static dev.tenon.internal.Checks.between;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.workflow.Workflow;
import dev.tenon.workflow.internal.dataset.Columns;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Describes an evaluation, and runs it.
 *
 * <pre>{@code
 * Report report =
 *     Evaluation.of(agent).dataset(Path.of("questions.csv")).evaluator("f1", Evaluators.f1()).run();
 * }</pre>
 */
public final class Evaluation {
  private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,99}");

  private final Settings settings;

  private Evaluation(Agent agent, String fingerprint) {
    settings = new Settings(new LocalAgent(agent, fingerprint));
    settings.router = RouterMap.of(agent).orElse(null);
  }

  /** An evaluation of this agent. It needs a {@link #dataset}. */
  public static Evaluation of(Agent agent) {
    return new Evaluation(requireNonNull(agent), "");
  }

  /**
   * An evaluation as a workflow's {@code eval} section describes it. No file is read and no key is
   * needed until it runs.
   *
   * @param folder where the section's relative paths start
   * @throws IllegalArgumentException if the section has a wrong value
   */
  public static Evaluation of(Workflow workflow, Path folder) {
    Evaluation evaluation = new Evaluation(workflow.agent(), workflow.fingerprint());
    new EvalSection(workflow, folder, evaluation, evaluation.settings).read();
    return evaluation;
  }

  /**
   * A JSON, JSON Lines or CSV file with the columns {@code id}, {@code question}, {@code answer}.
   */
  public Evaluation dataset(Path file) {
    settings.dataset = requireNonNull(file);
    settings.encodingInConfig = UTF_8;
    return this;
  }

  /** The dataset's encoding, if it has no byte order mark: UTF-8 by default. */
  public Evaluation encoding(Charset charset) {
    settings.encoding = requireNonNull(charset);
    return this;
  }

  /** Reads one of the standard columns, such as {@code question}, from a column of another name. */
  public Evaluation column(String standard, String inFile) {
    if (!Columns.STANDARD.contains(standard)) {
      throw new IllegalArgumentException(Names.unknown("column", standard, Columns.STANDARD));
    }
    settings.columns.put(standard, requireNonNull(inFile));
    return this;
  }

  /** Adds an evaluator, whose scores go to {@code <name>_output.json}. */
  public Evaluation evaluator(String name, Evaluator evaluator) {
    requireNonNull(evaluator);
    return evaluatorLater(name, () -> evaluator);
  }

  /** How many rows are run or scored at once: 8 by default. */
  public Evaluation concurrency(int rows) {
    settings.concurrency = between(1, 1024, rows, "The concurrency");
    return this;
  }

  /** How often each question is asked: once by default. */
  public Evaluation reps(int times) {
    settings.reps = between(1, 1000, times, "The number of repetitions");
    return this;
  }

  /**
   * Where the files go: {@code eval-output} by default, unless a workflow's file says otherwise. An
   * evaluation that is there already moves to a numbered folder under {@code earlier}.
   */
  public Evaluation outputFolder(Path folder) {
    settings.outputFolder = requireNonNull(folder);
    return this;
  }

  /**
   * Keeps the answers that this evaluation has in that folder, and any that the dataset has. A row
   * that has none, but whose run may have had an effect, is {@linkplain Report#leftOut left out}.
   */
  public Evaluation resume() {
    settings.resume = true;
    return this;
  }

  /** On {@link #resume}, leaves no row out, though a new run may have its effects again. */
  public Evaluation repeatEffects() {
    settings.repeatEffects = true;
    return this;
  }

  /** On {@link #resume}, keeps answers that another agent gave, and scores them as this one's. */
  public Evaluation mixAnswers() {
    settings.mixAnswers = true;
    return this;
  }

  /** Asks nothing, and scores the dataset's {@code generated_answer} column. */
  public Evaluation scoreOnly() {
    settings.scoreOnly = true;
    return this;
  }

  /** Asks a server's {@code /generate/full} in place of the agent, with a bearer token if given. */
  public Evaluation endpoint(String url, Duration timeout, @Nullable String token) {
    settings.answerer = new Endpoint(url, timeout, token);
    return this;
  }

  /** Scores one part of an answer that is JSON, such as {@code $.items[0].name}. */
  public Evaluation resultPath(String path) {
    settings.resultPath = ResultPath.of(path);
    return this;
  }

  /** Shows progress: as a bar that is redrawn if the stream is a terminal, else line by line. */
  public Evaluation progress(PrintStream out, boolean isTerminal) {
    settings.progress = (label, total) -> new Progress(out, isTerminal, label, total);
    return this;
  }

  /** Takes the warnings as they arise. By default they are logged. */
  public Evaluation warningsTo(Consumer<String> warn) {
    settings.warn = requireNonNull(warn);
    return this;
  }

  /** The options in the workflow's {@code eval} section that have no effect. */
  public List<String> warnings() {
    return List.copyOf(settings.ignored);
  }

  /**
   * Asks, scores, and writes the files. A row that fails is part of the report.
   *
   * @throws IllegalArgumentException if the dataset as a whole cannot be read, or the evaluation to
   *     resume has answers of another agent
   * @throws java.io.UncheckedIOException if the files cannot be written
   * @throws InterruptedException if the thread is interrupted, which cancels the runs under way
   */
  public Report run() throws InterruptedException {
    return new EvaluationRun(settings).run();
  }

  Evaluation evaluatorLater(String name, Supplier<Evaluator> evaluator) {
    if (!NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "An evaluator's name is part of a file's, so it takes only letters, digits, _ . and -: "
              + Json.quote(name));
    }
    if (name.equalsIgnoreCase("workflow")
        || settings.evaluators.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
      throw new IllegalArgumentException(
          "The file " + name + "_output.json is taken. Give the evaluator another name.");
    }
    settings.evaluators.put(name, evaluator);
    return this;
  }
}
