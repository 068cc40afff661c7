package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Asking, stopping and attaching. */
class ComposerPageTest extends PageTest {
  @Test
  void aDoubleClickMakesOneRunWhichStopCancels() throws InterruptedException {
    Agents.Held model = new Agents.Held();
    open(AgentServer.builder(Agents.react(model)));
    browser.find("#question").sendKeys("Go");
    String place = "JSON.stringify(send.getBoundingClientRect())";
    Object before = browser.evaluate(place);
    browser.doubleClick("#send");
    awaitText(".answer", "one");
    assertThat(browser.evaluate(place)).isEqualTo(before);
    browser.find("#send").click();
    ask("And then?");
    awaitText("#refusal", "still working");
    assertThat(model.entered.availablePermits()).isEqualTo(1);
    assertThat(model.cancelled.getCount()).isEqualTo(1);

    browser.find("#stop").click();
    assertThat(model.cancelled.await(1, TimeUnit.MINUTES)).isTrue();
    assertThat(browser.text(".outcome[data-state=stopped]")).contains("The run was stopped.");
    awaitValue(all("#chats .status", "textContent"), "stopped");
    assertThat(browser.text("#refusal")).isEmpty();
    assertThat(browser.evaluate("question.value")).isEqualTo("And then?");
    assertThat(browser.evaluate("document.activeElement.id")).isEqualTo("transcript");
  }

  @Test
  void aDoubleEnterMakesOneRunAndWhatIsTypedMeanwhileStays() {
    open(AgentServer.builder(Agents.echoing()));
    intercept(
        "v1/conversations",
        "(send) => (window.gate ??= new Promise((go) => { window.deliver = go; })).then(send)");
    browser.find("#question").sendKeys("one", Keys.ENTER, Keys.ENTER, "two", Keys.ENTER);
    browser.evaluate("deliver()");
    awaitValue(all("#chats .status", "textContent"), "answered");
    assertThat(browser.evaluate(all(".asked", "textContent"))).isEqualTo("one");
    assertThat(browser.evaluate("question.value")).isEqualTo("two");
  }

  @Test
  void aQuestionWhoseReplyWasLostIsKeptAndRunsOnce() {
    ScriptedModel model = ScriptedModel.saying("Once.", "Twice.");
    open(AgentServer.builder(Agents.react(model)));
    intercept("v1/conversations", "(send) => send().then(() => Promise.reject(new TypeError()))");
    ask("Go");
    awaitText("#refusal", "may not have arrived");
    browser.reload();
    awaitValue("question.value", "Go");
    ask("");
    awaitText(".outcome[data-state=done] .answer", "Once.");
    assertThat(model.requests()).hasSize(1);
  }

  @Test
  void aQuestionThatTheServerRefusesIsKept() {
    open(AgentServer.builder(Agents.echoing()).maxBodyBytes(100));
    ask("long ".repeat(30));
    awaitText("#refusal", "The question was not asked. A body may have at most 100 bytes");
    assertThat(browser.evaluate("question.value")).isEqualTo("long ".repeat(30));
  }

  @Test
  void aFileThatIsTooLargeForThisServerIsKeptWithTheReason() {
    open(AgentServer.builder(Agents.echoing()).maxBodyBytes(1000));
    give("drop", "new File([new Uint8Array(8 << 20)], 'scan.png')");
    ask("What is this?");
    awaitText("#refusal", "A body may have at most 1000 bytes");
    assertThat(browser.text("#attached")).contains("scan.png");
  }

  @Test
  void aStopThatGetsNoReplyIsNotTakenForDone() {
    Agents.Held model = new Agents.Held();
    open(AgentServer.builder(Agents.react(model)));
    ask("Go");
    awaitText(".answer", "one");
    intercept("/stop", "() => Promise.reject(new TypeError())");
    browser.find("#stop").click();
    awaitText("#trouble", "The run may still be going on.");
    model.release.countDown();
    awaitText(".outcome[data-state=done] .answer", "one two");
  }

  @Test
  void filesComeByButtonPasteAndDropAndUnfitOnesAreRefused(@TempDir Path folder)
      throws IOException {
    ScriptedModel model = ScriptedModel.saying("Seen.");
    open(AgentServer.builder(Agents.react(model)));
    browser
        .find("#files")
        .sendKeys(Files.writeString(folder.resolve("bill.PDF"), "%PDF").toString());
    give("paste", "new File(['png'], 'shot.png', {type: 'image/png'})");
    give(
        "drop",
        """
        new File(['mp3'], 'call.mp3'), new File(['x'], 'notes.txt', {type: 'text/plain'}),
        new File([], 'empty.png'), new File([new Uint8Array((20 << 20) + 1)], 'huge.png'),
        new File([new Uint8Array(12 << 20)], 'big.png'), new File([new Uint8Array(12 << 20)], 'more.png')""");
    assertThat(browser.text("#refusal").lines())
        .containsExactly(
            "notes.txt was not attached: only images (PNG, JPEG, GIF, WebP), PDFs and audio can be.",
            "empty.png was not attached: it is empty.",
            "huge.png was not attached: a file may have at most 20 MiB.",
            "more.png was not attached: a question's files may have 23 MiB together.");
    browser.find("[aria-label='Remove big.png']").click();
    assertThat(browser.evaluate("document.activeElement.id")).isEqualTo("ask");
    ask("");

    awaitText(".outcome[data-state=done] .answer", "Seen.");
    assertThat(model.requests().get(0).messages().stream().flatMap(it -> it.media().stream()))
        .map(file -> file.name().orElseThrow() + " " + file.mediaType())
        .containsExactly("bill.PDF application/pdf", "shot.png image/png", "call.mp3 audio/mpeg");
    assertThat(browser.text("#attached")).isEmpty();
    awaitText(".turn", "bill.PDF");
  }

  private static void give(String how, String files) {
    browser.evaluate(
        """
        ((how, files, data) => {
          files.forEach((file) => data.items.add(file));
          const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
          question.dispatchEvent(new (how === 'paste' ? ClipboardEvent : DragEvent)(how, options));
        })('%s', [%s], new DataTransfer())"""
            .formatted(how, files));
  }
}
