package dev.tenon.mcp.server;

import dev.tenon.internal.Json;
import dev.tenon.internal.Throttle;
import dev.tenon.tool.Asker;
import dev.tenon.tool.Progress;
import dev.tenon.tool.ToolContext;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * One call of the revision with no sessions. It takes a request for each question, and one more.
 */
final class StatelessCall {
  /** What a request ends with. */
  sealed interface Pause {}

  record Reached(Stage stage) implements Pause {}

  /** A thread of the call waits for the client's result. */
  record Asks(Elicitation asked, Sinks.One<Object> result) implements Pause {}

  final ServedTool tool;
  private final String arguments;
  private final Workers workers;
  private final Disposable.Swap work = Disposables.swap();
  private final Sinks.Many<Pause> pauses =
      Sinks.many().multicast().onBackpressureBuffer(Workers.MOST, /* autoCancel= */ false);
  private volatile Consumer<Progress> request = report -> {};

  StatelessCall(ServedTool tool, String arguments, Workers workers) {
    this.tool = tool;
    this.arguments = arguments;
    this.workers = workers;
  }

  boolean isOf(ServedTool other, String given) {
    return tool.equals(other) && Json.tryParse(arguments).equals(Json.tryParse(given));
  }

  Stage start(boolean canAsk) {
    return tool.start(arguments, context -> reaching(context, canAsk));
  }

  /** Has a worker take the call to its next stage. */
  void advance(Callable<Stage> step) {
    work.replace(workers.run(step).subscribe(stage -> reach(new Reached(stage)), this::fail));
  }

  /** Sets the call going, and gives its reports to this request until it pauses or ends. */
  Mono<Pause> during(Runnable impulse, Consumer<Progress> client) {
    Throttle<Progress> reports = Reports.thinned(client);
    request = reports;
    impulse.run();
    return pauses.asFlux().take(1).single().doOnTerminate(reports::close).doOnCancel(this::abandon);
  }

  void abandon() {
    work.dispose();
  }

  private ToolContext reaching(ToolContext context, boolean canAsk) {
    ToolContext reporting = context.withProgress(report -> request.accept(report));
    return canAsk ? reporting.with(Asker.class, workers.questions.through(this::put)) : reporting;
  }

  private Mono<Object> put(Elicitation question) {
    Sinks.One<Object> answer = Sinks.one();
    reach(new Asks(question, answer));
    return answer.asMono();
  }

  private synchronized void reach(Pause pause) {
    var unused = pauses.tryEmitNext(pause);
  }

  private synchronized void fail(Throwable thrown) {
    var unused = pauses.tryEmitError(thrown);
  }
}
