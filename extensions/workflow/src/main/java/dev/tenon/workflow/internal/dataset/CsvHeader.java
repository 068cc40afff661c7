package dev.tenon.workflow.internal.dataset;

import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds a CSV file's header, and with it the separator. It is the first line that names the
 * question column, unless that proves to be a title such as "Question" above the real one.
 */
final class CsvHeader {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final char NO_SEPARATOR = '\u001F';
  private static final int MOST_LINES = 50;
  private static final int MOST_NOTES_UNDER_A_TITLE = 5;
  private static final Pattern ROW_NUMBER = Pattern.compile("\\d++(?:\\.0)?");

  private final Columns columns;
  private final boolean anyNames;
  private final List<Line> lines = new ArrayList<>();

  /**
   * A line that is not blank, read as a header.
   *
   * @param end where the next line starts in the file's text
   */
  record Line(int number, int end, String text, char separator, List<String> names) {
    List<String> filled() {
      return names.stream().filter(name -> !name.isEmpty()).toList();
    }

    boolean hasShapeOf(Line other) {
      return separator == other.separator && names.size() == other.names.size();
    }

    boolean asks() {
      return text.contains("?");
    }
  }

  private CsvHeader(String text, Columns columns, boolean anyNames) {
    this.columns = columns;
    this.anyNames = anyNames;
    for (int number = 1, start = 0; number <= MOST_LINES && start < text.length(); number++) {
      int end = CsvRows.endOfLine(text, start);
      Line line = lineOf(number, end, text.substring(start, end).replace("\n", ""));
      if (!Columns.tidy(line.text()).isEmpty()
          && (line.names().isEmpty() || !line.filled().isEmpty())) {
        lines.add(line);
      }
      start = end;
    }
  }

  /** With {@code anyNames}, the header need have no question column. */
  static Line find(String text, Columns columns, boolean anyNames) {
    return new CsvHeader(text, columns, anyNames).find();
  }

  static IllegalArgumentException twoHeaders(long first, long second) {
    return new IllegalArgumentException(
        "Lines %s and %s could each be the header. Delete the one that is not or, if line %s is a single question, put it in quotes."
            .formatted(first, second, second));
  }

  private Line find() {
    Line header = lines.stream().filter(this::isUsable).findFirst().orElseThrow(this::noQuestion);
    List<Line> between = new ArrayList<>();
    boolean insideCell = false;
    for (Line line : lines.subList(lines.indexOf(header) + 1, lines.size())) {
      if (!insideCell && isRival(line, header, between.isEmpty())) {
        checkIsTitle(header, between, line);
        header = line;
        between.clear();
      } else {
        between.add(line);
        insideCell ^=
            line.text().chars().filter(c -> c == '"').count() % 2 == 1
                && (insideCell || widthOf(line, header) == 0);
      }
    }
    if (!isUsable(header)) {
      throw new IllegalArgumentException(columns.missing(Columns.QUESTION, header.names()));
    }
    return checked(header);
  }

  /** Whether a line under the header so far looks more like a header than like one of its rows. */
  private boolean isRival(Line line, Line header, boolean isNext) {
    if (line.filled().equals(header.filled())) {
      // A header may be repeated. A lone name that is spelt otherwise may be a title's.
      boolean differs = !line.hasShapeOf(header) || !line.names().equals(header.names());
      return line.filled().size() == 1 ? !line.text().equals(header.text()) : differs;
    }
    boolean fitsAsRow = widthOf(line, header) == header.names().size();
    boolean splitsOnlyItsText =
        fitsAsRow && header.filled().size() > 1 && line.separator() != header.separator();
    if (splitsOnlyItsText
        || line.names().stream().limit(1).anyMatch(ROW_NUMBER.asMatchPredicate())) {
      return false;
    }
    long known = standardNamesIn(line);
    if (known > 1) {
      String question = columns.nameOf(Columns.QUESTION);
      boolean isSampleRow = line.names().indexOf(question) == header.names().indexOf(question);
      return known >= standardNamesIn(header)
          || !fitsAsRow
          || (has(line, Columns.QUESTION) && !isSampleRow);
    }
    int next = lines.indexOf(line) + 1;
    if (line.names().size() < 2
        || line.asks()
        || next == lines.size()
        || widthOf(lines.get(next), line) != line.names().size()) {
      return false;
    }
    boolean hasQuestion = has(line, Columns.QUESTION);
    return header.filled().size() == 1
        ? hasQuestion || (isNext && (anyNames || has(line, Columns.ANSWER)))
        : hasQuestion && isNext && (standardNamesIn(header) < 2 || !fitsAsRow);
  }

  /** Taking the earlier line for a title must drop no row, and must not be a toss-up. */
  private void checkIsTitle(Line earlier, List<Line> between, Line later) {
    boolean isTable = standardNamesIn(earlier) > 1;
    boolean hasRows =
        between.size() > MOST_NOTES_UNDER_A_TITLE
            || between.stream()
                .anyMatch(line -> line.asks() || (isTable && line.filled().size() > 1));
    long known = standardNamesIn(later);
    boolean isNoBetter = known == 1 || known < standardNamesIn(earlier);
    boolean tossUp =
        later.filled().size() == 1
            ? !between.isEmpty()
            : known == 0
                || (isNoBetter && earlier.filled().size() > 1 && later.hasShapeOf(earlier));
    if (hasRows || tossUp) {
      throw twoHeaders(earlier.number(), later.number());
    }
  }

  private boolean isUsable(Line line) {
    return anyNames || has(line, Columns.QUESTION);
  }

  private boolean has(Line line, String standard) {
    return line.names().contains(columns.nameOf(standard));
  }

  private long standardNamesIn(Line line) {
    return Columns.STANDARD.stream().filter(standard -> has(line, standard)).count();
  }

  /** How many cells the line has as a row under the header. None if its quotes do not pair up. */
  private static int widthOf(Line line, Line header) {
    return CsvRows.cellsOf(line.text(), header.separator()).size();
  }

  /** By the separator that splits it most. A lone column has none, so its commas are just text. */
  private Line lineOf(int number, int end, String text) {
    char best = NO_SEPARATOR;
    List<String> cells = CsvRows.cellsOf(text, best);
    for (char separator : SEPARATORS) {
      List<String> split = CsvRows.cellsOf(text, separator);
      if (split.size() > cells.size()) {
        best = separator;
        cells = split;
      }
    }
    return new Line(number, end, text, best, cells.stream().map(columns::canonical).toList());
  }

  private IllegalArgumentException noQuestion() {
    List<String> likeliest =
        lines.stream()
            .filter(line -> line.filled().size() > 1)
            .findFirst()
            .or(() -> lines.stream().findFirst())
            .map(Line::filled)
            .orElse(List.of());
    return new IllegalArgumentException(columns.missing(Columns.QUESTION, likeliest));
  }

  private static Line checked(Line header) {
    Set<String> seen = new HashSet<>();
    for (String name : header.filled()) {
      if (!seen.add(name)) {
        throw new IllegalArgumentException(
            "Two columns are named " + Json.quote(Texts.shorten(name, 40)) + ". Rename one.");
      }
    }
    return header;
  }
}
