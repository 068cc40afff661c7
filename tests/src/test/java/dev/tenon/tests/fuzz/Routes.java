package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.checkEqual;
import static dev.tenon.tests.fuzz.Checks.folded;
import static dev.tenon.tests.fuzz.Checks.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.agent.Outcome;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.testing.ScriptedModel;
import java.util.Optional;

/** The input is a router's reply, and then a remark beside a choice in JSON. */
public final class Routes {
  private Routes() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    Optional<String> branch = choose(text);
    // An escape can spell a name in JSON.
    if (branch.isPresent() && !text.contains("\\")) {
      check(folded(text).contains(folded(branch.get())), "a chosen branch was named", branch);
    }
    checkEqual(
        choose("{\"topic\": " + quote(text) + ", \"branch\": \"math\"}"),
        Optional.of("math"),
        "no remark changes a choice");
  }

  static Optional<String> choose(String reply) {
    Outcome outcome =
        RouterAgent.builder(ScriptedModel.saying(reply))
            .branch(RoutesToolset.of())
            .replyAttempts(1)
            .build()
            .run("task");
    if (outcome.status() == Outcome.Status.UNUSABLE_REPLY) {
      return Optional.empty();
    }
    return Optional.of(outcome.text());
  }

  @Tool("Sums.")
  static String math(String request) {
    return "math";
  }

  @Tool(value = "Proofs.", name = "math_advanced")
  static String mathAdvanced(String request) {
    return "math_advanced";
  }

  @Tool("Bills.")
  static String billing(String request) {
    return "billing";
  }
}
