package dev.tenon.agent.window;

import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** A scripted model with a small context. A token is three characters, and a file is 1,000. */
final class Narrow implements ChatModel {
  /** The requests that fitted, other than those for a summary. */
  final List<ChatRequest> taken = new CopyOnWriteArrayList<>();

  final List<ChatRequest> summarized = new CopyOnWriteArrayList<>();
  Function<ChatRequest, String> summary = request -> Clerk.NOTES;
  private final int window;
  private final boolean known;
  private final Function<ChatRequest, Message> script;

  Narrow(int window, boolean known, Function<ChatRequest, Message> script) {
    this.window = window;
    this.known = known;
    this.script = script;
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    int tokens =
        (request.toString().length() + 200 * request.tools().size()) / 3
            + 1000 * request.messages().stream().mapToInt(it -> it.media().size()).sum();
    if (tokens > window) {
      throw new ModelException(ModelException.Kind.CONTEXT_LENGTH, "Too long.");
    }
    boolean sumsUp = Clerk.isForSummary(request.messages().get(0).text());
    (sumsUp ? summarized : taken).add(request);
    Message reply = sumsUp ? Message.assistant(summary.apply(request)) : script.apply(request);
    call.emit(reply.text());
    return ChatReply.of(reply, Usage.of(tokens, 10));
  }

  ChatRequest last() {
    return taken.get(taken.size() - 1);
  }

  @Override
  public OptionalInt contextSize() {
    return known ? OptionalInt.of(window) : OptionalInt.empty();
  }

  @Override
  public boolean supports(Feature feature) {
    return true;
  }
}
