package dev.tenon.eval;

import dev.tenon.internal.Names;
import java.util.List;
import java.util.Map;

/** The columns that have a meaning, and their names in one dataset. */
record Columns(Map<String, String> renamed) {
  static final String ID = "id";
  static final String QUESTION = "question";
  static final String ANSWER = "answer";
  static final String WRONG = "wrong_answer";
  static final String GENERATED = "generated_answer";
  static final String STEPS = "intermediate_steps";
  static final String EXPECTED_STEPS = "expected_intermediate_steps";
  static final String EXPECTED_CALLS = "expected_tool_calls";
  static final List<String> STANDARD =
      List.of(ID, QUESTION, ANSWER, WRONG, GENERATED, STEPS, EXPECTED_STEPS, EXPECTED_CALLS);

  String nameOf(String standard) {
    return renamed.getOrDefault(standard, standard);
  }

  /** A field's name as this dataset's standard columns are spelt, if it is one of them. */
  String canonical(String field) {
    return Names.match(tidy(field), STANDARD.stream().map(this::nameOf).toList()).orElse(field);
  }

  /** A name or cell without the blanks around it, those that spreadsheets add included. */
  static String tidy(String text) {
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
