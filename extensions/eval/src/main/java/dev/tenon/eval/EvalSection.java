package dev.tenon.eval;

import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.workflow.Workflow;
import dev.tenon.workflow.internal.TextFiles;
import dev.tenon.workflow.internal.config.Secrets;
import dev.tenon.workflow.internal.dataset.Columns;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@code eval} section of a workflow file. */
final class EvalSection {
  private static final List<String> TYPES =
      List.of("exact_match", "contains", "f1", "numeric", "tool_calls", "ragas");
  private static final Map<String, String> STRUCTURE =
      Map.of(
          "question_key", Columns.QUESTION,
          "answer_key", Columns.ANSWER,
          "generated_answer_key", Columns.GENERATED,
          "trajectory_key", Columns.STEPS,
          "expected_trajectory_key", Columns.EXPECTED_STEPS);
  private static final String TOOLKITS_OUTPUT = ".tmp/nat/examples/default";

  private final Workflow workflow;
  private final Path folder;
  private final Evaluation evaluation;
  private final Settings settings;

  EvalSection(Workflow workflow, Path folder, Evaluation evaluation, Settings settings) {
    this.workflow = workflow;
    this.folder = folder;
    this.evaluation = evaluation;
    this.settings = settings;
  }

  void read() {
    Options eval = new Options("eval", Json.parse(workflow.section("eval")), settings.ignored);
    Options general = eval.section("general");
    general.whole("max_concurrency").ifPresent(evaluation::concurrency);
    readOutput(general);
    readDataset(general.section("dataset"));
    general.section("profiler").warnOfUnread();
    Options evaluators = eval.section("evaluators");
    evaluators.keys().forEach(name -> readEvaluator(name, evaluators.section(name)));
    settings.configFiles.put(OutputFolder.CONFIG, workflow::effectiveConfig);
    workflow.file().ifPresent(this::recordOriginal);
  }

  /** Output folders get shared, so what looks like a secret is left out of the copy. */
  private void recordOriginal(Path file) {
    settings.configFile = file;
    settings.configFiles.put(
        "config_original.yml",
        () -> Secrets.maskFile(file.toString(), TextFiles.read(file, 16 << 20)));
  }

  private void readOutput(Options general) {
    Options output = general.section("output");
    Optional<String> plain = general.text("output_dir");
    String dir = output.text("dir").or(() -> plain).orElse(TOOLKITS_OUTPUT);
    evaluation.outputFolder(folder.resolve(dir));
    settings.cleanup = output.flag("cleanup").orElse(true);
    List<String> steps = output.texts("workflow_output_step_filter");
    if (!steps.isEmpty()) {
      settings.stepsWritten = Set.copyOf(steps);
    }
    if (!Steps.KEPT.containsAll(steps)) {
      settings.ignored.add(
          "eval.general.output.workflow_output_step_filter: only LLM_END and TOOL_END are kept.");
    }
    output.warnOfUnread();
  }

  private void readDataset(Options dataset) {
    // The file's own name and content say what it is.
    dataset.type();
    dataset.text("file_path").map(folder::resolve).ifPresent(evaluation::dataset);
    dataset.encoding("encoding").ifPresent(named -> settings.encodingInConfig = named);
    dataset.text("id_key").ifPresent(name -> evaluation.column(Columns.ID, name));
    Options structure = dataset.section("structure");
    STRUCTURE.forEach(
        (key, column) -> structure.text(key).ifPresent(name -> evaluation.column(column, name)));
    settings.wholeRowIsInput = structure.flag("disable").orElse(false);
    structure.warnOfUnread();
    Options filter = dataset.section("filter");
    for (String list : List.of("allowlist", "denylist")) {
      Options entry = filter.section(list);
      Options fields = entry.section("field");
      for (String column : fields.keys()) {
        settings.filters.add(RowFilter.of(column, fields.texts(column), list.equals("allowlist")));
      }
      entry.warnOfUnread();
    }
    filter.warnOfUnread();
    dataset.warnOfUnread();
  }

  private void readEvaluator(String name, Options options) {
    String type = options.type().orElseThrow(() -> options.wrong("_type", "must be given"));
    switch (type) {
      case "exact_match" -> evaluation.evaluator(name, Evaluators.exactMatch());
      case "contains" -> evaluation.evaluator(name, Evaluators.contains());
      case "f1" -> evaluation.evaluator(name, Evaluators.f1());
      case "numeric" ->
          evaluation.evaluator(
              name, Evaluators.numeric(options.number("tolerance").orElse(BigDecimal.ZERO)));
      case "tool_calls" ->
          evaluation.evaluator(
              name,
              options.flag("ordered").orElse(false)
                  ? Evaluators.toolCallsInOrder()
                  : Evaluators.toolCalls());
      case "ragas" -> readJudge(name, options);
      default -> {
        leaveOut(name, Names.unknown("evaluator type", type, TYPES));
        return;
      }
    }
    options.warnOfUnread();
  }

  private void readJudge(String name, Options options) {
    String metric = options.text("metric").orElse("AnswerAccuracy");
    Optional<String> llm = options.text("llm_name");
    Map<String, Metric> known = new LinkedHashMap<>();
    Stream.of(Metric.values()).forEach(each -> known.put(each.configName(), each));
    Metric chosen = Names.match(metric, known.keySet()).map(known::get).orElse(null);
    if (chosen == null) {
      leaveOut(name, Names.unknown("metric", metric, known.keySet()));
      return;
    }
    evaluation.evaluatorLater(
        name, () -> new Judge(llm.map(workflow::model).orElseGet(workflow::model), chosen));
  }

  private void leaveOut(String name, String why) {
    settings.ignored.add("eval.evaluators." + name + " is left out. " + why);
  }
}
