package dev.tenon.agent.internal.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event.Note;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.internal.window.Fitting;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All the model calls that one request of a loop takes: a second try, tries with less, a summary,
 * and the turns in which the model reads what was cut.
 */
final class ModelStep implements Fitting.Step {
  private final ModelCaller caller;
  private final Scope scope;
  private final String path;
  private final Fitting fitting;
  private final @Nullable TextWatcher watcher;
  private Optional<JsonNode> saved;
  private boolean isCharged = true;
  private boolean lacksSummary;
  private int tries;
  private int summaries;

  ModelStep(
      ModelCaller caller,
      Scope scope,
      String path,
      Fitting fitting,
      @Nullable TextWatcher watcher) {
    this.caller = caller;
    this.scope = scope;
    this.path = path;
    this.fitting = fitting;
    this.watcher = watcher;
    this.saved = fitting.state();
  }

  /** The reply for the loop. */
  ChatReply take() {
    fitting.fit(this);
    while (true) {
      ChatReply reply = ask();
      fitting.accepted(reply);
      fitting.read(reply.message()).ifPresent(what -> scope.note(path, Note.Kind.READ_BACK, what));
      Optional<ChatReply> forLoop = fitting.forLoop(reply);
      if (forLoop.isPresent()) {
        save();
        return forLoop.get();
      }
      restart();
      fitting.fit(this);
    }
  }

  @Override
  public void noteCut(String what) {
    scope.note(path, Note.Kind.CUT, what);
  }

  @Override
  public Optional<String> summarize(ChatRequest request) {
    try {
      String summary = call(path + "/summary-" + ++summaries, request, null).text();
      lacksSummary = false;
      return Optional.of(summary);
    } catch (ModelException e) {
      lacksSummary = true;
      return Optional.empty();
    }
  }

  /** Asks with less for as long as that is too much, and once more if the model can mend it. */
  private ChatReply ask() {
    List<Message> feedback = List.of();
    Usage before = Usage.NONE;
    while (true) {
      // If an outage took the summary, it ends the run now, and a resumed one can try again.
      if (!lacksSummary) {
        save();
      }
      ChatRequest request = fitting.request();
      try {
        return call(
            nextPath(),
            feedback.isEmpty() ? request : request.followedBy(feedback),
            fitting.mayTakeCallForAnswer() ? null : watcher);
      } catch (ModelException e) {
        String advice = feedback.isEmpty() ? feedbackOn(e) : null;
        if (isTooLong(e, before) && !scope.host().keepsFirstRules()) {
          restart();
          if (!fitting.shrink(this)) {
            throw failure(
                "The instructions, the tools and the task leave no room in the model's context,"
                    + " though all else was cut. ",
                e);
          }
        } else if (advice != null) {
          restart();
          scope.note(path, Note.Kind.CORRECTION, advice);
          feedback = List.of(Message.user(advice));
          before = e.usage();
        } else {
          throw failure("", e);
        }
      }
    }
  }

  /** A request that is refused for its length does not count as a step. */
  private ChatReply call(String at, ChatRequest request, @Nullable TextWatcher shown) {
    if (!isCharged) {
      scope.charge(Budget::refuseStep, Budget::addStep);
    }
    isCharged = false;
    try {
      return caller.attempt(at, request, shown);
    } catch (ModelException e) {
      isCharged = e.kind() == Kind.CONTEXT_LENGTH;
      if (isCharged && e.usage().cost().isPresent()) {
        scope.charge(Budget::refuseCost, budget -> {}); // It was paid for all the same.
      }
      throw e;
    }
  }

  private String nextPath() {
    tries++;
    return tries == 1 ? path : path + ModelCaller.AGAIN + (tries == 2 ? "" : "-" + (tries - 1));
  }

  private void restart() {
    if (watcher != null) {
      watcher.restart();
    }
  }

  private void save() {
    Optional<JsonNode> state = fitting.state();
    if (state.isPresent() && !state.equals(saved)) {
      scope.replay().steps().keepCuts(path, state.get());
      saved = state;
    }
  }

  private static Stop failure(String context, ModelException e) {
    return new Stop(Outcome.Status.MODEL_FAILED, context + Texts.messageOf(e), e);
  }

  /** Two prompts whose replies are cut off at the same total have both filled the window. */
  private static boolean isTooLong(ModelException failure, Usage before) {
    Usage now = failure.usage();
    return failure.kind() == Kind.CONTEXT_LENGTH
        || (failure.kind() == Kind.CUT_OFF
            && now.totalTokens() == before.totalTokens()
            && now.inputTokens() != before.inputTokens());
  }

  private static @Nullable String feedbackOn(ModelException failure) {
    return switch (failure.kind()) {
      case CUT_OFF ->
          "Your last reply was cut off for its length, and nothing in it ran. Reply more briefly.";
      case MALFORMED_CALL ->
          "Your last tool call was malformed, and did not run: " + Texts.messageOf(failure);
      default -> null;
    };
  }
}
