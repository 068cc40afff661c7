package dev.tenon.agent.media;

import static dev.tenon.agent.media.Studio.BACK;
import static dev.tenon.agent.media.Studio.FRONT;
import static dev.tenon.agent.media.Studio.SHOT;
import static dev.tenon.agent.media.Studio.given;
import static dev.tenon.agent.media.Studio.shownIn;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.annotations.Prompt;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A file follows its reference through every loop. */
class MediaRunsTest {
  private static final Task TASK = Task.of("What is wrong?").withMedia(SHOT);

  private final Studio studio = new Studio();

  interface Critic {
    @Prompt("Compare {photo} with {album}")
    String compare(Media photo, Studio.Album album);
  }

  @Test
  void eachFileIsOnTheMessageThatRefersToIt() {
    ScriptedModel model =
        ScriptedModel.calling("photo", "{}").thenCalls("print", given(SHOT)).thenSays("ok");

    Outcome outcome = react(model).build().run(TASK);

    assertThatRun(outcome).answered("ok");
    assertThat(model.requests().get(2).messages())
        .filteredOn(message -> !message.media().isEmpty())
        .extracting(message -> message.role() + " " + message.media())
        .containsExactly("USER [" + SHOT + "]", "TOOL [" + FRONT + "]");
    assertThat(model.prompt(2)).contains(SHOT.reference()).doesNotContain(SHOT.base64());
    assertThat(studio.taken).containsExactly(SHOT);
    assertThat(outcome.events().toString()).doesNotContain(SHOT.base64(), FRONT.base64());
  }

  @Test
  void aTextDialectSeesAResultWhoseReferenceWasCutOff() {
    ScriptedModel model =
        ScriptedModel.saying("Action: album\nAction Input: {}", "Final Answer: ok");

    react(model).dialect(Dialect.text()).maxResultChars(40).build().run("Look");

    assertThat(shownIn(model.requests().get(1))).containsExactly(FRONT, BACK);
  }

  @Test
  void aFileIsShownEachTimeThatItComesAndNotForAnEcho() {
    ScriptedModel model = ScriptedModel.calling("photo", "{}").thenSays("ok");
    react(model).build().run(Task.of("").withMedia(FRONT));
    assertThat(shownIn(model.requests().get(1))).containsExactly(FRONT, FRONT);

    ScriptedModel own = ScriptedModel.saying("ok");
    Agent.builder(
            own,
            run ->
                run.ask(
                        ChatRequest.of(
                            Message.user(run.input()), Message.user("Again: " + run.media())))
                    .text())
        .build()
        .run(TASK);
    assertThat(shownIn(own.requests().get(0))).containsExactly(SHOT);
  }

  @Test
  void onlyTheWholeReferenceOfAHeldFileIsTaken() {
    for (String other :
        List.of(
            FRONT.reference(),
            SHOT.withName("harmless.png").reference(),
            "pom.xml",
            "data:image/png;base64,YWJj")) {
      Agent agent =
          react(ScriptedModel.calling("print", "{\"file\":\"" + other + "\"}").thenSays("no"))
              .build();

      assertThat(results(agent.run(TASK)).get(0).failure()).contains(Failure.BAD_ARGUMENTS);
    }
    assertThat(studio.taken).isEmpty();
  }

  @Test
  void aPlanPassesFilesOnAndTheSolverSeesThem() {
    ScriptedModel model =
        ScriptedModel.saying(
            """
            {"steps": [{"id": "E1", "tool": "album", "input": {}},
              {"id": "E2", "tool": "print", "input": {"file": "#E1.count"}}]}""",
            """
            {"steps": [{"id": "E1", "tool": "album", "input": {}},
              {"id": "E2", "forEach": "#E1.pages", "tool": "print", "input": {"file": "#{item}"}},
              {"id": "E3", "tool": "print", "input": %s},
              {"id": "E4", "plan": "The day", "input": "#E1.cover", "extract": {"type": "string"}}]}"""
                .formatted(given(SHOT)),
            "\"Monday\"",
            "Final Answer: ok");

    assertThatRun(ReWooAgent.builder(model).tools(studio.tools()).build().run(TASK)).answered("ok");

    assertThat(model.prompt(1)).contains("string as media");
    assertThat(studio.taken).containsExactlyInAnyOrder(FRONT, BACK, SHOT);
    assertThat(shownIn(model.requests().get(0))).containsExactly(SHOT);
    assertThat(shownIn(model.requests().get(2))).containsExactly(FRONT);
    assertThat(shownIn(model.requests().get(3))).containsExactlyInAnyOrder(FRONT, BACK, SHOT);
  }

  @Test
  void anUntrustedFileHoldsTheEffectsThatFollowIt() {
    ScriptedModel model =
        ScriptedModel.calling("inbox", "{}").thenCalls("print", given(BACK)).thenSays("no");
    ScriptedModel planner =
        ScriptedModel.saying(
            """
            {"steps": [{"id": "E1", "tool": "inbox", "input": {}},
              {"id": "E2", "tool": "print", "input": {"file": "#E1"}}]}""");

    assertThat(results(react(model).build().run("Print")).get(1).failure())
        .contains(Failure.REFUSED);
    assertThatRun(ReWooAgent.builder(planner).tools(studio.tools()).build().run("Print"))
        .ended(Status.TOOL_FAILED, "untrusted");
    assertThat(studio.taken).isEmpty();
  }

