package dev.tenon.peers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Cache;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.peers.Peer.Question;
import dev.tenon.provider.spi.Calls;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.RenamedTools;
import dev.tenon.provider.spi.Transcript;
import dev.tenon.provider.spi.Transcript.Turn;
import dev.tenon.tool.ToolSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Another framework's model, held to the contract of Tenon's own. Retries are left to it. */
public final class PeerModel implements ChatModel {
  private static final int MOST_REMEMBERED = 256;

  private final Peer peer;
  private final Cache<List<ToolSpec>, RenamedTools> renamedTools = new Cache<>();
  private final Set<JsonNode> refusedSchemas = ConcurrentHashMap.newKeySet();

  public PeerModel(Peer peer) {
    this.peer = peer;
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    if (!request.tools().isEmpty() && !supports(Feature.TOOL_CALLS)) {
      throw new ModelException(Kind.BAD_REQUEST, name() + ": the model takes no tools.");
    }
    Vendor vendor = peer.vendor();
    RenamedTools tools =
        renamedTools.get(
            request.tools(), () -> new RenamedTools(request.tools(), vendor.parameterNames()));
    Transcript transcript =
        new Transcript(peer.framework(), vendor::takesCallId, tools, peer.media());
    List<Turn> turns = turnsOf(request, transcript);
    ChatReply reply =
        negotiate(
            request,
            schema -> new Question(transcript.system(), turns, tools.specs(), schema),
            call);
    Message message = reply.message().withToolCalls(Calls.once(reply.message().toolCalls()));
    return ChatReply.of(tools.toOwn(message), reply.usage());
  }

  private List<Turn> turnsOf(ChatRequest request, Transcript transcript) {
    try {
      return Stream.concat(
              transcript.add(request.messages()).stream(), transcript.openTurn().stream())
          .toList();
    } catch (Fault unfit) {
      throw Failures.explain(name(), peer, unfit);
    }
  }

  /** A bad request is made again with a looser schema, which is remembered only if that helps. */
  private ChatReply negotiate(
      ChatRequest request, Function<@Nullable JsonNode, Question> question, ChatCall call) {
    AtomicBoolean spoke = new AtomicBoolean();
    Consumer<String> watched =
        piece -> {
          spoke.set(true);
          call.emit(piece);
        };
    ChatCall inner = call.isStreaming() ? ChatCall.streaming(call.cancellation(), watched) : call;
    Set<JsonNode> refused = new HashSet<>();
    for (JsonNode schema : replySchemas(request)) {
      try {
        return remember(refused, ask(request, question.apply(schema), inner));
      } catch (ModelException failure) {
        if (failure.kind() != Kind.BAD_REQUEST || spoke.get()) {
          throw failure;
        }
        refused.add(schema);
      }
    }
    return remember(refused, ask(request, question.apply(null), inner));
  }

  private List<JsonNode> replySchemas(ChatRequest request) {
    if (!supports(Feature.REPLY_SCHEMAS)) {
      return List.of();
    }
    boolean besideTools = !request.tools().isEmpty();
    return request.replySchemas().stream()
        .flatMap(schema -> peer.vendor().replySchema(Json.parse(schema), besideTools).stream())
        .filter(schema -> !refusedSchemas.contains(schema))
        .toList();
  }

  private ChatReply ask(ChatRequest request, Question question, ChatCall call) {
    try {
      return PeerRequest.run(peer, call, relayed -> () -> peer.ask(question, relayed))
          .orElseThrow(
              () -> new ModelException(Kind.CANCELLED, name() + ": the request was cancelled."));
    } catch (ExecutionException e) {
      Fault fault = MediaSupport.pointingAtMedia(Failures.faultIn(e, peer), request.messages());
      throw Failures.explain(name(), peer, fault);
    }
  }

  private ChatReply remember(Set<JsonNode> refused, ChatReply reply) {
    if (refusedSchemas.size() > MOST_REMEMBERED) {
      refusedSchemas.clear();
    }
    refusedSchemas.addAll(refused);
    return reply;
  }

  @Override
  public String name() {
    return peer.framework() + ":" + requireNonNullElse(peer.modelName(), "model");
  }

  @Override
  public boolean supports(Feature feature) {
    return peer.supports(feature);
  }

  @Override
  public String toString() {
    return name();
  }
}
