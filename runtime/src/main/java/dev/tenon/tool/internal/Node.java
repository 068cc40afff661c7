package dev.tenon.tool.internal;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Names;
import dev.tenon.tool.spi.Choices;
import dev.tenon.tool.spi.Rule;
import dev.tenon.tool.spi.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON value that is being read. */
final class Node extends Place implements Value {
  /** Null where an object is written just as it is declared, as most are. */
  private @Nullable Properties properties;

  private List<Rule> tenses = List.of();
  private List<String> exclusiveBounds = List.of();

  Node(Faults faults, Object raw) {
    super(faults, null, null, 0, raw);
  }

  Node(Place parent, @Nullable String name, int index, Object raw) {
    super(parent.faults, parent, name, index, raw);
  }

  Node(Node same, Faults faults) {
    super(faults, same);
  }

  @Override
  public boolean isSound() {
    return hasNoGap() && raw != Token.SKIPPED;
  }

  @Override
  public void reject(Throwable thrown) {
    Faults.admit(thrown);
    faults.add(path(), "the value was refused: ", thrown);
  }

  @Override
  public <T> @Nullable T converted(@Nullable T made) {
    if (made == null) {
      mismatch("a value that stands for something");
    }
    return made;
  }

  @Override
  public boolean isGiven() {
    return isGivenText() && !"".equals(raw);
  }

  @Override
  public boolean isGivenText() {
    return raw != Token.MISSING && raw != Token.NULL;
  }

  @Override
  public Node orElse(String fallback) {
    raw = isGiven() ? raw : fallback;
    return this;
  }

  @Override
  public Node orElseText(String fallback) {
    raw = isGivenText() ? raw : fallback;
    return this;
  }

  @Override
  public Node orElseJson(String fallback) {
    raw = isGivenText() ? raw : faults.parse(fallback);
    return this;
  }

  @Override
  public Node require(Rule rule) {
    if (Rules.isAboutTime(rule)) {
      tenses = with(tenses, rule);
      return this;
    }
    return require(rule, "");
  }

  @Override
  public Node require(Rule rule, String operand) {
    Rules.check(rule, this, operand);
    if (rule == Rule.EXCLUSIVE_MINIMUM || rule == Rule.EXCLUSIVE_MAXIMUM) {
      exclusiveBounds = with(exclusiveBounds, operand);
    }
    return this;
  }

  @Override
  public void alias(String alias, String name) {
    properties().alias(alias, name);
  }

  @Override
  public boolean object(String... names) {
    return match(names, true);
  }

  @Override
  public boolean openObject(String... names) {
    return match(names, false);
  }

  @Override
  public Node get(String name) {
    Object value =
        properties != null
            ? properties.get(name)
            : raw instanceof Members members ? members.get(name) : Token.SKIPPED;
    return new Node(this, name, 0, value);
  }

  @Override
  public int tag(String property, String... tags) {
    if (!(structure() instanceof Members members)) {
      mismatch("an object whose " + property + " is one of " + Names.list(Arrays.asList(tags)));
      return -1;
    }
    Node tag = new Node(this, property, 0, properties().takeTag(this, members, property));
    String text = tag.text();
    int found = text == null ? -1 : Names.find(text, tags);
    if (found < 0) {
      ChoiceTable.refuse(tag, Arrays.asList(tags));
    } else {
      properties().tagIs(property, tags[found]);
    }
    return found;
  }

  @Override
  public int length() {
    return structure() instanceof List<?> items ? items.size() : 0;
  }

  @Override
  public Iterable<Node> items() {
    return Children.items(this);
  }

  @Override
  public Iterable<Node> entries() {
    return Children.entries(this);
  }

  @Override
  public Node key() {
    return new Node(this, faults).holding(requireNonNull(name));
  }

  @Override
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

  @Override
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

  @Override
  public @Nullable String asString() {
    String text = text();
    if (text == null) {
      mismatch("a string");
    }
    return text;
  }

  @Override
  public char asChar() {
    String text = text();
    if (text != null && text.length() == 1) {
      return text.charAt(0);
    }
    mismatch("a string of one character up to U+FFFF");
    return 0;
  }

  @Override
  public boolean asBoolean() {
    Boolean value = truth();
    if (value == null) {
      mismatch("true or false");
    }
    return value != null && value;
  }

  @Override
  public byte asByte() {
    return (byte) Numbers.integer(this, Byte.MIN_VALUE, Byte.MAX_VALUE);
  }

  @Override
  public short asShort() {
    return (short) Numbers.integer(this, Short.MIN_VALUE, Short.MAX_VALUE);
  }

  @Override
  public int asInt() {
    return (int) Numbers.integer(this, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  @Override
  public long asLong() {
    return Numbers.integer(this, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Override
  public float asFloat() {
    return (float) Numbers.floating(this, true, exclusiveBounds);
  }

  @Override
  public double asDouble() {
    return Numbers.floating(this, false, exclusiveBounds);
  }

  @Override
  public <T> @Nullable T as(Class<T> type) {
    T value = type.cast(Forms.read(this, type));
    if (value != null && !tenses.isEmpty() && faults.mayReadClock()) {
      for (Rule tense : tenses) {
        Rules.checkTime(tense, this, value);
      }
    }
    return value;
  }

  @Override
  public <T> @Nullable T oneOf(Choices<T> choices) {
    return ((ChoiceTable<T>) choices).read(this);
  }

  @Nullable Boolean truth() {
    if (raw instanceof String text) {
      boolean isTrue = text.equalsIgnoreCase("true");
      return (isTrue || text.equalsIgnoreCase("false")) ? isTrue : null;
    }
    return raw instanceof Boolean value ? value : null;
  }

  void repeated(String property) {
    new Node(this, property, 0, Token.SKIPPED).fault("expected once, but it is given twice.");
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

  private Node holding(Object other) {
    raw = other;
    return this;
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
