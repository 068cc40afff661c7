package dev.tenon.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.workflow.internal.dataset.Columns;
import dev.tenon.workflow.internal.dataset.DatasetFile;
import dev.tenon.workflow.internal.dataset.RawRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Reads a router's examples from a dataset, whose column {@code question} has a request and whose
 * column {@code answer} has its branch.
 *
 * <pre>{@code
 * RouterAgent.builder(model).embedder(embedder).examples(ExampleFile.read(Path.of("examples.csv")))
 * }</pre>
 */
public final class ExampleFile {
  private static final Columns COLUMNS =
      new Columns(Map.of(), "Examples need the columns question and answer.");
  private static final int MOST_FAULTS = 10;

  private ExampleFile() {}

  /**
   * The requests of each branch in a CSV, JSON or JSON Lines file.
   *
   * @throws IllegalArgumentException if the file or any of its rows cannot be used
   */
  public static Map<String, List<String>> read(Path file) {
    return read(file, branch -> Optional.empty());
  }

  /** As {@link #read(Path)}, given what is wrong with a branch's name, if anything. */
  static Map<String, List<String>> read(Path file, Function<String, Optional<String>> check) {
    List<RawRow> rows = DatasetFile.read(file, UTF_8, COLUMNS, /* anyHeader= */ false);
    checkColumns(file, rows);
    Map<String, List<String>> examples = new LinkedHashMap<>();
    List<String> faults = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      RawRow row = rows.get(i);
      String request = COLUMNS.textIn(row.fields(), Columns.QUESTION);
      String branch = COLUMNS.textIn(row.fields(), Columns.ANSWER);
      Optional<String> fault = faultOf(row, request, branch);
      if (fault.isEmpty()) {
        // A wrong name is reported at its first row alone.
        fault = examples.containsKey(branch) ? fault : check.apply(branch);
        examples.computeIfAbsent(branch, first -> new ArrayList<>()).add(request);
      }
      if (fault.isPresent()) {
        faults.add("%s, line %s (row %s): %s".formatted(file, row.line(), i + 1, fault.get()));
      }
      if (faults.size() == MOST_FAULTS) {
        faults.add("The rows after that were not checked.");
        break;
      }
    }
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(String.join("\n  ", faults));
    }
    return examples;
  }

  private static void checkColumns(Path file, List<RawRow> rows) {
    Set<String> found =
        DatasetFile.columnsOf(
            rows.stream().filter(row -> row.fault().isEmpty()).map(RawRow::fields));
    for (String column : List.of(Columns.QUESTION, Columns.ANSWER)) {
      if (!found.isEmpty() && !found.contains(column)) {
        throw new IllegalArgumentException(file + ": " + COLUMNS.missing(column, found));
      }
    }
  }

  private static Optional<String> faultOf(RawRow row, String request, String branch) {
    if (!row.fault().isEmpty()) {
      return Optional.of(row.fault());
    } else if (request.isEmpty()) {
      return Optional.of("The row has no question.");
    }
    return branch.isEmpty()
        ? Optional.of("The row has no answer, which names its branch.")
        : Optional.empty();
  }
}
