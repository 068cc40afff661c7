package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.checkEqual;
import static dev.tenon.tests.fuzz.Checks.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** The input is a ReWOO planner's reply, and then a result that a plan passes on. */
public final class Plans {
  private static final Set<Status> ENDINGS =
      EnumSet.of(
          Status.ANSWERED,
          Status.UNUSABLE_REPLY,
          Status.TOOL_FAILED,
          Status.STEP_LIMIT,
          Status.TOOL_CALL_LIMIT,
          Status.REPEATED_CALL);

  private Plans() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    Office office = new Office("5");
    Outcome whole = run(text, office);
    if (whole.status() == Status.UNUSABLE_REPLY) {
      checkEqual(office.calls, List.of(), "nothing runs of a plan that is refused");
    }

    Office early = new Office("5");
    Outcome streamed = agent(text, early).startEarly().build().run("task");
    checkEqual(planOf(streamed), planOf(whole), "a streamed plan is the whole plan");
    check(ENDINGS.contains(streamed.status()), "a streamed plan ends as documented", streamed);
    if (whole.isAnswered()) {
      check(early.calls.containsAll(office.calls), "streaming loses no call", early.calls);
      checkEqual(sorted(early.sent), sorted(office.sent), "streaming has the same effects");

      String plan = planOf(whole).orElseThrow();
      JsonNode written = json(plan);
      written.path("steps").forEach(step -> ((ObjectNode) step).remove("needs"));
      checkEqual(
          planOf(run(written.toString(), new Office("5"))).map(Checks::json),
          // Jackson writes 2E0 as 2, which it reads as another kind of node.
          Optional.of(json(json(plan).toString())),
          "a plan that is written out reads the same");
    }

    Office relay = new Office(text);
    run("#E1 = search[x]\n#E2 = send[<#E1>]", relay);
    checkEqual(relay.sent, List.of("<" + text + ">"), "a result is passed on as it is");
  }

  static Outcome run(String plan, Office office) {
    Outcome outcome = agent(plan, office).build().run("task");
    if (!ENDINGS.contains(outcome.status())) {
      throw new AssertionError(outcome.toString(), outcome.cause().orElse(null));
    }
    return outcome;
  }

  private static ReWooAgent.Builder agent(String plan, Office office) {
    // The solver answers 5, and so does every extraction.
    AtomicBoolean planned = new AtomicBoolean();
    return ReWooAgent.builder(
            ScriptedModel.answering(
                request -> Message.assistant(planned.getAndSet(true) ? "5" : plan)))
        .tools(office.tools())
        .replyAttempts(1);
  }

  private static Optional<String> planOf(Outcome outcome) {
    return outcome.events(Event.Note.class).stream()
        .filter(note -> note.kind() == Event.Note.Kind.PLAN)
        .map(Event.Note::text)
        .findFirst();
  }

  private static List<String> sorted(List<String> texts) {
    return texts.stream().sorted().toList();
  }
}
