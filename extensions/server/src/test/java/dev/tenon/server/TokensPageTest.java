package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.journal.JournalStore;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The asker's token and the approvers'. */
class TokensPageTest extends PageTest {
  private static final String TOKEN = "0123456789abcdef";
  private static final String NEW_TOKEN = "the-token-after-the-restart";
  private static final String KEPT = all(".token[data-kept]", "id");

  private final Till till = new Till();
  private final JournalStore store = JournalStore.inMemory();

  @Test
  void textThatIsNoTokenIsRefusedInPlainWordsAndTheFieldStays() {
    open(AgentServer.builder(Agents.echoing()).token(TOKEN));
    refused("\u201c" + TOKEN + "\u201d", "a curly quote");
    refused("01234567\n89abcdef", "a space or a line break");
    refused(TOKEN + "\u200b", "the character U+200B");
    refused("\u00e9" + TOKEN, "the character U+00E9");
    refused("  ", "blank");
    refused("x".repeat(9000), "too long");
    refused("not-the-token-of-this-server", "That is not the server's token.");

    give("#token", " " + TOKEN + " ");
    browser.find("#tokens[hidden]");
    ask("hello");
    awaitText(".outcome[data-state=done] .answer", "You said: hello");
  }

  @Test
  void aLinkBringsATokenWithCharactersThatABrowserEscapes() {
    String token = "0123456789\"<>`%41+&#";
    open(AgentServer.builder(Agents.echoing()).token(token));
    browser.find("#unlock:not([hidden])");
    browser.evaluate("location.hash = " + Json.quote("token=" + token));

    awaitValue(KEPT, "unlock");
  }

  @Test
  void eachTokenIsKeptRefusedAndForgottenByItself() {
    open(guarded(TOKEN, Client.APPROVER_TOKEN));
    give("#token", TOKEN);
    browser.find("#tokens[hidden]");
    ask("hello");
    browser.find("[data-hold=waiting]");
    browser.find("#show-tokens").click();
    for (String wrong : List.of("fedcba987654321O", TOKEN)) {
      give("#approver-token", "a b");
      awaitText("#approver-refusal", "a space");
      give("#approver-token", wrong);
      awaitText("#approver-refusal", "That is not the approvers' token.");
      assertThat(browser.evaluate(KEPT)).isEqualTo("unlock");
    }
    give("#approver-token", Client.APPROVER_TOKEN);
    awaitText("#inbox .entry", "refund");
    browser.find("[data-verb=approve]");

    browser.reload();
    awaitText("#inbox .entry", "refund");
    browser.find("#show-tokens").click();
    browser.find("#unlock-approver .forget").click();
    browser.find("#inbox[hidden]");
    browser.find("[data-hold=waiting]");
    assertThat(browser.evaluate(KEPT)).isEqualTo("unlock");
    browser.find("#unlock .forget").click();
    awaitText("#hint", "needs its token");
    assertThat((String) browser.evaluate("JSON.stringify([sessionStorage, localStorage])"))
        .doesNotContain(TOKEN, Client.APPROVER_TOKEN);
    assertThat(till.paid).isEmpty();
  }

  @Test
  void afterARestartWithANewTokenTheTabAsksAndGoesOn() {
    open(guarded(TOKEN, Client.APPROVER_TOKEN), "#token=" + TOKEN);
    ask("one");
    awaitText(".outcome[data-state=done] .answer", "Heard: one");
    restart(guarded(NEW_TOKEN, Client.APPROVER_TOKEN));
    ask("two");
    awaitText("#token-refusal", "no longer takes the token");
    give("#token", NEW_TOKEN);
    browser.find("#tokens[hidden]");
    ask("");
    awaitValue(all(".outcome[data-state=done] .answer", "textContent"), "Heard: one|Heard: two");
  }

  @Test
  void aNewApproversTokenIsAskedForAndLeavesTheAskersAlone() {
    open(guarded(TOKEN, Client.APPROVER_TOKEN), "#token=" + TOKEN);
    ask("hello");
    browser.find("[data-hold=waiting]");
    Object chat = browser.evaluate("location.href");
    browser.open(server.uri().resolve("#token=" + Client.APPROVER_TOKEN));
    awaitText("#inbox .entry", "refund");
    assertThat(browser.evaluate("location.href")).isEqualTo(chat);

    restart(guarded(TOKEN, NEW_TOKEN));
    lookNow();
    awaitText("#approver-refusal", "no longer takes the approvers' token");
    assertThat(browser.evaluate(KEPT)).isEqualTo("unlock");
    give("#approver-token", NEW_TOKEN);
    browser.find("[name=by]").sendKeys("Eve");
    choice("approve").click();
    awaitText(".outcome[data-state=done] .answer", "Heard: paid");
  }

  @Test
  void aLinksTokenLeavesTheAddressEvenIfItIsWrong() {
    open(
        AgentServer.builder(till.agent()).journals(store).approverToken(Client.APPROVER_TOKEN),
        "#token=that-of-an-earlier-start");
    awaitText("#approver-refusal", "That is not the approvers' token.");
    assertThat(browser.evaluate("location.href")).isEqualTo(server.uri().toString());
    assertThat(browser.evaluate(KEPT)).isEqualTo("");

    client.post("/generate", Client.HELLO);
    browser.open(server.uri().resolve("#token=" + Client.APPROVER_TOKEN));
    awaitText("#inbox .entry", "refund");
    assertThat(browser.evaluate("location.href")).isEqualTo(server.uri().toString());
    browser.find("#tokens[hidden]");
  }

  private AgentServerBuilder guarded(String token, String approverToken) {
    return AgentServer.builder(till.agent())
        .journals(store)
        .token(token)
        .approverToken(approverToken);
  }

  private static void refused(String text, String why) {
    give("#token", text);
    awaitText("#token-refusal", why);
  }

  private static void give(String field, String text) {
    browser.find("form:not([hidden]) > " + field).clear();
    browser.find(field).click();
    browser.insert(text);
    browser.press(Keys.ENTER);
  }
}
