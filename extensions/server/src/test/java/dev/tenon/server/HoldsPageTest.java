package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.journal.JournalStore;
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
    browser.find("[data-verb=answer]").click();
    assertThat(browser.text("[data-hold=answered]")).contains("The red one");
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
}
