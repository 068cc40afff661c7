package dev.tenon.agent.router;

import static dev.tenon.agent.router.Topics.FAR;
import static dev.tenon.agent.router.Topics.NAMES;
import static dev.tenon.agent.router.Topics.between;
import static dev.tenon.agent.router.Topics.clear;
import static dev.tenon.agent.router.Topics.named;
import static dev.tenon.agent.router.Topics.offeredIn;
import static dev.tenon.agent.router.Topics.routeOf;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Route;
import dev.tenon.agent.Route.Decider;
import dev.tenon.agent.StepLog;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.router.classify.Classifier;
import dev.tenon.annotations.Tool;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  static final class Counter {
    @Tool(
        value = "Tells the hours.",
        readOnly = true,
        examples = {"when open", "$L \"close\"\n\\u"})
    String hours(String request) {
      return "9 to 5";
    }

    @Tool(value = "Pays back.", examples = "money back please")
    String refund(String request) {
      return "paid";
    }
  }

  private final ScriptedEmbedder embedder = ScriptedEmbedder.byWords();
  private final Toolset tools = ExamplesTest_CounterToolset.of(new Counter());
  @TempDir Path cache;

  private RouterAgent.Builder router(ChatModel model) {
    return Topics.addTo(RouterAgent.builder(model).embedder(embedder), cache);
  }

  private RouterAgent.Builder withNoModel() {
    return Topics.addTo(RouterAgent.builder(embedder), cache);
  }

  private static Task without(String branch, String request) {
    return Task.of(request).withToolFilter(tool -> !tool.name().equals(branch));
  }

  @Test
  void aClearRequestNeedsNoModel() {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    Agent router =
        router(ScriptedModel.saying())
            .listener(StepLog.to(new PrintStream(log, true, UTF_8)))
            .build();

    Outcome outcome = router.run(clear("dogs"));

    assertThatRun(outcome).answered("dogs").askedModel(0);
    Route route = routeOf(outcome);
    assertThat(route.decider()).isEqualTo(Decider.EXAMPLES);
    assertThat(route.scores()).hasSize(5).first().extracting(Route.Score::branch).isEqualTo("dogs");
    assertThat(log.toString(UTF_8))
        .containsPattern("route: dogs \\(by examples: dogs \\d\\.\\d\\d, ");
    assertThat(router.warnings()).isEmpty();
  }

  @Test
  void theModelChoosesAmongTheBestFive() {
    ScriptedModel model = ScriptedModel.saying("hats");

    Outcome outcome = router(model).build().run(between("golf", "hats"));

    assertThatRun(outcome).answered("hats").askedModel(1);
    Route route = routeOf(outcome);
    assertThat(route.decider()).isEqualTo(Decider.MODEL);
    List<String> offered = offeredIn(model.requests().get(0));
    assertThat(offered).hasSize(6).endsWith("none").contains("golf", "hats");
    assertThat(route.scores()).map(Route.Score::branch).isEqualTo(offered.subList(0, 5));
    assertThat(model.prompt(0)).contains(Topics.example("golf", 2));
    NAMES.stream()
        .filter(name -> !offered.contains(name))
        .forEach(name -> assertThat(model.prompt(0)).doesNotContain("On " + name));
  }

  @Test
  void theModelMaySayThatNoneFits() {
    String request = between("golf", "hats");
    Outcome declined = router(ScriptedModel.saying("none")).build().run(request);
    assertThatRun(declined).ended(Status.DECLINED).askedModel(1);
    assertThat(routeOf(declined).branch()).isEmpty();

    for (String reply : List.of("desk", "None of these.")) {
      assertThatRun(
              router(ScriptedModel.saying(reply)).fallback(named("desk")).build().run(request))
          .answered("desk")
          .askedModel(1);
    }
    assertThatRun(router(ScriptedModel.saying("none_2")).branch(named("None")).build().run(request))
        .ended(Status.DECLINED);
  }

  @Test
  void aSmallModelIsGuidedAmongTheSameBranches() {
    ScriptedModel model =
        ScriptedModel.saying("{\"topic\":\"golf2\",\"branch\":\"golf\"}")
            .without(Feature.TOOL_CALLS)
            .without(Feature.ZERO_SHOT);

    assertThatRun(router(model).build().run(between("golf", "hats"))).answered("golf");
    assertThat(model.requests().get(0).replySchemas().get(0)).contains("topic", "golf2", "none");
  }

  @Test
  void whenNothingIsNearTheFallbackAnswersOrTheRunIsDeclined() {
    for (RouterAgent.Builder router : List.of(router(ScriptedModel.saying()), withNoModel())) {
      Outcome declined = router.build().run(FAR);
      assertThatRun(declined).ended(Status.DECLINED, "fits no branch").askedModel(0);
      assertThat(routeOf(declined).scores()).hasSize(5);
      assertThatRun(router.fallback(named("desk")).build().run(FAR)).answered("desk").askedModel(0);
      assertThatRun(router.build().run(without("desk", FAR))).ended(Status.DECLINED);
    }
  }

  @Test
  void withNoModelTheBestBranchWins() {
    for (Agent router :
        List.of(withNoModel().build(), router(ScriptedModel.saying()).useModel(false).build())) {
      Outcome outcome = router.run(between("golf", "hats"));
      assertThatRun(outcome).answered(routeOf(outcome).scores().get(0).branch()).askedModel(0);
      assertThat(outcome.text()).isIn("golf", "hats");
      assertThat(routeOf(outcome).decider()).isEqualTo(Decider.GUESS);
      assertThat(routeOf(router.run(clear("golf"))).decider()).isEqualTo(Decider.EXAMPLES);
      assertThatRun(router.run(" ")).ended(Status.BLANK_INPUT);
    }
  }

  @Test
  void followUpsGoToTheModelWithTheBranchOfTheTurnBefore() {
    for (String branch : NAMES) {
      ScriptedModel model = ScriptedModel.saying(branch, branch, branch);
      Agent router = router(model).build();
      assertThatRun(router.run(Task.of(clear(branch)).withConversation("c"))).askedModel(0);

      for (String next : List.of(FAR, "quartz", between("art", "bees"))) {
        assertThatRun(router.run(Task.of(next).withConversation("c")))
            .answered(branch)
            .askedModel(1);
      }
      assertThat(offeredIn(model.requests().get(0))).hasSize(6);
      assertThat(model.requests().get(0).messages()).contains(Message.user(clear(branch)));
      assertThatRun(router.run(Task.of(clear("fish")).withConversation("c")))
          .answered("fish")
          .askedModel(0);
    }
  }

  @Test
  void aConversationEmbedsEachRequestOnceAndNoneBeforeItsLastClearOne() {
    Agent router = router(ScriptedModel.saying("art", "art")).build();
    List<Message> history =
        List.of(
            Message.user("an old one"),
            Message.assistant("?"),
            Message.user(clear("art") + "!"),
            Message.assistant("art"));

    assertThatRun(router.run(Task.of(FAR).withHistory(history))).answered("art");
    List<Message> longer =
        Stream.concat(history.stream(), Stream.of(Message.user(FAR), Message.assistant("art")))
            .toList();
    assertThatRun(router.run(Task.of("quartz").withHistory(longer))).answered("art");

    assertThat(embedder.texts()).containsOnlyOnce(FAR, clear("art") + "!");
    assertThat(embedder.texts()).doesNotContain("an old one");
  }

  @Test
  void credentialsInAnEmbeddersFailureAreMasked() {
    embedder.failing(Kind.UNAVAILABLE, "No https://ann:hunter2@e.example/v1?key=abc123 today.");

    Outcome routed = router(ScriptedModel.saying("art")).build().run(FAR);
    Outcome failed = withNoModel().build().run(FAR);

    assertThat(List.of(routed.events(Event.Note.class).get(0).text(), failed.reason()))
        .allMatch(text -> text.contains("No https://***@e.example/v1?key=*** today."));
  }

  @Test
  void anUnknownBranchIsReportedWithItsFirstExample() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> withNoModel().examples("dgos", "walkies", "sit").build())
        .withMessageContainingAll("\"walkies\"", "\"dgos\"", "dogs");
  }

  @Test
  void theOnlyExampleOfTheOnlyBranchIsClear() {
    for (String text : List.of("Go", "hello")) {
      RouterAgent.Builder router = RouterAgent.builder(embedder).cacheFolder(cache);
      Outcome outcome = router.branch(named("art")).examples("art", text).build().run(text);
      assertThat(routeOf(outcome).decider()).isEqualTo(Decider.EXAMPLES);
    }
  }

  @Test
  void likelySlipsInTheExamplesAreWarnedOf() {
    assertThat(withNoModel().fallback(named("rest")).build().warnings()).isEmpty();
    assertThat(
            withNoModel().branch(named("kites")).examples("art", clear("bees")).build().warnings())
        .satisfiesExactly(
            first -> assertThat(first).endsWith("no examples: kites"),
            second -> assertThat(second).endsWith("bees1\" (art and bees)"));
  }

  @Test
  void aSystemMessageMakesNoConversation() {
    Task task = Task.of(FAR).withHistory(List.of(Message.system("Be kind.")));

    assertThatRun(router(ScriptedModel.saying()).build().run(task))
        .ended(Status.DECLINED)
        .askedModel(0);
  }

  @Test
  void aHiddenBranchIsNeitherChosenNorNamed() {
    ScriptedModel model = ScriptedModel.saying("dogs", "none");
    Task task = without("dogs", clear("dogs"));

    Outcome outcome = router(model).build().run(without("dogs", between("dogs", "art") + " dogs"));

    assertThatRun(outcome).ended(Status.DECLINED).askedModel(2);
    assertThat(offeredIn(model.requests().get(0))).hasSize(6);
    assertThat(model.prompt(0)).doesNotContain("On dogs");
    assertThat(routeOf(outcome).scores()).map(Route.Score::branch).doesNotContain("dogs");
    assertThatRun(withNoModel().build().run(task)).ended(Status.DECLINED);
    assertThatRun(withNoModel().build().run(without("dogs", clear("art")))).answered("art");
  }

  @Test
  void whileTheEmbedderIsDownTheModelRoutesOverAllBranches() {
    ScriptedModel model = ScriptedModel.saying("hats");
    Agent router = router(model).build();
    embedder.failing(Kind.UNAVAILABLE, "No power.");

    Outcome outcome = router.run(clear("art"));

    assertThatRun(outcome).answered("hats");
    assertThat(offeredIn(model.requests().get(0))).containsAll(NAMES);
    assertThat(routeOf(outcome)).isEqualTo(new Route("hats", Decider.MODEL, List.of()));
    assertThat(outcome.events(Event.Note.class).get(0).text()).contains("No power.");
    assertThatRun(withNoModel().build().run(clear("art")))
        .ended(Status.MODEL_FAILED, "embedder", "No power.");

    embedder.working();
    assertThatRun(router.run(clear("art"))).answered("art").askedModel(0);
  }

  @Test
  void anEmbedderThatBreaksItsContractIsDownToo() {
    for (ScriptedEmbedder broken :
        List.of(
            ScriptedEmbedder.answering(text -> new float[] {Float.NaN}),
            ScriptedEmbedder.answering(text -> new float[text.equals(FAR) ? 2 : 3]),
            ScriptedEmbedder.answering(
                text -> {
                  throw new UnsatisfiedLinkError("no library");
                }))) {
      assertThatRun(router(ScriptedModel.saying("art")).embedder(broken).build().run(FAR))
          .answered("art");
    }
  }

  @Test
  void toolsAndAgentsBringTheirOwnExamples() {
    Agent chat =
        Agent.builder(ScriptedModel.saying(), run -> "hi")
            .name("chat")
            .exampleRequests("hello there")
            .build();
    Agent router = withNoModel().branch(tools).fallback(chat).examples("Hours", "sunday").build();

    assertThatRun(router.run("when open")).answered("9 to 5");
    assertThat(routeOf(router.run("hello there")).scores().get(0).branch()).isEqualTo("chat");
    assertThat(RouterAgent.branchesOf(router).orElseThrow().examples())
        .containsEntry("hours", List.of("when open", "$L \"close\"\n\\u", "sunday"));
    assertThat(RouterAgent.branchesOf(chat)).isEmpty();
  }

  @Test
  void anAgentHasTheExamplesOfTheToolsThatOnlyItHas() {
    ScriptedModel model = ScriptedModel.saying("done");
    Agent billing = ReActAgent.builder(model).name("billing").tools(tools).build();
    Agent router =
        withNoModel().branch(billing).branch(tools.filter(tool -> tool.readOnly())).build();

    assertThatRun(router.run("money back please")).answered("done");
    assertThatRun(router.run("when open")).answered("9 to 5");
    assertThat(model.prompt(0)).doesNotContain("when open");
    assertThat(tools.specs()).allMatch(tool -> !tool.inputSchema().contains("when open"));
  }

  @Test
  void untrustedTextStillHoldsABranchThatExamplesChose() {
    Task task = Task.of("money back please").withUntrustedSources(List.of("mail"));

    assertThatRun(withNoModel().branch(tools).build().run(task)).ended(Status.TOOL_FAILED, "mail");
  }

  @Test
  void aDescriptionStandsInForExamples() {
    assertThatRun(withNoModel().branch(named("kites")).build().run("On kites")).answered("kites");
    Agent described =
        RouterAgent.builder(embedder)
            .cacheFolder(cache)
            .branch(named("a1"))
            .branch(named("b2"))
            .build();
    assertThatRun(described.run("On b2")).answered("b2");
    assertThat(described.warnings()).singleElement().asString().contains("descriptions");
  }

  @Test
  void withOnlyHalfOfTheSettingsTheModelRoutesAsEver() {
    ScriptedModel model = ScriptedModel.saying("art", "art", "hours");
    assertThatRun(RouterAgent.builder(model).branch(named("art")).build().run("q")).answered("art");
    Agent noExamples = RouterAgent.builder(model).embedder(embedder).branch(named("art")).build();
    Agent noEmbedder = RouterAgent.builder(model).branch(tools).build();

    assertThatRun(noExamples.run("q")).answered("art");
    assertThatRun(noEmbedder.run("q")).answered("9 to 5");
    assertThat(model.prompt(1)).isEqualTo(model.prompt(0));
    assertThat(model.prompt(2)).doesNotContain("when open");
    assertThat(embedder.texts()).isEmpty();
    assertThat(noExamples.warnings()).singleElement().asString().contains("no branch has examples");
    assertThat(noEmbedder.warnings()).singleElement().asString().contains("no embedder");
  }

  @Test
  void settingsThatCannotWorkAreRefused() {
    ChatModel model = ScriptedModel.saying();
    List<String> many = IntStream.range(0, Classifier.MAX_EXAMPLES).mapToObj(i -> "e" + i).toList();
    RouterAgent.Builder wide = withNoModel();
    many.stream().limit(Classifier.MAX_BRANCHES).map(Topics::named).forEach(wide::branch);
    Map<String, Runnable> mistakes =
        Map.of(
            "up to 2000 branches", wide::build,
            "Did you mean dogs?", () -> withNoModel().examples("dgos", "woof").build(),
            "An example for art is blank", () -> withNoModel().examples("art", " "),
            "up to 20000 examples", () -> withNoModel().examples(Map.of("art", many)).build(),
            "has a model", () -> withNoModel().useModel(true).build(),
            "with examples needs an embedder",
                () -> Topics.addTo(RouterAgent.builder(model), cache).build(),
            "no model needs an embedder",
                () -> RouterAgent.builder(model).branch(named("art")).useModel(false).build());

    mistakes.forEach(
        (said, mistake) ->
            assertThatIllegalArgumentException()
                .isThrownBy(mistake::run)
                .withMessageContaining(said));
  }
}
