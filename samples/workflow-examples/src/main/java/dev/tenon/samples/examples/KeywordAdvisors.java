package dev.tenon.samples.examples;

import static java.util.Objects.requireNonNull;

import dev.tenon.annotations.Tool;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Advisors that look for a keyword in the request. */
final class KeywordAdvisors {
  private KeywordAdvisors() {}

  /**
   * Recommends a fruit by its colour.
   *
   * @param request the user's request
   */
  @Tool(name = "mock_fruit_advisor", readOnly = true)
  static String fruit(String request) {
    return lookUp(request, Map.of("yellow", "banana", "red", "apple", "green", "pear"));
  }

  /**
   * Recommends a city to visit in a country.
   *
   * @param request the user's request
   */
  @Tool(name = "mock_city_advisor", readOnly = true)
  static String city(String request) {
    return lookUp(
        request,
        Map.of(
            "United States",
            "New York",
            "United Kingdom",
            "London",
            "Canada",
            "Toronto",
            "Australia",
            "Sydney",
            "India",
            "Mumbai"));
  }

  /**
   * Recommends a work of literature by its author.
   *
   * @param request the user's request
   */
  @Tool(name = "mock_literature_advisor", readOnly = true)
  static String literature(String request) {
    return lookUp(
        request,
        Map.of("Shakespeare", "Hamlet", "Dante", "The Divine Comedy", "Milton", "Paradise Lost"));
  }

  private static String lookUp(String request, Map<String, String> table) {
    Map<String, String> advice = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    advice.putAll(table);
    Matcher keyword =
        Pattern.compile("(?i)\\b(" + String.join("|", advice.keySet()) + ")\\b").matcher(request);
    return keyword.find()
        ? requireNonNull(advice.get(keyword.group()))
        : "I can advise only on " + String.join(", ", advice.keySet()) + ".";
  }
}
