package dev.tenon.temporal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tenon.agent.Agent;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Files between a client, the workflow and its workers. */
class MediaTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  /** Resizes an image. */
  @Tool(readOnly = true)
  static Media resize(Media image, int percent) {
    return image(image.size() / 100 * percent);
  }

  @Test
  void filesReachModelsToolsAndTheOutcomeWithinTheLimit() throws Exception {
    Media whole = image(300_000);
    Media half = image(150_000);
    String call = "{\"image\":\"" + whole + "\",\"percent\":%d}";
    ScriptedModel model =
        ScriptedModel.calling("resize", call.formatted(300))
            .thenCalls("resize", call.formatted(50))
            .thenSays("Here: " + half);
    Agent agent = ReActAgent.builder(model).name("desk").tools(MediaTestToolset.of()).build();

    TemporalRun run = cluster.start(TemporalAgents.builder(agent), Task.of("").withMedia(whole));
    Outcome outcome = run.await();

    assertThat(outcome.media()).containsExactly(half);
    assertThat(model.prompt(1)).contains("limit of 1000000 bytes");
    assertThat(model.requests().get(2).messages())
        .flatMap(message -> message.media())
        .containsExactly(whole, half);
    cluster.replay(run, agent);
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                cluster.start(TemporalAgents.builder(agent), Task.of("").withMedia(image(1 << 20))))
        .withMessageContaining("more than 1000000 bytes of media");
  }

  @Test
  void aConversationWhoseFilesCannotAllPassKeepsItsWords() {
    ConversationStore store = ConversationStore.inMemory();
    store.append("c", List.of(Message.user("I am Ada"), Message.assistant("Hi")));
    for (int size : List.of(800_000, 800_001)) {
      store.append(
          "c", List.of(Message.user("See").withMedia(image(size)), Message.assistant("Ok")));
    }
    ScriptedModel model = ScriptedModel.saying("Ada");
    Agent agent = ReActAgent.builder(model).name("desk").conversations(store).build();

    cluster
        .start(TemporalAgents.builder(agent), Task.of("Who am I?").withConversation("c"))
        .await();

    assertThat(model.prompt(0)).contains("I am Ada", "too old");
    assertThat(model.requests().get(0).messages())
        .flatMap(Message::media)
        .containsExactly(image(800_001));
  }

  private static Media image(int size) {
    return Media.of(new byte[size], "image/png");
  }
}
