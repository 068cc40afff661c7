package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.model.Usage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The answers and scores of an evaluation. */
public final class Report {
  private final List<Item> items;
  private final List<Item> leftOut;
  private final Map<String, List<Score>> scores;
  private final @Nullable Routing routing;
  private final Path outputFolder;
  private final Duration runtime;

  Report(
      List<Item> items,
      List<Item> leftOut,
      Map<String, List<Score>> scores,
      @Nullable Routing routing,
      Path outputFolder,
      Duration runtime) {
    this.items = items;
    this.leftOut = leftOut;
    this.scores = scores;
    this.routing = routing;
    this.outputFolder = outputFolder;
    this.runtime = runtime;
  }

  /** Every row, in the dataset's order. */
  public List<Item> items() {
    return items;
  }

  /** The items that were not asked again on resuming, since that might have repeated an effect. */
  public List<Item> leftOut() {
    return leftOut;
  }

  /** One evaluator's scores, in the order of {@link #items}. */
  public List<Score> scores(String evaluator) {
    List<Score> given = scores.get(evaluator);
    if (given == null) {
      throw new IllegalArgumentException(Names.unknown("evaluator", evaluator, scores.keySet()));
    }
    return List.copyOf(given);
  }

  /** The mean over the items that have a score. An item whose run failed has 0. */
  public OptionalDouble average(String evaluator) {
    return averageOf(scores(evaluator));
  }

  /** How well the agent chose branches, if it is a router that was asked in this process. */
  public Optional<Routing> routing() {
    return Optional.ofNullable(routing);
  }

  /** The tokens that the agent spent, and their cost. Those of judges are in their scores. */
  public Usage usage() {
    return items.stream().map(Item::usage).reduce(Usage.NONE, Usage::plus);
  }

  /** A table for a person, with the scores, tokens, cost and latency. */
  public String summary() {
    return Summary.of(this, scores.keySet(), outputFolder, runtime);
  }

  /** The content of an evaluator's file. */
  static JsonNode toJson(List<Item> items, List<Score> scores) {
    ObjectNode json = Json.object().put("average_score", boxed(averageOf(scores)));
    ArrayNode listed = json.putArray("eval_output_items");
    for (int i = 0; i < items.size(); i++) {
      Score score = scores.get(i);
      boolean sound = score.value().isPresent() && items.get(i).isAnswered();
      listed
          .addObject()
          .<ObjectNode>set("id", items.get(i).row().id())
          .put("score", boxed(score.value()))
          .put("reasoning", score.reason())
          .put("error", sound ? null : score.reason());
    }
    return json;
  }

  private static OptionalDouble averageOf(List<Score> scores) {
    return scores.stream().flatMapToDouble(score -> score.value().stream()).average();
  }

  private static @Nullable Double boxed(OptionalDouble value) {
    return value.isPresent() ? value.getAsDouble() : null;
  }
}
