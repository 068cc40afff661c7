package dev.tenon.workflow.internal.dataset;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads the rows under a CSV file's header. */
final class CsvRows {
  private final String text;
  private final Columns columns;
  private final CsvHeader.Line headerLine;
  private final List<String> header;
  private final CSVFormat format;
  private final List<RawRow> rows = new ArrayList<>();

  private CsvRows(String text, Columns columns, CsvHeader.Line headerLine) {
    this.text = text;
    this.columns = columns;
    this.headerLine = headerLine;
    this.header = headerLine.names();
    this.format = formatOf(headerLine.separator());
  }

  static List<RawRow> read(String text, Columns columns, boolean anyHeader) {
    if (text.isBlank()) {
      return List.of();
    }
    CsvHeader.Line header = CsvHeader.find(text, columns, anyHeader);
    return new CsvRows(text, columns, header).readFrom(header.end(), header.number() + 1);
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
        DatasetFile.checkCount(rows.size());
        start = end;
      }
    }
    return rows;
  }

  private void add(long line, List<String> cells) {
    List<String> names = cells.stream().map(columns::canonical).toList();
    if (names.equals(header) || cells.stream().allMatch(String::isEmpty)) {
      return;
    }
    if (header.size() > 1 && names.size() == header.size() && names.containsAll(header)) {
      // A second table, with its columns in another order.
      throw CsvHeader.twoHeaders(headerLine.number(), line);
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
    DatasetFile.checkCount(rows.size());
  }

  static List<String> cellsOf(String line, char separator) {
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

  static int endOfLine(String text, int start) {
    int end = text.indexOf('\n', start);
    return end < 0 ? text.length() : end + 1;
  }
}
