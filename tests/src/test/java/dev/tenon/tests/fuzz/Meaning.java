package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.folded;
import static dev.tenon.tests.fuzz.Checks.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.IntStream;

/**
 * Says whether a value that was read means what was written, by the manual's table of arguments.
 */
final class Meaning {
  private Meaning() {}

  /**
   * Whether nothing was changed, lost or made up.
   *
   * @param constants the texts that may have been spelt another way
   */
  static boolean isKept(JsonNode written, JsonNode read, String constants) {
    if (isAbsent(read) && isAbsent(written)) {
      return true;
    } else if (written.isTextual() && !read.isTextual()) {
      JsonNode inside = json(written.textValue().replaceFirst("^\uFEFF", ""));
      return read.isBoolean()
          ? folded(written.textValue()).equals(read.asText())
          : !inside.isMissingNode() && isKept(inside, read, constants);
    } else if (read.isObject()) {
      return written.isObject()
          && written
              .propertyStream()
              .allMatch(
                  given ->
                      read.propertyStream()
                              .anyMatch(
                                  kept ->
                                      folded(given.getKey()).equals(folded(kept.getKey()))
                                          && isKept(given.getValue(), kept.getValue(), constants))
                          || isAbsent(given.getValue()))
          && present(read) == present(written);
    } else if (read.isArray()) {
      return written.isArray()
          && written.size() == read.size()
          && IntStream.range(0, read.size())
              .allMatch(i -> isKept(written.get(i), read.get(i), constants));
    } else if (written.isNumber()) {
      JsonNode number = read.isTextual() ? json(read.textValue()) : read;
      return number.isNumber() && number.decimalValue().compareTo(written.decimalValue()) == 0;
    }
    return written.isValueNode()
        && (written.asText().equals(read.asText())
            || (constants.contains(read.toString())
                && folded(written.asText()).equals(folded(read.asText()))));
  }

  private static long present(JsonNode object) {
    return object.valueStream().filter(value -> !isAbsent(value)).count();
  }

  private static boolean isAbsent(JsonNode value) {
    return value.isNull() || "".equals(value.textValue());
  }
}
