package dev.tenon.server;

import static dev.tenon.server.Client.APPROVER;
import static dev.tenon.server.Client.HELLO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalStore;
import dev.tenon.server.Client.Result;
import dev.tenon.tool.ToolContext;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server whose store cannot be written, and other failures of its own. */
class StoreFaultTest extends ServerTest {
  private static final String PLAIN = "{'input_message':'hi'}";

  private final Till till = new Till();
  @AutoClose final Logged log = new Logged();
  @TempDir Path folder;

  @Test
  void itDoesNotStartOnAReadOnlyFolder() {
    assumeFalse(!folder.toFile().setWritable(false) || Files.isWritable(folder), "Root may write");
    assertThatThrownBy(() -> serve(on(JournalStore.folder(folder))))
        .isInstanceOf(JournalException.class)
        .hasMessageContainingAll("cannot start", folder.toString(), "permission denied");
  }

  @Test
  void norOnOneThatIsGone() throws IOException {
    JournalStore store = JournalStore.folder(folder);
    Files.delete(folder);
    assertThatThrownBy(() -> serve(on(store)))
        .isInstanceOf(JournalException.class)
        .hasMessageContainingAll("cannot start", folder.toString(), "no such file or folder");
  }

  @Test
  void tenThousandUndecidedRunsInMemoryStopNoPlainQuestion() {
    JournalStore store = JournalStore.inMemory();
    serve(on(store));
    Result first = client.post("/generate", HELLO);
    for (int i = 1; i < 10_000; i++) {
      try (Journal.Writer writer = store.journal("other-" + i).open()) {
        writer.append("{\"n\":1,\"state\":\"WAITING\"}", true);
      }
    }

    assertOnlyPlainQuestionsWork();
    assertThat(log.text()).contains("full of runs");
    String decision = "{'by':'eve','hold':'" + first.at("/run/holds/0/id") + "'}";
    String route = "/v1/runs/" + first.at("/run/id") + "/approve";
    assertThat(client.post(route, decision, APPROVER).at("/value")).isEqualTo("Heard: paid");
  }

  @Test
  void norDoesAFolderThatGoesAwayAndNoClientLearnsWhereItWas() throws IOException {
    serve(on(JournalStore.folder(folder)));
    Files.delete(folder);

    assertOnlyPlainQuestionsWork();
    assertThat(client.post("/generate/full", HELLO).body()).doesNotContain("no such file");
    Result listed = client.get("/v1/runs", APPROVER);
    assertThat(listed.at("/code")).isEqualTo("journal_error");
    assertThat(listed.body()).doesNotContain(folder.toString());
    assertThat(log.text()).contains("no such file", folder.toString());
  }

  @Test
  void anExceptionOfTheProgramsOwnIsLoggedAndNotSent() {
    serve(
        on(JournalStore.inMemory())
            .context(
                headers -> {
                  throw new IllegalStateException("The table of logins is locked");
                },
                user -> ToolContext.empty()));
    Result result = client.post("/generate", PLAIN);
    assertThat(result.status()).isEqualTo(500);
    assertThat(result.body()).doesNotContain("logins");
    assertThat(log.text()).contains("The table of logins is locked");
  }

  @Test
  void norIsALibrarysRefusalOfAHeader() {
    serve(on(JournalStore.inMemory()).approver(headers -> URI.create("db hunter2").getHost()));
    Result result = client.get("/v1/runs", APPROVER);
    assertThat(result.status()).isEqualTo(403);
    assertThat(result.body()).doesNotContain("hunter2");
    assertThat(log.text()).contains("Illegal character");
  }

  private void assertOnlyPlainQuestionsWork() {
    assertThat(client.post("/generate", PLAIN).at("/value")).isEqualTo("Heard: hi");
    Result refund = client.post("/generate", HELLO);
    assertThat(refund.at("/details")).isEqualTo("JOURNAL_FAILED");
    assertThat(refund.at("/message")).contains("cannot save the run").doesNotContain("already");
    assertThat(till.paid).isEmpty();
  }

  private AgentServerBuilder on(JournalStore store) {
    return AgentServer.builder(till.agent()).journals(store).approverToken(Client.APPROVER_TOKEN);
  }
}
