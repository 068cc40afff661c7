package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Names;
import dev.tenon.workflow.internal.dataset.DatasetFile;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Keeps or drops the rows whose value in a column matches a pattern with {@code *} and {@code ?}.
 */
record RowFilter(String column, List<Pattern> patterns, boolean keep) {
  static RowFilter of(String column, List<String> globs, boolean keep) {
    return new RowFilter(column, globs.stream().map(RowFilter::patternOf).toList(), keep);
  }

  List<Row> apply(List<Row> rows) {
    Set<String> columns = DatasetFile.columnsOf(rows.stream().map(Row::fields));
    String name =
        Names.match(column, columns)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "The dataset cannot be filtered. "
                            + Names.unknown("column", column, columns)));
    return rows.stream().filter(row -> matches(row.fields().path(name)) == keep).toList();
  }

  private boolean matches(JsonNode value) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(value.asText("")).matches());
  }

  private static Pattern patternOf(String glob) {
    String regex = Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q");
    return Pattern.compile(regex, Pattern.DOTALL);
  }
}
