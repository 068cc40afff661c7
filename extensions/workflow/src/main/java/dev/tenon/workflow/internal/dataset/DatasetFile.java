package dev.tenon.workflow.internal.dataset;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.workflow.internal.TextFiles;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the rows of a CSV, JSON or JSON Lines file. */
public final class DatasetFile {
  public static final int MOST_ROWS = 1_000_000;
  private static final int MOST_BYTES = 256 << 20;

  private DatasetFile() {}

  /**
   * The rows, of which there is at least one. Those that are broken say so.
   *
   * @param unmarked the encoding of a file that has no byte order mark
   * @param anyHeader whether a CSV file need have no question column
   * @throws IllegalArgumentException if the file as a whole cannot be read
   */
  public static List<RawRow> read(Path file, Charset unmarked, Columns columns, boolean anyHeader) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.matches("(?s).*\\.(xlsx?|ods|parquet)")) {
      throw new IllegalArgumentException(file + " cannot be read. Save it as CSV or JSON.");
    }
    String text = unfenced(TextFiles.read(file, MOST_BYTES, unmarked));
    boolean looksLikeJson =
        Pattern.compile("\\s*+(?:\\{|\\[\\s*+[{\\]])").matcher(text).lookingAt();
    List<RawRow> rows;
    try {
      rows =
          looksLikeJson || name.matches("(?s).*\\.(jsonl?|ndjson)")
              ? JsonRows.read(text, columns)
              : CsvRows.read(text, columns, anyHeader);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
    if (rows.isEmpty()) {
      throw new IllegalArgumentException(file + " has no rows.");
    }
    return rows;
  }

  /** The names that any of the rows has. */
  public static Set<String> columnsOf(Stream<ObjectNode> rows) {
    Set<String> names = new LinkedHashSet<>();
    rows.forEach(row -> row.fieldNames().forEachRemaining(names::add));
    return names;
  }

  static void checkCount(long rows) {
    if (rows > MOST_ROWS) {
      throw new IllegalArgumentException("A dataset may have at most " + MOST_ROWS + " rows.");
    }
  }

  /** Rows copied from a chat come in a code fence. Its first line stays, empty, for the count. */
  private static String unfenced(String text) {
    int first = text.indexOf('\n');
    int last = text.lastIndexOf("\n```");
    boolean fenced = text.startsWith("```") && last > first && text.substring(last + 4).isBlank();
    return fenced ? text.substring(first, last) : text;
  }
}
