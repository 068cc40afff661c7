package dev.tenon.tool.json;

import dev.tenon.internal.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place in the JSON that is being read: what stands there, its path, and how faults are worded.
 */
abstract class Place {
  private static final int LONGEST_SHOWN = 60;

  final Faults faults;
  final @Nullable String name;
  Object raw;
  final @Nullable Place parent;
  private final int index;
  private final int gapsBefore;

  Place(Faults faults, @Nullable Place parent, @Nullable String name, int index, Object raw) {
    this.faults = faults;
    this.parent = parent;
    this.name = name;
    this.index = index;
    this.gapsBefore = faults.gaps();
    this.raw = faults.isPending(raw) ? Token.SKIPPED : raw;
  }

  /** The same place, with its faults kept elsewhere. */
  Place(Faults faults, Place same) {
    this(faults, same.parent, same.name, same.index, same.raw);
  }

  final boolean hasNoGap() {
    return faults.gaps() == gapsBefore;
  }

  /** Reports that this is not what was expected, and reads no more of it. */
  final void mismatch(String expected) {
    if (raw != Token.SKIPPED) {
      fault("expected " + expected + ", but " + arrival() + ".");
      raw = Token.SKIPPED;
    }
  }

  final void fault(String text) {
    faults.add(steps(), text, null);
  }

  /** The object or array here, which may have been sent as a string. Anything else is left. */
  final Object structure() {
    if (raw instanceof String text && startsStructure(text)) {
      try {
        raw = Parser.parse(text, depth());
      } catch (Parser.Malformed e) {
        fault("expected JSON in this string, but " + e.getMessage() + ".");
        raw = Token.SKIPPED;
      }
    }
    return raw;
  }

  /** A string, or a number or boolean as written. */
  final @Nullable String text() {
    if (raw instanceof String text) {
      return text;
    }
    boolean scalar =
        raw instanceof Long
            || raw instanceof Boolean
            || (raw instanceof Numeral numeral && !Numbers.hasTooManyDigits(numeral.text()));
    return scalar ? raw.toString() : null;
  }

  final String arrival() {
    if (raw == Token.MISSING) {
      return "it is missing";
    } else if (raw == Token.NULL) {
      return "got null";
    } else if (raw instanceof Members) {
      return "got an object";
    } else if (raw instanceof List) {
      return "got an array";
    }
    return "got " + (raw instanceof String text ? quote(text) : shorten(raw.toString()));
  }

  /** The names and indexes that lead here. */
  final List<Object> steps() {
    if (parent == null) {
      return new ArrayList<>();
    }
    List<Object> steps = parent.steps();
    if (!(raw instanceof Members members && members.isUnwrapped())) {
      steps.add(name == null ? index : parent.asWritten(name));
    }
    return steps;
  }

  /** Steps as a model reads them, such as {@code lines[1].count}. */
  static String pathOf(List<Object> steps) {
    StringBuilder path = new StringBuilder();
    for (Object step : steps) {
      if (step instanceof String member && isPlain(member)) {
        path.append(path.isEmpty() ? "" : ".").append(member);
      } else {
        path.append('[').append(step instanceof String member ? quote(member) : step).append(']');
      }
    }
    return path.toString();
  }

  private String asWritten(String member) {
    return parent != null && raw instanceof Members members && members.isUnwrapped()
        ? parent.asWritten(members.outer(member))
        : member;
  }

  private static String quote(String text) {
    return Output.of(shorten(text));
  }

  private static String shorten(String text) {
    return Texts.shorten(text, LONGEST_SHOWN);
  }

  private int depth() {
    return parent == null ? 0 : parent.depth() + 1;
  }

  private static boolean isPlain(String name) {
    return !name.isEmpty()
        && name.length() <= LONGEST_SHOWN
        && name.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_' || c == '-');
  }

  private static boolean startsStructure(String text) {
    String start = text.stripLeading();
    return start.startsWith("{") || start.startsWith("[");
  }
}
