package dev.tenon.mcp.server;

import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.mcp.server.Approval.Answer;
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
import io.modelcontextprotocol.spec.McpSchema.ServerCapabilities;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** The methods of the revisions that have sessions, in which the server may ask its client. */
final class SessionMethods {
  private record Key(String session, @Nullable Object request) {}

  private final Offer offer;
  private final Workers workers;
  private final Map<Key, Sinks.Empty<Void>> cancellations = new ConcurrentHashMap<>();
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
                ServerCapabilities.builder().tools(false).build(),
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
    return Map.of("ping", ping, "tools/list", list, "tools/call", call);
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
    return finish(exchange, () -> tool.start(Offer.argumentsOf(params)))
        .map(ended -> tool.reply(ended.result()))
        .takeUntilOther(cancelled.asMono())
        .doFinally(signal -> cancellations.remove(key, cancelled));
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
    ClientCapabilities client = exchange.getClientCapabilities();
    ClientCapabilities.Elicitation modes = client == null ? null : client.elicitation();
    if (modes == null || (modes.form() == null && modes.url() != null)) {
      return Mono.just(Answer.CANNOT_ASK);
    }
    ElicitFormRequest form = ElicitFormRequest.builder(approval.message(), Approval.FORM).build();
    if (!questions.tryAcquire()) {
      return Mono.just(Answer.TOO_MANY);
    }
    return exchange
        .createElicitation(form)
        .doFinally(signal -> questions.release())
        .map(result -> Answer.of(ExactJson.VALUES.convertValue(result, Object.class)))
        .onErrorComplete()
        .defaultIfEmpty(Answer.NO_ANSWER);
  }

  private static Key keyOf(McpAsyncServerExchange exchange, Object params, String idName) {
    return new Key(exchange.sessionId(), ExactJson.at(params, idName));
  }
}
