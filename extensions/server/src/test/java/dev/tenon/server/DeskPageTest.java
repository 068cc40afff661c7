package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.journal.JournalStore;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Decisions, when the server, the network or another approver gets in the way. */
class DeskPageTest extends PageTest {
  private static final String CARD = "[data-hold=waiting]";
  private static final String ANSWER = ".outcome[data-state=done] .answer";

  private final Till till = new Till();
  private final JournalStore store = JournalStore.inMemory();

  @Test
  void whileTheServerIsDownNothingIsDecidedAndOneCanTryAgain() {
    askForRefund();
    closeServer();
    approve();
    awaitText(CARD, "Nothing was decided. The server cannot be reached.");
    lookNow();
    browser.find("#offline:not([hidden])");

    restart(desk());
    browser.find("#offline[hidden]");
    assertThat(till.paid).isEmpty();
    approve();
    awaitText(ANSWER, "Heard: paid");
    assertThat(till.paid).hasSize(1);
  }

  @Test
  void aDecisionWhoseReplyIsLostIsInDoubtUntilThePageHasFoundOut() {
    askForRefund();
    breakNetworkAtApprove("await send()");
    approve();
    awaitText(CARD, "it is not known whether it counted");
    await(() -> till.paid.size() == 1);
    approve();
    awaitText(CARD, "it is not known whether it counted");
    assertThat(browser.text("body")).doesNotContain("Nothing was decided");

    browser.evaluate("mend()");
    awaitText("#trouble", "The call of refund was approved by Eve.");
    awaitText(ANSWER, "Heard: paid");
    assertThat(till.paid).hasSize(1);
  }

  @Test
  void aDecisionThatIsLostOnItsWayIsFoundNotToHaveArrived() {
    askForRefund();
    breakNetworkAtApprove("");
    approve();
    awaitText(CARD, "it is not known whether it counted");
    browser.evaluate("mend()");
    awaitText(CARD, "has no record of the decision");
    assertThat(till.paid).isEmpty();
    approve();
    awaitText(ANSWER, "Heard: paid");
  }

  @Test
  void aProxysErrorIsNoProofThatNothingWasDecided() {
    askForRefund();
    intercept(
        "/approve", "(send) => send().then(() => new Response('Bad gateway', {status: 502}))");
    approve();
    awaitText("#trouble", "The call of refund was approved by Eve.");
    assertThat(till.paid).hasSize(1);
  }

  @Test
  void aDirectCallWhoseReplyIsLostMayHaveRun() {
    open(
        AgentServer.builder(Agents.echoing())
            .tools(till.toolsWithoutApproval())
            .toolRoutes(ToolAccess.ALL));
    browser.find("[data-tool=refund] summary").click();
    browser.find("[name=order]").sendKeys("o1");
    browser.find("[name=amount]").sendKeys("5");
    intercept("v1/tools/refund", "(send) => send().then(() => Promise.reject(new TypeError()))");
    browser.find("[data-verb=call]").click();
    awaitText(".called", "it is not known whether the tool ran");
    assertThat(till.paid).hasSize(1);
  }

  @Test
  void aGatewaysErrorInJsonIsNoProofEither() {
    askForRefund();
    intercept(
        "/approve",
        "(send) => send().then(() => Response.json({code: 14, message: 'Reset'}, {status: 503}))");
    approve();

    awaitText("#trouble", "The call of refund was approved by Eve.");
  }

  @Test
  void aCardThatHasJustComeOrMovedTakesNoClick() {
    ScriptedModel model =
        ScriptedModel.saying(
            """
            {"steps": [
              {"id": "E1", "forEach": ["a", "b"], "tool": "refund", "input": {"order": "#{item}", "amount": 5}},
              {"id": "E2", "after": ["E1"], "tool": "refund", "input": {"order": "later", "amount": 5}}]}""");
    Agent agent = ReWooAgent.builder(model).tools(till.tools()).build();
    openAsApprover(AgentServer.builder(agent).journals(store));
    ask("hello");
    browser.find("[name=by]").sendKeys("Eve");
    awaitValue(all(CARD + " [data-verb=approve]", "matches(':not([aria-disabled])')"), "true|true");
    // Each time that another card is the first to wait, its Approve is pressed at once.
    browser.evaluate(
        """
        ((first) => {
          window.pressed = [first()];
          window.sent = [];
          new MutationObserver(() => {
            const card = first();
            if (!card || pressed.includes(card)) return;
            pressed.push(card);
            card.querySelector('[name=by]').value = 'Eve';
            card.querySelector('[data-verb=approve]').click();
            sent.push(card.querySelector('.decide').disabled);
          }).observe(turns, { subtree: true, childList: true });
        })(() => document.querySelector('[data-hold=waiting]'))""");

    CountDownLatch bank = new CountDownLatch(1);
    till.whilePaying = () -> Agents.await(bank);
    approve();
    awaitText(CARD, "The run is at work. You can decide when it waits again.");
    awaitValue("sent.join()", "false");
    bank.countDown();
    approve();
    awaitValue("sent.join()", "false,false");

    awaitText(CARD, "later");
    assertThat(till.paid).hasSize(2);
  }

