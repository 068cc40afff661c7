package dev.tenon.tool.json;

import dev.tenon.internal.Pending;
import dev.tenon.internal.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that is wrong with one piece of JSON, so that a model can mend it in one go. */
final class Faults {
  private static final int MOST_LISTED = 20;
  private static final int SMALL_COLLECTION = 100;
  private static final int LONGEST_REASON = 500;

  private record Fault(List<Object> steps, String text, @Nullable Throwable thrown) {}

  private final String subject;
  private final boolean allowsPending;
  private List<Fault> found = List.of();
  private int gaps;

  /** Where the budget of regular expressions is kept, which attempts share. */
  private Faults root = this;

  private long steps = 10_000_000;
  private @Nullable IdentityHashMap<Object, Map<Integer, Integer>> hashCodes;

  private @Nullable Graph graph;
  private @Nullable Function<String, Object> files;

  /** Starts with none. The subject is what the whole value is called. */
  Faults(String subject, boolean allowsPending) {
    this.subject = subject;
    this.allowsPending = allowsPending;
  }

  /** A place for the faults of an attempt that may be given up. */
  Faults scratch() {
    Faults scratch = new Faults(subject, allowsPending);
    scratch.root = root;
    return scratch;
  }

  void findFilesBy(Function<String, Object> finder) {
    files = finder;
  }

  /** The file with this reference. If there is none, it throws words for a model. */
  Object file(String reference) {
    if (root.files == null) {
      throw new IllegalArgumentException("only a tool's arguments can refer to a file.");
    }
    return root.files.apply(reference);
  }

  Object parse(String text) {
    try {
      return Parser.parse(text, 0);
    } catch (Parser.Malformed e) {
      add(List.of(), "expected one JSON value, but " + e.getMessage() + ".", null);
      return Token.SKIPPED;
    }
  }

  void add(List<Object> steps, String text, @Nullable Throwable thrown) {
    gaps++;
    keep(new Fault(steps, text, thrown));
  }

  void addAll(Faults others) {
    gaps += others.gaps;
    others.found.forEach(this::keep);
  }

  private void keep(Fault fault) {
    if (found.isEmpty()) {
      found = new ArrayList<>(); // Most calls have none, and pay for no list.
    }
    if (!isFull()) {
      found.add(fault);
    }
  }

  /** Whether this stands for a value of a plan that is not known yet. That leaves a gap. */
  boolean isPending(Object raw) {
    boolean pending = allowsPending && Pending.VALUE.equals(raw);
    if (pending) {
      gaps++;
    }
    return pending;
  }

  /** Notes a value that is lacking for the sake of another, whose own gap has been noted. */
  void leaveGap() {
    gaps++;
  }

  /** The objects that have been made of this JSON so far. */
  @Nullable Graph graphIfAny() {
    return graph;
  }

  Graph graph() {
    if (graph == null) {
      graph = new Graph();
    }
    return graph;
  }

  /** Not for a loop's check of its plan, which must come out the same whenever it is replayed. */
  boolean mayReadClock() {
    return !allowsPending;
  }

  /** How many values so far were faulty or pending. Nothing may be built around a gap. */
  int gaps() {
    return gaps;
  }

  /** Adds to the work that regular expressions may do, in step with the text they are given. */
  void allowSteps(int characters) {
    root.steps = Math.max(root.steps, 0) + 50L * (characters + 1);
  }

  /**
   * Charges a large set or map for the items that share this one's hash code. It compares each of
   * them with all the others, which would take hours for a text that is made of such items.
   */
  boolean affordsHashing(@Nullable Object item, Object collection, int size) {
    if (size < SMALL_COLLECTION) {
      return true;
    }
    if (root.hashCodes == null) {
      root.hashCodes = new IdentityHashMap<>();
    }
    Map<Integer, Integer> counts =
        root.hashCodes.computeIfAbsent(collection, first -> new HashMap<>());
    root.steps += 50 - counts.merge(Objects.hashCode(item), 1, Integer::sum);
    return root.steps >= 0;
  }

  boolean takeStep() {
    return --root.steps >= 0;
  }

  int size() {
    return found.size();
  }

  boolean isEmpty() {
    return found.isEmpty();
  }

  /** Whether there is no point in looking for more. */
  boolean isFull() {
    return found.size() > MOST_LISTED;
  }

  @Nullable Throwable cause() {
    for (Fault fault : found) {
      if (fault.thrown() != null) {
        return fault.thrown();
      }
    }
    return null;
  }

  /**
   * The faults, with these words for what a constructor or an adapter threw. Each one that is
   * listed is also handed over.
   */
  String describe(Function<Throwable, String> words, BiConsumer<List<Object>, String> each) {
    StringBuilder text = new StringBuilder("Correct the ").append(subject).append(':');
    for (Fault fault : found.subList(0, Math.min(found.size(), MOST_LISTED))) {
      String reason = fault.thrown() == null ? "" : words.apply(fault.thrown());
      String message = fault.text() + Texts.shorten(reason, LONGEST_REASON);
      text.append("\n- ").append(fault.steps().isEmpty() ? subject : Place.pathOf(fault.steps()));
      text.append(": ").append(message);
      each.accept(fault.steps(), message);
    }
    return text.append(isFull() ? "\nThere are more faults than these." : "").toString();
  }
}
