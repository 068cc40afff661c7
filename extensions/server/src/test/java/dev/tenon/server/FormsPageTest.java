package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The forms that call tools. */
class FormsPageTest extends PageTest {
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
}
