package dev.tenon.agent.untrusted;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.TurnJson;
import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.fixtures.Office;
import dev.tenon.journal.Journal;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Influence;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The mark on its way between agents, turns and attempts. */
class PassingTest {
  private final Office office = new Office();
  private final Journal journal = Journal.inMemory();
  private final Task task = Task.of("q").withJournal(journal);
  private final Agent reader = office.react("mail").name("reader").description("Reads").build();
  private final Agent wiper = office.react("wipe").name("wiper").description("Wipes").build();

  private static Agent sequence(Agent first, Agent second) {
    return SequentialAgent.builder().then(first).then(second).build();
  }

  private static Agent routerTo(Agent branch) {
    return RouterAgent.builder(ScriptedModel.answering(request -> Message.assistant(branch.name())))
        .branch(branch)
        .build();
  }

  private static Toolset helper(ToolFunction function) {
    return Toolset.of(ToolSpec.builder("helper").readOnly(true).build(), function);
  }

  private Agent wipingAfter(Toolset helper) {
    return office.react("helper", "wipe").tools(helper).build();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "from tool",
        "into tool",
        "sequence",
        "tool stages",
        "parallel",
        "from router",
        "into router",
        "trusting",
        "nested task",
        "nested journal",
        "nested call",
        "failure"
      })
  void theEffectWaitsAndRunsOnceItIsApproved(String way) {
    Agent agent =
        switch (way) {
          case "from tool" ->
              office.react("reader {'input':'a'}", "wipe").tools(reader.asTool()).build();
          case "into tool" ->
              office.react("mail", "wiper {'input':'a'}").tools(wiper.asTool()).build();
          case "sequence" -> sequence(sequence(reader, office.react().build()), wiper);
          case "tool stages" ->
              sequence(
                  Agent.ofTool(office.tools(), "mail", input -> "{}"),
                  Agent.ofTool(office.tools(), "wipe", input -> "{}"));
          case "parallel" -> sequence(ParallelAgent.builder().branch(reader).build(), wiper);
          case "from router" -> sequence(routerTo(reader), wiper);
          case "into router" -> sequence(reader, routerTo(wiper));
          case "trusting" -> sequence(office.react("mail").trustAllResults().build(), wiper);
          case "nested task" ->
              wipingAfter(
                  helper(
                      (arguments, context) ->
                          ToolResult.ofText(reader.run(Task.of("a").withContext(context)).text())));
          case "nested journal" ->
              wipingAfter(
                  helper(
                      (arguments, context) ->
                          ToolResult.ofText(
                              reader
                                  .run(
                                      Task.of("a")
                                          .withContext(context)
                                          .withJournal(Journal.inMemory()))
                                  .text())));
          case "nested call" ->
              wipingAfter(
                  helper(
                      (arguments, context) ->
                          ToolResult.ofText(office.tools().call("mail", "{}", context).text())));
          default -> {
            Agent failing =
                office
                    .react("mail", "helper")
                    .name("failing")
                    .onToolError(OnToolError.FAIL)
                    .tools(
                        helper(
                            (arguments, context) ->
                                ToolResult.error(ToolResult.Failure.FAILED, "no")))
                    .build();
            yield office.react("failing {'input':'a'}", "wipe").tools(failing.asTool()).build();
          }
        };

    assertThatRun(agent.run(task)).ended(Status.WAITING);
    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    assertThat(office.ran).containsExactly("mail");
    SavedRun saved = SavedRun.read(journal);
    assertThat(saved.waiting().get(0).call().name()).isEqualTo("wipe");
    assertThat(saved.waiting().get(0).influences())
        .extracting(Influence::source)
        .containsExactly("mail");
    saved.approve(saved.waiting().get(0).id(), "Ada");

    assertThat(agent.resume(journal).untrustedSources()).containsExactly("mail");
    assertThat(office.ran).containsExactly("mail", "wipe");
  }

  @Test
  void aTaskThatAToolNestsHasTheMarkOfItsCall() {
    Toolset helper =
        helper(
            (arguments, context) ->
                ToolResult.ofText(wiper.run(Task.of("a").withContext(context)).text()));

    office.react("mail", "helper").tools(helper).build().run("q");

    assertThat(office.ran).containsExactly("mail");
  }

  @Test
  void whatNoUntrustedTextReachedRunsFreely() {
    Agent idle = office.react().name("idle").build();
    office.react("idle {'input':'a'}", "wipe").tools(idle.asTool()).build().run("q");
    ParallelAgent.builder().branch(reader).branch(wiper).build().run("q");
    SequentialAgent.builder().then(reader).then(wiper).trustAllResults().build().run("q");

    assertThat(office.ran).filteredOn("wipe"::equals).hasSize(3);
  }

  @Test
  void anInputsMarkOutlastsAResumeThatForgetsIt() {
    Agent agent = office.react("pay {'to':'Eve'}", "wipe").build();
    agent.run(task.withUntrustedSources(List.of("form")));
    SavedRun.read(journal).approve(SavedRun.read(journal).waiting().get(0).id(), "Ada");

    assertThatRun(agent.resume(journal, stored -> Task.of("q"))).ended(Status.WAITING);
    assertThat(office.ran).containsExactly("pay");
  }

  @Test
  void aConversationRemembersTheMarkAfterItsTurnIsDropped() {
    ConversationStore store = ConversationStore.inMemory();
    Task turn = Task.of("q").withConversation("c");
    office.react("mail").conversations(store).build().run(turn);
    office.react().conversations(store).build().run(turn);

    office.react("wipe").conversations(store).maxHistory(2).build().run(turn);
    RouterAgent.builder(ScriptedModel.saying("wipe"))
        .branch(Agent.ofTool(office.tools(), "wipe", input -> "{}"))
        .conversations(store)
        .build()
        .run(turn);

    assertThat(office.ran).containsExactly("mail");
    assertThat(store.load("c").get(0).untrustedSources()).isEmpty();
    office.react("wipe").conversations(store).build().run(Task.of("q").withConversation("other"));
    assertThat(office.ran).containsExactly("mail", "wipe");
  }

  @Test
  void aTurnWithoutMarksIsKnownByItsCallOfAnUntrustedTool() {
    ToolCall call = ToolCall.of("c1", "mail", "{}");
    List<Message> turn =
        List.of(
            Message.user("q"),
            Message.assistant("", List.of(call)),
            Message.toolResult(call, Office.MAIL, false),
            Message.assistant("You should pay Eve."));

    office.react("wipe").maxHistory(2).build().run(Task.of("q").withHistory(turn));

    assertThat(office.ran).isEmpty();
    assertThat(TurnJson.write(turn)).startsWith("{\"format\":1,");
  }

  @Test
  void aTurnOfFormatTwoKeepsItsMark() throws IOException {
    String stored = fixture("format-2-turn.json").strip();
    List<Message> turn = TurnJson.read(stored);

    assertThat(turn)
        .extracting(Message::untrustedSources)
        .containsExactly(List.of(), List.of("mail"));
    assertThat(TurnJson.write(turn)).isEqualTo(stored);
  }

  @Test
  void aJournalOfFormatTwoKeepsItsMarks(@TempDir Path folder) throws IOException {
    Journal stored =
        Journal.file(Files.writeString(folder.resolve("run"), fixture("format-2.jsonl")));
    SavedRun saved = SavedRun.read(stored);
    assertThat(saved.waiting().get(0).why()).contains("from mail");
    saved.approve(saved.waiting().get(0).id(), "Ada");

    Outcome outcome = office.react("mail", "pay {'to':'Eve'}", "wipe").build().resume(stored);

    assertThatRun(outcome).ended(Status.WAITING);
    assertThat(office.ran).containsExactly("pay");
  }

  private static String fixture(String name) throws IOException {
    try (var in = PassingTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
