package dev.tenon.processor.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The text of a {@code @Prompt}.
 *
 * @param texts what stands before, between and after the variables
 * @param flaw what is wrong with its braces, or null
 */
public record Template(List<String> texts, List<String> variables, @Nullable String flaw) {
  /** Splits a template at its {@code {names}}. A brace that is written twice is kept. */
  public static Template parse(String source) {
    List<String> texts = new ArrayList<>();
    List<String> variables = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < source.length()) {
      char c = source.charAt(at);
      int close = c == '{' ? source.indexOf('}', at) : -1;
      if (source.startsWith("{{", at) || source.startsWith("}}", at)) {
        text.append(c);
        at += 2;
      } else if (close >= 0) {
        texts.add(text.toString());
        text.setLength(0);
        variables.add(source.substring(at + 1, close));
        at = close + 1;
      } else if (c == '{' || c == '}') {
        return new Template(List.of(source), List.of(), "has a " + c + " with no partner");
      } else {
        text.append(c);
        at++;
      }
    }
    texts.add(text.toString());
    return new Template(texts, variables, source.isBlank() ? "is empty" : null);
  }
}
