package dev.tenon.provider.internal.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.ModelSize;
import dev.tenon.internal.Nodes;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.http.Transport;
import dev.tenon.provider.internal.http.Transport.Reply;
import dev.tenon.provider.spi.Fault;
import java.lang.System.Logger.Level;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import okio.Buffer;

/**
 * Sees that the model gets all of a request, since self-hosted servers drop tools or messages and
 * still answer. A server is asked about itself only if there is a sign that it has such a route.
 */
public final class PromptGuard {
  private static final String USE_TEXT =
      "Use a text dialect, which ReAct picks for a model built without(TOOL_CALLS), or give the"
          + " server a chat template that has tools.";

  private final Transport transport;
  private final String model;
  private final OllamaContext context;
  private final LlamaFacts llama;
  private volatile Software software;
  private volatile boolean doubtsTools = true;

  public PromptGuard(Software software, String model, Transport transport) {
    this.software = software;
    this.model = model;
    this.transport = transport;
    this.context = new OllamaContext(transport, model);
    this.llama = new LlamaFacts(transport, model);
  }

  /** Whether the server says that its template leaves out the tools, or the calls made so far. */
  public boolean dropsTools(Cancellation cancellation) {
    return mayBeLlamaServer() && llama.dropsTools(cancellation);
  }

  /** A model is taken for a large one unless its server says otherwise. */
  public ModelSize size(Cancellation cancellation) {
    return mayBeLlamaServer() ? llama.size(cancellation) : ModelSize.LARGE;
  }

  /** The tokens in the model's context, if its server tells. */
  public OptionalInt contextSize(Cancellation cancellation) {
    return mayBeLlamaServer() ? llama.contextSize(cancellation) : OptionalInt.empty();
  }

  private boolean mayBeLlamaServer() {
    return software == Software.LLAMA_SERVER || software == Software.LIKELY_LLAMA_SERVER;
  }

  /** As {@link Transport#ask}, with a fault in place of a reply to only a part of the request. */
  public Reply ask(ChatRequest request, Buffer body, ChatCall call, Supplier<ReplyReader> readers) {
    Software expected = software;
    requireTools(request, call);
    if (expected == Software.OLLAMA) {
      context.requireRoomFor(request, body, call.cancellation());
    }
    Consumer<JsonNode> watcher =
        expected.isKnown() ? part -> {} : part -> recognize(part, request, call);
    Reply reply = transport.ask(body, call, readers, watcher);
    try {
      if (software == Software.OLLAMA) {
        if (expected != Software.OLLAMA) {
          context.requireRoomFor(request, body, call.cancellation());
        }
        context.requireNothingCut(body, request.messages(), reply.usage(), call.cancellation());
      }
      requireTokensForTools(request, reply);
    } catch (Fault fault) {
      throw fault.costing(reply.usage());
    }
    return reply;
  }

  /** Learns the software from a part of a reply, before any of its text is passed on. */
  private void recognize(JsonNode part, ChatRequest request, ChatCall call) {
    Software signer = Software.signing(Nodes.text(part, "system_fingerprint"));
    if (signer.isKnown()) {
      software = signer;
      requireTools(request, call);
    }
  }

  private void requireTools(ChatRequest request, ChatCall call) {
    if (!request.tools().isEmpty() && dropsTools(call.cancellation())) {
      throw new Fault(Kind.BAD_REQUEST, "llama-server's chat template drops tools or their calls")
          .advising(USE_TEXT + " Under the provider llama-server, ReAct picks one by itself.");
    }
  }

  /** Only a self-hosted server's count is proof: a gateway may estimate it from the messages. */
  private void requireTokensForTools(ChatRequest request, Reply reply) {
    if (!reply.message().toolCalls().isEmpty()) {
      doubtsTools = false;
    }
    long tokens = reply.usage().inputTokens();
    if (software == Software.HOSTED
        || !doubtsTools
        || request.tools().isEmpty()
        || !PromptSize.of(request.messages()).leavesNoRoomFor(request.tools(), tokens)) {
      return;
    }
    String happened = "the server read " + tokens + " tokens, too few to have held the tools";
    if (software.isKnown()) {
      throw new Fault(Kind.BAD_REQUEST, happened).advising(USE_TEXT);
    }
    doubtsTools = false;
    System.getLogger("dev.tenon")
        .log(Level.WARNING, model + ": " + happened + ", if its count is right. " + USE_TEXT);
  }
}
