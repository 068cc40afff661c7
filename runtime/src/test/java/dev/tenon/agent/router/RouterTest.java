package dev.tenon.agent.router;

import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.fixtures.Shop;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouterTest {
  private final Shop shop = new Shop();

  private static Agent named(String name) {
    return Agent.builder(ScriptedModel.saying(), run -> name)
        .name(name)
        .description("All about " + name)
        .build();
  }

  private static RouterAgent.Builder router(ChatModel model) {
    return RouterAgent.builder(model)
        .branch(named("math"))
        .branch(named("math_advanced"))
        .branch(named("art"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          math_advanced                                  | math_advanced
          {"branch": "math"}                             | math
          **Math Advanced**.                             | math_advanced
          I would start with `math`                      | math
          <think>math or math_advanced?</think> art      | art
          {'why': 'not math', 'branch': 'art'}           | art
          """)
  void picksOneBranchInOneCall(String reply, String branch) {
    ScriptedModel model = ScriptedModel.saying(reply);

    assertThatRun(router(model).build().run("q")).answered(branch).askedModel(1);
    assertThat(model.prompt(0)).contains("All about art");
  }

  @ParameterizedTest
  @ValueSource(strings = {"not math, use art", "It is not math", "0", "legal", "mathematics", ""})
  void asksAgainWithFeedback(String reply) {
    ScriptedModel model = ScriptedModel.saying(reply, "art");

    assertThatRun(router(model).build().run("q")).answered("art").askedModel(2);
    assertThat(lastText(model.requests().get(1))).contains("math, math_advanced, art");
  }

  @Test
  void withoutAChoiceItFallsBackOrFails() {
    ScriptedModel model = ScriptedModel.answering(request -> Message.assistant("legal"));

    assertThatRun(router(model).fallback(named("desk")).build().run("q"))
        .answered("desk")
        .askedModel(3);
    assertThatRun(router(model).replyAttempts(2).build().run("q"))
        .ended(Status.UNUSABLE_REPLY)
        .askedModel(2);
  }

  @Test
  void aToolBranchGetsTheRequestAsItIs() {
    Agent router =
        RouterAgent.builder(ScriptedModel.saying("echo"))
            .branch(shop.tools.filter(tool -> tool.name().equals("echo")))
            .build();

    assertThatRun(router.run("{\"text\":\"a\"} #E1")).answered("{\"text\":\"a\"} #E1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"add", "now", "order"})
  void aToolThatCannotTakeARequestIsRefused(String name) {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                router(ScriptedModel.saying())
                    .branch(shop.tools.filter(tool -> tool.name().equals(name))))
        .withMessageContainingAll(name, "exactly one required parameter");
  }

  @Test
  void aFailingBranchRunsOnceAndFailsTheRun() {
    Outcome outcome =
        router(ScriptedModel.saying("broken"))
            .branch(Agent.ofTool(shop.tools, "broken"))
            .build()
            .run("no disk");

    assertThatRun(outcome).ended(Status.TOOL_FAILED, "no disk");
    assertThat(shop.log).containsExactly("broken");
  }

  @Test
  void theBranchGetsTheHistoryAndStreamsItsAnswer() {
    ScriptedModel model =
        ScriptedModel.saying("billing", Fixtures.plan("now"), "Final Answer: You are Ada.");
    Agent billing =
        ReWooAgent.builder(model).name("billing").description("Bills").tools(shop.tools).build();
    List<String> pieces = new ArrayList<>();
    Task task =
        Task.of("Who am I?")
            .withHistory(List.of(Message.user("I am Ada"), Message.assistant("Hello")))
            .withAnswerStream(pieces::add);

    Outcome outcome = router(model).name("desk").branch(billing).build().run(task);

    assertThat(pieces).hasSizeGreaterThan(2);
    assertThat(String.join("", pieces)).isEqualTo("You are Ada.");
    assertThat(List.of(model.prompt(0), model.prompt(1), model.prompt(2)))
        .allSatisfy(prompt -> assertThat(prompt).contains("I am Ada", "Hello", "Who am I?"));
    assertThat(outcome.events(Event.ToolEnded.class))
        .extracting(Event::path)
        .containsExactly("desk/billing-1/plan-1/E1");
    assertThat(outcome.usage()).isEqualTo(Usage.of(30, 15));
  }

  @Test
  void customPromptsAreCheckedAndFilled() {
    ScriptedModel model = ScriptedModel.saying("art");
    Task task = Task.of("q").withHistory(List.of(Message.user("a"), Message.assistant("b")));

    assertThatIllegalArgumentException()
        .isThrownBy(router(model).userPrompt("{request}")::build)
        .withMessageContaining("{chat_history}");
    assertThatIllegalArgumentException()
        .isThrownBy(router(model).systemPrompt("{branches}")::build)
        .withMessageContaining("{branch_names}");
    router(model).userPrompt("{chat_history}|{request}").build().run(task);
    assertThat(lastText(model.requests().get(0))).isEqualTo("user: a\nassistant: b|q");
  }

  @Test
  void aFilteredBranchIsNeitherShownNorReached() {
    ScriptedModel model = ScriptedModel.saying("art", "math");

    assertThatRun(
            router(model)
                .build()
                .run(Task.of("q").withToolFilter(tool -> !tool.name().equals("art"))))
        .answered("math");
    assertThat(model.prompt(0)).doesNotContain("All about art");
  }

  @Test
  void buildingChecksTheBranches() {
    ScriptedModel model = ScriptedModel.saying();

    assertThatIllegalArgumentException().isThrownBy(RouterAgent.builder(model)::build);
    assertThatIllegalArgumentException().isThrownBy(() -> router(model).branch(named("Math")));
    assertThat(
            router(model).branch(ReActAgent.builder(model).name("mute").build()).build().warnings())
        .singleElement()
        .asString()
        .contains("mute", "no description");
  }
}
