package dev.tenon.local;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * BERT's tokenizer, as Hugging Face's library has it. The one in llama.cpp gives other tokens for
 * combining accents and Hangul, among others, and cannot cut a text short.
 */
final class WordPiece {
  /**
   * That library's tables of Unicode are older than the JDK's. It takes the marks and signs that
   * versions up to 17 added, all within these ranges, for letters. Four more have changed class.
   */
  private static final String NEWER =
      """
      5C8-5C9 61D 7FD 890-8E2 9FD-9FE A76 AFA-AFF B53-B55 C04-C3C C77 C84 D00 D3B-D3C D81 EBA ECE
      180F-1886 1ABF-1AF0 1B4E-1B4F 1B7D-1B7F 1DF6-1DFB 2E43-2E63 A82C A8C5 A8FF A9BD 10D24-10F89
      11070-11074 110C2-110CD 111CF 1123E-11241 1133B 113BB-1145E 11660-1166C 116B9 1182F-11FFF
      12FF1-1612F 16D6D-16F4F 16FE2-16FE4 1CF00-1D128 1D25B-1D25C 1E000-1E6F5 1E944-1E95F
      """
          .replaceAll("(\\w+)\\s*", "\\\\x{$1}");

  private static final Pattern DROPPED =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Co}\\p{Cs}\\x{FFFD}&&[^\\t\\n\\r" + NEWER + "]]");
  private static final Pattern SPACE = Pattern.compile("\\p{IsWhite_Space}");
  private static final Pattern ACCENT =
      Pattern.compile("[\\p{Mn}\\x{1734}\\x{1171E}&&[^\\x{111C9}" + NEWER + "]]");
  private static final Pattern PUNCTUATION =
      Pattern.compile("[\\p{Punct}\\p{P}\\x{166D}\\x{111C9}&&[^" + NEWER + "]]");
  private static final Pattern CHINESE =
      Pattern.compile(
          "[\\x{3400}-\\x{4DBF}\\x{4E00}-\\x{9FFF}\\x{F900}-\\x{FAFF}\\x{20000}-\\x{2A6DF}"
              + "\\x{2A700}-\\x{2B81F}\\x{2B920}-\\x{2CEAF}\\x{2F800}-\\x{2FA1F}]");

  private final Map<String, Integer> ids = new HashMap<>();
  private final Pattern special;
  private final int unknown;
  private final String continuation;
  private final int longestWord;
  private final int mostTokens;
  private final boolean lowercases;
  private final boolean stripsAccents;
  private final boolean splitsChinese;

  /** From a {@code tokenizer.json} that {@link EncoderLayout} has accepted. */
  WordPiece(JsonNode tokenizer) {
    JsonNode model = tokenizer.path("model");
    model.path("vocab").properties().forEach(e -> ids.put(e.getKey(), e.getValue().asInt()));
    List<String> added = new ArrayList<>();
    for (JsonNode token : tokenizer.path("added_tokens")) {
      added.add(token.path("content").asText());
      ids.put(token.path("content").asText(), token.path("id").asInt());
    }
    added.sort(Comparator.comparing(String::length).reversed());
    special =
        Pattern.compile(
            added.isEmpty() ? "(?!)" : added.stream().map(Pattern::quote).collect(joining("|")));
    unknown = model.path("vocab").path(model.path("unk_token").asText()).asInt();
    continuation = model.path("continuing_subword_prefix").asText("##");
    longestWord = model.path("max_input_chars_per_word").asInt(100);
    mostTokens = tokenizer.at("/truncation/max_length").asInt() - 2;
    JsonNode normalizer = tokenizer.path("normalizer");
    lowercases = normalizer.path("lowercase").asBoolean(true);
    stripsAccents = normalizer.path("strip_accents").asBoolean(lowercases);
    splitsChinese = normalizer.path("handle_chinese_chars").asBoolean(true);
  }

  /** As many of the text's tokens as fit between the model's opening and closing ones. */
  List<Integer> tokens(String text) {
    List<Integer> tokens = new ArrayList<>();
    Matcher named = special.matcher(text);
    int from = 0;
    while (tokens.size() < mostTokens && named.find()) {
      addWords(text.substring(from, named.start()), tokens);
      tokens.add(ids.getOrDefault(named.group(), unknown));
      from = named.end();
    }
    addWords(text.substring(from), tokens);
    return tokens.subList(0, Math.min(tokens.size(), mostTokens));
  }

  /** Goes a character at a time, so that it can stop where the model would. */
  private void addWords(String text, List<Integer> tokens) {
    StringBuilder word = new StringBuilder();
    for (int at = 0;
        at < text.length() && tokens.size() < mostTokens;
        at = text.offsetByCodePoints(at, 1)) {
      for (char unit : normalised(Character.toString(text.codePointAt(at))).toCharArray()) {
        if (unit == ' ') {
          tokens.addAll(pieces(word.toString()));
          word.setLength(0);
        } else {
          word.append(unit);
        }
      }
    }
    tokens.addAll(pieces(word.toString()));
  }

  /** What the character becomes, with a space on each side of what is a word by itself. */
  private String normalised(String character) {
    if (DROPPED.matcher(character).matches()) {
      return "";
    }
    if (SPACE.matcher(character).matches()) {
      return " ";
    }
    String text = splitsChinese ? CHINESE.matcher(character).replaceAll(" $0 ") : character;
    if (stripsAccents) {
      text = ACCENT.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll("");
    }
    return PUNCTUATION
        .matcher(lowercases ? text.toLowerCase(Locale.ROOT) : text)
        .replaceAll(" $0 ");
  }

  /** The longest known piece each time. A word with any part that is not known is unknown whole. */
  private List<Integer> pieces(String word) {
    if (word.codePointCount(0, word.length()) > longestWord) {
      return List.of(unknown);
    }
    List<Integer> pieces = new ArrayList<>();
    int start = 0;
    int end = word.length();
    while (start < end) {
      Integer id = ids.get((start == 0 ? "" : continuation) + word.substring(start, end));
      if (id == null) {
        end--;
      } else {
        pieces.add(id);
        start = end;
        end = word.length();
      }
    }
    return start == word.length() ? pieces : List.of(unknown);
  }
}
