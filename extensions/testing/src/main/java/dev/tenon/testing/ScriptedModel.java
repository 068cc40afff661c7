package dev.tenon.testing;

import static java.util.stream.Collectors.joining;

import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for a model, for tests: it gives the replies that it was told to, in order, and keeps
 * the requests. It streams each reply in small pieces. Each reply counts as 10 tokens in and 5 out.
 */
public final class ScriptedModel implements ChatModel {
  private static final Usage USAGE = Usage.of(10, 5);
  private static final int PIECE_LENGTH = 3;

  private final Queue<ChatModel> script = new ArrayDeque<>();
  private final List<ChatRequest> requests = new ArrayList<>();
  private final Set<Feature> features = EnumSet.complementOf(EnumSet.of(Feature.INSTRUCTIONS));
  private @Nullable ChatModel afterScript;

  private ScriptedModel() {}

  /** A model that replies with these texts, and whatever is added to the script afterwards. */
  public static ScriptedModel saying(String... texts) {
    ScriptedModel model = new ScriptedModel();
    List.of(texts).forEach(model::thenSays);
    return model;
  }

  /** A model whose first reply calls one tool natively. */
  public static ScriptedModel calling(String tool, String arguments) {
    return saying().thenCalls(tool, arguments);
  }

  /** A model that works out each reply from the request, for runs whose order is not fixed. */
  public static ScriptedModel answering(Function<ChatRequest, Message> reply) {
    ScriptedModel model = new ScriptedModel();
    model.afterScript = (request, call) -> play(reply.apply(request), call);
    return model;
  }

  /** Adds a reply of text. */
  public ScriptedModel thenSays(String text) {
    return then(Message.assistant(text));
  }

  /** Adds a reply that calls one tool natively. */
  public ScriptedModel thenCalls(String tool, String arguments) {
    return thenCalls(List.of(ToolCall.of(tool, arguments)));
  }

  /** Adds a reply that makes these calls natively. */
  public ScriptedModel thenCalls(List<ToolCall> calls) {
    return then(Message.assistant("", calls));
  }

  /** Adds a call that fails. */
  public ScriptedModel thenFails(ModelException.Kind kind, String message) {
    return then(
        (request, call) -> {
          throw new ModelException(kind, message);
        });
  }

  /** Adds a reply. */
  public ScriptedModel then(Message reply) {
    return then((request, call) -> play(reply, call));
  }

  /** Leaves the next call to other code, which can count its own tokens, stream slowly or wait. */
  public synchronized ScriptedModel then(ChatModel turn) {
    script.add(turn);
    return this;
  }

  /** Says that the model lacks a feature, which changes what a loop asks of it. */
  public synchronized ScriptedModel without(Feature feature) {
    features.remove(feature);
    return this;
  }

  /** The requests so far. */
  public synchronized List<ChatRequest> requests() {
    return List.copyOf(requests);
  }

  /** The text of all the messages of one request, counting from 0. */
  public String prompt(int request) {
    return requests().get(request).messages().stream().map(Message::text).collect(joining("\n"));
  }

  /** The files in all the messages of one request, counting from 0. */
  public List<Media> media(int request) {
    return requests().get(request).messages().stream()
        .flatMap(message -> message.media().stream())
        .toList();
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    return nextTurn(request).chat(request, call);
  }

  @Override
  public String name() {
    return "scripted";
  }

  @Override
  public synchronized boolean supports(Feature feature) {
    return features.contains(feature);
  }

  private synchronized ChatModel nextTurn(ChatRequest request) {
    requests.add(request);
    ChatModel turn = script.isEmpty() ? afterScript : script.poll();
    if (turn == null) {
      List<Message> messages = request.messages();
      throw new ModelException(
          ModelException.Kind.UNAVAILABLE,
          "The script has no reply for request "
              + requests.size()
              + ", which ends with "
              + (messages.isEmpty() ? "nothing" : messages.get(messages.size() - 1)));
    }
    return turn;
  }

  private static ChatReply play(Message reply, ChatCall call) {
    String text = reply.text();
    for (int at = 0; call.isStreaming() && at < text.length(); at += PIECE_LENGTH) {
      call.emit(text.substring(at, Math.min(text.length(), at + PIECE_LENGTH)));
    }
    return ChatReply.of(reply, USAGE);
  }
}
