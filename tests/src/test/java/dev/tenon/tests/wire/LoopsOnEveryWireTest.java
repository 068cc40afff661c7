package dev.tenon.tests.wire;

import static dev.tenon.tests.wire.Turn.calls;
import static dev.tenon.tests.wire.Turn.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.Usage;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** One suite for the three loops, run over HTTP in each wire format, streamed and not. */
@ParameterizedClass
@CsvSource({
  "CHAT, false",
  "CHAT, true",
  "RESPONSES, false",
  "RESPONSES, true",
  "ANTHROPIC, false",
  "ANTHROPIC, true",
  "GEMINI, false",
  "GEMINI, true"
})
class LoopsOnEveryWireTest {
  private static final String PLAN =
      """
      {'steps':[{'id':'E1','plan':'First','tool':'add','input':{'a':40,'b':0.50,'note':null},'after':null},
                {'id':'E2','plan':'Then','tool':'add','input':{'a':'#E1','b':1000}}]}""";

  private final Format format;
  private final boolean streaming;
  private final ScriptedProvider provider;
  private final Sums sums = new Sums();
  private final Toolset tools = SumsToolset.of(sums);
  private final List<String> streamed = new CopyOnWriteArrayList<>();

  LoopsOnEveryWireTest(Format format, boolean streaming) throws IOException {
    this.format = format;
    this.streaming = streaming;
    this.provider = new ScriptedProvider(format);
  }

  @AfterEach
  void stop() {
    provider.server.close();
  }

  private ReActAgent.Builder react() {
    return ReActAgent.builder(provider.model()).tools(tools);
  }

  private Outcome run(Agent agent) {
    Task task = Task.of("What is the sum?");
    return agent.run(streaming ? task.withAnswerStream(streamed::add) : task);
  }

  private void assertAnswered(Outcome outcome, String answer, int replies) {
    assertThat(outcome.text()).isEqualTo(answer);
    assertThat(String.join("", streamed)).isEqualTo(streaming ? answer : "");
    assertThat(outcome.usage()).isEqualTo(Usage.of(10L * replies, 2L * replies));
  }

  private String request(int index) {
    return Json.write(provider.requests.get(index));
  }

  @Test
  void reasoningInTagsIsNoPartOfTheAnswer() {
    provider.plays(says("<thought>Final Answer: 5? No.</thought>It is 4."));

    assertAnswered(run(react().build()), "It is 4.", 1);
  }

  @Test
  void reActRunsParallelCallsAndSendsBackTheirResultsAndSignatures() {
    provider.plays(
        calls("add {'a':12345678901234567.89,'b':1,'note':null}", "total {'amounts':[300,21]}"),
        calls("add {'a':1,'b':2}"),
        says("Final Answer: It is 3."));

    assertAnswered(run(react().build()), "It is 3.", 3);

    assertThat(sums.calls)
        .containsExactlyInAnyOrder("12345678901234567.89+1", "total[300, 21]", "1+2");
    assertThat(request(2))
        .containsSubsequence("signed-1", "12345678901234568.89", "321", "signed-2");
    assertThat(provider.requests.stream().map(body -> Json.write(body.path("tools"))).distinct())
        .singleElement()
        .asString()
        .contains("Adds two numbers.");
  }

  @Test
  void eachCallAndItsResultShareAnIdOfTheirOwn() {
    provider.plays(calls("add {'a':1,'b':2}", "add {'a':3,'b':4}"), says("Done"));

    run(react().build());

    List<String> ids =
        Stream.of("id", "call_id", "tool_call_id", "tool_use_id")
            .flatMap(field -> provider.requests.get(1).findValuesAsText(field).stream())
            .toList();
    assertThat(ids).hasSize(4);
    assertThat(ids.subList(0, 2))
        .doesNotHaveDuplicates()
        .doesNotContain("")
        .isEqualTo(ids.subList(2, 4));
  }

