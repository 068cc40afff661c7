package dev.tenon.agent.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event.Note;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.spi.Stop;
import dev.tenon.agent.spi.Workers;
import dev.tenon.internal.Json;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolContext;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Gets one run its guardrails' verdicts, each only once however often the run is resumed. */
record Guard(Scope scope, ToolContext context) {
  /**
   * What the guardrails said of one text.
   *
   * @param usage what the agents that they asked have used
   * @param isNew false if it comes from the journal
   * @param cause what a guardrail threw
   */
  record Ruling(List<Verdict> verdicts, Usage usage, boolean isNew, @Nullable Throwable cause) {
    Verdict last() {
      return verdicts.isEmpty() ? Verdict.allow() : verdicts.get(verdicts.size() - 1);
    }
  }

  static ObjectNode question(String of, String text) {
    return Json.object().put("of", of).put("text", text);
  }

  /** Whether an earlier attempt at the run got a verdict on this. */
  boolean hasAsked(String path, JsonNode question) {
    return scope.replay().steps().verdicts(keyOf(path, question)).isPresent();
  }

  /** Waits for the guardrails, or for the run to stop. No other step is seen to end meanwhile. */
  Ruling ask(String path, JsonNode question) {
    String key = keyOf(path, question);
    JsonNode kept = scope.replay().steps().verdicts(key).orElse(null);
    if (kept != null) {
      return Panel.read(kept, false, null);
    }
    scope.throwIfStopped();
    AtomicReference<Throwable> cause = new AtomicReference<>();
    Mailbox apart = new Mailbox(scope);
    StartedStep<JsonNode> step = new StartedStep<>(key);
    apart.launch(step, () -> hear(key, question, cause));
    apart.awaitBeforeLoop(step);
    if (cause.get() != null) {
      Panel.log(cause.get());
    }
    scope.replay().steps().keepVerdicts(key, step.result());
    return Panel.read(step.result(), true, cause.get());
  }

  /** Tells listeners of the ruling, and gives its verdict. A block ends the whole run instead. */
  Verdict obey(String what, Ruling ruling) {
    report(what, ruling);
    Verdict last = ruling.last();
    if (last.kind() == Verdict.Kind.BLOCK) {
      throw scope.stopAll(new Stop(Status.BLOCKED, last.text(), ruling.cause()));
    }
    return last;
  }

  /** Blocks what the guardrails could not get into a form that passes. */
  Stop block(String what, String reason) {
    tell(what, Verdict.block(reason));
    return scope.stopAll(new Stop(Status.BLOCKED, reason));
  }

  /** Counts what a new ruling has cost, and tells listeners of it. */
  void report(String what, Ruling ruling) {
    if (ruling.isNew()) {
      scope.timeline().pay(ownPath(), ruling.usage());
      ruling.verdicts().forEach(verdict -> tell(what, verdict));
    }
  }

  /** Not the run's, whose notes a resumed run must repeat. */
  private String ownPath() {
    return scope.path() + "/guardrail";
  }

  private void tell(String what, Verdict verdict) {
    String path = ownPath();
    switch (verdict.kind()) {
      case ALLOW -> {}
      case REWRITE -> scope.note(path, Note.Kind.REWRITTEN, what);
      case SEND_BACK -> scope.note(path, Note.Kind.SENT_BACK, what + ": " + verdict.text());
      case BLOCK -> scope.note(path, Note.Kind.BLOCKED, what + ": " + verdict.text());
    }
  }

  private JsonNode hear(String key, JsonNode question, AtomicReference<Throwable> cause) {
    Workers workers = scope.host().workers(scope).orElse(null);
    if (workers == null) {
      return Panel.ask(scope.hooks().guardrails(), question, context, cause::set);
    }
    // A run that went by here before its agent had guardrails is rebuilt without them.
    return workers.looksUp(key, true)
        ? workers
            .check(key, question)
            .orElseGet(() -> Panel.write(List.of(Panel.FAILED), Usage.NONE))
        : Json.object();
  }

  private static String keyOf(String path, JsonNode question) {
    return path + "@" + UUID.nameUUIDFromBytes(question.path("text").asText().getBytes(UTF_8));
  }
}
