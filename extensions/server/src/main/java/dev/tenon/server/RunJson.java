package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Question;
import java.time.Instant;
import java.util.Locale;

/** A saved run as clients, the page and a trace get it. */
final class RunJson {
  private RunJson() {}

  static ObjectNode of(SavedRun run) {
    ObjectNode json = Json.object();
    json.put("agent", run.agent()).put("input", Texts.shorten(run.input(), Steps.LONGEST_TEXT));
    Outcome outcome = run.outcome().orElse(null);
    if (!run.waiting().isEmpty()) {
      json.put("status", "waiting");
    } else if (outcome == null || outcome.status() == Outcome.Status.WAITING) {
      json.put("status", "unfinished");
    } else if (outcome.isAnswered()) {
      Holders.naming(outcome, json).put("status", "answered").put("value", outcome.text());
    } else {
      failed(json, Failure.of(outcome));
    }
    if (outcome != null) {
      json.set("effects", Failure.jsonOf(outcome.effects()));
    }
    ArrayNode holds = json.putArray("holds");
    run.holds().forEach(hold -> holds.add(of(hold, run.waiting().contains(hold))));
    return json;
  }

  static void failed(ObjectNode json, Failure failure) {
    json.put("status", "failed")
        .put("message", failure.reason())
        .put("details", failure.status().name())
        .remove("value");
  }

  /** The steps as a stream would have sent them or, for whoever has the journal, with all text. */
  static ArrayNode stepsOf(SavedRun run, boolean whole) {
    ArrayNode json = Json.array();
    Steps steps = new Steps();
    for (Event event : run.events()) {
      (whole ? steps.of(event) : steps.forAsker(event))
          .ifPresent(
              step -> json.addObject().put("parent", step.parent()).set("payload", step.payload()));
    }
    return json;
  }

  static boolean hasExpired(Hold hold) {
    return hold.expires().filter(Instant.now()::isAfter).isPresent();
  }

  /** The arguments are text, so that no client rounds them, and are never cut. */
  private static ObjectNode of(Hold hold, boolean waits) {
    ObjectNode json =
        Json.object()
            .put("id", hold.id())
            .put("state", stateOf(hold, waits))
            .put("reason", lower(hold.reason()))
            .put("tool", hold.call().name())
            .put("arguments", hold.call().arguments())
            .put("display", hold.display())
            .put("path", hold.path())
            .put("since", hold.since().toString());
    hold.question().ifPresent(question -> json.put("question", question.text()));
    hold.question()
        .filter(Question::isForm)
        .ifPresent(form -> json.set("schema", Json.parse(form.schema())));
    hold.answer().filter(Answer::isAccepted).ifPresent(answer -> json.put("answer", answer.text()));
    hold.edited().ifPresent(call -> json.put("edited_arguments", call.arguments()));
    if (!hold.why().isEmpty()) {
      json.put("why", hold.why());
    }
    if (!hold.influences().isEmpty()) {
      ArrayNode influences = json.putArray("influences");
      for (Influence one : hold.influences()) {
        influences
            .addObject()
            .put("kind", lower(one.kind()))
            .put("parameter", one.parameter())
            .put("source", one.source())
            .put("step", one.step());
      }
    }
    hold.expires().ifPresent(time -> json.put("expires", time.toString()));
    hold.decidedBy().filter(by -> !by.isEmpty()).ifPresent(by -> json.put("decided_by", by));
    hold.decidedAt().ifPresent(time -> json.put("decided_at", time.toString()));
    return json;
  }

  private static String stateOf(Hold hold, boolean waits) {
    String undecided = hasExpired(hold) ? "expired" : waits ? "waiting" : "dropped";
    return hold.decision().map(RunJson::lower).orElse(undecided);
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
