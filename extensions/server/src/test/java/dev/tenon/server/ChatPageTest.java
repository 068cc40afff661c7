package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.ModelException;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolContext;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Turns, the list of chats, and the address. */
class ChatPageTest extends PageTest {
  private static final String ANSWERS = all(".outcome[data-state=done] .answer", "textContent");

  @Test
  void turnsStayOnScreenGoToTheModelAndSurviveAReload() {
    ScriptedModel model = ScriptedModel.saying("Hello, Ada.", "You are Ada.");
    open(AgentServer.builder(Agents.react(model)));
    ask("I am Ada.");
    awaitValue(ANSWERS, "Hello, Ada.");
    ask("Who am I?");
    awaitValue(ANSWERS, "Hello, Ada.|You are Ada.");
    assertThat(model.prompt(1)).containsSubsequence("I am Ada.", "Hello, Ada.", "Who am I?");
    assertThat(browser.text("#news")).isEqualTo("Answer: You are Ada.");
    assertThat(browser.evaluate("document.activeElement.id")).isEqualTo("question");

    browser.reload();
    awaitValue(ANSWERS, "Hello, Ada.|You are Ada.");
    assertThat(browser.evaluate(all(".asked", "textContent"))).isEqualTo("I am Ada.|Who am I?");
    assertThat(browser.console()).isEmpty();
  }

  @Test
  void backAndForwardMoveBetweenChatsAndEachKeepsItsDraft() {
    open(AgentServer.builder(Agents.echoing()));
    ask("one");
    awaitValue(ANSWERS, "You said: one");
    browser.find("#question").sendKeys("half a thought");
    browser.find("#new-chat").click();
    browser.press("two", Keys.ENTER);
    awaitValue(ANSWERS, "You said: two");

    browser.evaluate("history.go(-2)");
    awaitValue(ANSWERS, "You said: one");
    assertThat(browser.text(".entry[aria-current=page] bdi")).isEqualTo("one");
    browser.reload();
    awaitValue("question.value", "half a thought");
    browser.evaluate("history.forward()");
    awaitText("#hint", "Ask a question");
    assertThat(browser.evaluate("question.value")).isEqualTo("");
    browser.evaluate("history.forward()");
    awaitValue(ANSWERS, "You said: two");
  }

  @Test
  void aPastedLinkShowsItsRunAndASlowReplyForTheLastOneNeverDraws() {
    Till till = new Till();
    openAsApprover(AgentServer.builder(till.agent()).journals(JournalStore.inMemory()));
    String a = client.post("/generate", Client.HELLO).at("/error/run_id");
    String b = client.post("/generate", Client.HELLO).at("/error/run_id");
    visit(a);
    browser.find("[name=by]").sendKeys("Eve");
    choice("approve");
    // The address has changed, and its event has not come yet.
    browser.evaluate(
        "(location.hash = '%s', document.querySelector('[data-verb=approve]').click())"
            .formatted(b));
    awaitValue(all(".turn", "dataset.run"), b);

    intercept(
        a,
        "(send) => send().then((reply) => new Promise((go) => { window.deliver = () => go(reply); }))");
    visit(a);
    awaitValue("'deliver' in window", true);
    assertThat(browser.evaluate(all(".turn", "dataset.run"))).isEqualTo("");
    visit(b);
    browser.find("[name=by]").clear();
    browser.evaluate("deliver()");
    browser.find("[name=by]").sendKeys("Eve");
    choice("approve").click();

    awaitValue(ANSWERS, "Heard: paid");
    assertThat(browser.evaluate(all(".turn", "dataset.run"))).isEqualTo(b);
    assertThat(client.get("/v1/runs/" + a).at("/status")).isEqualTo("waiting");
    assertThat(till.paid).hasSize(1);
  }

  @Test
  void anAddressThatNamesNothingSaysSoAndTakesANewQuestion() {
    open(AgentServer.builder(Agents.echoing()));
    for (String address : List.of("nothing", "c/nothing", "c/", "..", "c/%zz", "a/b?c")) {
      visit(address);
      awaitValue("location.hash", "#" + address);
      awaitText("#hint", "There is no such " + (address.startsWith("c/") ? "chat" : "run"));
    }
    ask("hello");
    awaitValue(ANSWERS, "You said: hello");
  }

  @Test
  void theListShowsOnesOwnChatsWithTheirStatesAPageAtATime() {
    open(AgentServer.builder(Agents.echoing()));
    ask("fail");
    awaitText("#chats .entry .status", "failed");
    String mine = keyOfBrowser();
    for (int i = 0; i < 21; i++) {
      start("mine " + i, mine);
    }
    String theirs = start("theirs", "the-key-of-another-browser");
    lookNow();
    awaitText("#chats .heading", "20 and more");
    browser.find("#chats .more").click();

    awaitValue("document.querySelectorAll('#chats .entry').length", 22L);
    assertThat(browser.text("#chats .entry:last-child")).startsWith("failfailed");
    assertThat(browser.text("#chats")).doesNotContain("theirs");
    assertThat(browser.evaluate("document.activeElement.id")).isEqualTo("chats");
    visit("c/" + theirs);
    awaitValue(ANSWERS, "You said: theirs");
    assertThat(browser.evaluate(all("#ask, #delete", "hidden"))).isEqualTo("true|true");
  }

