package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.journal.JournalStore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page as a chat. */
class ChatPageTest extends PageTest {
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
}
