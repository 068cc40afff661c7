package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Observation;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.Verdict.Kind;
import dev.tenon.agent.internal.text.Marker;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Texts;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Holds one run's answer to its guardrails. Only the loop's thread uses it. */
final class AnswerGuard {
  private static final String WHAT = "the answer";
  private static final int RESULTS_CHARS = 8000;

  private final Run run;
  private final Guard guard;
  private final UnaryOperator<String> fit;
  private final boolean isOff;
  private int attempts;
  private @Nullable String accepted;
  private String passed = "";
  private boolean hasIntervened;

  /** The function gives an answer the form that its task asks for. */
  AnswerGuard(Run run, Guard guard, Placement place, UnaryOperator<String> fit) {
    this.run = run;
    this.guard = guard;
    this.fit = fit;
    this.isOff =
        place.hooks().guardrails().answer().isEmpty() || place.speaksFor(guard.scope().agent());
  }

  /** See {@link Run#objection}. */
  Optional<String> objection(String answer) {
    return isOff || !run.accepts(answer) ? Optional.empty() : review(fit.apply(answer));
  }

  /** The answer once it has passed. The model is shown these results if it must write another. */
  String pass(String given, List<Observation> results) {
    String answer = fit.apply(given);
    if (isOff) {
      return answer;
    }
    ChatRequest request = null;
    for (Optional<String> why = review(answer); why.isPresent(); why = review(answer)) {
      request = request != null ? request : opening(results);
      request = request.followedBy(Prompts.correction(answer, why.get()));
      String reply = ThinkBlocks.strip(run.await(run.startAsk("answer", request)).text());
      String next = Marker.finalAnswerIn(reply).map(Marker::value).orElse(reply);
      answer = next.isBlank() ? answer : fit.apply(next);
    }
    return fit.apply(passed);
  }

  /** Whether the answer is another than the loop first gave. */
  boolean hasIntervened() {
    return hasIntervened;
  }

  /** The loop's messages without its remarks, and none if they led to an answer that failed. */
  List<Message> toStore(List<Message> messages) {
    return messages.stream()
        .filter(message -> !hasIntervened)
        .map(one -> one.role() == Message.Role.ASSISTANT ? one.withText("") : one)
        .filter(one -> one.role() != Message.Role.ASSISTANT || !one.toolCalls().isEmpty())
        .toList();
  }

  /** A failure whose reason may quote a model or a tool keeps that only in its cause. */
  static Stop withoutQuotes(Stop stop) {
    boolean mayQuote =
        switch (stop.status()) {
          case DECLINED, UNUSABLE_REPLY, TOOL_FAILED, REPEATED_CALL, EFFECT_UNKNOWN -> true;
          default -> stop.getCause() instanceof ModelException e && isAboutReply(e.kind());
        };
    Status status = stop.status();
    String reason =
        "The run ended as " + status + ". The details have not passed the answer's guardrails.";
    return mayQuote ? new Stop(status, reason, requireNonNullElse(stop.getCause(), stop)) : stop;
  }

  private static boolean isAboutReply(ModelException.Kind kind) {
    return switch (kind) {
      case REFUSAL, MALFORMED_CALL, BAD_REPLY -> true;
      default -> false;
    };
  }

  private Optional<String> review(String answer) {
    if (answer.equals(accepted)) {
      return Optional.empty();
    }
    String path = guard.scope().path() + "@answer-" + ++attempts;
    Verdict verdict = guard.obey(WHAT, guard.ask(path, Guard.question("answer", answer)));
    hasIntervened |= verdict.kind() != Kind.ALLOW;
    if (verdict.kind() == Kind.SEND_BACK) {
      if (attempts >= run.replyAttempts() || guard.scope().agent().spec().model() == null) {
        // The reason was for the model, and may quote the answer.
        throw guard.block(WHAT, "The answer did not pass its guardrails.");
      }
      return Optional.of(
          Texts.paragraphs(
              "The user was not shown that answer.",
              verdict.text(),
              "Give the whole answer anew."));
    }
    accepted = answer;
    passed = verdict.kind() == Kind.REWRITE ? verdict.text() : answer;
    if (run.accepts(answer) && !run.accepts(passed)) {
      throw guard.block(WHAT, "A guardrail wrote an answer that does not fit its type.");
    }
    return Optional.empty();
  }

  private ChatRequest opening(List<Observation> results) {
    String all =
        results.stream()
            .map(seen -> seen.call().name() + ": " + seen.text())
            .collect(joining("\n"));
    String known = all.isEmpty() ? "" : "The tools gave:\n" + Texts.shorten(all, RESULTS_CHARS);
    return ChatRequest.of(
        Prompts.opening(
            Texts.paragraphs(run.instructions(), run.answerForm()),
            Prompts.withoutCalls(run.history()),
            Texts.paragraphs(run.input(), known)));
  }
}
