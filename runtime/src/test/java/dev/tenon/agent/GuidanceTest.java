package dev.tenon.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the loops send to a model that lacks {@code ZERO_SHOT}. */
class GuidanceTest {
  static final class Post {
    /** Finds a parcel. */
    @Tool(readOnly = true)
    static String track(String parcel) {
      if (parcel.equals("lost")) {
        throw new IllegalArgumentException("No such parcel");
      }
      return "Leeds";
    }
  }

  static final class Scales {
    /** Prices a weight. */
    @Tool(readOnly = true)
    static int postage(int grams, Optional<Integer> zone) {
      return grams / 10 * zone.orElse(1);
    }
  }

  private static final Toolset TOOLS = GuidanceTest_PostToolset.of();
  private static final String DONE = "{\"FinalAnswer\":\"Leeds\"}";

  private static ScriptedModel small(String... replies) {
    return ScriptedModel.saying(replies)
        .without(ChatModel.Feature.TOOL_CALLS)
        .without(ChatModel.Feature.ZERO_SHOT);
  }

  private static String step(String thought, String parcel) {
    return "{\"Thought\":%s,\"Action\":\"track\",\"ActionInput\":{\"parcel\":\"%s\"}}"
        .formatted(Json.quote(thought), parcel);
  }

  private static String lastSaid(ChatRequest request) {
    return request.messages().get(request.messages().size() - 1).text();
  }

  private static List<String> choices(ChatRequest request, String pointer) {
    return Json.parse(request.replySchemas().get(0))
        .at(pointer + "/enum")
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  private static List<String> thoughts(ChatRequest request) {
    return choices(request, "/anyOf/0/properties/Thought");
  }

  @Test
  void aThoughtQuotesTheNextPartAndAResultComesWithWhatIsLeft() {
    ScriptedModel model = small(step("Track 1,5.2", "a"), step("track \"b\"", "b"), DONE);
    Outcome outcome =
        ReActAgent.builder(model).tools(TOOLS).build().run("Track 1,5.2, and then track \"b\".");

    assertThat(outcome.text()).isEqualTo("Leeds");
    List<ChatRequest> sent = model.requests();
    assertThat(thoughts(sent.get(0)))
        .containsExactly("Track 1,5.2", "Track 1,5.2, and then track \"b\"");
    assertThat(lastSaid(sent.get(1))).isEqualTo("The result is Leeds. Now track \"b\".");
    assertThat(thoughts(sent.get(1))).containsExactly("track \"b\"");
    assertThat(lastSaid(sent.get(2))).endsWith("Give the final answer if you have it.");
    assertThat(thoughts(sent.get(2))).isEmpty();
  }

  @Test
  void toolsStandBesideTheTaskSoThatAllBeforeItIsShared() {
    ScriptedModel model = small(DONE, DONE);
    ReActAgent.builder(model).tools(TOOLS).build().run("Track it");
    ReActAgent.builder(model).tools(GuidanceTest_ScalesToolset.of()).build().run("Weigh it");
    String second = "Task: Weigh it\n\nTools:\n- postage(grams, zone?): Prices a weight.";
    assertThat(model.prompt(1))
        .isEqualTo(model.prompt(0).replace(lastSaid(model.requests().get(0)), second));
  }

  @Test
  void aPartWhoseCallFailedIsStillToDo() {
    ScriptedModel model = small(step("Track it", "lost"), DONE);
    ReActAgent.builder(model).tools(TOOLS).build().run("Track it and tell me");
    assertThat(lastSaid(model.requests().get(1)))
        .startsWith("That failed.")
        .contains("No such parcel");
    assertThat(thoughts(model.requests().get(1)))
        .containsExactly("Track it", "Track it and tell me");
  }

  @Test
  void aRepeatWithNothingLeftToDoAllowsOnlyAnAnswer() {
    ScriptedModel model = small(step("Track it", "a"), step("", "a"), DONE);
    Outcome outcome = ReActAgent.builder(model).tools(TOOLS).build().run("Track it");
    assertThat(outcome.text()).isEqualTo("Leeds");
    assertThat(model.requests().get(1).replySchemas().get(0)).contains("ActionInput");
    assertThat(model.requests().get(2).replySchemas())
        .singleElement()
        .asString()
        .contains("FinalAnswer")
        .doesNotContain("ActionInput");
  }

  @Test
  void aRepeatLeavesCallsOpenWhileAPartIsLeftOrTheToolPolls() {
    ScriptedModel unfinished = small(step("Track it", "a"), step("track it", "a"), DONE);
    ScriptedModel polling = small(step("Track it", "a"), step("", "a"), DONE);
    ReActAgent.builder(unfinished).tools(TOOLS).build().run("Track it, track it, and track b");
    ReActAgent.builder(polling).tools(TOOLS).allowRepeats("track").build().run("Track it");
    assertThat(List.of(unfinished, polling))
        .allSatisfy(
            model ->
                assertThat(model.requests().get(2).replySchemas().get(0)).contains("ActionInput"));
  }

  @Test
  void aRepeatedFailureEndsTheRunWithItsCauseAndNoAnswerIsAskedFor() {
    String failing = step("Track it", "lost");
    ScriptedModel model = small(failing, failing, failing, DONE);
    Outcome outcome = ReActAgent.builder(model).tools(TOOLS).build().run("Track it");
    assertThat(outcome.status()).isEqualTo(Outcome.Status.REPEATED_CALL);
    assertThat(outcome.reason()).contains("No such parcel").doesNotContain("allowRepeats");
    assertThat(model.requests().get(2).replySchemas().get(0)).contains("ActionInput");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100_000})
  void aTaskWithNothingToQuoteOrTooMuchLeavesTheWordsFree(int size) {
    String task = size == 1 ? "?" : "a, ".repeat(size);
    ScriptedModel react = small(DONE);
    ScriptedModel rewoo = small("{\"steps\":[]}", "Leeds");
    ReActAgent.builder(react).tools(TOOLS).build().run(task);
    ReWooAgent.builder(rewoo).tools(TOOLS).build().run(task);
    assertThat(List.of(react, rewoo))
        .allSatisfy(
            model ->
                assertThat(model.requests().get(0).replySchemas().get(0))
                    .contains("maxLength")
                    .hasSizeLessThan(10_000));
  }

