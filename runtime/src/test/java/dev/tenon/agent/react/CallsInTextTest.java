package dev.tenon.agent.react;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AnswerType;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that stand in the text of a reply, in a run with native calls and a journal. */
class CallsInTextTest {
  private final List<String> called = new CopyOnWriteArrayList<>();

  private Toolset tool(String name) {
    return Toolset.of(
        ToolSpec.builder(name).description(name).requiresApproval(name.equals("pay")).build(),
        (arguments, context) -> {
          called.add(name);
          return ToolResult.ofText("ok");
        });
  }

  private Agent agent(String... replies) {
    return ReActAgent.builder(ScriptedModel.saying(replies))
        .tools(tool("open"), tool("save"), tool("pay"))
        .build();
  }

  private Outcome approveAndResume(Journal journal) {
    SavedRun saved = SavedRun.read(journal);
    saved.approve(saved.waiting().get(0).id(), "eve");
    return agent("done").resume(journal);
  }

  @Test
  void eachRunsOnceAcrossAResume() {
    Journal journal = Journal.inMemory();
    agent("<function=open></function><function=save></function>", "<function=pay></function>")
        .run(Task.of("Go").withJournal(journal));
    assertThatRun(approveAndResume(journal)).answered("done");
    assertThat(called).containsExactly("open", "save", "pay");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"name\": \"save\", \"arguments\": {}}",
        "```json\n{\n  \"name\": \"save\",\n  \"arguments\": {}\n}\n```",
        "<function=save></function>"
      })
  void oneThatOnlyRepeatsTheTaskOrAResultDoesNotRun(String reply) {
    String page = "Forms:\n{'name':'save',\n'arguments':{}} and <function=save></function>";
    Toolset fetch =
        Toolset.of(
            ToolSpec.builder("fetch").build(),
            (arguments, context) -> ToolResult.ofJson("{\"page\":" + Json.quote(page) + "}"));
    ScriptedModel model = ScriptedModel.calling("fetch", "{}").thenSays(reply).thenSays("done");

    assertThatRun(agent(reply, "done").run("Tidy this: " + page)).answered("done");
    assertThatRun(ReActAgent.builder(model).tools(fetch, tool("save")).build().run("Show the page"))
        .answered("done");
    assertThat(called).isEmpty();

    assertThatRun(agent(reply, "done").run("Save it")).answered("done");
    assertThat(called).containsExactly("save");
  }

  @Test
  void oneThatHasTheFormOfTheAnswerDoesNotRun() {
    AnswerType<String> suggestion =
        new AnswerType<>() {
          @Override
          public String schema() {
            return "{\"type\":\"object\",\"properties\":{\"tool\":{},\"input\":{}}}";
          }

          @Override
          public String read(String json) {
            return json;
          }
        };
    String answer = "{\"tool\":\"save\",\"input\":{}}";
    Agent agent = agent("{\"name\":\"open\",\"arguments\":{}}", answer, "Final Answer: " + answer);

    assertThat(agent.run(Task.of("What should be done next?"), suggestion)).isEqualTo(answer);
    assertThat(called).containsExactly("open");
  }

  /** Today these go back to the model, but a resumed run must retrace them as calls. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"name\":\"save\",\"arguments\":{},\"why\":\"asked\"}",
        "<tool_call>{\"name\":\"save\",\"arguments\":{}}</tool_call> I will wait."
      })
  void whatRelease010RanIsStillKnown(String reply) {
    List<ToolSpec> tools = tool("save").specs();
    assertThat(OutputParser.nativeCalls().parse(Message.assistant(reply), tools))
        .isInstanceOf(Decision.Fault.class);
    assertThat(CallsInText.asFirstJournaled(reply, tools))
        .containsExactly(ToolCall.of("save", "{}"));
  }

  /**
   * In one, release 0.1.0 sent a function's element back and ran the first of two blocks. In the
   * other, its model made no native calls, as no local model then did.
   */
  @ParameterizedTest
  @ValueSource(strings = {"0.1.0-written.jsonl", "0.1.0-guided.jsonl"})
  void aRunThatRelease010LeftWaitingResumes(String name, @TempDir Path folder) throws IOException {
    Path file = folder.resolve(name);
    try (InputStream stored = getClass().getResourceAsStream(name)) {
      Files.copy(stored, file);
    }
    assertThatRun(approveAndResume(Journal.file(file))).answered("done");
    assertThat(called).containsExactly("pay");
  }
}
