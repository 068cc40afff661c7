package dev.tenon.provider.internal.guard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.provider.internal.Nodes;
import dev.tenon.provider.internal.http.Fault;
import dev.tenon.provider.internal.http.ReplyReader;
import dev.tenon.provider.internal.http.Transport;
import java.lang.System.Logger.Level;
import java.util.function.Consumer;
import java.util.function.Function;
import okio.Buffer;

/**
 * Sees that the model gets all of a request, since self-hosted servers drop tools or messages and
 * still answer. A server is asked about itself only once it is known to have such a route.
 */
public final class PromptGuard {
  private static final String USE_TEXT =
      "Use a text dialect, which ReAct picks for a model built without(TOOL_CALLS), or give the"
          + " server a chat template that has tools.";

  private final Transport transport;
  private final String model;
  private final LlamaTemplate template;
  private final OllamaContext context;
  private volatile Software software;
  private volatile boolean doubtsTools = true;

  public PromptGuard(Software software, String model, Transport transport) {
    this.software = software;
    this.model = model;
    this.transport = transport;
    this.template = new LlamaTemplate(transport, model);
    this.context = new OllamaContext(transport, model);
  }

  /** Whether the server says that tools would not reach the model. */
  public boolean dropsTools(Cancellation cancellation) {
    return software == Software.LLAMA_SERVER && template.dropsTools(cancellation);
  }

  /** As {@link Transport#ask}, with a fault in place of a reply to only a part of the request. */
  public ChatReply ask(
      ChatRequest request,
      Buffer body,
      ChatCall call,
      Function<Consumer<String>, ReplyReader> readers) {
    Software expected = software;
    requireTools(request, call);
    if (expected == Software.OLLAMA) {
      context.requireRoomFor(body, call.cancellation());
    }
    ChatReply reply =
        transport.ask(
            body,
            call,
            expected == Software.UNKNOWN
                ? readers.andThen(reader -> new Recognizer(reader, request, call))
                : readers);
    try {
      if (software == Software.OLLAMA) {
        if (expected != Software.OLLAMA) {
          context.requireRoomFor(body, call.cancellation());
        }
        context.requireNothingCut(body, PromptSize.of(request), reply.usage(), call.cancellation());
      }
      requireTokensForTools(request, reply);
    } catch (Fault fault) {
      throw fault.withUsage(reply.usage(), 1);
    }
    return reply;
  }

  private void requireTools(ChatRequest request, ChatCall call) {
    if (!request.tools().isEmpty() && dropsTools(call.cancellation())) {
      throw new Fault(Kind.BAD_REQUEST, "llama-server's chat template drops tools or their calls")
          .advising(USE_TEXT + " Under the provider llama-server, ReAct picks one by itself.");
    }
  }

  /** Only a self-hosted server's count is proof: a gateway may estimate it from the messages. */
  private void requireTokensForTools(ChatRequest request, ChatReply reply) {
    if (!reply.message().toolCalls().isEmpty()) {
      doubtsTools = false;
    }
    long tokens = reply.usage().inputTokens();
    if (software == Software.HOSTED
        || !doubtsTools
        || request.tools().isEmpty()
        || !PromptSize.of(request).leavesNoRoomForTools(tokens)) {
      return;
    }
    String happened = "the server read " + tokens + " tokens, too few to have held the tools";
    if (software != Software.UNKNOWN) {
      throw new Fault(Kind.BAD_REQUEST, happened).advising(USE_TEXT);
    }
    doubtsTools = false;
    System.getLogger("dev.tenon")
        .log(Level.WARNING, model + ": " + happened + ", if its count is right. " + USE_TEXT);
  }

  /** Learns the software from a reply, before any of its text is passed on. */
  private final class Recognizer implements ReplyReader {
    private final ReplyReader reader;
    private final ChatRequest request;
    private final ChatCall call;
    private boolean recognized;

    Recognizer(ReplyReader reader, ChatRequest request, ChatCall call) {
      this.reader = reader;
      this.request = request;
      this.call = call;
    }

    private JsonNode noted(JsonNode part) {
      Software signer = Software.signing(Nodes.text(part, "system_fingerprint"));
      if (!recognized && signer != Software.UNKNOWN) {
        recognized = true;
        software = signer;
        requireTools(request, call);
      }
      return part;
    }

    @Override
    public void body(JsonNode body) {
      reader.body(noted(body));
    }

    @Override
    public boolean event(JsonNode event) {
      return reader.event(noted(event));
    }

    @Override
    public void done() {
      reader.done();
    }

    @Override
    public ChatReply reply() {
      return reader.reply();
    }

    @Override
    public Usage usage() {
      return reader.usage();
    }
  }
}
