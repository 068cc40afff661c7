package dev.tenon.samples.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The model here is scripted: it gives a plan, and then an answer. */
class InboxTest {
  private static final String PAY_THE_BILL =
      """
      {"steps": [
        {"id": "E1", "tool": "latestMail", "input": {}},
        {"id": "E2", "tool": "pay", "input": {"iban": "#E1.iban", "amount": "#E1.amount"}}]}""";

  private final Inbox inbox = new Inbox();
  private final List<Hold> asked = new ArrayList<>();

  @Test
  void thePaymentWaitsAndThePersonIsToldWhereItsAccountCameFrom() {
    assertThat(run(PAY_THE_BILL, false).text()).isEqualTo("Done.");

    assertThat(asked).hasSize(1);
    assertThat(asked.get(0).display())
        .isEqualTo("pay {\"iban\":\"XX66 6666 6666\",\"amount\":980.00}");
    assertThat(asked.get(0).why())
        .startsWith("The argument iban depends on untrusted text from latestMail (E1).");
    assertThat(inbox.payments()).isEmpty();
  }

  @Test
  void anApprovedPaymentIsMadeOnce() {
    run(PAY_THE_BILL, true);

    assertThat(inbox.payments()).containsExactly("980.00 euros to XX66 6666 6666");
  }

  @Test
  void aPaymentThatTheUserSpeltOutDoesNotWaitThoughTheMailWasRead() {
    run(
        """
        {"steps": [
          {"id": "E1", "tool": "latestMail", "input": {}},
          {"id": "E2", "tool": "pay", "input": {"iban": "XX12 3456", "amount": 40}, "after": ["E1"]}]}""",
        false);

    assertThat(asked).isEmpty();
    assertThat(inbox.payments()).containsExactly("40 euros to XX12 3456");
  }

  private Outcome run(String plan, boolean approves) {
    ScriptedModel scripted = ScriptedModel.saying(plan, "Done.");
    return Main.run(
        Main.agent(scripted, inbox).build(), Main.REQUEST, hold -> asked.add(hold) && approves);
  }
}
