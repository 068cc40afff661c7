package dev.tenon.server;

import static java.util.Comparator.naturalOrder;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import dev.tenon.model.Usage;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Question;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A saved run as clients, the page and a trace get it. */
final class RunJson {
  private RunJson() {}

  static ObjectNode of(SavedRun run) {
    return of(run, /* running= */ false);
  }

  static ObjectNode of(SavedRun run, boolean running) {
    ObjectNode json = Json.object().put("agent", run.agent()).put("input", run.input());
    json.set("attachments", MediaJson.named(run.media()));
    RunStatus status = running ? RunStatus.RUNNING : RunStatus.of(run);
    json.put("status", status.word());
    Optional<Outcome> outcome = run.outcome().filter(end -> !running);
    if (status.isOver()) {
      ended(json, outcome.orElseThrow());
    } else if (!running && wasStopped(run)) {
      json.put("stopped", true);
    }
    Instant updated = updated(run);
    json.put("started", timesOf(run).min(naturalOrder()).orElse(updated).toString());
    json.put("updated", updated.toString());
    json.set("usage", Steps.tokensOf(outcome.map(Outcome::usage).orElseGet(() -> usageSoFar(run))));
    // A call that is under way is not yet in doubt.
    putEffects(
        json,
        Effect.allOf(run).stream()
            .filter(effect -> !running || effect.state() != Effect.State.UNKNOWN)
            .toList());
    ArrayNode holds = json.putArray("holds");
    run.holds().forEach(hold -> holds.add(of(hold, run.waiting().contains(hold))));
    return json;
  }

  static boolean wasStopped(SavedRun run) {
    return run.outcome().filter(end -> end.status() == Outcome.Status.CANCELLED).isPresent();
  }

  /** When anything last happened. Now, for a run that has only just been written down. */
  static Instant updated(SavedRun run) {
    return timesOf(run).max(naturalOrder()).orElseGet(Instant::now);
  }

  static void ended(ObjectNode json, Outcome outcome) {
    if (outcome.isAnswered()) {
      Holders.naming(outcome, json)
          .put("status", RunStatus.ANSWERED.word())
          .put("value", outcome.text());
    } else {
      failed(json, Failure.of(outcome));
    }
    if (outcome.status() == Outcome.Status.CANCELLED) {
      json.put("stopped", true);
    }
    if (!outcome.media().isEmpty()) {
      json.set("media", MediaJson.named(outcome.media()));
    }
    json.set("usage", Steps.tokensOf(outcome.usage()));
    putEffects(json, Effect.allOf(outcome.events(), List.of()));
  }

  static void failed(ObjectNode json, Failure failure) {
    json.put("status", RunStatus.FAILED.word())
        .put("message", failure.reason())
        .put("details", failure.status().name())
        .remove("value");
  }

  /** The steps as a stream would have sent them. */
  static ArrayNode stepsOf(SavedRun run, boolean seesHistory) {
    ArrayNode json = Json.array();
    Steps steps = Steps.forReader(seesHistory);
    for (Event event : run.events()) {
      steps
          .forAsker(event)
          .ifPresent(
              step -> json.addObject().put("parent", step.parent()).set("payload", step.payload()));
    }
    return json;
  }

  static boolean hasExpired(Hold hold) {
    return hold.expires().filter(Instant.now()::isAfter).isPresent();
  }

  private static Stream<Instant> timesOf(SavedRun run) {
    return Stream.concat(
        run.events().stream().map(Event::time),
        run.holds().stream().flatMap(hold -> hold.decidedAt().stream()));
  }

  private static Usage usageSoFar(SavedRun run) {
    return run.events().stream()
        .map(event -> event instanceof Event.ModelEnded end ? end.usage() : Usage.NONE)
        .reduce(Usage.NONE, Usage::plus);
  }

  private static void putEffects(ObjectNode json, List<Effect> effects) {
    ArrayNode calls = Failure.jsonOf(effects.stream().map(Effect::call).toList());
    for (int i = 0; i < effects.size(); i++) {
      ((ObjectNode) calls.get(i)).put("state", Steps.lower(effects.get(i).state()));
    }
    json.set("effects", calls);
  }

  /** The arguments are text, so that no client rounds them, and are never cut. */
  private static ObjectNode of(Hold hold, boolean waits) {
    ObjectNode json =
        Json.object()
            .put("id", hold.id())
            .put("state", stateOf(hold, waits))
            .put("reason", Steps.lower(hold.reason()))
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
            .put("kind", Steps.lower(one.kind()))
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
    return hold.decision().map(Steps::lower).orElse(undecided);
  }
}
