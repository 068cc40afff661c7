package dev.tenon.tool.spi;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Pending;
import dev.tenon.tool.ErrorWording;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One call on its way through a {@link Dispatcher}. */
public final class Call {
  /** How far a call may go once its arguments are read. */
  public enum Permit {
    /** The method runs. */
    RUN,

    /** The arguments are only checked. */
    CHECK
  }

  private final ToolSpec spec;
  private final String arguments;
  private final ToolContext context;
  private final Permit permit;
  private final @Nullable ErrorWording wording;
  private final Faults faults;
  private @Nullable Class<?> missing;
  private boolean returned;

  /**
   * Starts a call. Only a toolset does this.
   *
   * @param wording what a model may see of an exception, or null for its message
   */
  public Call(
      ToolSpec spec,
      String arguments,
      ToolContext context,
      Permit permit,
      @Nullable ErrorWording wording) {
    this.spec = spec;
    this.arguments = arguments;
    this.context = context;
    this.permit = permit;
    this.wording = wording;
    this.faults =
        new Faults("arguments", permit == Permit.CHECK && context.find(Pending.class).isPresent());
  }

  /** The arguments. */
  public Value arguments() {
    return new Value(faults, parse());
  }

  /** The arguments of a tool with one required parameter, whose value may come bare. */
  public Value argumentsOr(String parameter) {
    Object parsed = parse();
    if (parsed instanceof String text
        && Parser.tryParse(text, 0) instanceof Members members
        && members.has(parameter)) {
      return new Value(faults, members);
    }
    return wrapped(parameter, parsed);
  }

  /** As {@link #argumentsOr} where the parameter takes text, which is never read as JSON. */
  public Value argumentsOrText(String parameter) {
    return wrapped(parameter, parse());
  }

  /** The caller's context. */
  public ToolContext context() {
    return context;
  }

  /** A value from the caller's context. Without it, the method may not run. */
  public <T> @Nullable T fromContext(Class<T> type) {
    T value = context.find(type).orElse(null);
    if (value == null && missing == null) {
      missing = type;
    }
    return value;
  }

  /** Whether all that was read is sound, and the method is to run. */
  public boolean mayRun() {
    return permit == Permit.RUN && missing == null && faults.isEmpty();
  }

  /** Why the method may not run. It is no error for a check that found nothing. */
  public ToolResult refusal() {
    if (missing != null) {
      return notRun(
          Failure.REFUSED,
          ": the application must put a " + missing.getSimpleName() + " in the call's context.");
    }
    if (!faults.isEmpty()) {
      return notRun(Failure.BAD_ARGUMENTS, ". " + faults.describe(spec, wording));
    }
    return ToolResult.done();
  }

  /** Waits for a method's result, and throws what it failed with. */
  public <T> @Nullable T await(@Nullable CompletionStage<T> stage) throws Throwable {
    if (stage == null) {
      return null;
    }
    // Not every stage offers toCompletableFuture().
    CompletableFuture<T> outcome = new CompletableFuture<>();
    CompletionStage<T> unused =
        stage.whenComplete(
            (value, thrown) -> {
              if (thrown == null) {
                outcome.complete(value);
              } else {
                outcome.completeExceptionally(
                    thrown instanceof CompletionException
                        ? thrown
                        : new CompletionException(thrown));
              }
            });
    try {
      return outcome.get();
    } catch (ExecutionException e) {
      throw requireNonNull(e.getCause());
    } catch (InterruptedException e) {
      cancel(stage);
      throw e;
    }
  }

  /** Notes that the method has returned, and gives the place to write its result. */
  public Output returned() {
    returned = true;
    return new Output();
  }

  /** The result of a method that returns an integer. */
  public ToolResult resultOfLong(long value) {
    return ToolResult.ofJson(Long.toString(value));
  }

  /** The result of a method whose value the model reads as it is, if that is a string. */
  public ToolResult result(@Nullable Object value) {
    returned = true;
    if (value instanceof CharSequence characters) {
      String text = characters.toString();
      Output.requireWithinLimit(text);
      return ToolResult.ofText(text);
    }
    return value instanceof ToolResult result ? result : new Output().write(value).toResult();
  }

  /**
   * The error result for what the dispatcher threw. An error such as running out of memory is
   * thrown on.
   */
  public ToolResult failure(Throwable thrown) {
    Faults.admit(thrown);
    if (!returned) {
      String words = Faults.words(spec, wording, thrown);
      String text = wording == null ? spec.name() + " failed: " + words : words;
      return ToolResult.error(Failure.FAILED, text, thrown);
    }
    String why =
        thrown instanceof Output.Unwritable
            ? thrown.getMessage()
            : Faults.words(spec, wording, thrown);
    return ToolResult.error(
        Failure.UNWRITABLE_RESULT,
        spec.name() + " did run, but its result cannot be written: " + why,
        thrown);
  }

  private static void cancel(CompletionStage<?> stage) {
    try {
      if (stage instanceof Future<?> future) {
        future.cancel(true);
      }
    } catch (UnsupportedOperationException minimalStage) {
      // It cannot be stopped, so it is left to end by itself.
    }
  }

  private Object parse() {
    Object parsed = faults.parse(arguments);
    return parsed == Token.NULL || parsed == Token.MISSING ? new Members() : parsed;
  }

  private Value wrapped(String parameter, Object parsed) {
    if (parsed instanceof Members || parsed == Token.SKIPPED) {
      return new Value(faults, parsed);
    }
    Members members = new Members();
    members.add(parameter, parsed);
    return new Value(faults, members);
  }

  private ToolResult notRun(Failure failure, String why) {
    return ToolResult.error(failure, spec.name() + " did not run" + why, faults.cause());
  }
}
