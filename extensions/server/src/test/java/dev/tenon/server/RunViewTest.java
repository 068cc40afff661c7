package dev.tenon.server;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Event.Note.Kind;
import dev.tenon.agent.Event.ToolEnded.State;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.Usage;
import dev.tenon.tool.Progress;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The view of one run by itself, given events whose order and times the test chooses. */
class RunViewTest extends PageTest {
  private static final double DAY = 86_400;
  private static final ToolResult HELD = ToolResult.error(Failure.REFUSED, "It needs approval.");
  private static final ToolResult CUT_SHORT = ToolResult.error(Failure.FAILED, "Interrupted.");

  private final Steps steps = new Steps();
  private final Map<String, Event> starts = new HashMap<>();
  private final List<ObjectNode> sent = new ArrayList<>();
  private final List<ObjectNode> due = new ArrayList<>();

  @BeforeEach
  void mountAView() {
    open(AgentServer.builder(Agents.echoing()));
    browser.evaluate(
        """
        import("./page/run.js").then(({ RunView }) => {
          window.asked = 0;
          window.view = new RunView({ desk: {
            approver: () => ({ may: true, name: "Eve" }),
            showSteps: () => window.asked++,
            resume: () => Promise.reject(new Error("The server is away.")),
          } });
          [...document.body.children].forEach((child) => child.style.setProperty("display", "none"));
          Object.assign(document.body.style, { display: "block", overflow: "visible" });
          document.body.prepend(view.element);
        })""");
  }

