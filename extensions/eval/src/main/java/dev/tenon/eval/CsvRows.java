package dev.tenon.eval;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads rows from CSV. The header, and with it the separator, is found by its question column. */
final class CsvRows {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int LINES_BEFORE_HEADER = 50;

  private final String text;
  private final Columns columns;
  private final List<String> header;
  private final CSVFormat format;
  private final List<RawRow> rows = new ArrayList<>();

  private CsvRows(String text, Columns columns, List<String> header, char separator) {
    this.text = text;
    this.columns = columns;
    this.header = header;
    this.format = formatOf(separator);
  }

  static List<RawRow> read(String text, Columns columns, boolean anyHeader) {
    List<String> widest = List.of();
    int start = 0;
    for (int line = 1; line <= LINES_BEFORE_HEADER && start < text.length(); line++) {
      int end = endOfLine(text, start);
      String candidate = text.substring(start, end);
      char separator = separatorIn(candidate);
      List<String> names = cellsOf(candidate, separator).stream().map(columns::canonical).toList();
      if (names.contains(columns.nameOf(Columns.QUESTION)) || (anyHeader && !candidate.isBlank())) {
        return new CsvRows(text, columns, checked(names), separator).readFrom(end, line + 1);
      }
      widest = names.size() > widest.size() && widest.size() < 2 ? names : widest;
      start = end;
    }
    if (text.isBlank()) {
      return List.of();
    }
    throw new IllegalArgumentException(Dataset.noQuestionAmong(widest, columns));
  }

  /** After a row with a stray quote, reading begins again on the next line. */
  private List<RawRow> readFrom(int firstIndex, long firstLine) {
    int start = firstIndex;
    long line = firstLine;
    while (start < text.length()) {
      long linesRead = 0;
      try (StringReader reader = new StringReader(text)) {
        long unused = reader.skip(start);
        CSVParser parser = format.parse(reader);
        for (CSVRecord record : parser) {
          add(line + linesRead, tidy(record));
          linesRead = parser.getCurrentLineNumber();
        }
        break;
      } catch (IOException | UncheckedIOException e) {
        for (long i = 0; i < linesRead; i++) {
          start = endOfLine(text, start);
        }
        int end = endOfLine(text, start);
        line += linesRead;
        rows.add(
            RawRow.broken(
                line++,
                text.substring(start, end).strip(),
                "The row's quotes do not pair up. Write a quote inside quotes twice."));
        Dataset.checkCount(rows.size());
        start = end;
      }
    }
    return rows;
  }

  private void add(long line, List<String> cells) {
    boolean isHeaderAgain = cells.stream().map(columns::canonical).toList().equals(header);
    if (isHeaderAgain || cells.stream().allMatch(String::isEmpty)) {
      return;
    }
    ObjectNode fields = Json.object();
    String fault = "";
    for (int i = 0; i < cells.size(); i++) {
      boolean named = i < header.size() && !header.get(i).isEmpty();
      if (named || !cells.get(i).isEmpty()) {
        fields.put(named ? header.get(i) : "column_" + (i + 1), cells.get(i));
      }
      if (i >= header.size() && !cells.get(i).isEmpty()) {
        fault =
            "The row has more cells than the header. Put quotes around a cell with a separator.";
      }
    }
    rows.add(new RawRow(line, fields, fault));
    Dataset.checkCount(rows.size());
  }

  private static List<String> checked(List<String> header) {
    Set<String> seen = new HashSet<>();
    for (String name : header) {
      if (!name.isEmpty() && !seen.add(name)) {
        throw new IllegalArgumentException(
            "Two columns are named " + Json.quote(Texts.shorten(name, 40)) + ". Rename one.");
      }
    }
    return header;
  }

  /**
   * The separator that splits the line most. A lone column has none, so its commas are just text.
   */
  private static char separatorIn(String line) {
    char best = '\u001F';
    for (char separator : SEPARATORS) {
      best = cellsOf(line, separator).size() > cellsOf(line, best).size() ? separator : best;
    }
    return best;
  }

  private static List<String> cellsOf(String line, char separator) {
    try (CSVParser parser = CSVParser.parse(line, formatOf(separator))) {
      return parser.stream().findFirst().map(CsvRows::tidy).orElse(List.of());
    } catch (IOException | UncheckedIOException notThisSeparator) {
      return List.of();
    }
  }

  private static List<String> tidy(CSVRecord record) {
    return record.stream().map(Columns::tidy).toList();
  }

  private static CSVFormat formatOf(char separator) {
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .get();
  }

  private static int endOfLine(String text, int start) {
    int end = text.indexOf('\n', start);
    return end < 0 ? text.length() : end + 1;
  }
}
