package dev.tenon.eval;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an {@link Evaluation} has been told so far. */
final class Settings {
  final Map<String, Supplier<Evaluator>> evaluators = new LinkedHashMap<>();

  /** For a standard column, its name in the dataset where that differs. */
  final Map<String, String> columns = new HashMap<>();

  final List<RowFilter> filters = new ArrayList<>();
  final List<String> ignored = new ArrayList<>();

  /** The texts of files that record the configuration, by name. */
  final Map<String, Supplier<String>> configFiles = new LinkedHashMap<>();

  Answerer answerer;
  @Nullable RouterMap router;
  @Nullable Path dataset;

  /** The encoding that the caller named, and the one that a config gave for its own dataset. */
  @Nullable Charset encoding;

  Charset encodingInConfig = UTF_8;
  @Nullable Path configFile;
  Path outputFolder = Path.of("eval-output");
  ResultPath resultPath = ResultPath.NONE;
  Set<String> stepsWritten = Steps.KEPT;
  BiFunction<String, Integer, Progress> progress = (label, total) -> Progress.silent();
  Consumer<String> warn =
      message -> System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, message);
  int concurrency = 8;
  int reps = 1;
  boolean resume;
  boolean repeatEffects;
  boolean mixAnswers;
  boolean scoreOnly;
  boolean wholeRowIsInput;
  boolean cleanup = true;

  Settings(Answerer answerer) {
    this.answerer = answerer;
  }
}
