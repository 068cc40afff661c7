package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.ChatModel;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every later release must serve this folder of release 0.2.0, made on a scripted model. Never
 * record it anew. One chat was handed off in its first turn and waits in its second. Another
 * client's was blocked.
 */
class ReleasedChatTest extends Chats {
  static final Path STORED = Path.of("src/test/resources/dev/tenon/server/0.2.0-journals");
  static final Media RECEIPT = Media.of("receipt".getBytes(UTF_8), "image/png");

  private final Till till = new Till();
  @TempDir Path folder;

  @Test
  void aWaitingChatIsListedApprovedAndContinued() throws IOException {
    try (Stream<Path> files = Files.list(STORED)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
    ScriptedModel model = ScriptedModel.saying("Refunded.", "Today.");
    serveFolder(model);

    JsonNode mine = client.get(ALL, ME).json().path("conversations");
    assertThat(mine.findValuesAsText("title")).containsExactly("What is this?");
    assertThat(mine.findValuesAsText("status")).containsExactly("waiting");
    assertThat(client.get(ALL, OTHER).json().findValuesAsText("status")).containsExactly("failed");
    chat = ALL + "/" + mine.at("/0/id").asText();
    JsonNode waiting = client.get(chat, ME).json().at("/runs/1");
    assertThat(decide(waiting, "approve").at("/value")).isEqualTo("Refunded.");
    JsonNode third = ask("When?");

    assertThat(third.path("value").asText()).isEqualTo("Today.");
    assertThat(third.path("answered_by").asText()).isEqualTo("billing");
    assertThat(till.paid).containsExactly(Till.ARGUMENTS);
    assertThat(model.prompt(1))
        .containsSubsequence("What is this?", "Your receipt", "Refund it", "Refunded.", "When?");
    assertThat(model.media(1)).contains(RECEIPT);
  }

  void serveFolder(ChatModel model) {
    Agent desk =
        ReActAgent.builder(model)
            .name("desk")
            .handoffs(ReActAgent.builder(model).name("billing").tools(till.tools()).build())
            .inputGuardrail(
                (text, context) ->
                    text.contains("password") ? Verdict.block("No.") : Verdict.allow())
            .build();
    Duration century = Duration.ofDays(36_500);
    serve(
        AgentServer.builder(desk)
            .journals(JournalStore.folder(folder))
            .approverToken(Client.APPROVER_TOKEN)
            .approvalTimeout(century)
            .keepFinished(century));
  }
}
