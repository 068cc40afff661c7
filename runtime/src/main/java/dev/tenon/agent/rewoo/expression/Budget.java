package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import java.util.Map;

/** Bounds the time and the memory of each string of a plan's step, and the time of them all. */
public final class Budget {
  static final int MAX_STEPS = 1_000_000;
  private static final int MAX_STEPS_IN_ALL = 20 * MAX_STEPS;
  private static final int MAX_CHARS = 16 << 20;
  private static final int MAX_NESTING = 256;
  private static final int CHARS_READ_IN_A_STEP = 256;

  private long steps;
  private long written;
  private long stepsBefore;

  /** Nothing is spent yet. */
  public Budget() {}

  void beginString() {
    stepsBefore += steps + written / CHARS_READ_IN_A_STEP;
    steps = 0;
    written = 0;
  }

  void spend(long more) {
    steps += more;
    if (steps > MAX_STEPS) {
      throw new Failure("it takes more than " + MAX_STEPS + " steps to evaluate.");
    } else if (stepsBefore + steps > MAX_STEPS_IN_ALL) {
      throw new Failure("all together take more than " + MAX_STEPS_IN_ALL + " steps to evaluate.");
    }
  }

  void read(long chars) {
    spend(chars / CHARS_READ_IN_A_STEP);
  }

  void write(long chars) {
    written += chars;
    if (written > MAX_CHARS) {
      throw new Failure("it would write more than 16 MiB.");
    }
  }

  /** The value as text, once it is known to be small enough. */
  String display(JsonNode value) {
    write(value);
    return Json.display(value);
  }

  /** Pays for writing a value, which can be far larger than its memory if it repeats its parts. */
  void write(JsonNode value) {
    write(value, 0);
  }

  private void write(JsonNode value, int nesting) {
    if (nesting > MAX_NESTING) {
      throw new Failure("its value is nested more than " + MAX_NESTING + " levels deep.");
    }
    write(value.isContainerNode() ? 2 : Math.max(1, value.asText().length()));
    for (Map.Entry<String, JsonNode> property : value.properties()) {
      write(property.getKey().length());
    }
    value.forEach(part -> write(part, nesting + 1));
  }
}
