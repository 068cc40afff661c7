package dev.tenon.benchmarks.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Route;
import dev.tenon.benchmarks.accuracy.IntentTable.Decision;
import dev.tenon.local.LocalEmbedder;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Measures a router that goes by examples, with the local embedder and no language model. */
public final class Intents {
  /** It only shows which requests a router would put to its model. */
  private static final ChatModel ABSENT =
      (request, call) -> {
        throw new ModelException(ModelException.Kind.UNAVAILABLE, "This suite has no model.");
      };

  private Intents() {}

  /** Takes the examples, the dataset and the folder for the examples' vectors. */
  public static void main(String[] arguments) throws IOException {
    IntentRouters routers =
        new IntentRouters(Datasets.read(Path.of(arguments[0])), Path.of(arguments[2]));
    List<JsonNode> rows = Datasets.read(Path.of(arguments[1]));
    System.out.print(new IntentTable(decide(routers, LocalEmbedder.create(), rows)).text());
    System.out.println("Cores: " + Runtime.getRuntime().availableProcessors());
  }

  static List<Decision> decide(IntentRouters routers, Embedder embedder, List<JsonNode> rows) {
    Repeating repeating = new Repeating(embedder);
    Agent alone = routers.withoutModel(repeating);
    Agent asking = routers.withModel(repeating, ABSENT);
    List<Decision> decisions = new ArrayList<>();
    for (JsonNode row : rows) {
      String request = row.required("question").asText();
      repeating.forget();
      long start = System.nanoTime();
      Outcome outcome = alone.run(request);
      Duration time = Duration.ofNanos(System.nanoTime() - start);
      boolean unclear = asking.run(request).status() == Outcome.Status.MODEL_FAILED;
      decisions.add(
          new Decision(
              row.required("answer").asText(), outcome.text(), scoresOf(outcome), unclear, time));
    }
    return decisions;
  }

  private static List<Route.Score> scoresOf(Outcome outcome) {
    return outcome.events(Event.Note.class).stream()
        .flatMap(note -> note.route().stream())
        .findFirst()
        .orElseThrow()
        .scores();
  }

  /** Gives the second router the vector that the first, which is timed, has just had made. */
  private static final class Repeating implements Embedder {
    private final Embedder embedder;
    private List<String> lastTexts = List.of();
    private List<float[]> lastVectors = List.of();

    Repeating(Embedder embedder) {
      this.embedder = embedder;
    }

    synchronized void forget() {
      lastTexts = List.of();
    }

    @Override
    public synchronized List<float[]> embed(List<String> texts, Cancellation cancellation) {
      if (!texts.equals(lastTexts)) {
        lastVectors = embedder.embed(texts, cancellation);
        lastTexts = texts;
      }
      return lastVectors;
    }

    @Override
    public String name() {
      return embedder.name();
    }
  }
}
