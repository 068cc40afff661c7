package dev.tenon.server;

import static dev.tenon.server.FormsPageTest.choose;
import static dev.tenon.server.FormsPageTest.errorAt;
import static dev.tenon.server.FormsPageTest.type;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.journal.JournalStore;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** The cards of calls that wait for a person. */
class HoldsPageTest extends PageTest {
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
    choice("answer").click();
    assertThat(browser.text("[data-hold=answered]")).contains("The red one");
  }

  @Test
  void aQuestionsFormHasEachErrorAtItsField() {
    open(AgentServer.builder(FieldErrorsTest.asking()).journals(JournalStore.inMemory()));
    ask("Book it");
    type("ada", "mail");
    choose("'\"c\"'", "room");
    assertThat(browser.text(".hold .form")).contains("Your address", "default 2", "Cellar");
    choice("answer").click();
    assertThat(errorAt("mail")).isEqualTo("Expected the format email.");

    type("ada@shop.example", "mail");
    choice("answer").click();
    browser.find("[data-hold=answered]");
    assertThat(browser.evaluate(all(".hold .value", "textContent")))
        .isEqualTo("ada@shop.example|2|c");
  }

  @Test
  void aCallIsApprovedWithChangesOnceTheyFit() throws IOException {
    Till till = new Till();
    openAsApprover(AgentServer.builder(till.agent()).journals(JournalStore.inMemory()));
    ask("hello");
    browser.find("[name=by]").sendKeys("Eve");
    browser.find("[data-verb=edit]").click();
    type("9,50", "amount");
    choice("approve").click();
    assertThat(errorAt("amount")).contains("9,50");
    assertThat(till.paid).isEmpty();
    browser.resize(1280, 900);
    browser.photograph("editing");

    type("9.50", "amount");
    choice("approve").click();
    assertThat(browser.text(".outcome[data-state=done] .answer")).startsWith("Heard: paid");
    assertThat(till.paid).containsExactly("{\"order\":\"o1\",\"amount\":9.50}");
    assertThat(browser.text(".hold:focus h2")).isEqualTo("Approved with changes");
    assertThat(browser.evaluate(all(".hold :is(del, ins)", "textContent"))).isEqualTo("19.90|9.50");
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
    choice("approve").click();
    Agents.await(paying);

    openAsApprover(AgentServer.builder(till.agent()).journals(store));
    browser.find(".entry").click();
    assertThat(browser.text("[data-hold=waiting] h2")).isEqualTo("Effect unknown");
    browser.find("[name=by]").sendKeys("Eve");
    choice("confirm").click();
    browser.find("[name=note]:invalid").sendKeys("It went through.");
    choice("confirm").click();
    assertThat(browser.text(".outcome[data-state=done] .answer"))
        .isEqualTo("Heard: It went through.");
    assertThat(till.paid).hasSize(1);
  }
}
