package dev.tenon.local;

import dev.tenon.internal.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Turns a regular expression into a grammar for the inside of a JSON string. It takes literals,
 * classes, groups, choices and repeats. The whole string must match.
 */
final class PatternGrammar {
  /** A piece of grammar, and how many rules the engine makes of it. */
  private record Piece(String grammar, boolean mayBeEmpty, long weight) {}

  private static final int LONGEST = 4000;
  private static final int DEEPEST = 20;
  private static final long HEAVIEST = 20_000;
  private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,9})(,(\\d{0,9}))?}");

  private final String pattern;
  private int at;
  private int depth;

  private PatternGrammar(String pattern) {
    this.pattern = pattern;
  }

  /** Empty where the pattern uses more than is taken here. */
  static Optional<String> of(String pattern) {
    if (pattern.length() > LONGEST) {
      return Optional.empty();
    }
    try {
      PatternGrammar parser = new PatternGrammar(pattern);
      Piece whole = parser.choice();
      return parser.at == pattern.length() ? Optional.of(whole.grammar()) : Optional.empty();
    } catch (Gbnf.Inexpressible e) {
      return Optional.empty();
    }
  }

  private Piece choice() {
    require(++depth <= DEEPEST);
    List<Piece> choices = new ArrayList<>();
    do {
      choices.add(sequence());
    } while (take("|"));
    depth--;
    return new Piece(
        Gbnf.anyOf(choices.stream().map(Piece::grammar).toList()),
        choices.stream().anyMatch(Piece::mayBeEmpty),
        choices.stream().mapToLong(Piece::weight).sum());
  }

  private Piece sequence() {
    if (depth == 1) {
      take("^");
    }
    Piece all = new Piece("\"\"", true, 1);
    while (!endsChoice()) {
      if (depth == 1 && take("$")) {
        require(endsChoice());
      } else {
        Piece next = repeated(atom());
        all =
            new Piece(
                all.grammar() + " " + next.grammar(),
                all.mayBeEmpty() && next.mayBeEmpty(),
                all.weight() + next.weight());
        require(all.weight() <= HEAVIEST);
      }
    }
    return all;
  }

  private boolean endsChoice() {
    return at == pattern.length() || "|)".indexOf(pattern.charAt(at)) >= 0;
  }

  private Piece repeated(Piece item) {
    Matcher count = COUNT.matcher(pattern).region(at, pattern.length());
    int least = 0;
    int most = Gbnf.UNBOUNDED;
    if (count.lookingAt()) {
      at = count.end();
      least = Integer.parseInt(count.group(1));
      String upper = count.group(2) == null ? count.group(1) : count.group(3);
      most = upper.isEmpty() ? Gbnf.UNBOUNDED : Integer.parseInt(upper);
    } else if (take("+")) {
      least = 1;
    } else if (take("?")) {
      most = 1;
    } else if (!take("*")) {
      return item;
    }
    take("?");
    // Repeating what may be empty is left recursion, which the engine cannot follow.
    require(most <= 1 || !item.mayBeEmpty());
    long copies = most > Gbnf.MOST_REPEATS ? least + 1L : most;
    return new Piece(
        Gbnf.repeat(item.grammar(), least, most),
        least == 0 || item.mayBeEmpty(),
        item.weight() * copies);
  }

  private Piece atom() {
    if (take("(?:") || take("(")) {
      Piece group = choice();
      require(take(")"));
      return group;
    }
    require("*+?{^$".indexOf(pattern.charAt(at)) < 0);
    BitSet characters =
        take(".") ? not(of('\n', '\r', 0x85, 0x2028, 0x2029)) : take("[") ? members() : member();
    return new Piece(spelled(characters), false, 1);
  }

  private BitSet members() {
    boolean negated = take("^");
    BitSet all = new BitSet();
    while (!take("]")) {
      require(!pattern.startsWith("[", at) && !pattern.startsWith("&&", at));
      BitSet first = member();
      if (first.cardinality() == 1 && !pattern.startsWith("-]", at) && take("-")) {
        BitSet last = member();
        require(last.cardinality() == 1 && last.length() >= first.length());
        first.set(first.length() - 1, last.length());
      }
      all.or(first);
    }
    return negated ? not(all) : all;
  }

  private BitSet member() {
    int c = next();
    if (c != '\\') {
      return of(c);
    }
    int escaped = next();
    return switch (escaped) {
      case 'd' -> of("0123456789".chars().toArray());
      case 'w' ->
          of(
              IntStream.range(0, 128)
                  .filter(a -> a == '_' || Character.isLetterOrDigit(a))
                  .toArray());
      case 's' -> of(' ', '\t', '\n', '\r', '\f', 0x0b);
      case 'n' -> of('\n');
      case 'r' -> of('\r');
      case 't' -> of('\t');
      default -> {
        require(!Character.isLetterOrDigit(escaped));
        yield of(escaped);
      }
    };
  }

  /** The characters as a JSON string holds them. Rare control characters are left out. */
  private static String spelled(BitSet characters) {
    List<String> choices = new ArrayList<>();
    for (char c : "\"\\\n\r\t".toCharArray()) {
      if (characters.get(c)) {
        String quoted = Json.quote(String.valueOf(c));
        choices.add(Gbnf.literal(quoted.substring(1, quoted.length() - 1)));
        characters.clear(c);
      }
    }
    characters.clear(0, ' ');
    characters.clear(0x7f);
    characters.clear(Character.MIN_SURROGATE, Character.MAX_SURROGATE + 1);
    // Not every vocabulary has the bytes that start the unassigned planes.
    characters.clear(0x40000, Character.MAX_CODE_POINT + 1);
    UnicodeEscapes.of(characters).ifPresent(choices::add);
    StringBuilder ranges = new StringBuilder();
    for (int from = characters.nextSetBit(0); from >= 0; ) {
      int end = characters.nextClearBit(from);
      ranges.append(Gbnf.character(from)).append('-').append(Gbnf.character(end - 1));
      from = characters.nextSetBit(end);
    }
    if (!ranges.isEmpty()) {
      choices.add("[" + ranges + "]");
    }
    return Gbnf.anyOf(choices);
  }

  private static BitSet of(int... characters) {
    BitSet set = new BitSet();
    Arrays.stream(characters).forEach(set::set);
    return set;
  }

  private static BitSet not(BitSet characters) {
    characters.flip(0, Character.MAX_CODE_POINT + 1);
    return characters;
  }

  private int next() {
    require(at < pattern.length());
    int c = pattern.codePointAt(at);
    at += Character.charCount(c);
    return c;
  }

  private boolean take(String text) {
    boolean found = pattern.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  private void require(boolean taken) {
    if (!taken) {
      throw new Gbnf.Inexpressible(pattern);
    }
  }
}