  @Test
  void aChatThatPaidAndThenFailedIsFoundAgainAndIsDeletedOnlyAfterAsking() {
    ScriptedModel model =
        ScriptedModel.calling("refund", Till.ARGUMENTS)
            .thenFails(ModelException.Kind.UNAVAILABLE, "Down.");
    open(AgentServer.builder(Agents.react(model, new Till().toolsWithoutApproval())));
    ask(MARKUP);
    browser.find(".outcome[data-state=failed]");
    browser.find("#new-chat").click();
    awaitText("#chats .entry", "Called refund");
    assertThat(browser.text("#chats .status")).isEqualTo("failed");
    browser.find("#chats .entry").click();
    assertThat(browser.text(".outcome[data-state=failed]")).contains("refund");
    assertThat(browser.evaluate("document.querySelectorAll('b, [onerror]').length")).isEqualTo(0L);

    browser.find("#delete").sendKeys(Keys.ENTER);
    browser.press(Keys.ENTER, Keys.SPACE);
    browser.find("#keep").click();
    browser.find("#delete").click();
    browser.find("#delete-now").click();
    browser.find("#chats[hidden]");
    assertThat(browser.evaluate("location.hash")).isEqualTo("");
  }

  @Test
  void theInboxShowsMoreThanItsFirstPage() {
    openAsApprover(AgentServer.builder(new Till().agent()).journals(JournalStore.inMemory()));
    for (int i = 0; i < 101; i++) {
      client.post("/generate", Client.HELLO);
    }
    lookNow();
    awaitText("#inbox .heading", "100 and more");
    browser.find("#inbox .more").click();
    awaitValue("document.querySelectorAll('#inbox .entry').length", 101L);
  }

  @Test
  void aStreamThatBreaksIsTakenUpAgainWithoutRepeatingItself() {
    Agents.Held model = new Agents.Held();
    open(AgentServer.builder(Agents.react(model)));
    intercept(
        "/events",
        """
        (send) => send().then((reply) => new Response(reply.body.pipeThrough(new TransformStream({
          start(stream) { window.cut = () => stream.error(new TypeError('network error')); }}))))""");
    ask("Go");
    awaitText(".answer", "one");
    browser.evaluate("(mend(), cut())");
    model.release.countDown();
    awaitValue(ANSWERS, "one two");
    assertThat(browser.evaluate(all(".row", "dataset.kind"))).isEqualTo("model");
  }

  @Test
  void whereNoStreamGetsThroughTheAnswerStillComes() {
    Agents.Held model = new Agents.Held();
    open(AgentServer.builder(Agents.react(model)));
    intercept("/events", "() => Promise.reject(new TypeError())");
    ask("Go");
    browser.find(".outcome[data-state=running]");
    model.release.countDown();
    awaitValue(ANSWERS, "one two");
  }

  @Test
  void aTurnFromAnotherTabAppearsAndTheFailedOneBeforeItCanNoLongerGoOn() {
    ScriptedModel model =
        ScriptedModel.calling("refund", Till.ARGUMENTS)
            .thenFails(ModelException.Kind.UNAVAILABLE, "Down.")
            .thenSays("It was paid.");
    open(
        AgentServer.builder(Agents.react(model, new Till().toolsWithoutApproval()))
            .journals(JournalStore.inMemory()));
    ask("Refund it.");
    browser.find(".resume");
    client.post(
        "/v1/conversations/" + browser.evaluate("location.hash.slice(3)") + "/turns",
        "{'content':'Was it paid?'}",
        "X-Tenon-Client",
        keyOfBrowser());
    lookNow();
    awaitValue(ANSWERS, "It was paid.");
    awaitValue("document.querySelectorAll('.resume').length", 0L);
  }

  @Test
  void aNewTurnAppearsInAChatThatIsSomeoneElses() {
    open(AgentServer.builder(Agents.echoing()));
    ask("mine");
    awaitValue(ANSWERS, "You said: mine");
    String theirKey = "the-key-of-another-browser";
    String theirs = start("one", theirKey);
    visit("c/" + theirs);
    awaitValue(ANSWERS, "You said: one");
    client.post(
        "/v1/conversations/" + theirs + "/turns", "{'content':'two'}", "X-Tenon-Client", theirKey);
    lookNow();
    awaitValue(ANSWERS, "You said: one|You said: two");
  }

  @Test
  void underAPathWithLoginsAnApproverGoesFromTheInboxToARunAndItsChat() {
    open(
        AgentServer.builder(new Till().agent())
            .rootPath("/desk")
            .journals(JournalStore.inMemory())
            .context(headers -> headers.first("X-User").orElse("eve"), name -> ToolContext.empty())
            .approver(headers -> "Eve"));
    client.post("/v1/conversations", "{'content':'hello'}", "X-User", "ada");
    browser.open(server.uri().resolve("/desk/"));
    browser.find("#inbox .entry").click();
    browser.find("#whole-chat").click();
    awaitText("#title", "hello");
    assertThat(browser.evaluate(all("#ask, #chats, #show-tokens", "hidden")))
        .isEqualTo("true|true|true");
    choice("approve").click();
    assertThat(browser.text("[data-hold=approved] .when")).startsWith("by Eve");
  }

  private static String keyOfBrowser() {
    return (String) browser.evaluate("localStorage.getItem('tenon:/:client')");
  }

  private String start(String question, String browserKey) {
    String body = "{'content':'%s','key':'the key of %s'}".formatted(question, question);
    return client.post("/v1/conversations", body, "X-Tenon-Client", browserKey).at("/conversation");
  }

  private static void visit(String address) {
    browser.evaluate("location.hash = " + Json.quote(address));
  }
}
