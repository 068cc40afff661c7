package dev.tenon.provider.internal.peer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.internal.Calls;
import dev.tenon.provider.internal.ParameterNames;
import dev.tenon.provider.internal.ParameterNames.Renamed;
import dev.tenon.provider.internal.Transcript;
import dev.tenon.provider.internal.peer.Peer.Question;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Another framework's model, held to the contract of Tenon's own. Retries are left to it. */
public final class PeerModel implements ChatModel {
  private static final int MOST_REMEMBERED = 256;

  private final Peer peer;
  private final ParameterNames names = new ParameterNames();
  private final Set<JsonNode> refusedSchemas = ConcurrentHashMap.newKeySet();

  public PeerModel(Peer peer) {
    this.peer = peer;
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    if (!request.tools().isEmpty() && !supports(Feature.TOOL_CALLS)) {
      throw new ModelException(Kind.BAD_REQUEST, name() + ": the model takes no tools.");
    }
    Renamed renamed = names.of(request.tools(), peer.vendor().parameterNames());
    Transcript conversation =
        Transcript.of(
            request.messages(), peer.framework(), peer.vendor()::takesCallId, renamed::toSent);
    ChatReply reply = negotiate(request.withTools(renamed.tools()), conversation, call);
    Message message = reply.message().withToolCalls(Calls.once(reply.message().toolCalls()));
    return renamed.toOwn(ChatReply.of(message, reply.usage()));
  }

  /** A bad request is made again with a looser schema, which is remembered only if that helps. */
  private ChatReply negotiate(ChatRequest request, Transcript conversation, ChatCall call) {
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
        return remember(refused, ask(new Question(conversation, request.tools(), schema), inner));
      } catch (ModelException failure) {
        if (failure.kind() != Kind.BAD_REQUEST || spoke.get()) {
          throw failure;
        }
        refused.add(schema);
      }
    }
    return remember(refused, ask(new Question(conversation, request.tools(), null), inner));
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

  private ChatReply ask(Question question, ChatCall call) {
    try {
      return Errand.run(peer, question, call)
          .orElseThrow(
              () -> new ModelException(Kind.CANCELLED, name() + ": the request was cancelled."));
    } catch (ExecutionException e) {
      Throwable thrown = requireNonNull(e.getCause());
      if (thrown instanceof Error error) {
        throw error;
      }
      throw Failures.of(name(), peer, thrown);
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
