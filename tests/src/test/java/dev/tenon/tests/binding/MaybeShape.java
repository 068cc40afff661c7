package dev.tenon.tests.binding;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A value that may be absent: one of the {@code Optional} family, or one that is nullable. */
record MaybeShape(String marks, String type, Shape present) implements Shape {
  @Override
  public JsonNode sample(Random random, int depth) {
    return depth <= 0 || random.nextInt(3) == 0 ? NullNode.instance : present.sample(random, depth);
  }

  @Override
  public @Nullable Object meaningOfJson(JsonNode json, Set<Gap> gaps) {
    return present.isAbsentAs(json) ? null : present.meaningOfJson(json, gaps);
  }

  @Override
  public @Nullable Object meaningOfJava(Object value) {
    if (value instanceof OptionalInt number) {
      return number.isEmpty() ? null : number.getAsInt();
    } else if (value instanceof OptionalLong number) {
      return number.isEmpty() ? null : number.getAsLong();
    } else if (value instanceof OptionalDouble number) {
      return number.isEmpty() ? null : number.getAsDouble();
    }
    return present.readJava(value instanceof Optional<?> optional ? optional.orElse(null) : value);
  }
}
