package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Java type as the contract describes it. A JSON value and a Java value are the same if their
 * meanings are equal.
 */
interface Shape {
  /** The type in source. */
  String type();

  /** The annotations in front of it, each with a space behind. */
  default String marks() {
    return "";
  }

  /** A value that must be accepted. A recursive type ends where there is no depth left. */
  JsonNode sample(Random random, int depth);

  /** What JSON that is valid for this type means. Adds the gaps that it falls into. */
  @Nullable Object meaningOfJson(JsonNode json, Set<Gap> gaps);

  /** What a Java value of this type means. */
  @Nullable Object meaningOfJava(Object value);

  /** Whether this JSON says that an optional value is left out, as "" does unless it is a value. */
  default boolean isAbsentAs(JsonNode json) {
    return json.equals(TextNode.valueOf(""));
  }

  default String declared() {
    return marks() + type();
  }

  default @Nullable Object readJson(JsonNode json, Set<Gap> gaps) {
    return json.isNull() ? null : meaningOfJson(json, gaps);
  }

  default @Nullable Object readJava(@Nullable Object value) {
    return value == null ? null : meaningOfJava(value);
  }

  static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
