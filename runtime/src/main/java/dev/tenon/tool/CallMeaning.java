package dev.tenon.tool;

import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Json;
import dev.tenon.tool.json.CompiledSchema;
import dev.tenon.tool.json.Exchange;
import dev.tenon.tool.json.JsonMeaning;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a call asks for, however it is spelt, so that a new spelling does not repeat an effect. The
 * arguments are read when they are first compared. It is not for several threads.
 */
public final class CallMeaning {
  private final ToolCall call;
  private final @Nullable ToolSpec spec;
  private @Nullable Readings readings;

  /**
   * Java's values do not settle it alone: a constructor may add the time, or a random id.
   *
   * @param json as the schema reads the arguments
   * @param formatted the same, with formats and sets by their values
   * @param java what a generated tool's method would be given
   */
  private record Readings(Object json, Object formatted, Optional<Object> java) {}

  private CallMeaning(ToolCall call, @Nullable ToolSpec spec) {
    this.call = call;
    this.spec = spec;
  }

  /** The spec is null for an unknown tool. */
  public static CallMeaning of(ToolCall call, @Nullable ToolSpec spec) {
    return new CallMeaning(call, spec);
  }

  /** Whether both would run one tool with the same arguments. */
  public boolean isSameAs(CallMeaning other) {
    return hasSameJsonAs(other)
        || (call.name().equals(other.call.name())
            && (read().formatted.equals(other.read().formatted)
                || (read().java.isPresent() && read().java.equals(other.read().java))));
  }

  /** Whether they differ at most in the spelling of numbers, and in defaults that they state. */
  public boolean hasSameJsonAs(CallMeaning other) {
    return call.name().equals(other.call.name())
        && (call.arguments().equals(other.call.arguments())
            || read().json.equals(other.read().json));
  }

  private Readings read() {
    if (readings == null) {
      Optional<Object> java = Optional.ofNullable(spec).flatMap(this::inJava);
      readings = bySchema(java).orElseGet(() -> asWritten(java));
    }
    return readings;
  }

  private Optional<Object> inJava(ToolSpec tool) {
    ToolMethod reader = tool.tag(ToolMethod.class).orElse(null);
    if (reader == null) {
      return Optional.empty();
    }
    // As in the check of a plan, no clock is read.
    Exchange exchange = Exchange.toCheck(call.arguments(), /* isOfPlan= */ true);
    try {
      reader.run(tool, exchange, ToolContext.empty());
    } catch (Throwable thrown) {
      Disclosure.admit(thrown); // Calls are compared where nobody would hear of a fault.
    }
    return exchange.javaMeaning();
  }

  private Optional<Readings> bySchema(Optional<Object> java) {
    if (spec == null) {
      return Optional.empty();
    }
    try {
      String schema = spec.inputSchema();
      Exchange exchange = Exchange.toRun(call.arguments());
      String json = CompiledSchema.ofArguments(schema).read(exchange);
      return exchange.isSound()
          ? Optional.of(
              new Readings(
                  JsonMeaning.PLAIN.of(json, schema), JsonMeaning.FORMATTED.of(json, schema), java))
          : Optional.empty();
    } catch (IllegalArgumentException | ArithmeticException | StackOverflowError beyondTheReader) {
      return Optional.empty();
    }
  }

  private Readings asWritten(Optional<Object> java) {
    Object json = Json.tryParse(call.arguments()).<Object>map(it -> it).orElse(call.arguments());
    return new Readings(json, json, java);
  }
}
