package dev.tenon.tool.internal;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Pending;
import dev.tenon.tool.ErrorWording;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.spi.Call;
import dev.tenon.tool.spi.Output;
import dev.tenon.tool.spi.Value;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One call of a tool: its arguments, their faults, and how far it has come. */
final class Invocation implements Call {
  private final Invoker invoker;
  private final ToolSpec spec;
  private final String arguments;
  private final ToolContext context;
  private final boolean onlyCheck;
  private final @Nullable ErrorWording wording;
  private final Faults faults;
  private @Nullable Class<?> missing;
  private boolean returned;
  private @Nullable Object @Nullable [] read;

  /**
   * Starts a call.
   *
   * @param onlyCheck whether it ends once its arguments are read
   * @param wording what a model may see of an exception, or null for the default
   */
  Invocation(
      Invoker invoker,
      ToolSpec spec,
      String arguments,
      ToolContext context,
      boolean onlyCheck,
      @Nullable ErrorWording wording) {
    this.invoker = invoker;
    this.spec = spec;
    this.arguments = arguments;
    this.context = context;
    this.onlyCheck = onlyCheck;
    this.wording = wording;
    this.faults = new Faults("arguments", onlyCheck && context.find(Pending.class).isPresent());
  }

  @Override
  public Value arguments() {
    return new Node(faults, parse());
  }

  @Override
  public Value argumentsOr(String parameter) {
    Object parsed = parse();
    if (parsed instanceof String text
        && Parser.tryParse(text, 0) instanceof Members members
        && members.has(parameter)) {
      return new Node(faults, members);
    }
    return wrapped(parameter, parsed);
  }

  @Override
  public Value argumentsOrText(String parameter) {
    return wrapped(parameter, parse());
  }

  @Override
  public ToolContext context() {
    return context;
  }

  @Override
  public <T> @Nullable T fromContext(Class<T> type) {
    T value = context.find(type).orElse(null);
    if (value == null && missing == null) {
      missing = type;
    }
    return value;
  }

  @Override
  public boolean mayRun() {
    return !onlyCheck && missing == null && faults.isEmpty();
  }

  @Override
  public ToolResult refusal() {
    if (missing != null) {
      return notRun(
          Failure.REFUSED,
          ": the application must put a " + missing.getSimpleName() + " in the call's context.");
    }
    if (!faults.isEmpty()) {
      return notRun(Failure.BAD_ARGUMENTS, ". " + faults.describe(this::words));
    }
    return ToolResult.done();
  }

  @Override
  public ToolResult refusal(@Nullable Object[] arguments) {
    read = faults.gaps() == 0 ? arguments : null;
    // Calls are compared where nobody would hear of a fault.
    return context.find(Invoker.Comparing.class).isPresent() ? ToolResult.done() : refusal();
  }

  /** The arguments that a method which did not run would have got, if all were sound. */
  Optional<@Nullable Object[]> read() {
    return Optional.ofNullable(read);
  }

  @Override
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
      if (spec.sequential()) {
        // A cancelled future is complete at once, while the work behind it goes on.
        Turn.extendOver(outcome);
      } else {
        cancel(stage);
      }
      throw e;
    }
  }

  @Override
  public Output returned() {
    returned = true;
    return new JsonOutput();
  }

  @Override
  public ToolResult result(@Nullable Object value) {
    returned = true;
    if (value instanceof CharSequence characters) {
      String text = characters.toString();
      JsonOutput.requireWithinLimit(text);
      return ToolResult.ofText(text);
    }
    if (value instanceof Integer || value instanceof Long) {
      return ToolResult.ofJson(value.toString());
    }
    if (value instanceof Optional<?> optional) {
      return result(optional.orElse(null));
    }
    if (value instanceof ToolResult result) {
      return result;
    }
    JsonOutput out = new JsonOutput();
    out.write(value);
    return out.toResult();
  }

  /**
   * The error result for what the dispatcher threw. An error such as running out of memory is
   * thrown on.
   */
  ToolResult failure(Throwable thrown) {
    Faults.admit(thrown);
    if (!returned) {
      String words = words(thrown);
      String text = wording == null ? spec.name() + " failed: " + words : words;
      return ToolResult.error(Failure.FAILED, text, thrown);
    }
    String why = thrown instanceof JsonOutput.Unwritable ? thrown.getMessage() : words(thrown);
    return ToolResult.error(
        Failure.UNWRITABLE_RESULT,
        spec.name() + " did run, but its result cannot be written: " + why,
        thrown);
  }

  /** What a model may see of an exception. */
  private String words(Throwable thrown) {
    if (wording == null) {
      return new Disclosure(spec.name(), arguments, invoker.ownClasses()).words(thrown);
    }
    try {
      return requireNonNull(wording.describe(spec, thrown));
    } catch (RuntimeException brokenHook) {
      // The hook may be there to hide the message, so the message is no fallback.
      return spec.name() + " failed.";
    }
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

  private Node wrapped(String parameter, Object parsed) {
    if (parsed instanceof Members || parsed == Token.SKIPPED) {
      return new Node(faults, parsed);
    }
    Members members = new Members();
    members.add(parameter, parsed);
    return new Node(faults, members);
  }

  private ToolResult notRun(Failure failure, String why) {
    return ToolResult.error(failure, spec.name() + " did not run" + why, faults.cause());
  }
}
