package dev.tenon.temporal;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.temporal.internal.Activities;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RoutingTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  private static final String REQUEST = "Refund my order";

  private final Desk desk = new Desk(call -> {});
  private final ScriptedEmbedder embedder = ScriptedEmbedder.byWords();
  @TempDir Path cache;

  private RouterAgent.Builder router(RouterAgent.Builder router) {
    return router
        .name("desk")
        .cacheFolder(cache)
        .branch(desk.billing().build())
        .branch(desk.tools().filter(tool -> tool.name().equals("price")));
  }

  private Agent withExamples(RouterAgent.Builder router, String branch, String other) {
    return router(router)
        .embedder(embedder)
        .examples(branch, REQUEST, "Refund my parcel", "Refund an order")
        .examples(other, "What does it cost", "What does this cost", "Does it cost much")
        .build();
  }

  @Test
  void aRunKeepsItsBranchWhateverBecomesOfTheExamples() throws Exception {
    TemporalRun run =
        cluster.start(withExamples(RouterAgent.builder(embedder), "billing", "price"));
    assertThatRun(run.await()).ended(Status.WAITING);
    int calls = embedder.failing(Kind.UNAVAILABLE, "No power.").requests().size();

    run.approve(run.waiting().get(0).id(), "ada");

    assertThatRun(run.await()).answered("done");
    assertThat(cluster.scheduled(run, Activities.LOOKUP)).isOne();
    cluster.replay(run, withExamples(RouterAgent.builder(embedder), "price", "billing"));
    cluster.replay(run, router(RouterAgent.builder(ScriptedModel.saying())).build());
    assertThat(embedder.requests()).hasSize(calls);
  }

  @Test
  void runsThatBeganWithoutExamplesAreRebuiltWithoutThem() throws Exception {
    TemporalRun run = cluster.start(desk.agent("router"));
    assertThatRun(run.await()).ended(Status.WAITING);

    for (RouterAgent.Builder router :
        List.of(RouterAgent.builder(embedder), RouterAgent.builder(ScriptedModel.saying()))) {
      Agent agent = withExamples(router, "price", "billing");
      cluster.replay(run, agent);
      cluster.replay(ReleasedHistoryTest.history("router"), agent);
    }
    assertThat(cluster.scheduled(run, Activities.LOOKUP)).isZero();
    assertThat(embedder.texts()).isEmpty();
  }

  @Test
  void whileTheEmbedderIsDownTheModelRoutesOrTheRunSaysWhy() {
    embedder.failing(Kind.KEY, "No key.");
    Agent asking =
        withExamples(RouterAgent.builder(ScriptedModel.saying("price")), "billing", "price");
    Agent alone = withExamples(RouterAgent.builder(embedder), "billing", "price");

    assertThatRun(cluster.start(asking).await()).answered("19.90");
    assertThatRun(cluster.start(alone).await()).ended(Status.MODEL_FAILED, "No key.");
  }
}
