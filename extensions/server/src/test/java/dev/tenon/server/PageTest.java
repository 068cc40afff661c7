package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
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
import org.openqa.selenium.WebElement;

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

  /** Starts another server at the address of the last, under the open page. */
  void restart(AgentServerBuilder builder) {
    int port = server.uri().getPort();
    closeServer();
    server = builder.shutdownGrace(Duration.ZERO).port(port).start();
    client = new Client(server.uri());
  }

  /** Has the page look at the server now, as it does when its tab is shown again. */
  static void lookNow() {
    browser.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
  }

  /**
   * Stands in for the network: the page's requests whose path has this text go to a script, which
   * gets a function that sends them. {@code mend()} in the page ends that.
   */
  static void intercept(String path, String script) {
    browser.evaluate(
        """
        ((real) => {
          window.mend = () => { window.fetch = real; };
          window.fetch = (path, options) =>
            path.includes('%s') ? (%s)(() => real(path, options)) : real(path, options);
        })(window.fetch)"""
            .formatted(path, script));
  }

  /** Waits until a script gives this value. */
  static void awaitValue(String script, Object expected) {
    long deadline = System.nanoTime() + Browser.PATIENCE.toNanos();
    await(() -> expected.equals(browser.evaluate(script)) || System.nanoTime() - deadline > 0);
    assertThat(browser.evaluate(script)).as(script).isEqualTo(expected);
  }

  /** Waits until an element that can be seen has this among its text. */
  static void awaitText(String selector, String part) {
    String shown =
        "[...document.querySelectorAll('%s')].filter((it) => it.checkVisibility()).map((it) => it.textContent).join('|')"
            .formatted(selector);
    awaitValue(
        "((text, part) => text.includes(part) || text)(%s, %s)".formatted(shown, Json.quote(part)),
        true);
  }

  /** A script that lists one property of all the elements that match. */
  static String all(String selector, String property) {
    return "[...document.querySelectorAll('%s')].map((it) => it.%s).join('|')"
        .formatted(selector, property);
  }

  /** The first button that decides so, once it takes a click. */
  static WebElement choice(String verb) {
    return browser.find("[data-verb=" + verb + "]:enabled:not([aria-disabled])");
  }

  static void ask(String question) {
    browser.find("#question").sendKeys(question, Keys.ENTER);
  }
}
