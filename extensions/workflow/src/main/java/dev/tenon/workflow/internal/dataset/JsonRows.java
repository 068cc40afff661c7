package dev.tenon.workflow.internal.dataset;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Reads rows from a JSON list, an object around such a list or of columns, or JSON Lines. */
final class JsonRows {
  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(200).build())
          .build();

  private final Columns columns;
  private final List<RawRow> rows = new ArrayList<>();

  private JsonRows(Columns columns) {
    this.columns = columns;
  }

  static List<RawRow> read(String text, Columns columns) {
    JsonRows whole = new JsonRows(columns);
    try {
      whole.readValues(text, 0);
      return whole.unwrapped();
    } catch (JsonProcessingException e) {
      if (!isLineByLine(text)) {
        String where =
            e.getLocation() == null
                ? ""
                : "line "
                    + e.getLocation().getLineNr()
                    + ", column "
                    + e.getLocation().getColumnNr()
                    + ": ";
        throw new IllegalArgumentException(where + describe(e), e);
      }
    }
    JsonRows each = new JsonRows(columns);
    Iterator<String> lines = text.lines().iterator();
    for (long before = 0; lines.hasNext(); before++) {
      each.readLine(Columns.tidy(lines.next()), before);
    }
    return each.rows;
  }

  /** Whether rows have lines of their own, so that a broken one need not spoil the others. */
  private static boolean isLineByLine(String text) {
    return !text.stripLeading().startsWith("[")
        && text.lines().anyMatch(line -> line.startsWith("{") && line.contains("}"));
  }

  private void readLine(String line, long before) {
    int count = rows.size();
    try {
      readValues(line.endsWith(",") ? line.substring(0, line.length() - 1) : line, before);
    } catch (JsonProcessingException e) {
      rows.subList(count, rows.size()).clear();
      rows.add(RawRow.broken(before + 1, line, "The row is " + describe(e)));
    }
  }

  private void readValues(String text, long linesBefore) throws JsonProcessingException {
    try (JsonParser parser = LENIENT.createParser(text)) {
      while (parser.nextToken() != null) {
        if (parser.currentToken() != JsonToken.START_ARRAY) {
          readRow(parser, linesBefore);
          continue;
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          readRow(parser, linesBefore);
        }
      }
    } catch (JsonProcessingException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readRow(JsonParser parser, long linesBefore) throws IOException {
    long line = linesBefore + parser.currentTokenLocation().getLineNr();
    JsonParser values = new NanAsNull(parser);
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      add(line, Json.read(values));
      return;
    }
    List<Map.Entry<String, JsonNode>> fields = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      fields.add(Map.entry(name, Json.read(values)));
    }
    add(line, fields);
  }

  private void add(long line, JsonNode value) {
    if (value.isObject()) {
      add(line, value.properties());
    } else {
      rows.add(RawRow.broken(line, Json.write(value), "The row is not a JSON object."));
    }
    DatasetFile.checkCount(rows.size());
  }

  private void add(long line, Collection<Map.Entry<String, JsonNode>> given) {
    ObjectNode fields = Json.object();
    String fault = "";
    for (Map.Entry<String, JsonNode> field : given) {
      JsonNode earlier = fields.replace(columns.canonical(field.getKey()), field.getValue());
      if (earlier != null && !earlier.equals(field.getValue())) {
        fault = "The row has two values for " + Json.quote(Texts.shorten(field.getKey(), 40)) + ".";
      }
    }
    rows.add(new RawRow(line, fields, fault));
    DatasetFile.checkCount(rows.size());
  }

  /** The rows of a file that is one object, such as {@code {"data": [...]}}. */
  private List<RawRow> unwrapped() {
    if (rows.size() != 1) {
      return rows;
    }
    JsonNode questions = rows.get(0).fields().path(columns.nameOf(Columns.QUESTION));
    if (!questions.isMissingNode()) {
      return isTable(rows.get(0).fields(), questions) ? transposed(questions) : rows;
    }
    List<JsonNode> lists =
        rows.get(0).fields().valueStream().filter(value -> value.path(0).isObject()).toList();
    if (lists.size() == 1) {
      long line = rows.remove(0).line();
      lists.get(0).forEach(row -> add(line, row));
    }
    return rows;
  }

  /** Whether the fields are columns: lists, or objects keyed by row as pandas writes them. */
  private boolean isTable(ObjectNode fields, JsonNode questions) {
    if (questions.isEmpty() || !questions.valueStream().allMatch(JsonNode::isValueNode)) {
      return false;
    }
    JsonNode answers = fields.path(columns.nameOf(Columns.ANSWER));
    return questions.isArray()
        ? !answers.isValueNode()
        : questions.propertyStream().anyMatch(cell -> cell.getKey().matches("\\d+"))
            || questions.propertyStream().allMatch(cell -> answers.has(cell.getKey()));
  }

  /** A single value beside the columns holds for every row. */
  private List<RawRow> transposed(JsonNode questions) {
    RawRow table = rows.get(0);
    for (Map.Entry<String, JsonNode> column : table.fields().properties()) {
      if (column.getValue().isContainerNode() && column.getValue().size() != questions.size()) {
        throw new IllegalArgumentException(
            "The column %s is %d long, and the questions are %d."
                .formatted(
                    Json.quote(Texts.shorten(column.getKey(), 40)),
                    column.getValue().size(),
                    questions.size()));
      }
    }
    rows.clear();
    Iterator<String> keys = questions.fieldNames();
    for (int i = 0; i < questions.size(); i++) {
      String key = keys.hasNext() ? keys.next() : Integer.toString(i);
      ObjectNode row = Json.object();
      for (Map.Entry<String, JsonNode> column : table.fields().properties()) {
        JsonNode cells = column.getValue();
        row.set(
            column.getKey(),
            cells.isValueNode() ? cells : cells.isArray() ? cells.get(i) : cells.get(key));
      }
      add(table.line(), row);
    }
    return rows;
  }

  private static String describe(JsonProcessingException e) {
    return "not valid JSON: " + e.getOriginalMessage().replaceFirst("(?s) \\([^(]*\\[Source.*", "");
  }

  /** Python writes a missing value as NaN. */
  private static final class NanAsNull extends JsonParserDelegate {
    NanAsNull(JsonParser parser) {
      super(parser);
    }

    @Override
    public JsonToken currentToken() {
      try {
        return isNaN() ? JsonToken.VALUE_NULL : super.currentToken();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