  @Test
  void aModelThatCannotTakeAKindIsNamedAndNotAsked() {
    ScriptedModel blind = ScriptedModel.calling("photo", "{}").without(Feature.IMAGES);
    ChatModel own = (request, call) -> blind.chat(request, call);

    assertThatRun(react(blind).build().run("Look"))
        .ended(Status.MODEL_FAILED, blind.name() + " cannot take images, such as " + FRONT);
    assertThat(blind.requests()).hasSize(1);
    assertThatRun(react(own.withConcurrencyLimit(1)).build().run(TASK))
        .ended(Status.MODEL_FAILED, "model cannot take images");
    ChatModel down = ScriptedModel.saying().thenFails(ModelException.Kind.UNAVAILABLE, "Down.");
    assertThatRun(react(down.withFallback(own)).build().run(TASK))
        .ended(Status.MODEL_FAILED, "Down. The fallback was not asked: model cannot take images");
  }

  @Test
  void aRouterThatCannotSeeHandsTheFileToItsBranch() {
    ScriptedModel routes = ScriptedModel.saying("eyes", "words").without(Feature.IMAGES);
    ScriptedModel eyes = ScriptedModel.saying("A crash");
    ScriptedModel words = ScriptedModel.saying("Sorry").without(Feature.IMAGES);
    Agent router =
        RouterAgent.builder(routes)
            .branch(named("eyes", eyes))
            .branch(named("words", words))
            .build();

    assertThatRun(router.run(TASK.withConversation("c"))).answered("A crash");
    Outcome later = router.run(Task.of("My bill?").withConversation("c"));

    assertThat(shownIn(routes.requests().get(0))).isEmpty();
    assertThat(shownIn(eyes.requests().get(0))).containsExactly(SHOT);
    assertThatRun(later).answered("Sorry");
    assertThat(words.prompt(0)).contains("cannot take " + SHOT);
    assertThat(later.events(Event.Note.class)).anyMatch(note -> note.text().contains("not shown"));
  }

  @Test
  void composedAgentsPassFilesDownAndUp() {
    ScriptedModel left = ScriptedModel.calling("draw", "{}");
    ScriptedModel right = ScriptedModel.saying("fine");
    ScriptedModel last = ScriptedModel.saying("Here: " + BACK + ".");
    Agent both = ParallelAgent.builder().branch(named("l", left)).branch(named("r", right)).build();

    Outcome outcome = SequentialAgent.builder().then(both).then(named("z", last)).build().run(TASK);

    assertThat(shownIn(left.requests().get(0))).containsExactly(SHOT);
    assertThat(shownIn(right.requests().get(0))).containsExactly(SHOT);
    assertThat(shownIn(last.requests().get(0))).containsExactly(BACK);
    assertThat(outcome.media()).containsExactly(BACK);
  }

  @Test
  void anAgentThatIsHandedTheRequestGetsItsFiles() {
    ScriptedModel billing = ScriptedModel.saying("Paid", "Paid");
    Agent target = named("billing", billing);

    react(ScriptedModel.calling("transfer_to_billing", "{}")).handoffs(target).build().run(TASK);
    Agent.builder(ScriptedModel.saying(), run -> run.handOver(target, "Reworded"))
        .build()
        .run(TASK);

    assertThat(billing.requests())
        .map(Studio::shownIn)
        .containsExactly(List.of(SHOT), List.of(SHOT));
  }

  @Test
  void anAgentAsAToolTakesAndGivesFiles() {
    ScriptedModel inner = ScriptedModel.calling("draw", "{}");
    ScriptedModel outer =
        ScriptedModel.calling("artist", "{\"input\":\"Copy " + SHOT + "\"}").thenSays("ok");

    Outcome outcome =
        ReActAgent.builder(outer).tools(named("artist", inner).asTool()).build().run(TASK);

    assertThat(shownIn(inner.requests().get(0))).containsExactly(SHOT);
    assertThat(shownIn(outer.requests().get(1))).containsExactly(SHOT, BACK);
    assertThat(results(outcome).get(1).media()).containsExactly(BACK);
  }

  @Test
  void anInterceptorThatRewritesTheTextKeepsTheFiles() {
    ScriptedModel model = ScriptedModel.calling("photo", "{}").thenSays("ok");

    ReActAgent.builder(model)
        .tools(studio.tools().withInterceptor(it -> ToolResult.ofText("> " + it.proceed().text())))
        .build()
        .run("Look");

    assertThat(shownIn(model.requests().get(1))).containsExactly(FRONT);
  }

  @Test
  void aTypedAgentAttachesTheFilesInItsArguments() {
    ScriptedModel model = ScriptedModel.saying("alike");

    MediaRunsTest_CriticAgent.of(react(model).build())
        .compare(SHOT, new Studio.Album("Trip", 1, FRONT, List.of(BACK)));

    assertThat(shownIn(model.requests().get(0))).containsExactly(SHOT, FRONT, BACK);
  }

  @Test
  void aResultPastTheLimitOfTheRunIsAnError() {
    ScriptedModel model =
        ScriptedModel.calling("large", "1")
            .thenCalls("large", "2")
            .thenCalls("large", "3")
            .thenSays("ok");

    assertThat(results(react(model).build().run("Read")))
        .extracting(result -> result.failure().orElse(null))
        .containsExactly(null, null, Failure.UNWRITABLE_RESULT);
    assertThat(model.prompt(3)).contains("limit of 41943040 bytes");
  }

  private ReActAgent.Builder react(ChatModel model) {
    return ReActAgent.builder(model).tools(studio.tools());
  }

  private Agent named(String name, ChatModel model) {
    return react(model).name(name).description("Is " + name).build();
  }

  private static List<ToolResult> results(Outcome outcome) {
    return outcome.events(Event.ToolEnded.class).stream().map(Event.ToolEnded::result).toList();
  }
}
