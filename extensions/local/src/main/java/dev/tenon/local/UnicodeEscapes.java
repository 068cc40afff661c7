package dev.tenon.local;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The grammar of JSON's four-digit escapes, in which many models write all that is not ASCII. One
 * that is refused an escape writes something else, and a name reaches its tool cut short.
 */
final class UnicodeEscapes {
  private static final int DELETE = 0x7F;
  private static final int AFTER_CONTROLS = 0xA0;
  private static final String START = Gbnf.literal("\\u");
  private static final String DIGIT = " [0-9a-fA-F]";
  private static final int HALVES = 0x400;

  private UnicodeEscapes() {}

  /** Any one character from the first to the last, escaped. */
  static Optional<String> of(int first, int last) {
    BitSet characters = new BitSet();
    characters.set(first, last + 1);
    return of(characters);
  }

  /**
   * Any one of these characters, escaped, but no control character or half of a pair. Empty if all
   * are ASCII. Beside others those count too, or the escape of an apostrophe would be bent to one.
   */
  static Optional<String> of(BitSet characters) {
    if (characters.length() <= AFTER_CONTROLS) {
      return Optional.empty();
    }
    BitSet single = characters.get(0, Character.MIN_SUPPLEMENTARY_CODE_POINT);
    single.clear(0, ' ');
    single.clear(DELETE, AFTER_CONTROLS);
    single.clear(Character.MIN_SURROGATE, Character.MAX_SURROGATE + 1);
    List<String> choices = new ArrayList<>(pairs(characters));
    if (!single.isEmpty()) {
      choices.add(digits(single, 4));
    }
    return choices.isEmpty() ? Optional.empty() : Optional.of(START + " " + Gbnf.anyOf(choices));
  }

  /** The first halves after which any second may follow share one choice. */
  private static List<String> pairs(BitSet characters) {
    List<String> pairs = new ArrayList<>();
    BitSet open = new BitSet();
    for (int from = Character.MIN_SUPPLEMENTARY_CODE_POINT;
        from < characters.length();
        from += HALVES) {
      BitSet seconds = characters.get(from, from + HALVES);
      if (seconds.cardinality() == HALVES) {
        open.set(Character.highSurrogate(from));
      } else if (!seconds.isEmpty()) {
        BitSet first = new BitSet();
        first.set(Character.highSurrogate(from));
        pairs.add(pair(first, seconds));
      }
    }
    if (!open.isEmpty()) {
      BitSet any = new BitSet();
      any.set(0, HALVES);
      pairs.add(pair(open, any));
    }
    return pairs;
  }

  private static String pair(BitSet firsts, BitSet offsets) {
    BitSet seconds = new BitSet();
    offsets.stream().forEach(offset -> seconds.set(Character.MIN_LOW_SURROGATE + offset));
    return digits(firsts, 4) + " " + START + " " + digits(seconds, 4);
  }

  /** These numbers, of which there is at least one, each in this many hexadecimal digits. */
  private static String digits(BitSet numbers, int count) {
    if (count == 0) {
      return "";
    }
    int span = 1 << (4 * (count - 1));
    StringBuilder open = new StringBuilder();
    List<String> choices = new ArrayList<>();
    for (int digit = 0; digit < 16; digit++) {
      BitSet rest = numbers.get(digit * span, (digit + 1) * span);
      String spellings = "%x%X".formatted(digit, digit);
      if (rest.cardinality() == span) {
        open.append(spellings);
      } else if (!rest.isEmpty()) {
        choices.add("[" + spellings + "] " + digits(rest, count - 1));
      }
    }
    if (!open.isEmpty()) {
      choices.add("[" + open + "]" + DIGIT.repeat(count - 1));
    }
    return Gbnf.anyOf(choices);
  }
}
