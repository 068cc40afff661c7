package dev.tenon.agent.rewoo;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A string of a plan, split at its references. A reference is a whole token, so {@code #E1E1E1} is
 * text. {@code #{E1}} marks where one ends, and {@code ##E1} is the text {@code #E1}.
 *
 * @param texts the text before each reference, and last the text after them all
 */
record ReferenceText(List<String> texts, List<Reference> references) {
  /** Five digits after an E are a colour. */
  static final String ID = "E\\d{1,4}";

  // Whatever is in brackets belongs to the path, so that [-1] is refused rather than sent as text.
  private static final String SEGMENT = "\\.[\\p{L}_][\\p{L}\\p{N}_]*+|\\[[^\\[\\]\\n]{1,200}+]";
  private static final Pattern PROPERTY = Pattern.compile("^\\.(.*)|^\\[([\"'])(.*)\\2]$");
  private static final Pattern SEGMENTS = Pattern.compile(SEGMENT);
  private static final String PATH = "(?:" + SEGMENT + ")*+";
  private static final String ESCAPED = "#(?<escaped>#(?=\\{?" + ID + "(?!\\w)))";
  private static final String BRACED = "#\\{(?<braced>" + ID + PATH + ")}";
  private static final String BARE = "(?:\\G|(?<![\\w&]))#(?<bare>" + ID + "(?!\\w)" + PATH + ")";
  private static final Pattern TOKEN = Pattern.compile(String.join("|", ESCAPED, BRACED, BARE));

  static ReferenceText parse(String string) {
    List<String> texts = new ArrayList<>();
    List<Reference> references = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (Matcher token = TOKEN.matcher(string); token.find(); at = token.end()) {
      text.append(string, at, token.start());
      if (token.group("escaped") != null) {
        text.append('#');
      } else {
        texts.add(text.toString());
        text.setLength(0);
        references.add(reference(requireNonNullElse(token.group("braced"), token.group("bare"))));
      }
    }
    texts.add(text.append(string, at, string.length()).toString());
    return new ReferenceText(texts, references);
  }

  /** Whether it is one reference and nothing else, whose value then keeps its type. */
  boolean isLone() {
    return references.size() == 1 && texts.get(0).isEmpty() && texts.get(1).isEmpty();
  }

  /** The string with these texts in place of its references. */
  String with(Map<Reference, String> values) {
    StringBuilder joined = new StringBuilder(texts.get(0));
    for (int i = 0; i < references.size(); i++) {
      joined.append(values.get(references.get(i))).append(texts.get(i + 1));
    }
    return joined.toString();
  }

  private static Reference reference(String written) {
    List<String> path =
        SEGMENTS
            .matcher(written)
            .results()
            .map(segment -> PROPERTY.matcher(segment.group()).replaceFirst("$1$3"))
            .toList();
    return new Reference(written.split("[.\\[]", 2)[0], path);
  }
}
