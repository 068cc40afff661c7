package dev.tenon.workflow.internal.config;

import dev.tenon.internal.Json;
import dev.tenon.workflow.internal.Variable;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file's text with a plain word in place of each variable. The values go in after parsing, so
 * that a colon, a quote or a line break in one cannot change the file's structure.
 */
final class MaskedText {
  private static final Pattern JSON_ESCAPE = Pattern.compile("\\\\.");
  private static final Pattern LAYOUT =
      Pattern.compile("(?m)^[- \u00a0]*+([\\w.-]++:[ \u00a0]++)?");
  // The parser follows YAML 1.1, which refuses [Where is it?]. A mark that opens a key is left.
  private static final Pattern QUESTION_MARK =
      Pattern.compile("((?<=[^\\s\\[{,\\\\])|(?<=[^\\s\\[{,:?-]) ++)\\?");

  private final List<Variable> variables;
  private final Function<String, @Nullable String> environment;
  private final Problems problems;
  private final String text;
  private final Pattern mask;
  private final String questionMark;

  MaskedText(String raw, Function<String, @Nullable String> environment, Problems problems) {
    this.variables = Variable.allIn(raw);
    this.environment = environment;
    this.problems = problems;
    String word = "variable" + Integer.toHexString(raw.hashCode()) + "n";
    StringBuilder masked = new StringBuilder();
    int from = 0;
    for (int i = 0; i < variables.size(); i++) {
      masked.append(raw, from, variables.get(i).start()).append(word).append(i).append('_');
      from = variables.get(i).end();
    }
    this.questionMark = "_" + word + "q";
    String yaml = asYaml(masked.append(raw, from, raw.length()).toString());
    this.text = QUESTION_MARK.matcher(yaml).replaceAll("$1" + questionMark);
    this.mask = Pattern.compile(word + "(\\d+)_");
  }

  String text() {
    return text;
  }

  /** The scalar that was parsed as this text, with its variables' values. */
  Node.Scalar scalar(String masked, boolean plain, Place place) {
    String parsed = masked.replace(questionMark, "?");
    Matcher found = mask.matcher(parsed);
    if (plain && found.matches()) {
      Variable only = variableAt(found, place);
      String value = only.value(environment);
      return !only.isSet(environment) && Scalars.isQuoted(value)
          ? new Node.Scalar(place, value.substring(1, value.length() - 1), Node.Style.QUOTED)
          : new Node.Scalar(place, value, Node.Style.GIVEN);
    }
    StringBuilder value = new StringBuilder();
    int from = 0;
    for (found.reset(); found.find(); from = found.end()) {
      value.append(parsed, from, found.start()).append(variableAt(found, place).value(environment));
      Variable.checkLength(value);
    }
    value.append(parsed, from, parsed.length());
    return new Node.Scalar(place, value.toString(), plain ? Node.Style.PLAIN : Node.Style.QUOTED);
  }

  /** Mends what the parser refuses though its meaning is plain. Every line stays where it is. */
  private static String asYaml(String text) {
    if ((text.contains("\t") || text.contains("\\/")) && Json.tryParse(text).isPresent()) {
      return JSON_ESCAPE
          .matcher(text.replace('\t', ' '))
          .replaceAll(escape -> escape.group().equals("\\/") ? "/" : "$0");
    }
    // Text that is copied from a web page may be laid out with no-break spaces.
    return LAYOUT.matcher(text).replaceAll(layout -> layout.group().replace('\u00a0', ' '));
  }

  private Variable variableAt(Matcher found, Place place) {
    Variable variable = variables.get(Integer.parseInt(found.group(1)));
    if (variable.fallback() == null && environment.apply(variable.name()) == null) {
      problems.warn(place, "${" + variable.name() + "} is not set, so it reads as empty.");
    }
    return variable;
  }
}
