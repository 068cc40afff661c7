package dev.tenon.mcp.server;

import dev.tenon.internal.Json;
import dev.tenon.internal.Threads;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.mcp.server.Approval.Answer;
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
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import reactor.core.publisher.Mono;

/**
 * The methods of the revision with no sessions. There a call that needs approval returns the
 * question with a ticket, and the client sends the call again with both ticket and answer.
 */
final class StatelessMethods implements McpFeature {
  private static final String QUESTION = "approval";

  private record Parked(ServedTool tool, String arguments, Stage.Waiting stage, Future<?> expiry) {}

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
    Callable<Stage> work;
    if (ExactJson.at(params, "requestState") instanceof String ticket) {
      Stage.Waiting waiting = redeem(ticket, tool, arguments);
      Answer answer = Answer.of(ExactJson.at(params, "inputResponses", QUESTION));
      work = () -> waiting.next().apply(answer);
    } else {
      work = () -> tool.start(arguments);
    }
    boolean canAsk = request.clientCapabilities().supportsElicitationForm();
    Mono<Result> reply =
        workers
            .run(() -> pastUnaskable(work.call(), canAsk))
            .map(stage -> replyOf(stage, tool, arguments));
    // Over HTTP a client cancels by hanging up, which only a stream's writes can notice.
    return Mono.just(McpAsyncResponse.streaming(notifier -> reply));
  }

  private Result list() {
    List<Tool> tools =
        offer.listing().stream().map(it -> ExactJson.VALUES.convertValue(it, Tool.class)).toList();
    return ListToolsResult.builder(tools).ttlMs(0L).cacheScope(CacheScope.PRIVATE).build();
  }

  private Result replyOf(Stage stage, ServedTool tool, String arguments) {
    if (stage instanceof Stage.Ended ended) {
      return ExactJson.VALUES.convertValue(tool.reply(ended.result()), CallToolResult.class);
    }
    Stage.Waiting waiting = (Stage.Waiting) stage;
    String ticket = UUID.randomUUID().toString();
    Future<?> expiry = Threads.after(Approval.LONGEST_WAIT, () -> parked.remove(ticket));
    parked.put(ticket, new Parked(tool, arguments, waiting, expiry));
    String message = waiting.approval().message();
    return InputRequiredResult.builder()
        .elicit(QUESTION, ElicitFormRequest.builder(message, Approval.FORM).build())
        .requestState(ticket)
        .build();
  }

  private Stage.Waiting redeem(String ticket, ServedTool tool, String arguments) {
    Parked call = parked.remove(ticket);
    if (call == null) {
      throw McpException.invalidParams("This request for approval has expired, or was answered.");
    }
    call.expiry().cancel(false);
    if (!call.tool().equals(tool)
        || !Json.tryParse(call.arguments()).equals(Json.tryParse(arguments))) {
      throw McpException.invalidParams("This is not the call that approval was asked for.");
    }
    return call.stage();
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