  @Test
  void goingOnWithoutACallThatWasCutShortLeavesItsEffectUnknown() {
    till.whilePaying = () -> Agents.await(new CountDownLatch(1));
    askForRefund();
    approve();
    await(() -> till.paid.size() == 1);
    browser.find("#stop").click();
    awaitText(CARD, "Go on without it");
    choice("deny").click();

    browser.find(ANSWER);
    assertThat(browser.text("[data-hold=denied]"))
        .contains("Not run again", "It may have had its effect.");
    assertThat(browser.text(".effects li")).startsWith("effect unknown refund");
    awaitValue(all(".row[data-kind=tool] :is(.state, .time)", "textContent"), "effect unknown|");
  }

  @Test
  void yourOwnChatNamesNoSenderAndOffersDeleteOnlyWhenThatCanWork() {
    openAsApprover(desk().context(headers -> "ada", user -> ToolContext.of(String.class, user)));
    ask("hello");
    browser.find(CARD + " [name=by]").sendKeys("Eve");
    assertThat(browser.find("main").getText()).doesNotContain("from ada", "Delete");

    approve();
    awaitText("#delete", "Delete");
    browser.evaluate("location.hash = document.querySelector('.turn').dataset.run");
    awaitText(".from", "from ada");
  }

  @Test
  void anApprovedCallIsLiveBeforeAndAfterAReload() {
    CountDownLatch bank = new CountDownLatch(1);
    till.whilePaying = () -> Agents.await(bank);
    askForRefund();
    approve();
    for (int visit = 0; visit < 2; visit++) {
      browser.find(".row[data-kind=tool][data-state=running]");
      browser.find("[data-hold=approved]");
      awaitText("#stop", "Stop");
      assertThat(browser.text(".turn")).doesNotContain("Needs approval", "No answer");
      browser.reload();
    }
    browser.find(".outcome[data-state=running]");
    bank.countDown();
    awaitText(ANSWER, "Heard: paid");
  }

  @Test
  void stoppingAnApprovedCallLeavesItsEffectUnknown() {
    till.whilePaying = () -> Agents.await(new CountDownLatch(1));
    askForRefund();
    approve();
    await(() -> till.paid.size() == 1);
    browser.find("#stop").click();
    awaitText(CARD, "Effect unknown");
  }

  @Test
  void thePageFollowsADecisionThatIsMadeElsewhere() {
    askForRefund();
    decideElsewhere("approve");
    awaitText(ANSWER, "Heard: paid");
    browser.find("#inbox[hidden]");
  }

  @Test
  void whoeverComesSecondIsToldWhatWasDecided() {
    askForRefund();
    intercept("/approve", "(send) => new Promise((go) => { window.deliver = go; }).then(send)");
    approve();
    awaitValue("'deliver' in window", true);
    decideElsewhere("deny");
    browser.evaluate("deliver()");
    awaitText("#trouble", "The call of refund was denied by Bob.");
    browser.find("[data-hold=denied]");
    assertThat(till.paid).isEmpty();
  }

  @Test
  void onAPhoneEachCardComesIntoViewAndNoKeyDecidesByAccident() {
    ScriptedModel model =
        ScriptedModel.saying("A line.\n\n".repeat(60))
            .thenCalls("refund", Till.ARGUMENTS)
            .thenCalls("refund", "{\"order\":\"o2\",\"amount\":5}")
            .thenSays("Both are paid.");
    openAsApprover(AgentServer.builder(Agents.react(model, till.tools())).journals(store));
    browser.resize(360, 640);
    ask("Tell me a lot.");
    browser.find(ANSWER);
    ask("Refund both.");
    for (String order : List.of("o1", "o2")) {
      awaitText(CARD, order);
      awaitValue("document.activeElement.dataset.hold", "waiting");
      awaitValue(
          """
          [document.activeElement.querySelector('h2'), document.querySelector('[data-verb=approve]')].every((it) => {
            const {x, y, width, height} = it.getBoundingClientRect();
            return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
          })""",
          true);
      browser.press(Keys.ENTER, Keys.SPACE);
      assertThat(browser.text("#news")).isEqualTo("refund needs a decision.");
      assertThat(till.paid).noneMatch(paid -> paid.contains(order));
      browser.find(CARD + " [name=by]").clear();
      browser.find(CARD + " [name=by]").sendKeys("Eve");
      choice("approve").sendKeys(Keys.ENTER);
    }
    awaitText(ANSWER, "Both are paid.");
    assertThat(browser.evaluate("document.activeElement.matches('.turn, .turn :not(button)')"))
        .isEqualTo(true);
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);

    browser.find("#menu").click();
    browser.find("#chats .entry").click();
    awaitText(ANSWER, "Both are paid.");
  }

  private AgentServerBuilder desk() {
    return AgentServer.builder(till.agent()).journals(store).approverToken(Client.APPROVER_TOKEN);
  }

  private void askForRefund() {
    openAsApprover(desk());
    ask("hello");
    browser.find("[name=by]").sendKeys("Eve");
  }

  private static void approve() {
    choice("approve").click();
  }

  /** From the approval on, no reply reaches the page. */
  private static void breakNetworkAtApprove(String first) {
    intercept(
        "/approve",
        "async (send) => { window.fetch = () => Promise.reject(new TypeError()); %s; throw new TypeError(); }"
            .formatted(first));
  }

  private void decideElsewhere(String verb) {
    Client.Result runs = client.get("/v1/runs", Client.APPROVER);
    client.post(
        "/v1/runs/" + runs.at("/runs/0/id") + "/" + verb,
        "{'hold':'" + runs.at("/runs/0/holds/0/id") + "','by':'Bob'}",
        Client.APPROVER);
  }
}
