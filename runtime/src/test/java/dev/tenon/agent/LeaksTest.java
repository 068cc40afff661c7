package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.fixtures.Fixtures.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.journal.Journal;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the JDK or a library says in an exception goes to the log, and nowhere else. */
class LeaksTest {
  private final Toolset database =
      tool(
          reading("query"),
          () -> DriverManager.getConnection("jdbc:none://inner-db/x?password=hunter2").toString());

  @Test
  void neitherTheModelNorTheJournalSeesItAtAnyDepth(@TempDir Path folder) throws IOException {
    Agent inner =
        ReWooAgent.builder(ScriptedModel.saying(Fixtures.plan("query")))
            .name("inner")
            .description("Queries.")
            .tools(database)
            .build();
    ScriptedModel model = ScriptedModel.calling("inner", "{\"input\":\"q\"}").thenSays("sorry");
    Path journal = folder.resolve("run.jsonl");

    Outcome outcome =
        ReActAgent.builder(model)
            .tools(inner.asTool())
            .build()
            .run(Task.of("q").withJournal(Journal.file(journal)));

    assertThat(lastText(model.requests().get(1)))
        .containsOnlyOnce("java.sql.SQLException (see the log, reference");
    assertThat(model.prompt(1) + Files.readString(journal) + outcome.events())
        .doesNotContain("hunter2", "inner-db");
  }

  @Test
  void theLogHasItUnderTheReferenceWithoutThePassword() {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    StreamHandler handler = new StreamHandler(log, new SimpleFormatter());
    Logger logger = Logger.getLogger("dev.tenon");
    logger.addHandler(handler);
    String text = database.call("query", "{}").text();
    logger.removeHandler(handler);
    handler.flush();

    assertThat(log.toString(StandardCharsets.UTF_8))
        .contains(text.substring(text.indexOf("reference"), text.length() - 1))
        .contains("java.sql.SQLException", "inner-db/x?password=***", "DriverManager")
        .doesNotContain("hunter2");
    assertThat(database.call("query", "{}").text()).as("a repeat").isEqualTo(text);
  }

  @Test
  void aModelsFailureHasNoCredentialsOfAnAddress() {
    ScriptedModel model =
        ScriptedModel.saying()
            .thenFails(
                ModelException.Kind.UNAVAILABLE, "POST https://gateway/v1?key=hunter2 failed");

    assertThat(ReActAgent.builder(model).build().run("q").reason())
        .contains("https://gateway/v1?key=*** failed");
  }
}
