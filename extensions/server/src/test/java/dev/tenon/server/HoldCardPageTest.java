package dev.tenon.server;

import static dev.tenon.server.FormsPageTest.choose;
import static dev.tenon.server.FormsPageTest.errorAt;
import static dev.tenon.server.FormsPageTest.type;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** A hold's card by itself, on a scripted desk that replies when the test tells it to. */
class HoldCardPageTest extends PageTest {
  private static final String ORDER =
      """
      {"order":{"id":9007199254740993,"speed":"SLOW","lines":[{"sku":"a\u202eb\\r\\nc\u00a0","price":19.90}]},\
      "note":"","unknown":null}""";

  @BeforeEach
  void makeADesk() {
    open(AgentServer.builder(Agents.echoing()));
    browser.evaluate(
        """
        import("/page/holds.js").then(({ HoldCard }) => {
          window.sent = [];
          window.me = { may: true, name: "Eve", nameIsFixed: false, how: "token" };
          const desk = {
            approver: () => me,
            askForApproverToken: () => sent.push("token"),
            decide: (verb, body) => new Promise((resolve, reject) => {
              sent.push(`${verb} ${body}`);
              Object.assign(window, { resolve, reject });
            }),
          };
          window.show = (hold) => {
            window.card = new HoldCard(desk);
            card.update((window.hold = hold));
            document.body.style = "display: block; height: auto; max-width: 760px; padding: 12px";
            document.body.replaceChildren(card.element);
          };
        })""");
  }

  @Test
  void everyValueIsShownWithItsHiddenCharactersAndItsOrigin() throws IOException {
    ObjectNode hold = hold(ORDER).put("why", "The argument note depends on untrusted text.");
    hold.putArray("influences")
        .addObject()
        .put("kind", "argument")
        .put("parameter", "note")
        .put("source", "mail")
        .put("step", "E1");
    show(hold);

    assertThat(browser.evaluate(all(".value", "textContent")))
        .isEqualTo("9007199254740993|SLOW|a<U+202E>b<U+000D>\nc<U+00A0>|19.90||null");
    assertThat(browser.evaluate(all(".path", "textContent")))
        .isEqualTo("id|speed|lines[0].sku|lines[0].price");
    assertThat(browser.evaluate(all("[data-argument]:has(.origin)", "textContent")))
        .isEqualTo("noteDepends on untrusted text from mail (E1)");
    browser.photograph("hold");

    show(hold("{\"amount\":1,\"amount\":1000}"));
    assertThat(browser.find(".call").getText()).isEqualTo("place {\"amount\":1,\"amount\":1000}");
  }

  @Test
  void digitsAfterAWordThatReadsRightToLeftKeepTheirOrder() throws IOException {
    show(hold("{\"account\":\"\u05d0 100 200\"}"));

    assertThat(
            browser.evaluate(
                """
                (() => {
                  const text = document.querySelector(".value bdi").lastChild;
                  const leftOf = (group) => {
                    const range = new Range();
                    range.setStart(text, text.data.indexOf(group));
                    range.setEnd(text, text.data.indexOf(group) + 3);
                    return range.getBoundingClientRect().left;
                  };
                  return leftOf("100") < leftOf("200");
                })()"""))
        .isEqualTo(true);
  }

  @Test
  void anEditIsShownAndJustThatIsSent() throws IOException {
    show(hold(ORDER));
    click("edit");
    type("9.50", "order", "lines", "0", "price");
    browser.find("[name=sku]").sendKeys("d");
    choose("absent", "note");
    assertThat(browser.evaluate(all("del", "textContent")))
        .isEqualTo("a<U+202E>b<U+000D>\nc<U+00A0>|19.90|");
    assertThat(browser.evaluate(all("ins", "textContent")))
        .isEqualTo("a<U+202E>b<U+000D>\nc<U+00A0>d|9.50");
    assertThat(browser.text("[data-verb=approve]")).isEqualTo("Approve with changes");
    browser.resize(360, 1900);
    browser.prefer("dark");
    browser.photograph("hold-edited");
    browser.prefer("light");
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);

