package dev.tenon.eval;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.workflow.internal.TextFiles;
import dev.tenon.workflow.internal.dataset.Columns;
import dev.tenon.workflow.internal.dataset.DatasetFile;
import dev.tenon.workflow.internal.dataset.RawRow;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a dataset's file as the rows to ask. */
final class Dataset {
  private static final int MOST_WARNINGS = 10;
  private static final Pattern WHOLE_NUMBER = Pattern.compile("(0|[1-9]\\d{0,8})(?:\\.0)?");

  private final Path file;
  private final Settings settings;
  private final Columns columns;
  private int warnings;

  Dataset(Path file, Settings settings) {
    this.file = file;
    this.settings = settings;
    this.columns =
        new Columns(
            Map.copyOf(settings.columns),
            "Rename one, or set eval.general.dataset.structure.question_key.");
  }

  List<Row> read() {
    List<RawRow> raw = parse();
    List<Row> rows = new ArrayList<>();
    raw.forEach(row -> rows.add(rowOf(row, rows.size() + 1)));
    checkUsable(raw, rows);
    for (int i = 0; i < rows.size(); i++) {
      if (!rows.get(i).fault().isEmpty()) {
        warn(file + ", line " + raw.get(i).line() + ": " + rows.get(i).fault());
      }
    }
    List<Row> kept = withDistinctIds(rows);
    for (RowFilter filter : settings.filters) {
      kept = filter.apply(kept);
      if (kept.isEmpty()) {
        throw new IllegalArgumentException("The filter leaves no rows of " + file + ".");
      }
    }
    // The output of an evaluation with repetitions holds them already.
    if ((settings.resume || settings.scoreOnly)
        && kept.stream().allMatch(row -> row.id().asText().matches("(?s).*_rep\\d+"))) {
      return kept;
    }
    if ((long) kept.size() * settings.reps > DatasetFile.MOST_ROWS) {
      throw new IllegalArgumentException(
          "An evaluation may have at most " + DatasetFile.MOST_ROWS + " rows.");
    }
    return settings.reps == 1 ? kept : kept.stream().flatMap(this::repeated).toList();
  }

  private List<RawRow> parse() {
    try {
      Charset unmarked = requireNonNullElse(settings.encoding, settings.encodingInConfig);
      return DatasetFile.read(file, unmarked, columns, settings.wholeRowIsInput);
    } catch (TextFiles.WrongEncoding e) {
      throw new IllegalArgumentException(
          e.getMessage() + " Or name its encoding, as in --encoding windows-1252.", e);
    }
  }

  private Row rowOf(RawRow raw, int position) {
    Row bare = new Row(IntNode.valueOf(position), "", raw.fields(), columns, raw.fault());
    String question =
        settings.wholeRowIsInput
            ? Json.write(raw.fields())
            : columns.textIn(raw.fields(), Columns.QUESTION);
    String fault =
        raw.fault().isEmpty() && question.isEmpty() ? "The row has no question." : raw.fault();
    JsonNode id = bare.get(Columns.ID).map(Dataset::idOf).orElse(bare.id());
    return new Row(id, question, raw.fields(), columns, fault);
  }

  /** The same id whether a file has it as 7, "7" or 7.0. */
  private static JsonNode idOf(JsonNode given) {
    String text = Columns.tidy(Json.display(given));
    Matcher whole = WHOLE_NUMBER.matcher(text);
    return whole.matches()
        ? IntNode.valueOf(Integer.parseInt(whole.group(1)))
        : given.isNumber() ? given : TextNode.valueOf(text);
  }

  private void checkUsable(List<RawRow> raw, List<Row> rows) {
    if (rows.stream().anyMatch(row -> row.fault().isEmpty())) {
      return;
    }
    Set<String> found =
        DatasetFile.columnsOf(
            raw.stream().filter(row -> row.fault().isEmpty()).map(RawRow::fields));
    String question = columns.nameOf(Columns.QUESTION);
    String why =
        found.isEmpty() || found.contains(question)
            ? "Line " + raw.get(0).line() + ": " + rows.get(0).fault()
            : columns.missing(Columns.QUESTION, found);
    throw new IllegalArgumentException(file + " has no row that can be asked. " + why);
  }

  /** A row that is only numbered yields to one that has the same id in the file. */
  private List<Row> withDistinctIds(List<Row> rows) {
    Set<String> taken = new HashSet<>();
    rows.forEach(row -> taken.add(row.id().asText()));
    Set<String> given = new HashSet<>();
    rows.stream().filter(Row::hasOwnId).forEach(row -> given.add(row.id().asText()));
    Map<String, Integer> uses = new HashMap<>();
    List<Row> distinct = new ArrayList<>();
    for (Row row : rows) {
      String id = row.id().asText();
      if (row.hasOwnId() ? uses.putIfAbsent(id, 1) == null : !given.contains(id)) {
        distinct.add(row);
        continue;
      }
      int use = uses.getOrDefault(id, 1) + 1;
      while (!taken.add(id + "_" + use)) {
        use++;
      }
      String other = id + "_" + use;
      if (row.hasOwnId()) {
        uses.put(id, use);
        warn(file + " has the id " + id + " more than once. The later row is " + other + ".");
      }
      distinct.add(row.withId(TextNode.valueOf(other)));
    }
    return distinct;
  }

  private Stream<Row> repeated(Row row) {
    return IntStream.range(0, settings.reps)
        .mapToObj(rep -> row.withId(TextNode.valueOf(row.id().asText() + "_rep" + rep)));
  }

  private void warn(String message) {
    if (++warnings <= MOST_WARNINGS) {
      settings.warn.accept(message);
    } else if (warnings == MOST_WARNINGS + 1) {
      settings.warn.accept(file + " has more such rows: see workflow_output.json.");
    }
  }
}
