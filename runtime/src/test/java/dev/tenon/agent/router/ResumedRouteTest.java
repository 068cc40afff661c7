package dev.tenon.agent.router;

import static dev.tenon.agent.router.Topics.between;
import static dev.tenon.agent.router.Topics.clear;
import static dev.tenon.agent.router.Topics.routeOf;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Route;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResumedRouteTest {
  private final List<String> effects = new CopyOnWriteArrayList<>();
  private final Agent billing = new Desk(effects::add).rewoo().build();
  private final ScriptedEmbedder embedder = ScriptedEmbedder.byWords();
  @TempDir Path folder;

  private Journal journal() {
    return Journal.file(folder.resolve("run.jsonl"));
  }

  private Agent first(RouterAgent.Builder router) {
    return Topics.addTo(router, folder)
        .branch(billing)
        .examples("rewoo", clear("pay"), Topics.example("pay", 2), Topics.example("pay", 3))
        .build();
  }

  /** A router that would send the request elsewhere, and whose model has nothing to say. */
  private Agent changed(String change, String request, ScriptedEmbedder other) {
    RouterAgent.Builder router =
        change.equals("no model")
            ? RouterAgent.builder(other)
            : RouterAgent.builder(ScriptedModel.saying());
    router.branch(billing).branch(Topics.named("art"));
    return change.equals("no examples")
        ? router.build()
        : router.embedder(other).cacheFolder(folder).examples("art", request).build();
  }

  @ParameterizedTest
  @CsvSource({
    "clear, other examples", "clear, no examples", "clear, no model",
    "unclear, other examples", "unclear, no examples", "unclear, no model",
    "down, other examples", "down, no model"
  })
  void aResumedRunTakesTheSameBranch(String kind, String change) {
    String request = kind.equals("clear") ? clear("pay") : between("pay", "art");
    if (kind.equals("down")) {
      embedder.failing(Kind.TIMEOUT, "Too slow.");
    }
    Outcome waiting =
        first(RouterAgent.builder(ScriptedModel.saying("rewoo")).embedder(embedder))
            .run(Task.of(request).withJournal(journal()));
    assertThatRun(waiting).ended(Status.WAITING);
    Route route = routeOf(waiting);
    assertThat(route.decider() == Route.Decider.EXAMPLES).isEqualTo(kind.equals("clear"));
    ScriptedEmbedder other = ScriptedEmbedder.byWords();

    Outcome done = Desk.finish(changed(change, request, other), journal(), () -> effects);

    assertThatRun(done).answered("done");
    assertThat(effects).containsExactly("send a", "refund 19.90", "send b ok");
    assertThat(other.texts()).isEmpty();
    assertThat(routeOf(done)).isEqualTo(route);
    assertThat(storedRoutes()).containsExactly(route);
  }

  @ParameterizedTest
  @ValueSource(strings = {"other examples", "no model"})
  void aRunOfTheFirstReleaseResumesThoughItsRouterNowHasExamples(String change) throws IOException {
    try (InputStream fixture =
        getClass().getResourceAsStream("/dev/tenon/agent/durable/0.1.0.jsonl")) {
      Files.copy(fixture, folder.resolve("run.jsonl"));
    }

    assertThatRun(Desk.finish(changed(change, "q", embedder), journal(), () -> effects))
        .answered("done");
    assertThat(embedder.texts()).isEmpty();
    assertThat(storedRoutes()).containsExactly(new Route("rewoo", Route.Decider.MODEL, List.of()));
  }

  @Test
  void aRunThatAnOutageStoppedIsRoutedWhenItIsResumed() {
    Agent router = first(RouterAgent.builder(embedder.failing(Kind.UNAVAILABLE, "No power.")));
    assertThatRun(router.run(Task.of(clear("art")).withJournal(journal())))
        .ended(Status.MODEL_FAILED);

    embedder.working();

    assertThatRun(router.resume(journal())).answered("art");
  }

  @Test
  void aRunWhoseBranchIsGoneKeepsWaitingForIt() {
    Agent router = first(RouterAgent.builder(embedder));
    assertThatRun(router.run(Task.of(clear("pay")).withJournal(journal()))).ended(Status.WAITING);
    SavedRun saved = SavedRun.read(journal());
    saved.approve(saved.waiting().get(0).id(), "Ada");

    assertThatRun(Topics.addTo(RouterAgent.builder(embedder), folder).build().resume(journal()))
        .ended(Status.JOURNAL_FAILED, "rewoo");
    assertThatRun(router.resume(journal())).answered("done");
  }

  private List<Route> storedRoutes() {
    return SavedRun.read(journal()).events().stream()
        .filter(Event.Note.class::isInstance)
        .flatMap(event -> ((Event.Note) event).route().stream())
        .toList();
  }
}
