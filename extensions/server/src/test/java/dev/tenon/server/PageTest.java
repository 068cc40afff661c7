package dev.tenon.server;


import dev.tenon.agent.SavedRun;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.openqa.selenium.Keys;

/**
 * Tests in Chromium, which they all share. They leave screenshots in {@code target/screenshots}.
 */
@Tag("wide")
abstract class PageTest extends ServerTest {
  static final String MARKUP = "<img src=x onerror=\"document.title='broken'\"><b>bold</b>";
  static Browser browser;

  @BeforeAll
  static void startBrowser() {
    if (browser == null) {
      browser = new Browser();
      Runtime.getRuntime().addShutdownHook(new Thread(browser::close));
    }
  }

  /** Opens the finished run's trace from a file, with the server gone. */
  void openTrace(JournalStore store, Path folder) throws IOException {
    browser.open(URI.create("about:blank"));
    closeServer();
    SavedRun run = SavedRun.read(store.journal(store.list(RunState.FINISHED).get(0)));
    browser.open(Files.writeString(folder.resolve("trace.html"), TracePage.of(run)).toUri());
  }

  void openAsApprover(AgentServerBuilder builder) {
    open(builder.approverToken(Client.APPROVER_TOKEN), "#token=" + Client.APPROVER_TOKEN);
  }

  void open(AgentServerBuilder builder) {
    open(builder, "");
  }

  void open(AgentServerBuilder builder, String fragment) {
    // The page before would go on asking a server that has gone.
    browser.open(URI.create("about:blank"));
    serve(builder.shutdownGrace(Duration.ZERO));
    browser.open(URI.create(server.uri() + fragment));
  }

  /** A script that lists one property of all the elements that match. */
  static String all(String selector, String property) {
    return "[...document.querySelectorAll('%s')].map((it) => it.%s).join('|')"
        .formatted(selector, property);
  }

  static void ask(String question) {
    browser.find("#question").sendKeys(question, Keys.ENTER);
  }
}
