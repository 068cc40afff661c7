package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in Chromium. It leaves screenshots in {@code target/screenshots}. */
@Tag("wide")
class PageTest extends ServerTest {
  private static final String MARKUP = "<img src=x onerror=\"document.title='broken'\"><b>bold</b>";
  private static Browser browser;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  @Test
  void aPlanLightsUpAsItsStepsRun() throws IOException {
    CountDownLatch lamps = new CountDownLatch(1);
    Toolset tools =
        Toolset.join(
            Agents.tool(
                "price",
                "Looks up an item's price in euros.",
                "{'item':{'type':'string','description':'its name in the catalogue'}}",
                in -> {
                  if (in.path("item").asText().equals("lamp")) {
                    Agents.await(lamps);
                    return "39.50";
                  }
                  return "249.00";
                }),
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
            "→ Please refund A-1002.|→ \"A-1002\"|2 done, 1 skipped|skipped|waits for a person");
    assertThat(till.paid).isEmpty();
    browser.photograph("untrusted");

    browser.find("[name=by]").sendKeys("Eve");
    browser.find("[data-verb=approve]").click();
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
  void theFormSendsNumbersAsTypedAndShowsARefusal() {
    open(AgentServer.builder(Agents.echoing()).tools(Agents.multiply()));
    browser.find("[data-tool=multiply] summary").click();
    browser.find("[name=a]").sendKeys("12345678901234567891");
    browser.find("[data-tool=multiply] button").click();
    assertThat(browser.text(".called.error pre")).containsPattern("\\bb\\b");
    browser.find("[name=b]").sendKeys("1");
    browser.find("[data-tool=multiply] button").click();
    assertThat(browser.text(".called:not(.error) pre")).isEqualTo("12345678901234567891");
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
  void stopCancelsTheRun() throws InterruptedException {
    Agents.Held model = new Agents.Held();
    open(AgentServer.builder(Agents.react(model)));
    ask("Go");
    assertThat(browser.text(".answer:not(:empty)")).startsWith("one");
    browser.find("#stop").click();
    assertThat(browser.text(".outcome[data-state=failed] .answer"))
        .isEqualTo("You stopped the run.");
    assertThat(model.cancelled.await(1, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void aGuardedServerAsksForItsToken() {
    open(AgentServer.builder(Agents.echoing()).token("0123456789abcdef"));
    browser.find("#unlock:not([hidden]) input").sendKeys("0123456789abcdef", Keys.ENTER);
    browser.find("#unlock[hidden]");
    ask("hello");
    assertThat(browser.text(".outcome[data-state=done] .answer")).isEqualTo("You said: hello");
  }

  @Test
  void anApproverUnlocksThePageWithTheirOwnToken() {
    Till till = new Till();
    open(
        AgentServer.builder(till.agent())
            .journals(JournalStore.inMemory())
            .approverToken("fedcba9876543210"));
    ask("hello");
    browser.find("[name=by]").sendKeys("Eve");
    browser.find("[data-verb=approve]").click();
    assertThat(browser.text("#trouble:not([hidden])")).contains("approvers' token");
    assertThat(till.paid).isEmpty();

    browser.find("#unlock:not([hidden]) input").sendKeys("fedcba9876543210", Keys.ENTER);
    browser.find("#inbox .entry");
    assertThat(browser.text("#inbox .entry")).contains("refund");
  }

  @Test
  void aQuestionIsAnsweredWithNoApproversToken() {
    open(
        AgentServer.builder(Agent.ofTool(AskUser.tool(), "ask_user"))
            .journals(JournalStore.inMemory()));
    ask("Which <b>lamp</b>?");
    assertThat(browser.text("[data-hold=waiting]"))
        .contains("Question", "Which <b>lamp</b>?")
        .doesNotContain("Approve");
    browser.find(".decide [name=answer]").sendKeys("The red one");
    browser.find("[data-verb=answer]").click();
    assertThat(browser.text("[data-hold=answered]")).contains("The red one");
  }

  @Test
  void aLinksTokenUnlocksThePageAndLeavesTheAddress() {
    Till till = new Till();
    openAsApprover(AgentServer.builder(till.agent()).journals(JournalStore.inMemory()));
    client.post("/generate", Client.HELLO);
    assertThat(browser.evaluate("location.href")).isEqualTo(server.uri().toString());

    // The page forgets the token, and takes it again from a link that is opened in the same tab.
    browser.open(server.uri());
    browser.find("#unlock:not([hidden])");
    browser.open(server.uri().resolve("#token=" + Client.APPROVER_TOKEN));
    assertThat(browser.text("#inbox .entry")).contains("refund");
    assertThat(browser.evaluate("location.href")).isEqualTo(server.uri().toString());
    assertThat(browser.evaluate("localStorage.length + sessionStorage.length")).isEqualTo(0L);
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
    assertThat(browser.text(".answer")).endsWith("It had already called refund.");
    browser.find(".resume").click();
    assertThat(browser.text(".outcome[data-state=done] .answer")).isEqualTo("Paid back.");
    assertThat(till.paid).hasSize(1);
  }

  @Test
  void aRefundIsApprovedAfterARestartAndItsTraceIsTheSameView(@TempDir Path folder)
      throws IOException {
    Till till = new Till();
    JournalStore store = JournalStore.folder(folder);
    ScriptedModel model =
        ScriptedModel.saying(
            "billing",
            """
            Plan: Two lamps. #E1 = multiply[{"a":39.50,"b":2}]
            Plan: Pay them back. #E2 = refund[{"order":"A-1002","amount":"#E1"}]""",
            "79.00 euros for the two lamps are on their way back to you.");
    Agent billing =
        ReWooAgent.builder(model)
            .name("billing")
            .description("Refunds.")
            .tools(Agents.multiply(), till.tools())
            .build();
    Agent desk =
        RouterAgent.builder(model)
            .name("desk")
            .description("Answers customers about their orders.")
            .branch(billing)
            .build();
    openAsApprover(AgentServer.builder(desk).journals(store).tools(till.tools()));
    browser.resize(1200, 820);
    ask("Please refund both lamps of order A-1002.");
    assertThat(browser.text("[data-hold=waiting] .call"))
        .isEqualTo("refund {\"order\":\"A-1002\",\"amount\":\"79.00\"}");
    assertThat(browser.text("[data-step=E2] .result")).isEqualTo("waits for a person");
    assertThat(browser.evaluate("document.querySelectorAll('[data-state=failed]').length"))
        .isEqualTo(0L);
    browser.photograph("approval");

    openAsApprover(AgentServer.builder(desk).journals(store));
    browser.find(".entry").click();
    browser.find("[data-verb=approve]").click();
    browser.find("[name=by]:invalid").sendKeys("Eve", Keys.ENTER);
    browser.resize(420, 1100);
    browser.prefer("dark");
    browser.photograph("approval-narrow");
    browser.prefer("light");
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(till.paid).isEmpty();
    browser.find("[data-verb=approve]").click();
    assertThat(browser.text(".outcome[data-state=done] .answer")).startsWith("79.00 euros");
    assertThat(browser.text("[data-hold=approved] .when")).startsWith("by Eve");
    assertThat(till.paid).hasSize(1);
    browser.find("#inbox[hidden]");
    String onServer = browser.text(".run");
    assertThat(browser.console()).isEmpty();

    openTrace(store, folder);
    assertThat(browser.text(".run")).isEqualTo(onServer);
    assertThat(browser.text("[data-step=E2][data-state=done] .result")).isEqualTo("→ paid");
    browser.resize(1200, 820);
    browser.photograph("trace");
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void hiddenCharactersAreSpeltOutAndATraceKeepsTextAsText(@TempDir Path folder)
      throws IOException {
    Till till = new Till();
    JournalStore store = JournalStore.inMemory();
    String hostile = "</script><!--<script>" + MARKUP + "{{script}}$1";
    String arguments = "{\"order\":" + Json.quote("a\u202eb\u200b" + hostile) + ",\"amount\":1}";
    ScriptedModel model = ScriptedModel.calling("refund", arguments).thenSays(hostile);
    openAsApprover(
        AgentServer.builder(Agents.react(model, till.tools()))
            .journals(store)
            .context(headers -> MARKUP, name -> ToolContext.empty()));
    ask(hostile);
    assertThat(browser.text(".from")).isEqualTo("from " + MARKUP);
    assertThat(browser.text("[data-hold=waiting] .call")).contains("a<U+202E>b<U+200B></script>");
    browser.find("[name=by]").sendKeys(MARKUP);
    browser.find("[name=note]").sendKeys("Not ours.");
    browser.find("[data-verb=deny]").click();
    assertThat(browser.text("[data-hold=denied] .when")).contains(MARKUP);
    assertThat(model.prompt(1)).contains("Not ours.");
    assertThat(till.paid).isEmpty();

    openTrace(store, folder);
    assertThat(browser.text(".answer")).isEqualTo(hostile);
    assertThat(browser.text(".asked")).isEqualTo(hostile);
    assertThat(browser.text(".row[data-kind=tool] pre")).contains("a<U+202E>b<U+200B>");
    assertThat(browser.evaluate("document.querySelectorAll('b, [onerror]').length")).isEqualTo(0L);
    assertThat(browser.evaluate("performance.getEntriesByType('resource').length")).isEqualTo(0L);
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void thePageFollowsADecisionThatIsMadeElsewhere() {
    openAsApprover(AgentServer.builder(new Till().agent()).journals(JournalStore.inMemory()));
    ask("hello");
    browser.find("[data-hold=waiting]");
    Client.Result runs = client.get("/v1/runs", Client.APPROVER);
    client.post(
        "/v1/runs/" + runs.at("/runs/0/id") + "/approve",
        "{'hold':'" + runs.at("/runs/0/holds/0/id") + "','by':'eve'}",
        Client.APPROVER);
    assertThat(browser.text(".outcome[data-state=done] .answer")).isEqualTo("Heard: paid");
  }

  @Test
  void aCallWhoseEffectIsUnknownIsConfirmedWithItsResult() {
    JournalStore store = JournalStore.inMemory();
    Till till = new Till();
    CountDownLatch paying = new CountDownLatch(1);
    till.whilePaying =
        () -> {
          paying.countDown();
          Agents.await(new CountDownLatch(1));
        };
    openAsApprover(AgentServer.builder(till.agent()).journals(store));
    ask("hello");
    browser.find("[name=by]").sendKeys("Eve");
    browser.find("[data-verb=approve]").click();
    Agents.await(paying);

    openAsApprover(AgentServer.builder(till.agent()).journals(store));
    browser.find(".entry").click();
    assertThat(browser.text("[data-hold=waiting] h2")).isEqualTo("Effect unknown");
    browser.find("[name=by]").sendKeys("Eve");
    browser.find("[data-verb=confirm]").click();
    browser.find("[name=note]:invalid").sendKeys("It went through.");
    browser.find("[data-verb=confirm]").click();
    assertThat(browser.text(".outcome[data-state=done] .answer"))
        .isEqualTo("Heard: It went through.");
    assertThat(till.paid).hasSize(1);
  }

  @Test
  void aRunningCallShowsItsProgressAsText() {
    CountDownLatch seen = new CountDownLatch(1);
    open(AgentServer.builder(ProgressTest.reporting(() -> Agents.await(seen))));
    ask("Scan");

    await(() -> browser.text("[data-kind=tool] .progress").equals("1/2 <b>rows</b>"));
    seen.countDown();

    assertThat(browser.text("[data-kind=tool][data-state=done] .progress")).isEmpty();
  }

  /** Opens the finished run's trace from a file, with the server gone. */
  private void openTrace(JournalStore store, Path folder) throws IOException {
    browser.open(URI.create("about:blank"));
    closeServer();
    SavedRun run = SavedRun.read(store.journal(store.list(RunState.FINISHED).get(0)));
    browser.open(Files.writeString(folder.resolve("trace.html"), TracePage.of(run)).toUri());
  }

  private void openAsApprover(AgentServerBuilder builder) {
    open(builder.approverToken(Client.APPROVER_TOKEN), "#token=" + Client.APPROVER_TOKEN);
  }

  private void open(AgentServerBuilder builder) {
    open(builder, "");
  }

  private void open(AgentServerBuilder builder, String fragment) {
    // The page before would go on asking a server that has gone.
    browser.open(URI.create("about:blank"));
    serve(builder.shutdownGrace(Duration.ZERO));
    browser.open(URI.create(server.uri() + fragment));
  }

  /** A script that lists one property of all the elements that match. */
  private static String all(String selector, String property) {
    return "[...document.querySelectorAll('%s')].map((it) => it.%s).join('|')"
        .formatted(selector, property);
  }

  private static void ask(String question) {
    browser.find("#question").sendKeys(question, Keys.ENTER);
  }
}
