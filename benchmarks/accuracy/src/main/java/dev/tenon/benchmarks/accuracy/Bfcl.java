package dev.tenon.benchmarks.accuracy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Run;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.eval.Evaluation;
import dev.tenon.eval.Evaluator;
import dev.tenon.eval.Score;
import dev.tenon.internal.Json;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ModelException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Scores ReAct's first reply to each BFCL question, with and without the reply schema. It uses the
 * Java API, since a workflow file cannot give each row its own tools.
 */
public final class Bfcl {
  private static final int MOST_TOKENS = 256;
  private static final String CONSTRAINED = "constrained";
  private static final List<String> MODES = List.of(CONSTRAINED, "free");

  private final ChatModel model;
  private final Map<String, BfclItem> items = new HashMap<>();

  private Bfcl(ChatModel model) {
    this.model = model;
  }

  /** Takes the model's name, the dataset and the output folder. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    try (LocalModel model =
        LocalModel.builder().name(arguments[0]).maxOutputTokens(MOST_TOKENS).threads(1).build()) {
      Evaluation evaluation =
          evaluation(model, Path.of(arguments[1])).outputFolder(Path.of(arguments[2]));
      System.out.println(evaluation.resume().progress(System.err, false).run().summary());
    }
  }

  static Evaluation evaluation(ChatModel model, Path dataset) throws IOException {
    Bfcl bfcl = new Bfcl(model);
    Datasets.read(dataset)
        .forEach(row -> bfcl.items.put(row.path("id").asText(), BfclItem.of(row)));
    Evaluation evaluation =
        Evaluation.of(Agent.builder(model, bfcl::askBothWays).build())
            .dataset(dataset)
            .concurrency(1);
    for (String mode : MODES) {
      evaluation
          .evaluator(mode + "_valid", bfcl.scoring(mode, (item, reply) -> reply.has("call")))
          .evaluator(
              mode + "_right",
              bfcl.scoring(mode, (item, reply) -> item.isRight(reply.path("call"))))
          .evaluator(mode + "_no_call", bfcl.scoring(mode, (item, reply) -> reply.has("answer")));
    }
    return evaluation;
  }

  /** One after the other, so that the model reads their common prompt once. */
  private String askBothWays(Run run) {
    BfclItem item = requireNonNull(items.get(run.input()));
    ObjectNode replies = Json.object();
    for (String mode : MODES) {
      ReActAgent.Builder agent =
          ReActAgent.builder(model).name(mode).tools(item.tools()).maxSteps(1).replyAttempts(1);
      if (!mode.equals(CONSTRAINED)) {
        agent.modelInterceptor(
            chain -> chain.proceed(chain.request().withReplySchemas(List.of()), chain.call()));
      }
      Outcome outcome = run.await(run.fork(agent.build(), Task.of(item.request())));
      if (wasInterrupted(outcome)) {
        throw run.fail(Outcome.Status.MODEL_FAILED, outcome.reason());
      }
      replies.set(mode, describe(outcome));
    }
    return Json.write(replies);
  }

  /** That is no fault of the model's, so the row fails, and is asked again on resuming. */
  private static boolean wasInterrupted(Outcome outcome) {
    return outcome.status() == Outcome.Status.CANCELLED
        || (outcome.cause().orElse(null) instanceof ModelException failure
            && failure.kind() == ModelException.Kind.CANCELLED);
  }

  private static JsonNode describe(Outcome outcome) {
    List<Event.ToolEnded> calls = outcome.events(Event.ToolEnded.class);
    if (!outcome.isAnswered()) {
      return Json.object()
          .put("fault", calls.isEmpty() ? outcome.reason() : calls.get(0).result().text());
    }
    return calls.isEmpty()
        ? Json.object().put("answer", outcome.text())
        : Json.object().set("call", Json.parse(outcome.text()));
  }

  private Evaluator scoring(String mode, BiPredicate<BfclItem, JsonNode> test) {
    return row -> {
      JsonNode reply = Json.parse(row.answer()).required(mode);
      return Score.of(
          test.test(requireNonNull(items.get(row.id())), reply) ? 1 : 0, Json.write(reply));
    };
  }
}
