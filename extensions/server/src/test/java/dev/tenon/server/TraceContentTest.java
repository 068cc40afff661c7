package dev.tenon.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.Cancellation;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** What a trace shows of runs on scripted models, with no server. */
class TraceContentTest extends PageTest {
  private static final String SIX_SEVENS = "{\"a\":6,\"b\":7}";

  private final Journal journal = JournalStore.inMemory().journal("run");
  @TempDir Path folder;

  @Test
  void everyTextIsWholeAndEachMessageHasItsRole() throws IOException {
    String input = "ask ".repeat(4000) + "end of input";
    String result = "row ".repeat(4000) + "end of result";
    String failure = "why ".repeat(4000) + "end of failure";
    ScriptedModel model =
        ScriptedModel.calling("read", "{}").thenFails(ModelException.Kind.UNAVAILABLE, failure);
    trace(
        ReActAgent.builder(model)
            .instructions("Be brief.")
            .tools(Agents.tool("read", "Reads the table.", "{}", in -> result))
            .build(),
        Task.of(input));

    assertThat(browser.text(".asked")).isEqualTo(input);
    assertThat(browser.text(".outcome[data-state=failed] .answer")).contains(failure);
    browser.find("[data-kind=tool] summary").click();
    assertThat(browser.text("[data-kind=tool] .block:last-child pre")).isEqualTo(result);
    browser.find("[data-kind=model][data-state=failed] summary").click();
    assertThat(browser.text(".messages .block:nth-child(2) pre")).contains("Be brief.");
    assertThat(browser.evaluate(all(".messages h3", "textContent")))
        .isEqualTo("tools|system|user|assistant|tool read");
    assertThat(browser.text(".messages")).contains("Reads the table.", input, "read {}", result);
    assertThat(browser.evaluate(all(".cut", "textContent"))).isEqualTo("");
    browser.resize(1200, 1500);
    browser.photograph("trace-texts");
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void rowsStandBelowTheirTrueParentsInParallelNestedHandedOffAndResumedRuns() throws IOException {
    // Each branch's call waits for the other's, so their steps are interleaved.
    CountDownLatch both = new CountDownLatch(2);
    Toolset meet =
        Agents.tool(
            "meet",
            "Meets.",
            "{}",
            in -> {
              both.countDown();
              Agents.await(both);
              return "met";
            });
    Agent billing =
        ReActAgent.builder(ScriptedModel.calling("refund", Till.ARGUMENTS).thenSays("Paid."))
            .name("billing")
            .description("Pays.")
            .tools(new Till().tools())
            .build();
    Agent clerk =
        ReActAgent.builder(ScriptedModel.calling("multiply", SIX_SEVENS).thenSays("42"))
            .name("clerk")
            .description("Counts.")
            .tools(Agents.multiply())
            .build();
    Agent left =
        ReActAgent.builder(
                ScriptedModel.calling("meet", "{}").thenCalls("transfer_to_billing", "{}"))
            .name("left")
            .tools(meet)
            .handoffs(billing)
            .build();
    Agent right =
        ReActAgent.builder(
                ScriptedModel.calling("meet", "{}")
                    .thenCalls("clerk", "{\"input\":\"Count.\"}")
                    .thenSays("Counted."))
            .name("right")
            .tools(meet, clerk.asTool())
            .build();
    Agent pair = ParallelAgent.builder().branch(left).branch(right).build();
    trace(pair, Task.of("Go."));
    assertThat(browser.evaluate(all(".row:not([data-state=done]) .label bdi", "textContent")))
        .isEqualTo("left|billing|refund");
    assertThat(browser.evaluate(all(".row:not([data-state=done])", "dataset.state")))
        .isEqualTo("held|held|held");

    SavedRun waiting = SavedRun.read(journal);
    waiting.approve(waiting.waiting().get(0).id(), "Eve");
    assertThat(pair.resume(journal).isAnswered()).isTrue();
    openTrace();

    assertThat(outlineOf("left"))
        .isEqualTo("0 left|1 meet|1 transfer_to_billing|1 hand-off|1 billing|2 refund");
    assertThat(outlineOf("right")).isEqualTo("0 right|1 meet|1 clerk|2 clerk|3 multiply");
    assertThat(browser.evaluate(all(".row:not([data-state=done])", "dataset.state"))).isEqualTo("");
    assertThat(browser.text(".notice")).isEqualTo("left handed off to billing");
    browser.resize(1280, 1100);
    browser.photograph("trace-tree");
    browser.resize(360, 1400);
    browser.prefer("dark");
    browser.photograph("trace-tree-narrow");
    browser.prefer("light");
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
  }

  @Test
  void theAgentThatWasHandedTheConversationIsNamedOnItsAnswer() throws IOException {
    Agent billing = ReActAgent.builder(ScriptedModel.saying("Paid.")).name("billing").build();
    trace(
        ReActAgent.builder(ScriptedModel.calling("transfer_to_billing", "{}"))
            .handoffs(billing)
            .build(),
        Task.of("Bill?"));
    assertThat(browser.text(".outcome .speaker")).isEqualTo("by billing");
  }

  @Test
  void aCallThatWasStoppedHasAnUnknownEffect() throws IOException {
    Cancellation stop = new Cancellation();
    Till till = new Till();
    till.whilePaying =
        () -> {
          stop.cancel();
          Agents.await(new CountDownLatch(1));
        };
    trace(till.agentWithoutApproval(), Task.of("hello").withCancellation(stop));

    assertThat(browser.text("[data-kind=tool] .state")).isEqualTo("effect unknown");
    assertThat(browser.text("[data-kind=tool] .time")).matches("\\d+ ms|[\\d.]+ s");
    assertThat(browser.text(".effects li")).startsWith("effect unknown refund");
    assertThat(browser.text(".outcome .answer")).isEqualTo("The run was stopped.");
  }

  @Test
  void imagesAreShownAndOtherFilesCanBeSavedAsFarAsThereIsRoom() throws IOException {
    Media photo = image(120).withName("lamp.png");
    Media chart = image(200).withName("chart.png");
    Media bill =
        Media.of("%PDF-1.7 bill".getBytes(US_ASCII), "application/pdf").withName("bill.pdf");
    Media scan =
        Media.of(Arrays.copyOf(bill.bytes(), Media.MAX_BYTES), "application/pdf")
            .withName("scan.pdf");
    Toolset draw =
        Toolset.of(
            ToolSpec.builder("draw").description("Draws.").readOnly(true).build(),
            (arguments, context) -> ToolResult.ofText("Drawn.").withMedia(scan, chart, bill));
    ScriptedModel model = ScriptedModel.calling("draw", "{}").thenSays(chart + " and " + bill);
    trace(Agents.react(model, draw), Task.of("What is this?").withMedia(photo));

    assertThat(browser.find(".request img").getDomProperty("naturalWidth")).isEqualTo("120");
    assertThat(browser.find(".outcome img").getDomProperty("naturalWidth")).isEqualTo("200");
    browser.evaluate(
        "void (HTMLAnchorElement.prototype.click = function () { window.saved = this.download + ' ' + this.protocol; })");
    browser.find(".outcome [aria-label='Download bill.pdf']").click();
    await(() -> "bill.pdf blob:".equals(browser.evaluate("window.saved")));
    browser.find("[data-kind=tool] summary").click();
    browser.find(".detail [aria-label='Download scan.pdf']").click();
    assertThat(browser.text(".detail .error:not(:empty)")).startsWith("The trace had no room");
    browser.resize(1200, 1100);
    browser.photograph("trace-files");
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void aGraphIsReachedWholeOnAPhoneAndByKeyboardWithEachItemAndReason() throws IOException {
    ScriptedModel model =
        ScriptedModel.saying(
            """
            {"steps": [
              {"id": "E1", "tool": "multiply", "input": {"a": 2, "b": 1}},
              {"id": "E2", "plan": "Scale each price.", "forEach": [12, 0, 27.5], "when": "#{item > 0}",
               "tool": "multiply", "input": {"a": "#{item}", "b": "#E1"}},
              {"id": "E3", "tool": "multiply", "input": {"a": "#E2[0]", "b": 3}},
              {"id": "E4", "when": "#{size(E2) > 5}", "tool": "multiply", "input": {"a": "#E3", "b": 1}}]}""",
            "72.");
    trace(ReWooAgent.builder(model).tools(Agents.multiply()).build(), Task.of("Scale them."));
    browser.resize(360, 740);

    browser.find("[data-step=E1]").sendKeys("");
    for (String step : List.of("E1", "E2", "E3", "E4")) {
      assertThat(
              browser.evaluate(
                  """
                  ((node, box = node.getBoundingClientRect()) =>
                    box.left >= 0 && box.right <= innerWidth && node.dataset.step)(document.activeElement)"""))
          .isEqualTo(step);
      browser.find(":focus").sendKeys(Keys.TAB);
    }
    assertThat(browser.find("[data-step=E3] .needs").getText()).isEqualTo("needs E2");
    assertThat(browser.text("[data-step=E4] .result"))
        .isEqualTo("skipped: its condition is false.");

    browser.find("[data-step=E2]").sendKeys(Keys.ENTER);
    assertThat(browser.text(".picked:focus")).contains("Scale each price.", "#{item > 0}");
    assertThat(browser.evaluate(all(".call-of-step", "textContent")).toString().split("\\|", -1))
        .satisfiesExactly(
            item -> assertThat(item).startsWith("[0]done{\"a\":12,").endsWith("→ 24"),
            item -> assertThat(item).isEqualTo("[1]skippedits condition is false for these items."),
            item -> assertThat(item).startsWith("[2]done{\"a\":27.5,").endsWith("→ 55.0"));
    browser.resize(360, 1500);
    browser.photograph("graph-narrow");
    browser.resize(900, 1000);
    browser.photograph("graph-picked");
    browser.find(".call-of-step:last-child").sendKeys(Keys.ENTER);
    assertThat(browser.find(".row[open]:has(> :focus)").getDomAttribute("data-path"))
        .endsWith("/E2/2");
    browser.find(".picked").sendKeys(Keys.ESCAPE);
    assertThat(browser.find(":focus").getDomAttribute("data-step")).isEqualTo("E2");
  }

  @Test
  void aTraceOfTwoThousandStepsGrowsInStepWithThemAndCanBeRead() throws IOException {
    Journal shorter = JournalStore.inMemory().journal("run");
    counting(100).run(Task.of("Count.").withJournal(shorter));
    trace(counting(1000), Task.of("Count."));

    assertThat(TraceJson.of(SavedRun.read(journal)).toString().length())
        .isLessThan(11 * TraceJson.of(SavedRun.read(shorter)).toString().length());
    assertThat(browser.text(".totals")).contains("1,001 model calls · 1,000 tool calls");
    assertThat((Long) browser.evaluate("document.documentElement.scrollHeight"))
        .as("The answer is not a long way down")
        .isLessThan(1000);
    browser.find(".rows > :last-child summary").sendKeys(Keys.ENTER);
    assertThat(browser.text(".messages > :last-child pre")).isEqualTo("2000");
    assertThat(browser.evaluate("document.querySelectorAll('.messages > *').length"))
        .isEqualTo(2003L);
    browser.photograph("trace-long");
  }

  private static Agent counting(int calls) {
    AtomicInteger made = new AtomicInteger();
    ScriptedModel model =
        ScriptedModel.answering(
            request ->
                made.incrementAndGet() > calls
                    ? Message.assistant("Counted.")
                    : Message.assistant(
                        "", List.of(ToolCall.of("multiply", "{\"a\":" + made + ",\"b\":2}"))));
    return ReActAgent.builder(model)
        .tools(Agents.multiply())
        .maxSteps(calls + 2)
        .maxToolCalls(calls + 1)
        .build();
  }

  static Media image(int width) throws IOException {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    ImageIO.write(new BufferedImage(width, 80, BufferedImage.TYPE_INT_RGB), "png", png);
    return Media.of(png.toByteArray(), "image/png");
  }

  /** The rows of an agent but its model calls, each with its indentation. */
  private static Object outlineOf(String agent) {
    return browser.evaluate(
        """
        [...[...document.querySelectorAll('.rows > .branch')]
            .find((it) => it.querySelector('bdi').textContent === '%s')
            .querySelectorAll('.row:not([data-kind=model]) .label')]
          .map((it) => parseInt(getComputedStyle(it).paddingLeft) / 16 + ' ' + it.querySelector('bdi').textContent)
          .join('|')"""
            .formatted(agent));
  }

  private void trace(Agent agent, Task task) throws IOException {
    agent.run(task.withJournal(journal));
    openTrace();
  }

  private void openTrace() throws IOException {
    String page = TracePage.of(SavedRun.read(journal));
    browser.open(Files.writeString(Files.createTempFile(folder, "trace", ".html"), page).toUri());
  }
}
