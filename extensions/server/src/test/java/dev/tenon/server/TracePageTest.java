package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.JournalStore;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** A trace in a file. */
class TracePageTest extends PageTest {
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
    choice("approve").click();
    browser.find("[name=by]:invalid").sendKeys("Eve", Keys.ENTER);
    browser.resize(420, 1100);
    browser.prefer("dark");
    browser.photograph("approval-narrow");
    browser.prefer("light");
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(till.paid).isEmpty();
    choice("approve").click();
    assertThat(browser.text(".outcome[data-state=done] .answer")).startsWith("79.00 euros");
    assertThat(browser.text("[data-hold=approved] .when")).startsWith("by Eve");
    assertThat(till.paid).hasSize(1);
    browser.find("#inbox[hidden]");
    String drawn = all(".asked, .totals, .timeline, .plan, .hold .when, .outcome", "textContent");
    Object onServer = browser.evaluate(drawn);
    assertThat(browser.console()).isEmpty();

    openTrace(store, folder);
    assertThat(browser.evaluate(drawn)).isEqualTo(onServer);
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
    choice("deny").click();
    assertThat(browser.text("[data-hold=denied] .when")).contains(MARKUP);
    browser.find(".outcome[data-state=done]");
    assertThat(browser.text("[data-kind=tool] .state")).isEqualTo("denied");
    assertThat(model.prompt(1)).contains("Not ours.");
    assertThat(till.paid).isEmpty();

    openTrace(store, folder);
    assertThat(browser.text(".answer")).isEqualTo(hostile);
    assertThat(browser.text(".asked")).isEqualTo(hostile);
    browser.find(".row[data-kind=tool] summary").click();
    assertThat(browser.text(".row[data-kind=tool] pre")).contains("a<U+202E>b<U+200B>");
    assertThat(browser.evaluate("document.querySelectorAll('b, [onerror]').length")).isEqualTo(0L);
    assertThat(browser.evaluate("performance.getEntriesByType('resource').length")).isEqualTo(0L);
    assertThat(browser.console()).isEmpty();
  }
}
