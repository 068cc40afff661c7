package dev.tenon.benchmarks.accuracy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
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
 * Scores ReAct's first reply to each BFCL question. It uses the Java API, since a workflow file
 * cannot give each row its own tools.
 */
public final class Bfcl {
  private final ChatModel model;
  private final Map<String, BfclItem> items = new HashMap<>();

  private Bfcl(ChatModel model) {
    this.model = model;
  }

  /** Takes the model's name, which is empty for the default, the dataset and the output folder. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    try (LocalModel model =
        arguments[0].isEmpty()
            ? LocalModel.create()
            : LocalModel.builder().name(arguments[0]).build()) {
      Evaluation evaluation =
          evaluation(model, Path.of(arguments[1])).outputFolder(Path.of(arguments[2]));
      System.out.println(evaluation.resume().progress(System.err, false).run().summary());
    }
  }

  static Evaluation evaluation(ChatModel model, Path dataset) throws IOException {
    Bfcl bfcl = new Bfcl(model);
    Datasets.read(dataset)
        .forEach(row -> bfcl.items.put(row.path("id").asText(), BfclItem.of(row)));
    return Evaluation.of(Agent.builder(model, bfcl::ask).build())
        .dataset(dataset)
        .concurrency(1)
        .evaluator("valid", bfcl.scoring((item, reply) -> reply.has("call")))
        .evaluator("right", bfcl.scoring((item, reply) -> item.isRight(reply.path("call"))))
        .evaluator("no_call", bfcl.scoring((item, reply) -> reply.has("answer")));
  }

  private String ask(Run run) {
    BfclItem item = requireNonNull(items.get(run.input()));
    Agent agent =
        ReActAgent.builder(model).tools(item.tools()).maxSteps(1).replyAttempts(1).build();
    Outcome outcome = run.await(run.fork(agent, Task.of(item.request())));
    if (wasInterrupted(outcome)) {
      throw run.fail(Outcome.Status.MODEL_FAILED, outcome.reason());
    }
    return Json.write(describe(outcome));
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

  private Evaluator scoring(BiPredicate<BfclItem, JsonNode> test) {
    return row -> {
      JsonNode reply = Json.parse(row.answer());
      return Score.of(
          test.test(requireNonNull(items.get(row.id())), reply) ? 1 : 0, Json.write(reply));
    };
  }
}