  @Test
  void anApprovedCallRunsAndTheWaitIsNoWork() {
    agent("desk", 0);
    tool("desk/billing", 0, false);
    agent("desk/billing/agent", 0);
    tool("desk/other", 0, false);
    model("desk/billing/agent/model-1", 0, 2, Usage.of(10, 5));
    tool("desk/billing/agent/refund", 2, true);
    ended("desk/billing/agent/refund", 2, HELD, State.HELD);
    ended("desk/billing/agent", 2, Status.WAITING);
    ended("desk/billing", 2, ToolResult.error(Failure.FAILED, "It waits."), State.UNFINISHED);
    show("{'status':'running'}", 2);
    assertThat(states()).isEqualTo("held|held|done|held|running");

    ended("desk/other", 10, ToolResult.done(), State.SETTLED);
    ended("desk", 10, Status.WAITING);
    String path = "desk/billing/agent/refund";
    show("{'status':'waiting','holds':[" + hold(path, "approval", "waiting", 2) + "]}", DAY);
    assertThat(states()).isEqualTo("held|held|done|held|done");
    assertThat(browser.text(".totals")).startsWith("10.0 s · ");

    String approved = "'holds':[" + hold(path, "approval", "approved", 2) + "]}";
    show("{'status':'running'," + approved, DAY);
    assertThat(states()).isEqualTo("ready|ready|done|ready|done");

    agent("desk", DAY);
    tool("desk/billing", DAY, false);
    agent("desk/billing/agent", DAY);
    tool(path, DAY, true);
    show("{'status':'running'," + approved, DAY + 1);
    assertThat(states()).isEqualTo("running|running|done|running|done");
    assertThat(browser.text(".outcome[data-state=running] h2")).isEqualTo("Working");

    ended(path, DAY + 3, ToolResult.done(), State.SETTLED);
    ended("desk/billing/agent", DAY + 3, Status.ANSWERED);
    ended("desk/billing", DAY + 3, ToolResult.done(), State.SETTLED);
    ended("desk", DAY + 3, Status.ANSWERED);
    show("{'status':'answered','value':'Paid.'," + approved, 2 * DAY);
    assertThat(states()).isEqualTo("done|done|done|done|done");
    assertThat(times()).isEqualTo("5.0 s|5.0 s|2.0 s|3.0 s|10.0 s");
    assertThat(browser.text(".totals")).startsWith("13.0 s · 1 model call · 3 tool calls");
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void aStoppedRunNamesEachEffectAndHowLongItRan() throws IOException {
    agent("desk", 0);
    tool("desk/mail", 0, true);
    ended("desk/mail", 0.25, ToolResult.done(), State.SETTLED);
    tool("desk/refund", 1, true);
    tool("desk/search", 1, false);
    ended("desk/refund", 5.2, CUT_SHORT, State.UNFINISHED);
    ended("desk/search", 5.2, CUT_SHORT, State.UNFINISHED);
    ended("desk", 5.2, Status.CANCELLED);
    show(
        """
        {'status':'failed','stopped':true,'resumable':true,'effects':[
          {'tool':'mail','arguments':'{}','state':'done'},
          {'tool':'refund','arguments':'{}','state':'unknown'}]}""",
        DAY);

    assertThat(states()).isEqualTo("done|unknown|stopped");
    assertThat(times()).isEqualTo("250 ms|4.2 s|4.2 s");
    assertThat(browser.text(".outcome[data-state=stopped] .answer"))
        .isEqualTo("The run was stopped.");
    assertThat(browser.evaluate(all(".effects li", "textContent")))
        .isEqualTo("done mail {}|effect unknown refund {}");

    browser.find(".resume").sendKeys(Keys.ENTER);
    assertThat(browser.text(".outcome .error:not(:empty)")).isEqualTo("The server is away.");
    assertThat(browser.evaluate("document.activeElement.matches('.resume:not([aria-disabled])')"))
        .isEqualTo(true);
    browser.find(".show-steps").click();
    browser.photograph("stopped");
  }

  @Test
  void aCallThatWasLostInACrashHasNoTimeAndDoesNotRunAgainByItself() {
    agent("desk", 0);
    model("desk/model-1", 0, 2, Usage.of(10, 5));
    tool("desk/refund", 2, true);
    tool("desk/search", 2, false);
    show("{'status':'unfinished'}", DAY);
    assertThat(states()).isEqualTo("done|unknown|unfinished");
    assertThat(times()).isEqualTo("2.0 s||");
    assertThat(browser.text(".outcome[data-state=unfinished] h2")).isEqualTo("Not finished");

    agent("desk", DAY);
    tool("desk/search", DAY, false);
    show("{'status':'running'}", DAY);
    assertThat(states()).isEqualTo("done|unknown|running");
  }

  @Test
  void theStepsAreOpenWhileItRunsAndWhatWasOpenedSurvivesAReplay() {
    agent("desk", 0);
    tool("desk/search", 0, false);
    show("{'status':'running'}", 0);
    assertThat(browser.text(".account[open] .action")).isEqualTo("Hide steps");
    show("{'status':'answered','value':'Done.'}", 1);
    assertThat(browser.text(".account:not([open]) .action")).isEqualTo("Show steps");

    show("{'status':'running'}", 1);
    browser.find(".row summary").sendKeys(Keys.ENTER);
    due.add(Json.object().put("reset", true));
    due.addAll(sent);
    ended("desk/search", 2, ToolResult.ofText("Found."), State.SETTLED);
    show("{'status':'answered','value':'Done.'}", 2);
    assertThat(browser.find(".account[open] .row[open] .detail").getText()).contains("Found.");
    assertThat(browser.evaluate("document.activeElement.matches('.row > summary')"))
        .isEqualTo(true);

    due.add(Json.object().put("reset", true));
    show("{'status':'answered','value':'Done.'}", 2);
    assertThat(states()).isEmpty();
    assertThat(browser.evaluate("asked")).isEqualTo(0L);
  }

  @Test
  void anEarlierTurnHasItsCostAndAsksForItsSteps() {
    show("{'status':'answered','value':'Hi.','usage':{'total_tokens':1500,'cost':0.0123}}", 0);
    assertThat(browser.text(".show-steps")).isEqualTo("Show steps1,500 tokens · cost 0.0123");
    browser.find(".show-steps").click();
    assertThat(browser.evaluate("asked")).isEqualTo(1L);
  }

  @Test
  void aRunningRunShowsRemarksProgressNoticesAndItsCostSoFar() throws IOException {
    note("desk/guardrail", Kind.REWRITTEN, "the input");
    agent("desk", 0);
    note("desk/model-1", Kind.CUT, "One result.");
    note("desk/model-1", Kind.CUT, "Two results.");
    model("desk/model-1", 0, 1, Usage.of(10, 5).withCost(new BigDecimal("0.25")));
    note("desk/guardrail", Kind.SENT_BACK, "the call of refund: Too much.");
    note("desk", Kind.HANDOFF, "billing");
    tool("desk/scan", 1, false);
    tool("desk/wait", 1, false);
    add(new Event.ToolProgress(at("desk/scan", 1), Progress.of(3, 12, "rows")));
    add(
        new Event.ToolProgress(
            at("desk/wait", 1),
            new Progress(OptionalDouble.empty(), OptionalDouble.empty(), "Queued")));
    due.add(Json.object().put("piece", "Let me **see**."));
    due.add(Json.object().put("remark", true));
    show("{'status':'running','input':'Where is my order?'}", 2);

    assertThat(browser.text(".answer.remark strong")).isEqualTo("see");
    assertThat(browser.evaluate(all(".progress", "textContent"))).isEqualTo("3/12 rows|Queued");
    assertThat(browser.evaluate(all("progress", "position"))).isEqualTo("0.25");
    assertThat(browser.text(".totals")).endsWith("15 tokens · cost 0.25");
    assertThat(browser.evaluate(all(".notice", "textContent")))
        .isEqualTo(
            "A guardrail rewrote the input|Text was cut to fit the model's context ×2"
                + "|A guardrail sent back the call of refund|desk handed off to billing");
    browser.resize(780, 700);
    browser.photograph("notices");

    browser.evaluate("view.take({ piece: 'It is' })");
    assertThat(browser.text(".answer:not(.remark)")).isEqualTo("It is");
    show("{'status':'failed','message':'The line went dead.'}", 3);
    assertThat(browser.text(".answer")).isEqualTo("The line went dead.");
    assertThat(browser.evaluate(all(".progress", "textContent"))).isEqualTo("");
  }

  private void agent(String path, double seconds) {
    begin(new Event.RunStarted(at(path, seconds), nameOf(path), "Go."));
  }

  private void tool(String path, double seconds, boolean hasEffect) {
    begin(
        new Event.ToolStarted(at(path, seconds), ToolCall.of(nameOf(path), "{}"), null, hasEffect));
  }

  private void model(String path, double from, double to, Usage usage) {
    Event.ModelStarted start =
        new Event.ModelStarted(at(path, from), "scripted", ChatRequest.of(Message.user("Go.")));
    add(start);
    add(new Event.ModelEnded(start, time(to), ChatReply.of(Message.assistant("Yes."), usage)));
  }

  private void note(String path, Kind kind, String text) {
    add(new Event.Note(at(path, 0), kind, text));
  }

  private void ended(String path, double seconds, ToolResult result, State state) {
    Event.ToolStarted start = (Event.ToolStarted) requireNonNull(starts.get(path));
    add(new Event.ToolEnded(start, time(seconds), result, state));
  }

  private void ended(String path, double seconds, Status status) {
    Outcome outcome = new Outcome(status, "So.", null, Usage.NONE, List.of(), List.of());
    Event.RunStarted start = (Event.RunStarted) requireNonNull(starts.get(path));
    add(new Event.RunEnded(start, time(seconds), outcome));
  }

  private void begin(Event start) {
    starts.put(start.path(), start);
    add(start);
  }

  private void add(Event event) {
    Steps.Step step = steps.forAsker(event).orElseThrow();
    ObjectNode frame = Json.object();
    frame.putObject("step").put("parent", step.parent()).set("payload", step.payload());
    sent.add(frame);
    due.add(frame);
  }

  /** Gives the view the frames that are due, and then the run. */
  private void show(String run, double now) {
    ObjectNode frame = Json.object().put("now", time(now).toEpochMilli() / 1000.0);
    due.add(frame.set("run", Json.parse(run.replace('\'', '"'))));
    browser.evaluate(Json.write(Json.array().addAll(due)) + ".forEach((it) => view.take(it))");
    due.clear();
  }

  private static String hold(String path, String reason, String state, double since) {
    return """
        {'id':'h1','path':'%s','reason':'%s','state':'%s','since':'%s',
         'tool':'refund','arguments':'{}','display':'refund {}'}"""
        .formatted(path, reason, state, time(since));
  }

  private static String states() {
    return (String) browser.evaluate(all(".row", "dataset.state"));
  }

  private static String times() {
    return (String) browser.evaluate(all(".row .time", "textContent"));
  }

  private static String nameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static Event.Stamp at(String path, double seconds) {
    return new Event.Stamp(path, time(seconds), "");
  }

  private static Instant time(double seconds) {
    return Instant.parse("2026-01-01T00:00:00Z").plusMillis(Math.round(seconds * 1000));
  }
}
