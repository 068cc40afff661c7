package dev.tenon.workflow.internal.dataset;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The columns that have a meaning, and their names in one dataset.
 *
 * @param remedy what to do about a column that is missing
 */
public record Columns(Map<String, String> renamed, String remedy) {
  public static final String ID = "id";
  public static final String QUESTION = "question";
  public static final String ANSWER = "answer";
  public static final String WRONG = "wrong_answer";
  public static final String GENERATED = "generated_answer";
  public static final String STEPS = "intermediate_steps";
  public static final String EXPECTED_STEPS = "expected_intermediate_steps";
  public static final String EXPECTED_CALLS = "expected_tool_calls";
  public static final List<String> STANDARD =
      List.of(ID, QUESTION, ANSWER, WRONG, GENERATED, STEPS, EXPECTED_STEPS, EXPECTED_CALLS);

  /** A standard column's name in this dataset. */
  public String nameOf(String standard) {
    return renamed.getOrDefault(standard, standard);
  }

  /** A standard column's value. A null or blank one is no value. */
  public Optional<JsonNode> valueIn(ObjectNode row, String standard) {
    JsonNode value = row.path(nameOf(standard));
    boolean blank = value.isTextual() && tidy(value.asText()).isEmpty();
    return blank || value.isNull() || value.isMissingNode() ? Optional.empty() : Optional.of(value);
  }

  /** As {@link #valueIn}, as text, which is empty if there is no value. */
  public String textIn(ObjectNode row, String standard) {
    return valueIn(row, standard).map(Json::display).map(Columns::tidy).orElse("");
  }

  /** Says that a standard column is not among those that were found. */
  public String missing(String standard, Collection<String> found) {
    List<String> shown = found.stream().map(name -> Texts.shorten(name, 40)).toList();
    return "No column is named %s; the columns are %s. %s"
        .formatted(Json.quote(nameOf(standard)), Names.list(shown), remedy);
  }

  /** A field's name as this dataset's standard columns are spelt, if it is one of them. */
  String canonical(String field) {
    return Names.match(tidy(field), STANDARD.stream().map(this::nameOf).toList()).orElse(field);
  }

  /** A name or cell without the blanks around it, those that spreadsheets add included. */
  public static String tidy(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlank(text.charAt(start))) {
      start++;
    }
    while (start < end && isBlank(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  private static boolean isBlank(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0xFEFF || c == 0x200B;
  }
}
