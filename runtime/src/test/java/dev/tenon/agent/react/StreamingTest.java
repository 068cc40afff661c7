package dev.tenon.agent.react;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.compose.SequentialAgent;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a caller is streamed when the model makes native calls. */
class StreamingTest {
  private static final Toolset TOOLS =
      Toolset.of(
          ToolSpec.builder("track").readOnly(true).build(),
          (arguments, context) -> ToolResult.ofText("in the van"));

  private final List<String> pieces = new ArrayList<>();

  @Test
  void anAnswerStreamsWithNoLabelAskedFor() {
    ScriptedModel model = ScriptedModel.saying("It is in the van, and comes today.");

    assertThat(marked(agent(model))).isEqualTo("It is in the van, and comes today.");
    assertThat(pieces).hasSizeGreaterThan(6);
    assertThat(model.prompt(0)).doesNotContain("Final Answer");
  }

  @Test
  void onlyASmallModelIsAskedForTheLabel() {
    for (boolean small : List.of(true, false)) {
      for (boolean chosen : List.of(true, false)) {
        ScriptedModel model = ScriptedModel.saying("Thought: hm", "Done.");
        ReActAgent.Builder agent =
            ReActAgent.builder(small ? model.without(Feature.ZERO_SHOT) : model).tools(TOOLS);

        (chosen ? agent.dialect(Dialect.nativeCalls()) : agent).build().run("q");

        assertThat(model.prompt(1).split("Final Answer:", -1)).hasSize(small ? 3 : 1);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Let me look.", "Checking", "I will see for myself", "First\nto"})
  void textBeforeACallIsARemark(String remark) {
    Agent nested = SequentialAgent.builder().then(agent(remarking(remark))).build();

    assertThat(marked(agent(remarking(remark)))).isEqualTo(remark + "|In the van.");
    assertThat(marked(nested)).isEqualTo(remark + "|In the van.");
  }

  @Test
  void aPlainConsumerGetsAnEmptyLineAfterARemark() {
    Agent agent = agent(remarking("In the"));

    Outcome outcome = agent.run(Task.of("q").withConversation("c").withAnswerStream(pieces::add));

    assertThat(String.join("", pieces)).isEqualTo("In the\n\nIn the van.");
    assertThat(outcome.text()).isEqualTo("In the van.");
    assertThat(agent.spec().conversations().load("c"))
        .last()
        .isEqualTo(Message.assistant("In the van."));
    assertThat(outcome.events())
        .filteredOn(event -> event instanceof Event.Note || event instanceof Event.ToolStarted)
        .extracting(event -> event instanceof Event.Note note ? note.kind().name() : "call")
        .containsExactly("REMARK", "THOUGHT", "call");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Final Answer: Yes.",
        "**Final Answer:** Yes.",
        "## Final answer\nYes.",
        "Thought: I know it.\nFinal Answer: Yes.",
        "<think>I know it.</think>\nYes.",
        "<think>I know it.</think>Final Answer: Yes."
      })
  void labelsAndReasoningAreNotStreamed(String reply) {
    assertThat(marked(agent(ScriptedModel.saying().then(byLetter(reply))))).isEqualTo("Yes.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"I know it. Final Answer: Yes.", "I know it.\n\n- Final Answer: Yes."})
  void whatCameBeforeALabelIsARemark(String reply) {
    assertThat(marked(agent(ScriptedModel.saying().then(byLetter(reply)))))
        .isEqualTo("I know it.|Yes.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<tool_call>{\"name\": \"track\", \"arguments\": {}}</tool_call>",
        "{\"name\": \"track\", \"arguments\": {}}",
        "```json\n[{\"name\": \"track\", \"parameters\": {}}]\n```",
        "[TOOL_CALLS]track[ARGS]{}",
        "<function=track></function>",
        "```tool_code\ntrack()\n```",
        "[track(order=1)]",
        "track()"
      })
  void aCallInTheTextIsNotStreamed(String call) {
    ScriptedModel alone = ScriptedModel.saying().then(byLetter(call)).thenSays("Yes.");
    ScriptedModel announced =
        ScriptedModel.saying().then(byLetter("Let me look.\n" + call)).thenSays("Yes.");

    assertThat(marked(agent(alone))).isEqualTo("Yes.");
    assertThat(marked(agent(announced))).isEqualTo("Let me look.|Yes.");
  }

  @Test
  void codeAndDataThatCallNoToolStream() {
    String answer = "Use {\"a\": 1} so:\n```python\nprint(1 < 2)\n```\nFinal answers may vary.";

    assertThat(marked(agent(ScriptedModel.saying().then(byLetter(answer))))).isEqualTo(answer);
    assertThat(pieces).last().isEqualTo(".");
  }

  @Test
  void aReplyThatIsCutOffAndAskedForAgainIsARemark() {
    ChatModel cutOff =
        (request, call) -> {
          call.emit("It is a long ");
          throw new ModelException(ModelException.Kind.CUT_OFF, "too long");
        };

    assertThat(marked(agent(ScriptedModel.saying().then(cutOff).thenSays("It is short."))))
        .isEqualTo("It is a long|It is short.");
  }

  /** The stream with a bar at each remark's end. It checks what holds for every stream. */
  private String marked(Agent agent) {
    Thread caller = Thread.currentThread();
    StringBuilder all = new StringBuilder();
    StringBuilder sinceRemark = new StringBuilder();
    Task task =
        Task.of("q")
            .withAnswerStream(
                piece -> {
                  pieces.add(piece);
                  all.append(piece);
                  sinceRemark.append(piece);
                },
                remark -> {
                  assertThat(Thread.currentThread()).isSameAs(caller);
                  assertThat(remark).isEqualTo(sinceRemark.toString());
                  sinceRemark.setLength(0);
                  all.append('|');
                });
    assertThat(agent.run(task).text()).isEqualTo(sinceRemark.toString());
    return all.toString();
  }

  private static ScriptedModel remarking(String remark) {
    return ScriptedModel.saying()
        .then(Message.assistant(remark, List.of(ToolCall.of("track", "{}"))))
        .thenSays("In the van.");
  }

  private static ChatModel byLetter(String reply) {
    return (request, call) -> {
      reply.chars().forEach(letter -> call.emit(Character.toString(letter)));
      return ChatReply.of(Message.assistant(reply), Usage.NONE);
    };
  }

  private static Agent agent(ChatModel model) {
    return ReActAgent.builder(model).tools(TOOLS).build();
  }
}
