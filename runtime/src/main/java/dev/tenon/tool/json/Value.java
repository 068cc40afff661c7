package dev.tenon.tool.json;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that generated code reads. No method throws for bad input: it notes a fault and
 * gives null or zero, so that one pass finds every fault. Ask {@link #isSound} before using what
 * was read.
 */
public final class Value extends Place {
  /** Null where an object is written just as it is declared, as most are. */
  private @Nullable Properties properties;

  private List<Rule> tenses = List.of();
  private List<String> exclusiveBounds = List.of();

  Value(Faults faults, Object raw) {
    super(faults, null, null, 0, raw);
  }

  Value(Place parent, @Nullable String name, int index, Object raw) {
    super(parent.faults, parent, name, index, raw);
  }

  Value(Value same, Faults faults) {
    super(faults, same);
  }

  /**
   * Reads a model's answer to a typed agent.
   *
   * @throws IllegalArgumentException with words for the model, if the answer does not fit
   */
  public static <T> T readAnswer(String json, Function<Value, T> reader) {
    return read("answer", json, reader);
  }

  /** Reads a whole text, which its faults call by the subject's name. */
  static <T> T read(String subject, String json, Function<Value, T> reader) {
    Faults faults = new Faults(subject, /* allowsPending= */ false);
    T read = reader.apply(new Value(faults, faults.parse(json)));
    if (!faults.isEmpty()) {
      String step = "Reading the " + subject;
      throw new IllegalArgumentException(
          faults.describe(
              thrown -> Disclosure.of(thrown, step, reader.getClass()), (at, why) -> {}),
          faults.cause());
    }
    return read;
  }

  /** Whether all that was read since this value was reached is known and has no fault. */
  public boolean isSound() {
    return hasNoGap() && raw != Token.SKIPPED;
  }

  /** Notes that a constructor, setter or adapter refused this value. */
  public void reject(Throwable thrown) {
    Disclosure.admit(thrown);
    faults.add(steps(), "the value was refused" + suspects(thrown) + ": ", thrown);
  }

  /** A setter that cannot take null does not say which one it is. */
  private String suspects(Throwable thrown) {
    if (!(thrown instanceof NullPointerException) || !(raw instanceof Members members)) {
      return "";
    }
    String nulls =
        IntStream.range(0, members.size())
            .filter(i -> members.value(i) == Token.NULL)
            .mapToObj(members::name)
            .collect(Collectors.joining(" or "));
    return nulls.isEmpty() ? "" : ", perhaps because " + Texts.shorten(nulls, 200) + " is null";
  }

  /** Gives back what an adapter or a creator made of this value. Null is a fault. */
  public <T> @Nullable T converted(@Nullable T made) {
    if (made == null) {
      mismatch("a value that stands for something");
    }
    return made;
  }

  /** Whether this is anything but missing, null or the empty string. */
  public boolean isGiven() {
    return isGivenText() && !"".equals(raw);
  }

  /** Whether this is anything but missing or null. */
  public boolean isGivenText() {
    return raw != Token.MISSING && raw != Token.NULL;
  }

  /** Whether this is null, which a value that is missing is not. */
  public boolean isNull() {
    return raw == Token.NULL;
  }

  /** Whether this is in the JSON, if only as null. */
  public boolean isStated() {
    return raw != Token.MISSING;
  }

  /** This value, or the default unless it {@link #isGiven}. */
  public Value orElse(String fallback) {
    raw = isGiven() ? raw : fallback;
    return this;
  }

  /** This value, or the default unless it {@link #isGivenText}. */
  public Value orElseText(String fallback) {
    raw = isGivenText() ? raw : fallback;
    return this;
  }

  /** This value, or the default, read as JSON, unless it {@link #isGivenText}. */
  public Value orElseJson(String fallback) {
    raw = isGivenText() ? raw : faults.parse(fallback);
    return this;
  }

  /** Holds this value to a rule that has no operand. */
  public Value require(Rule rule) {
    if (Rules.isAboutTime(rule)) {
      tenses = with(tenses, rule);
      return this;
    }
    return require(rule, "");
  }

  /** Holds this value to a rule. A value of the wrong type is left for its reader to report. */
  public Value require(Rule rule, String operand) {
    Rules.check(rule, this, operand);
    if (rule == Rule.EXCLUSIVE_MINIMUM || rule == Rule.EXCLUSIVE_MAXIMUM) {
      exclusiveBounds = with(exclusiveBounds, operand);
    }
    return this;
  }

  /** Takes another name for a property. It must come before {@link #object}. */
  public void alias(String alias, String name) {
    properties().alias(alias, name);
  }

  /** Takes these properties, and reads none of them. It must come before {@link #object}. */
  public void passOver(String... names) {
    properties().passOver(names);
  }

  /** As {@link #passOver}, for what subclasses have added to results of this class. */
  public void passOverAdditions(Class<?> type) {
    properties().passOverAdditions(type);
  }

  /** Reports those of the started object's properties that are missing, though they may be null. */
  public void requireStated(String... names) {
    for (String property : names) {
      Value value = get(property);
      if (!value.isStated()) {
        value.mismatch("a value or null");
      }
    }
  }

  /** Starts to read an object with just these properties. False if this is no object. */
  public boolean object(String... names) {
    return match(names, true);
  }

  /** As {@link #object}, but other properties are passed over. */
  public boolean openObject(String... names) {
    return match(names, false);
  }

  /** A property of the object that was started. */
  public Value get(String name) {
    Object value =
        properties != null
            ? properties.get(name)
            : raw instanceof Members members ? members.get(name) : Token.SKIPPED;
    return new Value(this, name, 0, value);
  }

  /** Which of these tags the object has in the given property, or -1. */
  public int tag(String property, String... tags) {
    if (!(structure() instanceof Members members)) {
      mismatch("an object whose " + property + " is one of " + Names.list(Arrays.asList(tags)));
      return -1;
    }
    Value tag = new Value(this, property, 0, properties().takeTag(this, members, property));
    String text = tag.text();
    int found = text == null ? -1 : Names.find(text, tags);
    if (found < 0) {
      Choices.refuse(tag, Arrays.asList(tags));
    } else {
      properties().tagIs(property, tags[found]);
    }
    return found;
  }

  /** The number of items in this array. */
  public int length() {
    return structure() instanceof List<?> items ? items.size() : 0;
  }

  /** The items of this array. */
  public Iterable<Value> items() {
    return Children.items(this);
  }

  /** The values of this object, whose names are data. */
  public Iterable<Value> entries() {
    return Children.entries(this);
  }

  /** The name that this entry stands under, to be read as a value. */
  public Value key() {
    Value key = new Value(this, faults);
    key.raw = requireNonNull(name);
    return key;
  }

  /** Adds what was read from this item. An item that a set already has is a fault. */
  public <T> void addTo(Collection<T> items, T item) {
    try {
      if (isSound()
          && (!(items instanceof Set) || mayHash(item, items, items.size()))
          && !items.add(item)) {
        fault("expected an item unlike the others, but it repeats an earlier one.");
      }
    } catch (RuntimeException e) {
      reject(e);
    }
  }

  /** Puts what was read from this entry. Two spellings of one key are a fault. */
  public <K, V> void putIn(Map<K, V> map, K key, V value) {
    try {
      if (isSound() && mayHash(key, map, map.size())) {
        int before = map.size();
        map.put(key, value);
        if (map.size() == before) {
          fault("expected this key once, but it is given twice.");
        }
      }
    } catch (RuntimeException e) {
      reject(e);
    }
  }

  /** Adds what was read to the collection that a getter gave. */
  public <T> void fill(Collection<T> live, @Nullable Collection<? extends T> items) {
    if (items != null && !items.isEmpty()) {
      live.addAll(items);
    }
  }

  /** Adds what was read to the map that a getter gave. */
  public <K, V> void fill(Map<K, V> live, @Nullable Map<? extends K, ? extends V> entries) {
    if (entries != null && !entries.isEmpty()) {
      live.putAll(entries);
    }
  }

  /** Reads a string. */
  public @Nullable String asString() {
    String text = text();
    if (text == null) {
      mismatch("a string");
      return null;
    }
    return unmasked(text);
  }

  /** Refuses what a result has in a secret's place, which a tool could store as the secret. */
  String unmasked(String text) {
    if (text.equals(SecretKeys.MASK)) {
      fault("this stands for a secret that was withheld, and is not its value.");
    }
    return text;
  }

  /** Reads a string of one character. */
  public char asChar() {
    String text = text();
    if (text != null && text.length() == 1) {
      return text.charAt(0);
    }
    mismatch("a string of one character up to U+FFFF");
    return 0;
  }

  /** Reads a boolean. */
  public boolean asBoolean() {
    Boolean value = truth();
    if (value == null) {
      mismatch("true or false");
    }
    return value != null && value;
  }

  /** Reads an integer of 8 bits. */
  public byte asByte() {
    return (byte) Numbers.integer(this, Byte.MIN_VALUE, Byte.MAX_VALUE);
  }

  /** Reads an integer of 16 bits. */
  public short asShort() {
    return (short) Numbers.integer(this, Short.MIN_VALUE, Short.MAX_VALUE);
  }

  /** Reads an integer of 32 bits. */
  public int asInt() {
    return (int) Numbers.integer(this, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  /** Reads an integer of 64 bits. */
  public long asLong() {
    return Numbers.integer(this, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  /** Reads a number as the nearest float. */
  public float asFloat() {
    return (float) Numbers.floating(this, true, exclusiveBounds);
  }

  /** Reads a number as the nearest double. */
  public double asDouble() {
    return Numbers.floating(this, false, exclusiveBounds);
  }

  /** Reads a big number, a time or another class that has a wire form, or any JSON as Object. */
  public <T> @Nullable T as(Class<T> type) {
    T value = type.cast(Forms.read(this, type));
    if (value != null && !tenses.isEmpty() && faults.mayReadClock()) {
      for (Rule tense : tenses) {
        Rules.checkTime(tense, this, value);
      }
    }
    return value;
  }

  /** Reads one of a fixed set of constants. */
  public <T> @Nullable T oneOf(Choices<T> choices) {
    return choices.read(this);
  }

  @Nullable Boolean truth() {
    if (raw instanceof String text) {
      boolean isTrue = text.equalsIgnoreCase("true");
      return (isTrue || text.equalsIgnoreCase("false")) ? isTrue : null;
    }
    return raw instanceof Boolean value ? value : null;
  }

  void repeated(String property) {
    new Value(this, property, 0, Token.SKIPPED).fault("expected once, but it is given twice.");
  }

  private static <T> List<T> with(List<T> list, T last) {
    if (list.isEmpty()) {
      return List.of(last);
    }
    List<T> longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }

  private boolean mayHash(@Nullable Object item, Object collection, int size) {
    boolean affordable = faults.affordsHashing(item, collection, size);
    if (!affordable) {
      fault("expected fewer items: these take too long to tell apart.");
    }
    return affordable;
  }

  private boolean match(String[] names, boolean closed) {
    if (structure() instanceof Members members) {
      if (properties != null || !members.follows(names)) {
        properties().match(this, members, names, closed);
      }
      return true;
    }
    if (raw != Token.SKIPPED) {
      mismatch("an object" + (names.length == 0 ? "" : " with " + Names.list(List.of(names))));
    }
    return false;
  }

  private Properties properties() {
    if (properties == null) {
      properties = new Properties();
    }
    return properties;
  }
}
