package dev.tenon.agent;

import dev.tenon.internal.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A prompt with variables in braces, such as {@code {tools}}. A doubled brace stands for one, and
 * braces around anything but a name, as in a JSON example, are text. Values are never scanned.
 */
public final class PromptTemplate {
  // Text and variable names in turn, starting and ending with text.
  private final List<String> pieces;

  private PromptTemplate(List<String> pieces) {
    this.pieces = pieces;
  }

  /** Reads a template. */
  public static PromptTemplate of(String template) {
    List<String> pieces = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    int openBraces = 0;
    int i = 0;
    while (i < template.length()) {
      char c = template.charAt(i);
      int nameEnd = c == '{' ? endOfName(template, i + 1) : i;
      if (nameEnd > i + 1 && template.startsWith("}", nameEnd)) {
        pieces.add(text.toString());
        pieces.add(template.substring(i + 1, nameEnd));
        text.setLength(0);
        i = nameEnd + 1;
      } else if (template.startsWith("{{", i)
          || (openBraces == 0 && template.startsWith("}}", i))) {
        text.append(c);
        i += 2;
      } else {
        openBraces = Math.max(0, openBraces + (c == '{' ? 1 : 0) - (c == '}' ? 1 : 0));
        text.append(c);
        i++;
      }
    }
    pieces.add(text.toString());
    return new PromptTemplate(List.copyOf(pieces));
  }

  /** The names of its variables. */
  public Set<String> variables() {
    Set<String> names = new LinkedHashSet<>();
    for (int i = 1; i < pieces.size(); i += 2) {
      names.add(pieces.get(i));
    }
    return names;
  }

  /**
   * This template, if it has all the required variables and no others but the optional ones.
   *
   * @param role what the prompt is for, to name in the error
   * @throws IllegalArgumentException otherwise
   */
  public PromptTemplate checked(String role, List<String> required, List<String> optional) {
    List<String> known = Stream.concat(required.stream(), optional.stream()).toList();
    List<String> faults = new ArrayList<>();
    for (String name : required) {
      if (!variables().contains(name)) {
        faults.add("It lacks {" + name + "}.");
      }
    }
    for (String name : variables()) {
      if (!known.contains(name)) {
        faults.add(
            Names.unknown("variable", name, known) + " Write {{" + name + "}} to keep it as text.");
      }
    }
    if (!faults.isEmpty()) {
      throw new IllegalArgumentException(
          "The " + role + " cannot be used. " + String.join(" ", faults));
    }
    return this;
  }

  /**
   * The prompt with these values.
   *
   * @throws IllegalArgumentException if a variable has no value
   */
  public String render(Map<String, String> values) {
    StringBuilder prompt = new StringBuilder(pieces.get(0));
    for (int i = 1; i < pieces.size(); i += 2) {
      String value = values.get(pieces.get(i));
      if (value == null) {
        throw new IllegalArgumentException("No value was given for {" + pieces.get(i) + "}");
      }
      prompt.append(value).append(pieces.get(i + 1));
    }
    return prompt.toString();
  }

  private static int endOfName(String text, int start) {
    int end = start;
    while (end < text.length()
        && (text.charAt(end) == '_'
            || Character.isLetter(text.charAt(end))
            || (end > start && Character.isDigit(text.charAt(end))))) {
      end++;
    }
    return end;
  }
}