    type("{", "extra");
    click("approve");
    assertThat(errorAt("extra")).contains("not JSON");
    assertThat(sent()).isEmpty();
    type(Keys.DELETE.toString(), "extra");
    click("approve");
    String edited =
        ORDER.replace("19.90", "9.50").replace("\u00a0", "\u00a0d").replace("\"note\":\"\",", "");
    assertThat(sent())
        .containsExactly(
            "approve {\"hold\":\"1\",\"by\":\"Eve\",\"arguments\":" + Json.quote(edited) + "}");
  }

  @Test
  void anEditThatIsUndoneOrDiscardedIsNotSent() throws IOException {
    for (boolean discards : List.of(true, false)) {
      show(hold(ORDER));
      click("edit");
      type("5", "order", "id");
      if (discards) {
        click("edit");
      } else {
        type("9007199254740993", "order", "id");
      }
      assertThat(browser.evaluate(all("ins, del", "localName"))).isEqualTo("");
      choice("approve").sendKeys(Keys.ENTER);
    }
    assertThat(sent()).hasSize(2).containsOnly("approve {\"hold\":\"1\",\"by\":\"Eve\"}");
  }

  @Test
  void aFailureKeepsWhatWasTypedAndADecisionKeepsTheFocus() throws IOException {
    show(hold(ORDER));
    browser.find("[name=note]").sendKeys("Not ours.", Keys.ENTER);
    browser.evaluate("card.update({ ...hold })");
    choice("deny").sendKeys(Keys.ENTER);
    browser.find(".hold:focus [data-verb=approve]:disabled");

    browser.evaluate(
        "void reject({ message: 'Not known.', later: new Promise((it) => (window.tell = it)) })");
    assertThat(browser.text(".trouble:not(:empty)")).isEqualTo("Not known.");
    browser.evaluate("tell('Nothing was decided.')");
    assertThat(browser.text(".trouble")).isEqualTo("Nothing was decided.");
    browser.find(".hold:focus [data-verb=deny]:enabled").sendKeys(Keys.ENTER);
    assertThat(sent())
        .hasSize(2)
        .containsOnly("deny {\"hold\":\"1\",\"by\":\"Eve\",\"reason\":\"Not ours.\\n\"}");

    browser.evaluate("resolve()");
    browser.find("[data-verb=deny]:disabled");
    browser.evaluate("card.update({ ...hold, state: 'denied' })");
    assertThat(browser.text(".hold:focus:not(:has(button)) h2")).isEqualTo("Denied");
  }

  @Test
  void aDecisionFromElsewhereReplacesTheDraft() throws IOException {
    show(hold("{\"note\":\"a\"}"));
    click("edit");
    type("mine", "note");
    browser.evaluate(
        "card.update({ ...hold, state: 'approved', edited_arguments: '{\"note\":\"theirs\"}' })");

    assertThat(browser.text(".hold:focus h2")).isEqualTo("Approved with changes");
    assertThat(browser.evaluate(all(".value", "textContent"))).isEqualTo("a|theirs");
  }

  @Test
  void someoneWhoMayNotApproveIsToldAndOfferedTheTokenField() throws IOException {
    browser.evaluate("me.may = false");
    show(hold(ORDER));
    assertThat(browser.find(".hold").getText())
        .contains("Only an approver can decide")
        .doesNotContain("Approve", "Deny");
    click("token");
    assertThat(sent()).containsExactly("token");

    browser.evaluate("(me = { may: true, name: 'Ada', nameIsFixed: true }, card.update(hold))");
    assertThat(browser.find("[name=by]:disabled").getDomProperty("value")).isEqualTo("Ada");
    assertThat(browser.find(".hold").getText()).contains("Approve").doesNotContain("Only an");
  }

  private static ObjectNode hold(String arguments) throws IOException {
    return Json.object()
        .put("id", "1")
        .put("state", "waiting")
        .put("reason", "approval")
        .put("tool", "place")
        .put("arguments", arguments)
        .put("since", "2030-01-31T09:30:00Z")
        .set("parameters", Json.parse(FormsPageTest.orderSchema()));
  }

  private static void show(ObjectNode hold) {
    browser.evaluate("show(" + Json.write(hold) + ")");
  }

  private static void click(String verb) {
    choice(verb).click();
  }

  private static List<String> sent() {
    return ((List<?>) browser.evaluate("sent")).stream().map(Object::toString).toList();
  }
}
