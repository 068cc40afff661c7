package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.provider.internal.guard.PromptGuard;
import dev.tenon.provider.internal.guard.Software;
import dev.tenon.provider.internal.http.Fault;
import dev.tenon.provider.internal.http.ServerErrors;
import dev.tenon.provider.internal.http.Transport;
import java.util.function.Supplier;
import okio.Buffer;
import org.jspecify.annotations.Nullable;

/** A model behind an HTTP API. It asks for the most that the server has not refused. */
public final class WireModel implements ChatModel {
  private final String name;
  private final Settings settings;
  private final Transport transport;
  private final PromptGuard guard;
  private final BodyWriter bodies;
  private final Derivations derivations;
  private final ParameterNames names = new ParameterNames();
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
      Settings settings,
      Transport transport,
      Software software,
      @Nullable Supplier<ChatModel> overResponses) {
    this.name = name;
    this.format = format;
    this.settings = settings;
    this.transport = transport;
    this.overResponses = overResponses;
    this.guard = new PromptGuard(software, settings.model(), transport);
    this.bodies = new BodyWriter(format, settings.bodyFields());
    this.derivations = new Derivations(format, settings);
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    ChatModel elsewhere = moved;
    try {
      return elsewhere != null ? elsewhere.chat(request, call) : negotiate(request, call);
    } catch (Fault fault) {
      throw transport.explain(name, fault);
    }
  }

  /** What was changed after a refusal is remembered only if it helped. */
  private ChatReply negotiate(ChatRequest request, ChatCall call) {
    WireFormat first = format;
    Negotiation way = new Negotiation(request, first, derivations, names);
    while (true) {
      try {
        ChatReply reply = askToTheEnd(request, way, call);
        way.accepted();
        if (!way.format().equals(first)) {
          format = way.format();
        }
        return way.renamed().toOwn(reply);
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

  private ChatReply askToTheEnd(ChatRequest request, Negotiation way, ChatCall call) {
    Transcript conversation = way.conversation();
    Instalments instalments = new Instalments();
    for (ObjectNode more = Json.object(); more != null; more = instalments.nextFields()) {
      Transcript sent = instalments.following(conversation, way.format());
      Buffer body = bodies.write(way.format(), sent, way.offer(), more, call.isStreaming());
      try {
        instalments.add(
            guard.ask(
                request, body, call, text -> instalments.readBy(way.format().reader(sent, text))));
      } catch (Fault fault) {
        throw instalments.ended(fault);
      } finally {
        body.clear();
      }
    }
    return instalments.reply();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean supports(Feature feature) {
    return ChatModel.super.supports(feature)
        && !settings.lacking().contains(feature)
        && !(feature == Feature.TOOL_CALLS && guard.dropsTools(new Cancellation()));
  }

  @Override
  public String toString() {
    return name;
  }
}
