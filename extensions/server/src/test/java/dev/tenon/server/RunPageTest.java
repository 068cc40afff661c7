package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** How the page draws a run. */
class RunPageTest extends PageTest {
  @Test
  void aPlanLightsUpAsItsStepsRun() throws IOException {
    CountDownLatch lamps = new CountDownLatch(1);
    Toolset tools =
        Toolset.join(
            Agents.price(lamps),
            Agents.multiply(),
            Agents.tool(
                "add",
                "Adds two numbers.",
                "{'a':{'type':'number'},'b':{'type':'number'}}",
                in ->
                    in.path("a").decimalValue().add(in.path("b").decimalValue()).toPlainString()));
    ScriptedModel model =
        ScriptedModel.saying(
            """
            Plan: Price a desk. #E1 = price[{"item":"desk"}]
            Plan: Price a lamp. #E2 = price[{"item":"lamp"}]
            Plan: Three desks. #E3 = multiply[{"a":"#E1","b":3}]
            Plan: Four lamps. #E4 = multiply[{"a":"#E2","b":4}]
            Plan: The total. #E5 = add[{"a":"#E3","b":"#E4"}]""",
            "Three desks and four lamps cost 905.00 euros.");
    open(
        AgentServer.builder(
                ReWooAgent.builder(model)
                    .name("shop")
                    .description("Prices an order.")
                    .tools(tools)
                    .build())
            .tools(tools));
    browser.find("[data-tool=price] summary").click();
    ask("What do three desks and four lamps cost?");

    assertThat(browser.text("[data-step=E3][data-state=done] .result")).isEqualTo("→ 747.00");
    assertThat(browser.text("[data-step=E2][data-state=running] .result")).isEqualTo("running");
    assertThat(browser.text("[data-step=E5] .result")).isEqualTo("waiting");
    assertThat(browser.evaluate("document.querySelectorAll('.edge').length")).isEqualTo(4L);
    browser.photograph("running");
    lamps.countDown();

    assertThat(browser.text(".outcome[data-state=done] .answer"))
        .isEqualTo("Three desks and four lamps cost 905.00 euros.");
    assertThat(browser.text(".totals")).endsWith("2 model calls · 5 tool calls · 30 tokens");
    assertThat(browser.text(".row[data-kind=model] .tokens")).isEqualTo("10 / 5");
    browser.photograph("answered");
    browser.find("[data-step=E5]").click();
    browser.find(".call-of-step").click();
    assertThat(browser.find(".row[open] .detail").getText())
        .contains("shop/plan-1/E5", "747.00", "158.00", "905.00");
    browser.resize(420, 1100);
    browser.prefer("dark");
    browser.photograph("narrow");
    browser.prefer("light");
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void theGraphShowsLoopsConditionsAndWhereUntrustedTextGoes(@TempDir Path folder)
      throws IOException {
    Till till = new Till();
    JournalStore store = JournalStore.inMemory();
    Toolset mail =
        Agents.tool("mail", "Reads the latest mail.", "{}", in -> "Please refund A-1002.")
            .mapSpecs(spec -> spec.toBuilder().untrusted(true).build());
    ScriptedModel model =
        ScriptedModel.saying(
            """
            {"steps": [
              {"id": "E1", "tool": "mail", "input": {}},
              {"id": "E2", "plan": "The order", "extract": {"type": "string"}, "input": "#E1"},
              {"id": "E3", "forEach": [12, 0, 27.5], "when": "#{item > 0}",
               "tool": "multiply", "input": {"a": "#{item}", "b": 2}},
              {"id": "E4", "when": "#{size(E3) > 5}", "tool": "multiply", "input": {"a": 1, "b": 1}},
              {"id": "E5", "tool": "refund", "input": {"order": "#E2", "amount": "#E3[1]"}}]}""",
            "\"A-1002\"",
            "Refunded.");
    Agent agent =
        ReWooAgent.builder(model)
            .tools(mail, Agents.multiply(), till.toolsWithoutApproval())
            .build();
    openAsApprover(AgentServer.builder(agent).journals(store));
    browser.resize(1200, 900);
    ask("Refund the order in my latest mail.");

    String why = "The argument order depends on untrusted text from mail (E1).";
    assertThat(browser.text("[data-hold=waiting] .why")).isEqualTo(why);
    assertThat(browser.evaluate(all(".edge.marked", "dataset.edge"))).isEqualTo("E1-E2|E2-E5");
    assertThat(browser.evaluate(all(".node:has(.mark)", "dataset.step"))).isEqualTo("E1");
    assertThat(browser.evaluate(all(".clause", "textContent")))
        .isEqualTo(
            "as {\"type\":\"string\"}|for each [12,0,27.5]|when #{item > 0}|when #{size(E3) > 5}");
    assertThat(browser.evaluate(all(".item", "dataset.state"))).isEqualTo("done|skipped|done");
    assertThat(browser.evaluate(all(".node .result", "textContent")))
        .isEqualTo(
            "→ Please refund A-1002.|→ \"A-1002\"|2 done, 1 skipped|skipped: its condition is false.|waits for a person");
    assertThat(till.paid).isEmpty();
    browser.photograph("untrusted");

    browser.find("[name=by]").sendKeys("Eve");
    choice("approve").click();
    assertThat(browser.text(".outcome[data-state=done] .answer")).isEqualTo("Refunded.");
    assertThat(till.paid).hasSize(1);
    assertThat(browser.console()).isEmpty();

    openTrace(store, folder);
    assertThat(browser.text("[data-hold=approved] .why")).isEqualTo(why);
    assertThat(browser.evaluate(all(".edge.marked", "dataset.edge"))).isEqualTo("E1-E2|E2-E5");
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void textFromUsersModelsAndToolsStaysText() throws IOException {
    String quoted = Json.quote(MARKUP);
    Toolset tools =
        Agents.tool(
            "read",
            MARKUP,
            "{'page':{'type':'string','description':'<b>page</b>'}}",
            in -> in.path("page").asText());
    ScriptedModel model =
        ScriptedModel.saying("Plan: " + MARKUP + " #E1 = read[{\"page\":" + quoted + "}]", MARKUP);
    open(
        AgentServer.builder(ReWooAgent.builder(model).description(MARKUP).tools(tools).build())
            .tools(tools));
    browser.find("[data-tool=read] summary").click();
    browser.find("[name=page]").sendKeys(MARKUP);
    browser.find("[data-tool=read] button").click();
    assertThat(browser.text(".called pre")).isEqualTo(MARKUP);
    ask(MARKUP);
    assertThat(browser.text(".outcome[data-state=done] .answer")).isEqualTo(MARKUP);
    assertThat(browser.text(".node .result")).isEqualTo("→ " + MARKUP);
    assertThat(browser.text("#description")).isEqualTo(MARKUP);
    assertThat(browser.evaluate("document.querySelectorAll('b, [onerror]').length")).isEqualTo(0L);
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void aFailedStepAndThoseAfterItAreMarked() throws IOException {
    Toolset broken =
        Agents.tool(
            "stock",
            "Counts.",
            "{}",
            in -> {
              throw new IllegalStateException("The warehouse is closed.");
            });
    ScriptedModel model =
        ScriptedModel.saying(
            "No plan.", "#E1 = stock[{}]\n#E2 = multiply[{\"a\":\"#E1\",\"b\":2}]");
    open(
        AgentServer.builder(
            ReWooAgent.builder(model)
                .tools(broken, Agents.multiply())
                .onToolError(OnToolError.FAIL)
                .build()));
    ask("How many?");
    assertThat(browser.text(".outcome[data-state=failed] .answer"))
        .contains("The warehouse is closed.");
    assertThat(browser.text("[data-step=E1][data-state=failed] .result")).contains("closed");
    assertThat(browser.text("[data-step=E2] .result")).isEqualTo("not called");
    assertThat(browser.text(".row[data-kind=note] bdi")).isEqualTo("correction");
    browser.photograph("failed");
  }

  @Test
  void aRunThatFailsAfterAPaymentSaysSoAndGoesOn() {
    Till till = new Till();
    ScriptedModel model =
        ScriptedModel.calling("refund", Till.ARGUMENTS)
            .thenFails(ModelException.Kind.UNAVAILABLE, "Down.")
            .thenSays("Paid back.");
    open(
        AgentServer.builder(Agents.react(model, till.toolsWithoutApproval()))
            .journals(JournalStore.inMemory()));
    ask("hello");
    browser.find(".resume");
    assertThat(browser.text(".outcome[data-state=failed] .effects li"))
        .isEqualTo("done refund " + Till.ARGUMENTS);
    browser.find(".resume").click();
    assertThat(browser.text(".outcome[data-state=done] .answer")).isEqualTo("Paid back.");
    assertThat(till.paid).hasSize(1);
  }

  @Test
  void aRunningCallShowsItsProgressAsText() {
    CountDownLatch seen = new CountDownLatch(1);
    open(AgentServer.builder(ProgressTest.reporting(() -> Agents.await(seen))));
    ask("Scan");

    await(() -> browser.text("[data-kind=tool] .progress").equals("1/2 <b>rows</b>"));
    assertThat(browser.evaluate(all("progress", "position"))).isEqualTo("0.5");
    seen.countDown();

    browser.find("[data-kind=tool][data-state=done]");
    assertThat(browser.evaluate(all(".progress", "textContent"))).isEqualTo("");
  }

  @Test
  void anApprovedCallIsDrawnAsRunningAlsoAfterAReload() throws IOException {
    Till till = new Till();
    CountDownLatch seen = new CountDownLatch(1);
    till.whilePaying = () -> Agents.await(seen);
    openAsApprover(AgentServer.builder(till.agent()).journals(JournalStore.inMemory()));
    ask("hello");
    browser.find("[data-hold=waiting] [name=by]").sendKeys("Eve");
    assertThat(browser.text("[data-kind=tool] .state")).isEqualTo("waits for a person");
    choice("approve").click();

    browser.find("[data-kind=tool][data-state=running]");
    browser.photograph("approved");
    browser.reload();
    browser.find(".run:has([data-hold=approved]) [data-kind=tool][data-state=running]");
    assertThat(browser.evaluate(all(".row, .outcome", "dataset.state")))
        .isEqualTo("done|running|running");
    seen.countDown();
    assertThat(browser.text(".outcome[data-state=done] .answer")).isEqualTo("Heard: paid");
    assertThat(browser.evaluate(all(".row", "dataset.state"))).isEqualTo("done|done|done");
  }

  @Test
  void aCutTextSaysSoAndLoadsTheRest() throws IOException {
    open(AgentServer.builder(StepTextsTest.reading().build()));
    ask("Read it.");
    browser.find(".outcome[data-state=done]");
    browser.find(".show-steps").click();
    browser.find("[data-kind=tool] summary").click();

    assertThat(browser.text(".cut")).startsWith("This is cut. The whole has 15,413 characters.");
    browser.photograph("cut");
    browser.find(".more").sendKeys(Keys.ENTER);
    assertThat(browser.text("pre:focus")).hasSize(15_413).endsWith("end of result");

    browser.find("[data-kind=model] summary").sendKeys(Keys.ENTER);
    browser.find(".whole-request").sendKeys(Keys.ENTER);
    assertThat(browser.text(".messages:focus")).contains("system", "Be brief.", "Read it.");
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void anImageInAnAnswerIsShown() throws IOException {
    Media chart = TraceContentTest.image(200).withName("chart.png");
    Toolset draw =
        Toolset.of(
            ToolSpec.builder("draw").description("Draws.").readOnly(true).build(),
            (arguments, context) -> ToolResult.of(chart));
    ScriptedModel model = ScriptedModel.calling("draw", "{}").thenSays("Here: " + chart);
    open(AgentServer.builder(Agents.react(model, draw)));
    ask("Draw it.");

    assertThat(browser.text(".outcome[data-state=done] .answer")).isEqualTo("Here: chart.png");
    assertThat(browser.find(".outcome img").getDomProperty("naturalWidth")).isEqualTo("200");
    assertThat(browser.console()).isEmpty();
  }
}
