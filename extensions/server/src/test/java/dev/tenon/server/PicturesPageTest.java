package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.journal.JournalStore;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** The whole page in use. Its screenshots named {@code manual-*} are those of docs/images. */
class PicturesPageTest extends PageTest {
  private final CountDownLatch lamps = new CountDownLatch(1);
  private final Till till = new Till();

  @Test
  void aShopPricesAnOrderAndRefundsAnother() throws IOException {
    ScriptedModel model =
        ScriptedModel.saying(
            "#E1 = price[{\"item\":\"chair\"}]",
            "A chair costs **249.00 euros**.",
            """
            Plan: Price a desk. #E1 = price[{"item":"desk"}]
            Plan: Price a lamp. #E2 = price[{"item":"lamp"}]
            Plan: Three desks. #E3 = multiply[{"a":"#E1","b":3}]
            Plan: Four lamps. #E4 = multiply[{"a":"#E2","b":4}]""",
            """
            | Item | Count | Euros |
            |---|--:|--:|
            | Desk | 3 | 747.00 |
            | Lamp | 4 | 158.00 |""",
            """
            Plan: Two lamps. #E1 = multiply[{"a":39.50,"b":2}]
            Plan: Pay them back. #E2 = refund[{"order":"A-1002","amount":"#E1"}]""",
            "79.00 euros are on their way back to you.");
    Toolset tools = Toolset.join(Agents.price(lamps), Agents.multiply());
    openAsApprover(
        AgentServer.builder(
                ReWooAgent.builder(model)
                    .name("shop")
                    .description("Prices orders, and refunds them.")
                    .tools(tools, till.tools())
                    .build())
            .journals(JournalStore.inMemory())
            .tools(tools));
    browser.resize(1280, 860);
    awaitText("#tools", "multiply");
    photographInBothSizes("empty");
    ask("What does a chair cost?");
    awaitText(".answer strong", "249.00 euros");
    browser.find("#new-chat").click();

    ask("What do three desks and four lamps cost?");
    browser.find("[data-step=E3][data-state=done]");
    awaitValue(all("#chats .status", "textContent"), "running|answered");
    photographInBothSizes("manual-page");
    lamps.countDown();
    awaitText(".answer td", "158.00");

    browser.find("#new-chat").click();
    ask("Please refund both lamps of order A-1002.");
    awaitText("#inbox .entry", "refund");
    awaitValue(all("#chats .status", "textContent"), "waiting|answered|answered");
    browser.find("[data-step=E1][data-state=done]");
    choice("approve");
    photographInBothSizes("manual-approval");
    browser.find("[name=by]").sendKeys("Eve");
    choice("approve").click();
    awaitText(".outcome[data-state=done] .answer", "79.00 euros");
    browser.find("#show-tokens").click();
    browser.find("#delete").click();
    photographInBothSizes("approved");
    browser.resize(360, 720);
    browser.find("#menu").click();
    browser.photograph("menu-phone");
    assertThat(till.paid).hasSize(1);
    assertThat(browser.console()).isEmpty();
  }

  private static void photographInBothSizes(String name) throws IOException {
    browser.photograph(name);
    browser.resize(360, 720);
    browser.prefer("dark");
    browser.photograph(name + "-phone");
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(browser.evaluate("transcript.scrollWidth <= transcript.clientWidth"))
        .isEqualTo(true);
    browser.prefer("light");
    browser.resize(1280, 860);
  }
}
