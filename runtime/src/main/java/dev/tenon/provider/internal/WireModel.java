package dev.tenon.provider.internal;

import dev.tenon.model.Cancellation;
import dev.tenon.provider.internal.guard.PromptGuard;
import dev.tenon.provider.internal.guard.Software;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.provider.internal.http.Fault;
import dev.tenon.provider.internal.http.Transport;
import java.util.Locale;
import okio.Buffer;

/** A model behind an HTTP API. It asks for the most that the server has not refused. */
public final class WireModel implements ChatModel {
  private final String name;
  private final WireFormat format;
  private final Settings settings;
  private final Transport transport;
  private final PromptGuard guard;
  private final BodyWriter bodies;
  private final Derivations derivations;

  public WireModel(
      String name, WireFormat format, Settings settings, Transport transport, Software software) {
    this.name = name;
    this.format = format;
    this.settings = settings;
    this.transport = transport;
    this.guard = new PromptGuard(software, settings.model(), transport);
    this.bodies = new BodyWriter(format, settings.bodyFields());
    this.derivations = new Derivations(format, settings);
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    try {
      return negotiate(request, call);
    } catch (Fault fault) {
      throw transport.explain(name, fault);
    }
  }

  /**
   * Servers word a refused schema in too many ways to tell it from another bad request. So the
   * request is made again with less, and what was given up is remembered only if that helps.
   */
  private ChatReply negotiate(ChatRequest request, ChatCall call) {
    Transcript conversation = Transcript.of(request.messages(), format);
    Offer offer = derivations.offerFor(request);
    while (true) {
      Buffer body = bodies.write(conversation, offer, call.isStreaming());
      try {
        ChatReply reply = guard.ask(request, body, call, format::reader);
        derivations.accepted(request, offer);
        return reply;
      } catch (Fault fault) {
        if (!fault.blamesBody()) {
          throw fault;
        }
        String error = fault.serverSaid().toLowerCase(Locale.ROOT);
        if (format.blamesProviderData(error) && conversation.hasProviderData()) {
          conversation = conversation.withoutProviderData();
        } else {
          offer = derivations.lessThan(offer, request).orElseThrow(() -> fault);
        }
      } finally {
        body.clear();
      }
    }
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
