package dev.tenon.samples.examples;

import dev.tenon.annotations.Tool;
import java.util.Locale;

/** Small steps from text to text, for sequences and routers. */
final class TextSteps {
  private TextSteps() {}

  /**
   * Checks that a text is not blank, and trims it.
   *
   * @param text the text
   */
  @Tool(name = "mock_input_validator", readOnly = true)
  static String validate(String text) {
    if (text.isBlank()) {
      throw new IllegalArgumentException("The text is blank.");
    }
    return text.strip();
  }

  /**
   * Converts a text to upper case.
   *
   * @param text the text
   */
  @Tool(name = "mock_uppercase_converter", readOnly = true)
  static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  /**
   * Converts a text to lower case.
   *
   * @param text the text
   */
  @Tool(name = "mock_lowercase_converter", readOnly = true)
  static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /**
   * Puts a heading over a text.
   *
   * @param text the text
   */
  @Tool(name = "mock_result_formatter", readOnly = true)
  static String format(String text) {
    return "Result\n------\n" + text;
  }
}