  @Test
  void reActShowsTheModelItsMistakes() {
    provider.plays(
        calls("total {'amounts':[5.7]}", "addd {}"), calls("total {'amounts':[5]}"), says("5"));

    assertAnswered(run(react().build()), "5", 3);

    assertThat(sums.calls).containsExactly("total[5]");
    assertThat(request(1)).contains("amounts[0]", "Did you mean add?");
  }

  @Test
  void aCallThatWasCutOffNeverRuns() {
    provider.plays(calls("add {'a':1,'b':2}").thenIsCutOff(), says("No need."));

    assertAnswered(run(react().build()), "No need.", 2);

    assertThat(sums.calls).isEmpty();
  }

  @Test
  void reActWorksUnderASchemaInPlaceOfNativeCalls() {
    provider.plays(
        says(
            "{'Thought':'Add','Action':'add','ActionInput':'{\\'a\\':20,\\'b\\':22}','FinalAnswer':null}"),
        says("{'Thought':'Done','Action':null,'ActionInput':null,'FinalAnswer':'It is 42.'}"));

    assertAnswered(run(react().dialect(Dialect.constrainedJson()).build()), "It is 42.", 2);

    assertThat(sums.calls).containsExactly("20+22");
    assertThat(provider.requests.get(0).has("tools")).isFalse();
    assertThat(Json.write(provider.requests.get(0).at(format.schemaPointer)))
        .contains("ActionInput");
  }

  @Test
  void reActWorksWithBothToolsAndASchema() {
    provider.plays(
        calls("add {'a':1,'b':2}"),
        says("{'observation':'3','thought':'Done','status':'FINISHED','answer':'Three'}"));

    assertAnswered(run(react().dialect(Dialect.status()).build()), "Three", 2);

    assertThat(provider.requests.get(1).has("tools")).isTrue();
    assertThat(Json.write(provider.requests.get(1).at(format.schemaPointer))).contains("FINISHED");
  }

  @Test
  void reWooPlansUnderTheToolsOwnSchemasRunsAndSolves() {
    provider.plays(says(PLAN), says("It is 1040.50."));

    assertAnswered(
        run(ReWooAgent.builder(provider.model()).tools(tools).build()), "It is 1040.50.", 2);

    assertThat(sums.calls).containsExactly("40+0.50", "40.50+1000");
    assertThat(Json.write(provider.requests.get(0).at(format.schemaPointer)))
        .contains("steps", "amounts");
    assertThat(request(1)).contains("1040.50");
  }

  @Test
  void reWooGoesOnWhenItsSchemaIsRefused() {
    provider.fails(400, "The schema is too complex");
    provider.plays(says(PLAN), says("Done"));

    assertAnswered(run(ReWooAgent.builder(provider.model()).tools(tools).build()), "Done", 2);

    assertThat(Json.write(provider.requests.get(1).at(format.schemaPointer)))
        .contains("steps")
        .doesNotContain("amounts");
  }

  @Test
  void theRouterChoosesABranchThatGoesOnToAnswer() {
    provider.fails(429, "Slow down");
    provider.plays(says("{'branch':'sums'}"), calls("add {'a':1,'b':2}"), says("3"));
    Agent router =
        RouterAgent.builder(provider.model())
            .branch(react().name("poems").description("Writes verse.").build())
            .branch(react().name("sums").description("Does arithmetic.").build())
            .build();

    Outcome outcome = run(router);

    assertAnswered(outcome, "3", 3);
    assertThat(outcome.events(Event.RunStarted.class))
        .extracting(Event.RunStarted::agent)
        .contains("sums")
        .doesNotContain("poems");
    assertThat(Json.write(provider.requests.get(1).at(format.schemaPointer)))
        .contains("[\"poems\",\"sums\"]");
  }

  @Test
  void aRefusedKeyEndsTheRunAndIsNotRecorded() {
    provider.fails(401, "Wrong key sk-scripted-key");

    Outcome outcome = run(react().build());

    assertThat(outcome.status()).isEqualTo(Outcome.Status.MODEL_FAILED);
    assertThat(outcome.reason() + outcome.events())
        .contains("Wrong key")
        .doesNotContain("sk-scripted");
  }
}
