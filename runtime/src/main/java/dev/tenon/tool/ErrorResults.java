package dev.tenon.tool;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.Credentials;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.JacksonVersion;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.json.Exchange;
import dev.tenon.tool.json.Output;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells a model what went wrong with one call. An error such as running out of memory is thrown on.
 *
 * @param around interceptors, whose exceptions are the application's too
 */
record ErrorResults(BoundTool tool, List<ToolInterceptor> around, String arguments) {

  /** The arguments or the context would not do. */
  ToolResult refused(Exchange exchange) {
    Class<?> lacking = exchange.lacking().orElse(null);
    List<Fault> faults = new ArrayList<>();
    String why =
        lacking == null
            ? ". "
                + exchange.describeFaults(
                    this::words,
                    (path, message) -> faults.add(new Fault(path, Credentials.masked(message))))
            : ": the application must put a " + lacking.getSimpleName() + " in the call's context.";
    Failure failure = lacking == null ? Failure.BAD_ARGUMENTS : Failure.REFUSED;
    return ToolResult.error(failure, name() + " did not run" + why, exchange.cause())
        .withFaults(faults);
  }

  /** The tool threw. */
  ToolResult failed(Throwable thrown) {
    for (Throwable link : Credentials.linksOf(thrown)) {
      if (link instanceof Question.Unanswered open) {
        return unanswered(open);
      }
    }
    Disclosure.admit(thrown);
    if (thrown instanceof LinkageError) {
      JacksonVersion.requireCore(); // Asked only now, since it would slow every program's start.
    }
    String words = words(thrown);
    String text = tool.wording() == null ? name() + " failed: " + words : words;
    return ToolResult.error(Failure.FAILED, text, thrown);
  }

  /** The tool returned, and writing its result threw. */
  ToolResult unwritable(Throwable thrown, String path) {
    Disclosure.admit(thrown);
    String why = thrown instanceof Output.Unwritable ? thrown.getMessage() : words(thrown);
    String where = path.isEmpty() ? "" : " at " + path;
    String text = name() + " did run, but its result cannot be written" + where + ": " + why;
    return ToolResult.error(Failure.UNWRITABLE_RESULT, text, thrown);
  }

  /** Like a denial, it fails no run, unless the tool may have had an effect before it asked. */
  private ToolResult unanswered(Question.Unanswered open) {
    boolean clean = tool.spec().readOnly() || open.question().restart() == Question.Restart.SAFE;
    String text =
        name()
            + " did not finish, since nobody is there to answer its question: "
            + open.question().text();
    return ToolResult.error(clean ? Failure.DENIED : Failure.FAILED, text, open);
  }

  private String name() {
    return tool.spec().name();
  }

  private String words(Throwable thrown) {
    ErrorWording wording = tool.wording();
    if (wording == null) {
      return new Disclosure(name(), arguments, ownClasses()).words(thrown);
    }
    try {
      return requireNonNull(wording.describe(tool.spec(), thrown));
    } catch (RuntimeException brokenHook) {
      // The hook may be there to hide the message, so the message is no fallback.
      return name() + " failed.";
    }
  }

  /** Classes of the application that the tool belongs to. */
  private List<Class<?>> ownClasses() {
    List<Class<?>> classes = new ArrayList<>(List.of(tool.method().source().getClass()));
    around.forEach(interceptor -> classes.add(interceptor.getClass()));
    try {
      Object owner = tool.method().owner();
      classes.add(owner instanceof Class<?> type ? type : owner.getClass());
    } catch (RuntimeException noInstance) {
      // A container cannot make it, which is likely the very failure that needs words.
    }
    return classes;
  }
}
