package dev.tenon.benchmarks.accuracy;

import static dev.tenon.benchmarks.accuracy.IntentRouters.OUT_OF_SCOPE;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Run;
import dev.tenon.agent.Task;
import dev.tenon.eval.Evaluation;
import dev.tenon.eval.Evaluator;
import dev.tenon.eval.Score;
import dev.tenon.internal.Json;
import dev.tenon.local.LocalEmbedder;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import java.io.IOException;
import java.nio.file.Path;

/** Puts each request to two routers, of which one has a model for what is unclear. */
public final class IntentsWithModel {
  private IntentsWithModel() {}

  /**
   * Takes the examples, the dataset, the folder for the examples' vectors, the model's name, which
   * is empty for the default, and the output folder.
   */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    IntentRouters routers =
        new IntentRouters(Datasets.read(Path.of(arguments[0])), Path.of(arguments[2]));
    try (LocalModel model =
        arguments[3].isEmpty()
            ? LocalModel.create()
            : LocalModel.builder().name(arguments[3]).build()) {
      Evaluation evaluation =
          evaluation(routers, LocalEmbedder.create(), model)
              .dataset(Path.of(arguments[1]))
              .outputFolder(Path.of(arguments[4]));
      System.out.println(evaluation.resume().progress(System.err, false).run().summary());
    }
  }

  static Evaluation evaluation(IntentRouters routers, Embedder embedder, ChatModel model) {
    Agent alone = routers.withoutModel(embedder);
    Agent helped = routers.withModel(embedder, model);
    Agent both =
        Agent.builder(
                model,
                run ->
                    Json.write(
                        Json.object()
                            .put("alone", branchOf(alone, run))
                            .put("with_model", branchOf(helped, run))))
            .build();
    return Evaluation.of(both)
        .concurrency(1)
        .evaluator("in_scope_alone", right("alone", true))
        .evaluator("in_scope_with_model", right("with_model", true))
        .evaluator("out_of_scope_alone", right("alone", false))
        .evaluator("out_of_scope_with_model", right("with_model", false))
        .evaluator("model_asked", row -> Score.of(row.modelCalls() > 0 ? 1 : 0, row.answer()));
  }

  /** A row that fails is asked again on resuming. */
  private static String branchOf(Agent router, Run run) {
    Outcome outcome = run.await(run.fork(router, Task.of(run.input())));
    if (!outcome.isAnswered()) {
      throw run.fail(Outcome.Status.MODEL_FAILED, outcome.reason());
    }
    return outcome.text();
  }

  private static Evaluator right(String router, boolean inScope) {
    return row -> {
      String taken = Json.parse(row.answer()).required(router).asText();
      return row.expectedAnswers().contains(OUT_OF_SCOPE) == inScope
          ? Score.none("This evaluator is for the other rows.")
          : Score.of(row.expectedAnswers().contains(taken) ? 1 : 0, taken);
    };
  }
}
