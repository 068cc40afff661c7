package dev.tenon.mcp.server;

import dev.tenon.internal.Threads;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.mcp.server.Approval.Answer;
import dev.tenon.mcp.server.StatelessCall.Asks;
import dev.tenon.mcp.server.StatelessCall.Pause;
import dev.tenon.mcp.server.StatelessCall.Reached;
import dev.tenon.tool.Progress;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.CacheScope;
import io.modelcontextprotocol.modern.McpSchema.CallToolResult;
import io.modelcontextprotocol.modern.McpSchema.ElicitFormRequest;
import io.modelcontextprotocol.modern.McpSchema.Implementation;
import io.modelcontextprotocol.modern.McpSchema.InputRequiredResult;
import io.modelcontextprotocol.modern.McpSchema.ListToolsResult;
import io.modelcontextprotocol.modern.McpSchema.Result;
import io.modelcontextprotocol.modern.McpSchema.ServerCapabilities;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.RequestStateCodec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The methods of the revision with no sessions. There a call that needs approval or an answer
 * returns the question with a ticket, and the client sends the call again with both ticket and
 * answer.
 */
final class StatelessMethods implements McpFeature {
  private static final String APPROVAL = "approval";
  private static final String QUESTION = "question";

  private record Parked(StatelessCall call, Pause pause, Future<?> expiry) {}

  private final Offer offer;
  private final Workers workers;
  private final Map<String, Parked> parked = new ConcurrentHashMap<>();

  private StatelessMethods(Offer offer, Workers workers) {
    this.offer = offer;
    this.workers = workers;
  }

  static McpServer serve(Offer offer, Workers workers) {
    return McpServer.builder()
        .serverInfo(Implementation.builder(offer.name(), Protocol.tenonVersion()).build())
        .jsonMapper(ExactJson.REQUESTS)
        .requestStateCodec(new Tickets())
        .feature(new StatelessMethods(offer, workers))
        .build();
  }

  @Override
  public Set<String> methods() {
    return Set.of("tools/list", "tools/call");
  }

  @Override
  public Set<String> inputRequiredMethods() {
    return Set.of("tools/call");
  }

  @Override
  public void capabilities(ServerCapabilities.Builder builder) {
    builder.tools(false);
  }

  @Override
  public Mono<McpAsyncResponse<Result>> handle(McpRequestContext request, Object params) {
    if (request.method().equals("tools/list")) {
      return Mono.just(McpAsyncResponse.result(list()));
    }
    ServedTool tool = offer.toolOf(params);
    String arguments = Offer.argumentsOf(params);
    boolean canAsk = request.clientCapabilities().supportsElicitationForm();
    Parked earlier =
        ExactJson.at(params, "requestState") instanceof String ticket
            ? redeem(ticket, tool, arguments)
            : null;
    StatelessCall call =
        earlier == null ? new StatelessCall(tool, arguments, workers) : earlier.call();
    Runnable impulse =
        earlier == null
            ? () -> call.advance(() -> pastUnaskable(call.start(canAsk), canAsk))
            : () -> goOn(earlier, ExactJson.at(params, "inputResponses"), canAsk);
    // Over HTTP a client cancels by hanging up, which only a stream's writes can notice.
    return Mono.just(
        McpAsyncResponse.streaming(
            notifier -> {
              Consumer<Progress> client =
                  Reports.to(
                      request.progressToken(),
                      report -> notifier.notify(Protocol.PROGRESS, report).subscribe());
              return call.during(impulse, client).map(pause -> replyOf(call, pause));
            }));
  }

  private void goOn(Parked earlier, @Nullable Object responses, boolean canAsk) {
    if (earlier.pause() instanceof Asks asks) {
      Object elicited = ExactJson.at(responses, QUESTION);
      var unused = asks.result().tryEmitValue(elicited == null ? Map.of() : elicited);
    } else {
      Stage.Waiting waiting = (Stage.Waiting) ((Reached) earlier.pause()).stage();
      Answer answer = Answer.of(ExactJson.at(responses, APPROVAL));
      earlier.call().advance(() -> pastUnaskable(waiting.next().apply(answer), canAsk));
    }
  }

  private Result list() {
    List<Tool> tools =
        offer.listing().stream().map(it -> ExactJson.VALUES.convertValue(it, Tool.class)).toList();
    return ListToolsResult.builder(tools).ttlMs(0L).cacheScope(CacheScope.PRIVATE).build();
  }

  private Result replyOf(StatelessCall call, Pause pause) {
    if (pause instanceof Asks asks) {
      Elicitation asked = asks.asked();
      return park(call, pause, QUESTION, asked.question().text(), asked.form());
    }
    Stage stage = ((Reached) pause).stage();
    if (stage instanceof Stage.Waiting waiting) {
      return park(call, pause, APPROVAL, waiting.approval().message(), Approval.FORM);
    }
    Map<String, Object> reply = call.tool.reply(((Stage.Ended) stage).result());
    return ExactJson.VALUES.convertValue(reply, CallToolResult.class);
  }

  private Result park(
      StatelessCall call, Pause pause, String key, String message, Map<String, Object> form) {
    String ticket = UUID.randomUUID().toString();
    Runnable expire =
        () -> {
          if (parked.remove(ticket) != null) {
            call.abandon();
          }
        };
    parked.put(ticket, new Parked(call, pause, Threads.after(Approval.LONGEST_WAIT, expire)));
    return InputRequiredResult.builder()
        .elicit(key, ElicitFormRequest.builder(message, form).build())
        .requestState(ticket)
        .build();
  }

  private Parked redeem(String ticket, ServedTool tool, String arguments) {
    Parked earlier = parked.remove(ticket);
    if (earlier == null) {
      throw McpException.invalidParams("This question has expired, or was answered.");
    }
    earlier.expiry().cancel(false);
    if (!earlier.call().isOf(tool, arguments)) {
      earlier.call().abandon();
      throw McpException.invalidParams("This is not the call that the question was about.");
    }
    return earlier;
  }

  /** Refuses each approval that cannot be asked for, and goes on. */
  private Stage pastUnaskable(Stage stage, boolean canAsk) {
    while (stage instanceof Stage.Waiting waiting
        && (!canAsk || parked.size() >= Approval.MOST_WAITING)) {
      stage = waiting.next().apply(canAsk ? Answer.TOO_MANY : Answer.CANNOT_ASK);
    }
    return stage;
  }

  /** A ticket is random and works once, so it needs no seal. A sealed state could be replayed. */
  private static final class Tickets implements RequestStateCodec {
    @Override
    public String seal(McpRequestContext request, String ticket) {
      return ticket;
    }

    @Override
    public String open(McpRequestContext request, String ticket) {
      return ticket;
    }
  }
}
