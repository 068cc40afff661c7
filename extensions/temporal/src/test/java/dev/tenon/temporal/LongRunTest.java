package dev.tenon.temporal;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that outgrows a scripted model's context. */
class LongRunTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  @Test
  void aWorkflowMakesTheCutsOfALocalRunAndReplaysThem() throws Exception {
    List<String> local = new CopyOnWriteArrayList<>();
    List<String> hosted = new CopyOnWriteArrayList<>();
    agent(local).run("q");
    Agent agent = agent(hosted);

    TemporalRun run = cluster.start(TemporalAgents.builder(agent), Task.of("q"));

    assertThatRun(run.await()).answered("{\"n\":1}");
    assertThat(hosted).isEqualTo(local).anyMatch(request -> request.contains("My notes."));
    cluster.replay(run, agent);
  }

  @Test
  void aHistoryReplaysThoughTheModelHasAnotherContextSizeByThen() throws Exception {
    List<String> requests = new CopyOnWriteArrayList<>();
    TemporalRun run = cluster.start(agent(requests, OptionalInt.of(900)));

    assertThatRun(run.await()).answered("{\"n\":1}");
    assertThat(requests).anyMatch(request -> request.contains("My notes."));
    cluster.replay(run, agent(requests, OptionalInt.of(100_000)));
  }

  /** The instructions take room from the results, and so would move each cut. */
  @ParameterizedTest
  @ValueSource(ints = {0, 900})
  void aHistoryReplaysThoughItsInstructionsHaveAnotherLengthByThen(int tokens) throws Exception {
    OptionalInt size = tokens == 0 ? OptionalInt.empty() : OptionalInt.of(tokens);
    List<String> requests = new CopyOnWriteArrayList<>();
    TemporalRun run =
        cluster.start(builder(requests, size).instructions("Go. ".repeat(100)).build());
    assertThatRun(run.await()).answered("{\"n\":1}");
    assertThat(requests).anyMatch(request -> request.contains("My notes."));

    for (int words : List.of(1, 130, 600)) {
      cluster.replay(run, builder(requests, size).instructions("Go. ".repeat(words)).build());
    }
  }

  private static Agent agent(List<String> requests) {
    return agent(requests, OptionalInt.empty());
  }

  static Agent agent(List<String> requests, OptionalInt contextSize) {
    return builder(requests, contextSize).build();
  }

  private static ReActAgent.Builder builder(List<String> requests, OptionalInt contextSize) {
    ChatModel model =
        new ChatModel() {
          @Override
          public ChatReply chat(ChatRequest request, ChatCall call) {
            requests.add(request.toString());
            return ChatReply.of(reply(request), Usage.NONE);
          }

          @Override
          public OptionalInt contextSize() {
            return contextSize;
          }
        };
    Toolset page =
        Toolset.of(
            ToolSpec.builder("page").inputSchema("{\"type\":\"object\"}").readOnly(true).build(),
            (arguments, context) -> ToolResult.ofText("x".repeat(700) + arguments));
    return ReActAgent.builder(model).name("desk").tools(page);
  }

  private static Message reply(ChatRequest request) {
    if (request.toString().length() > 5000) {
      throw new ModelException(ModelException.Kind.CONTEXT_LENGTH, "Too long.");
    } else if (request.tools().isEmpty()) {
      return Message.assistant("My notes.");
    }
    Message last = request.messages().get(request.messages().size() - 1);
    String id = last.answeredCall().map(ToolCall::id).orElse("0");
    if (id.equals("read")) {
      return Message.assistant(last.text());
    }
    int n = Integer.parseInt(id) + 1;
    ToolCall call =
        n <= 12
            ? ToolCall.of(Integer.toString(n), "page", "{\"n\":" + n + "}")
            : ToolCall.of("read", "read_result", "{\"id\":\"r1\",\"from\":700}");
    return Message.assistant("", List.of(call));
  }
}