  @Test
  void aPlansStepQuotesItsSubjectAndTheSolverSeesItBesideTheResult() {
    ScriptedModel model =
        small(
            "{\"steps\":[{\"id\":\"E1\",\"plan\":\"Zoë's\",\"tool\":\"track\",\"input\":{\"parcel\":\"z\"}}]}",
            "Leeds");
    ReWooAgent.builder(model).tools(TOOLS).build().run("Zoë's box?");
    assertThat(choices(model.requests().get(0), "/$defs/subject"))
        .containsExactly("Zoë", "Zoë's", "Zoë's box", "s", "s box", "box");
    assertThat(lastSaid(model.requests().get(1)))
        .isEqualTo("Evidence:\nZoë's: Leeds\n\nQuestion: Zoë's box?");
  }

  @Test
  void aPlansStepsAreNumberedInOrderAndReferOnlyBackwards() {
    ScriptedModel model = small("{\"steps\":[]}", "Leeds");
    ReWooAgent.builder(model).tools(GuidanceTest_ScalesToolset.of()).build().run("Weigh it");
    JsonNode places =
        Json.parse(model.requests().get(0).replySchemas().get(0))
            .at("/properties/steps/prefixItems");
    assertThat(places.toString()).doesNotContain("[1-9][0-9]");
    assertThat(places.get(0).toString()).contains("[\"E1\"]").doesNotContain("#E", "after");
    assertThat(places.get(2).toString()).contains("[\"E3\"]", "^#E[1-2](", "^E[1-2]$");
  }

  /** Granite wrote such inputs, and wrote them again each time that the checker refused them. */
  @Test
  void aSmallModelThatMakesCallsPlansInOrderAndTakesNoPartOfAText() {
    ScriptedModel model =
        ScriptedModel.saying("{\"steps\":[]}", "Leeds").without(ChatModel.Feature.ZERO_SHOT);
    ReWooAgent.builder(model).tools(TOOLS).build().run("Track it");
    assertThat(model.requests().get(0).messages()).hasSize(2);
    JsonNode steps =
        Json.parse(model.requests().get(0).replySchemas().get(0)).at("/properties/steps");
    assertThat(steps.has("maxItems")).isFalse();
    JsonNode third = steps.at("/prefixItems/2/anyOf/0/properties");
    assertThat(third.toString()).contains("[\"E3\"]").doesNotContain("after");
    String text = third.at("/input/properties/parcel/pattern").asText();
    assertThat(List.of("#E1", "#E1 + #E2", "C#", "#E74C3C", "##E1.x", "#{E1}.txt"))
        .allMatch(input -> input.matches(text));
    assertThat(List.of("#E1.date_of_birth", "compare #E1.result, #E2.result", "#E1[0]"))
        .noneMatch(input -> input.matches(text));
  }

  @Test
  void aLaterPlanIsFreeToGoOnFromTheFirst() {
    String plan = "{\"steps\":[{\"id\":\"%s\",\"tool\":\"track\",\"input\":{\"parcel\":\"%s\"}}]}";
    ScriptedModel model = small(plan.formatted("E1", "lost"), plan.formatted("E2", "a"), "Leeds");
    Agent agent = ReWooAgent.builder(model).tools(TOOLS).onToolError(OnToolError.REPLAN).build();
    assertThat(agent.run("Track it").text()).isEqualTo("Leeds");
    assertThat(model.requests().get(1).replySchemas().get(0)).doesNotContain("prefixItems");
  }

  @Test
  void aRouteNamesAWordOfItsBranchFirst() {
    ScriptedModel model = small("{\"topic\":\"parcel\",\"branch\":\"track\"}");
    Outcome outcome = RouterAgent.builder(model).branch(TOOLS).build().run("My box");
    assertThat(outcome.text()).isEqualTo("Leeds");
    assertThat(choices(model.requests().get(0), "/anyOf/0/properties/topic"))
        .containsExactly("track", "finds", "parcel");
  }

  @Test
  void onlyASmallModelIsShownExamples() {
    List<Function<ChatModel, Agent>> loops =
        List.of(
            model -> ReActAgent.builder(model).tools(TOOLS).build(),
            model -> ReWooAgent.builder(model).tools(TOOLS).build(),
            model -> RouterAgent.builder(model).branch(TOOLS).build());
    for (Function<ChatModel, Agent> loop : loops) {
      ScriptedModel large =
          ScriptedModel.answering(request -> Message.assistant("track"))
              .without(ChatModel.Feature.TOOL_CALLS);
      ScriptedModel small =
          ScriptedModel.answering(request -> Message.assistant("track"))
              .without(ChatModel.Feature.TOOL_CALLS)
              .without(ChatModel.Feature.ZERO_SHOT);
      loop.apply(large).run("My parcel");
      loop.apply(small).run("My parcel");
      assertThat(large.requests().get(0).messages()).hasSize(2);
      assertThat(small.requests().get(0).messages()).hasSizeGreaterThan(10);
      // Only ReAct lists its tools after the task.
      assertThat(lastSaid(small.requests().get(0)))
          .endsWith(
              loop.apply(small).name().equals("react")
                  ? "My parcel\n\nTools:\n- track(parcel): Finds a parcel."
                  : "My parcel");
    }
  }
}
