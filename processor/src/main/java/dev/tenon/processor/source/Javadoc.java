package dev.tenon.processor.source;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A doc comment as plain text, which is what a model should read. */
public record Javadoc(String description, Map<String, String> parameters, String returns) {
  static final Javadoc NONE = new Javadoc("", Map.of(), "");

  private static final Pattern BLOCK_TAG = Pattern.compile("(?m)^[ \\t]*(?=@[a-zA-Z]+\\b)");
  private static final Pattern KEPT_TAG = Pattern.compile("\n(?=@param |@return )");

  static Javadoc parse(@Nullable String comment) {
    return comment == null
        ? NONE
        : of(BLOCK_TAG.split(" " + Markup.protectInlineTags(comment), -1), Markup::toText);
  }

  /** Reads what {@link #toKept} wrote. */
  public static Javadoc fromKept(String kept) {
    return of(KEPT_TAG.split(kept, -1), String::strip);
  }

  /** This as one text, for the metadata of a generated class. */
  public String toKept() {
    StringBuilder kept = new StringBuilder(description);
    parameters.forEach((name, text) -> kept.append("\n@param " + name + " " + text));
    return kept.append(returns.isEmpty() ? "" : "\n@return " + returns).toString();
  }

  /** What is said of a parameter, or nothing. */
  public String parameter(String name) {
    return parameters.getOrDefault(name, "");
  }

  /** The description, or else what the method is said to return. */
  public String summary() {
    return description.isEmpty() && !returns.isEmpty() ? "Returns " + returns : description;
  }

  private static Javadoc of(String[] blocks, UnaryOperator<String> toText) {
    Map<String, String> parameters = new LinkedHashMap<>();
    String description = "";
    String returns = "";
    for (String block : blocks) {
      String[] words = block.strip().split("\\s+", 3);
      if (words[0].equals("@param") && words.length == 3) {
        parameters.put(words[1], toText.apply(words[2]));
      } else if (words[0].equals("@return")) {
        returns = toText.apply(block.strip().substring("@return".length()));
      } else if (!block.startsWith("@")) {
        description += toText.apply(block);
      }
    }
    return new Javadoc(description, parameters, returns);
  }
}
