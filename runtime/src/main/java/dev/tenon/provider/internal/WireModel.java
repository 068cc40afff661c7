package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.ModelSize;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.ProviderData;
import dev.tenon.provider.internal.guard.PromptGuard;
import dev.tenon.provider.internal.guard.Software;
import dev.tenon.provider.internal.http.Transport;
import dev.tenon.provider.internal.http.Transport.Reply;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.ServerErrors;
import dev.tenon.provider.spi.Transcript.ModelTurn;
import dev.tenon.provider.spi.Transcript.Turn;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** A model behind an HTTP API. It asks for the most that the server has not refused. */
public final class WireModel implements ChatModel {
  private static final int MOST_PARTS = 16;

  private final String name;
  private final Transport transport;
  private final PromptGuard guard;
  private final BodyWriter bodies;
  private final Offers offers;
  private final @Nullable Supplier<ChatModel> overResponses;
  private volatile WireFormat format;
  private volatile @Nullable ChatModel moved;

  /**
   * Makes a model that starts in this format.
   *
   * @param overResponses makes the same model over Responses, in case the server points there
   */
  public WireModel(
      String name,
      WireFormat format,
      Transport transport,
      Software software,
      @Nullable Supplier<ChatModel> overResponses) {
    this.name = name;
    this.format = format;
    this.transport = transport;
    this.overResponses = overResponses;
    this.guard = new PromptGuard(software, format.settings.model(), transport);
    this.bodies = new BodyWriter(format);
    this.offers = new Offers(format);
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    ChatModel elsewhere = moved;
    try {
      return elsewhere != null ? elsewhere.chat(request, call) : negotiate(request, call);
    } catch (Fault fault) {
      throw transport.explain(name, MediaSupport.pointingAtMedia(fault, request.messages()));
    }
  }

  /** What was changed after a refusal is remembered only if it helped. */
  private ChatReply negotiate(ChatRequest request, ChatCall call) {
    WireFormat first = format;
    Negotiation way = new Negotiation(request, first, offers);
    while (true) {
      try {
        Reply reply = askToTheEnd(request, way, call);
        way.offer().keep().run();
        if (!way.format().equals(first)) {
          format = way.format();
        }
        return ChatReply.of(way.offer().tools().renamed().toOwn(reply.message()), reply.usage());
      } catch (Fault fault) {
        if (!fault.blamesBody()) {
          throw fault;
        }
        if (overResponses != null && ServerErrors.pointsToResponses(fault.serverSaid())) {
          ChatModel other = overResponses.get();
          ChatReply reply = other.chat(request, call);
          moved = other;
          return reply;
        }
        way.refused(fault);
      }
    }
  }

  /** A provider may pause a reply, and go on with it in the next response. */
  private Reply askToTheEnd(ChatRequest request, Negotiation way, ChatCall call) {
    Reply soFar = ask(request, null, Json.object(), way, call);
    for (int parts = 1; soFar.sequel() != null; parts++) {
      Turn paused = new ModelTurn(soFar.message().text(), List.of(), partsOf(soFar));
      try {
        if (parts == MOST_PARTS) {
          throw new Fault(Kind.CUT_OFF);
        }
        boolean sendsIt = way.format().takesPausedReplyBack();
        soFar = joined(soFar, ask(request, sendsIt ? paused : null, soFar.sequel(), way, call));
      } catch (Fault fault) {
        throw fault.costing(soFar.usage()).tooLate();
      }
    }
    return soFar;
  }

  private Reply ask(
      ChatRequest request, @Nullable Turn paused, ObjectNode more, Negotiation way, ChatCall call) {
    Buffer conversation = EncodedConversation.of(request.messages(), paused, way);
    Buffer body = bodies.write(way, conversation, more, call.isStreaming());
    try {
      return guard.ask(request, body, call, () -> way.format().reader(request.messages(), call));
    } finally {
      body.clear();
    }
  }

  private Reply joined(Reply first, Reply second) {
    List<ToolCall> calls = new ArrayList<>(first.message().toolCalls());
    calls.addAll(second.message().toolCalls());
    String parts = Json.write(partsOf(first).addAll(partsOf(second)));
    Message message =
        Message.assistant(first.message().text() + second.message().text(), calls)
            .withProviderData(ProviderData.of(format.dataFormat, parts));
    return new Reply(message, first.usage().plus(second.usage()), second.sequel());
  }

  /** The formats that pause keep a list of parts as their data. */
  private static ArrayNode partsOf(Reply reply) {
    return (ArrayNode) Json.parse(reply.message().providerData().orElseThrow().json());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public OptionalInt contextSize() {
    OptionalInt given = format.settings.contextSize();
    return given.isPresent() ? given : guard.contextSize(new Cancellation());
  }

  @Override
  public boolean supports(Feature feature) {
    Set<Feature> lacking = format.settings.lacking();
    return !lacking.contains(feature)
        && switch (feature) {
          case IMAGES, PDFS, AUDIO -> format.media.has(feature);
          case TOOL_CALLS -> !guard.dropsTools(new Cancellation());
          case ZERO_SHOT -> guard.size(new Cancellation()) == ModelSize.LARGE;
          case INSTRUCTIONS ->
              !lacking.contains(Feature.ZERO_SHOT)
                  && guard.size(new Cancellation()) != ModelSize.TINY;
          default -> ChatModel.super.supports(feature);
        };
  }

  @Override
  public String toString() {
    return name;
  }
}
