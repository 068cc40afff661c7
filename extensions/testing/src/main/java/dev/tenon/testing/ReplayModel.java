package dev.tenon.testing;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Event;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.ModelException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;

/**
 * A stand-in that plays the model's side of a recorded run, for tests. A request gets the reply
 * that the same request got then. Any other fails, with how it differs from the nearest recorded
 * one.
 */
public final class ReplayModel implements ChatModel {
  private static final int CONTEXT_CHARS = 40;

  private final List<Exchange> unplayed = new ArrayList<>();
  private final Predicate<Feature> features;
  private final OptionalInt contextSize;

  private ReplayModel(List<Event> events, Predicate<Feature> features, OptionalInt contextSize) {
    this.contextSize = contextSize;
    this.features = features;
    Map<String, ChatRequest> requests = new HashMap<>();
    for (Event event : events) {
      if (event instanceof Event.ModelStarted started) {
        requests.put(event.path(), started.request());
      } else if (event instanceof Event.ModelEnded ended) {
        unplayed.add(new Exchange(partsOf(requireNonNull(requests.get(event.path()))), ended));
      }
    }
  }

  /** Plays the run in this journal, as a model that has every feature. */
  public static ReplayModel of(Journal journal) {
    return new ReplayModel(SavedRun.read(journal).events(), feature -> true, OptionalInt.empty());
  }

  /**
   * Plays the run in this journal, with the features and context size of the model that made it.
   * That is never asked.
   */
  public static ReplayModel of(Journal journal, ChatModel original) {
    return new ReplayModel(
        SavedRun.read(journal).events(), original::supports, original.contextSize());
  }

  @Override
  public ChatReply chat(ChatRequest request, ChatCall call) {
    Event.ModelEnded recorded = take(partsOf(request));
    ChatReply reply = recorded.reply().orElseThrow(() -> recorded.failure().orElseThrow());
    call.emit(reply.text());
    return reply;
  }

  @Override
  public String name() {
    return "replay";
  }

  @Override
  public OptionalInt contextSize() {
    return contextSize;
  }

  @Override
  public boolean supports(Feature feature) {
    return features.test(feature);
  }

  private synchronized Event.ModelEnded take(List<Piece> asked) {
    Exchange nearest =
        unplayed.stream()
            .max(
                Comparator.comparingInt(
                    exchange ->
                        exchange.request.equals(asked)
                            ? Integer.MAX_VALUE
                            : agreeing(exchange.request, asked)))
            .orElseThrow(
                () ->
                    new ModelException(
                        ModelException.Kind.BAD_REQUEST,
                        "The recorded run made no further request."));
    if (!nearest.request.equals(asked)) {
      throw new ModelException(ModelException.Kind.BAD_REQUEST, difference(nearest, asked));
    }
    unplayed.remove(nearest);
    return nearest.end;
  }

  private static String difference(Exchange recorded, List<Piece> asked) {
    int index = agreeing(recorded.request, asked);
    Piece then =
        index < recorded.request.size() ? recorded.request.get(index) : new Piece("nothing", "");
    Piece now = index < asked.size() ? asked.get(index) : new Piece("nothing", "");
    int from =
        Math.max(
            0, Arrays.mismatch(then.text.toCharArray(), now.text.toCharArray()) - CONTEXT_CHARS);
    return "The request differs from the one recorded at "
        + recorded.end.path()
        + ".\nrecorded "
        + then.from(from)
        + "\nnow      "
        + now.from(from);
  }

  private static int agreeing(List<Piece> one, List<Piece> other) {
    return Arrays.mismatch(one.toArray(), other.toArray());
  }

  private static List<Piece> partsOf(ChatRequest request) {
    List<Piece> pieces = new ArrayList<>();
    request
        .tools()
        .forEach(
            tool ->
                pieces.add(
                    new Piece(
                        "tool " + tool.name(), tool.description() + " " + tool.inputSchema())));
    for (int i = 0; i < request.messages().size(); i++) {
      pieces.add(new Piece("message " + (i + 1), request.messages().get(i).toString()));
    }
    request.replySchemas().forEach(schema -> pieces.add(new Piece("reply schema", schema)));
    return pieces;
  }

  private record Exchange(List<Piece> request, Event.ModelEnded end) {}

  private record Piece(String label, String text) {
    String from(int index) {
      return label
          + ": "
          + (index > 0 ? "..." : "")
          + Json.quote(Texts.shorten(text.substring(index), 3 * CONTEXT_CHARS));
    }
  }
}
