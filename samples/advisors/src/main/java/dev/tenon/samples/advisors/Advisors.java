package dev.tenon.samples.advisors;

import static java.util.Objects.requireNonNull;

import dev.tenon.annotations.Tool;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Three advisors, each a table of keywords. The model's part is to choose among them. */
public final class Advisors {
  private static final Map<String, String> FRUITS =
      Map.of("yellow", "banana", "red", "apple", "green", "pear");
  private static final Map<String, String> CITIES =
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
          "Mumbai");
  private static final Map<String, String> WORKS =
      Map.of("Shakespeare", "Hamlet", "Dante", "The Divine Comedy", "Milton", "Paradise Lost");

  /** Recommends a fruit by its colour. */
  @Tool(name = "fruit_advisor", readOnly = true)
  public String fruit(String request) {
    return advise(request, FRUITS);
  }

  /** Recommends a city to visit in a country. */
  @Tool(name = "city_advisor", readOnly = true)
  public String city(String request) {
    return advise(request, CITIES);
  }

  /** Recommends a book, play or poem by an author. */
  @Tool(name = "literature_advisor", readOnly = true)
  public String literature(String request) {
    return advise(request, WORKS);
  }

  /** The advice for the first keyword that the request holds as a whole word. */
  private static String advise(String request, Map<String, String> table) {
    Map<String, String> advice = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    advice.putAll(table);
    Matcher keyword =
        Pattern.compile("(?i)\\b(" + String.join("|", advice.keySet()) + ")\\b").matcher(request);
    if (!keyword.find()) {
      throw new IllegalArgumentException(
          "This advisor knows only " + String.join(", ", advice.keySet()));
    }
    return requireNonNull(advice.get(keyword.group()));
  }
}
