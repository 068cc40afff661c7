package dev.tenon.mcp.server;

import dev.tenon.internal.Throttle;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.mcp.server.Approval.Answer;
import dev.tenon.tool.Asker;
import dev.tenon.tool.Progress;
import dev.tenon.tool.ToolContext;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.server.McpNotificationHandler;
import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.ElicitFormRequest;
import io.modelcontextprotocol.spec.McpSchema.Implementation;
import io.modelcontextprotocol.spec.McpSchema.InitializeRequest;
import io.modelcontextprotocol.spec.McpSchema.InitializeResult;
import io.modelcontextprotocol.spec.McpSchema.LoggingMessageNotification;
import io.modelcontextprotocol.spec.McpSchema.ProgressNotification;
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** The methods of the revisions that have sessions, in which the server may ask its client. */
@SuppressWarnings("deprecation") // Of logging, which these revisions still have.
final class SessionMethods {
  private record Key(String session, @Nullable Object request) {}

  private static final List<String> LEVELS =
      List.of("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency");

  private final Offer offer;
  private final Workers workers;
  private final Map<Key, Sinks.Empty<Void>> cancellations = new ConcurrentHashMap<>();
  private final Set<String> sessionsThatLog = ConcurrentHashMap.newKeySet();
  private final Semaphore questions = new Semaphore(Approval.MOST_WAITING);

  SessionMethods(Offer offer, Workers workers) {
    this.offer = offer;
    this.workers = workers;
  }

  Mono<InitializeResult> initialize(InitializeRequest request) {
    String asked = request.protocolVersion();
    return Mono.just(
        InitializeResult.builder(
                Protocol.SESSION_REVISIONS.contains(asked) ? asked : Protocol.LAST_SESSION_REVISION,
                ServerCapabilities.builder().tools(false).logging().build(),
                Implementation.builder(offer.name(), Protocol.tenonVersion()).build())
            .build());
  }

  Map<String, McpRequestHandler<?>> requests() {
    McpRequestHandler<Object> ping = (exchange, params) -> Mono.just(Map.of());
    McpRequestHandler<Object> list =
        (exchange, params) -> Mono.just(Map.of("tools", offer.listing()));
    McpRequestHandler<Map<String, Object>> call =
        (exchange, params) ->
            Mono.defer(() -> call(exchange, params))
                .onErrorMap(
                    McpException.class,
                    e -> McpError.builder(e.error().code()).message(e.error().message()).build());
    McpRequestHandler<Object> setLevel =
        (exchange, params) -> Mono.fromCallable(() -> setLevel(exchange.sessionId(), params));
    return Map.of(
        "ping", ping, "tools/list", list, "tools/call", call, "logging/setLevel", setLevel);
  }

  void forget(String session) {
    sessionsThatLog.remove(session);
  }

  Map<String, McpNotificationHandler> notifications() {
    return Map.of(
        "notifications/initialized",
        (exchange, params) -> Mono.empty(),
        "notifications/cancelled",
        (exchange, params) ->
            Mono.justOrEmpty(cancellations.get(keyOf(exchange, params, "requestId")))
                .doOnNext(Sinks.Empty::tryEmitEmpty)
                .then());
  }

  private Mono<Map<String, Object>> call(McpAsyncServerExchange exchange, Object params) {
    ServedTool tool = offer.toolOf(params);
    Key key = keyOf(exchange, params, ExactJson.REQUEST_ID);
    Sinks.Empty<Void> cancelled = Sinks.empty();
    cancellations.put(key, cancelled);
    Throttle<Progress> reports = Reports.thinned(tellerOf(exchange, params));
    UnaryOperator<ToolContext> client = context -> asking(exchange, context.withProgress(reports));
    return finish(exchange, () -> tool.start(Offer.argumentsOf(params), client))
        .doOnTerminate(reports::close)
        .map(ended -> tool.reply(ended.result()))
        .takeUntilOther(cancelled.asMono())
        .doFinally(
            signal -> {
              reports.close();
              cancellations.remove(key, cancelled);
            });
  }

  private Object setLevel(String session, Object params) {
    int level = LEVELS.indexOf(String.valueOf(ExactJson.at(params, "level")));
    if (level < 0) {
      throw McpError.builder(-32602).message("The level must be one of " + LEVELS + ".").build();
    }
    forget(session);
    if (level <= LEVELS.indexOf("info")) {
      sessionsThatLog.add(session);
    }
    return Map.of();
  }

  /** A report is also a line of the log, for a client that has asked for one. */
  private Consumer<Progress> tellerOf(McpAsyncServerExchange exchange, Object params) {
    Consumer<Progress> progress =
        Reports.to(
            ExactJson.at(params, "_meta", "progressToken"),
            report ->
                send(
                    exchange.progressNotification(
                        ExactJson.VALUES.convertValue(report, ProgressNotification.class))));
    String tool = String.valueOf(ExactJson.at(params, "name"));
    return progress.andThen(
        report -> {
          if (sessionsThatLog.contains(exchange.sessionId())) {
            Map<String, Object> line =
                Map.of("level", "info", "logger", tool, "data", report.toString());
            send(
                exchange.loggingNotification(
                    ExactJson.VALUES.convertValue(line, LoggingMessageNotification.class)));
          }
        });
  }

  private ToolContext asking(McpAsyncServerExchange exchange, ToolContext context) {
    Asker user =
        workers.questions.through(asked -> elicit(exchange, asked.question().text(), asked.form()));
    return canAsk(exchange) ? context.with(Asker.class, user) : context;
  }

  private Mono<Stage.Ended> finish(McpAsyncServerExchange exchange, Callable<Stage> work) {
    return workers
        .run(work)
        .flatMap(
            stage ->
                stage instanceof Stage.Waiting waiting
                    ? ask(exchange, waiting.approval())
                        .flatMap(answer -> finish(exchange, () -> waiting.next().apply(answer)))
                    : Mono.just((Stage.Ended) stage));
  }

  private Mono<Answer> ask(McpAsyncServerExchange exchange, Approval approval) {
    if (!canAsk(exchange)) {
      return Mono.just(Answer.CANNOT_ASK);
    }
    if (!questions.tryAcquire()) {
      return Mono.just(Answer.TOO_MANY);
    }
    return elicit(exchange, approval.message(), Approval.FORM)
        .doFinally(signal -> questions.release())
        .map(Answer::of)
        .onErrorComplete()
        .defaultIfEmpty(Answer.NO_ANSWER);
  }

  private static boolean canAsk(McpAsyncServerExchange exchange) {
    ClientCapabilities client = exchange.getClientCapabilities();
    ClientCapabilities.Elicitation modes = client == null ? null : client.elicitation();
    return modes != null && (modes.form() != null || modes.url() == null);
  }

  private static Mono<Object> elicit(
      McpAsyncServerExchange exchange, String message, Map<String, Object> form) {
    return exchange
        .createElicitation(ElicitFormRequest.builder(message, form).build())
        .map(result -> ExactJson.VALUES.convertValue(result, Object.class));
  }

  /** A client that has gone must not make the tool fail. */
  private static void send(Mono<Void> notification) {
    notification.onErrorComplete().subscribe();
  }

  private static Key keyOf(McpAsyncServerExchange exchange, Object params, String idName) {
    return new Key(exchange.sessionId(), ExactJson.at(params, idName));
  }
}
