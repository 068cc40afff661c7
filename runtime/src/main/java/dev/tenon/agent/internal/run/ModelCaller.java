package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.GrowingList;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.model.spi.History;
import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the model calls of one run. */
public final class ModelCaller {
  /** Ends the path of a second try. */
  public static final String AGAIN = "/again";

  // An agent that has lost its model may still retrace the replies that a run of it had.
  static final ChatModel ABSENT =
      (request, call) -> {
        throw new ModelException(Kind.BAD_REQUEST, "This agent has no model to ask.");
      };

  private final ChatModel model;
  private final Scope scope;
  private final Mailbox mailbox;
  private final CallIds ids;

  /** What is left of the history after the requests that were too long. */
  private volatile List<Message> kept;

  private volatile boolean shortened;

  ModelCaller(Scope scope, Mailbox mailbox, CallIds ids, List<Message> history) {
    this.model = requireNonNullElse(scope.agent().spec().model(), ABSENT);
    this.scope = scope;
    this.mailbox = mailbox;
    this.ids = ids;
    this.kept = history;
  }

  /**
   * Starts a step.
   *
   * @param withHistory makes the request with only these of the history's messages
   */
  StartedStep<ChatReply> start(
      String path,
      ChatRequest whole,
      Function<List<Message>, ChatRequest> withHistory,
      @Nullable TextWatcher watcher) {
    Request request = new Request(whole, withHistory, Usage.NONE);
    return mailbox
        .steps()
        .start(
            path,
            ended ->
                ended instanceof Event.ModelEnded model
                    ? withDistinctIds(model.reply().orElseThrow())
                    : null,
            reply -> false,
            step -> {
              scope.charge(Budget::refuseStep, Budget::addStep);
              mailbox.launch(step, () -> ask(path, request, watcher));
            });
  }

  /** Asks, and asks once more if the failure is the model's to mend. */
  private ChatReply ask(String path, Request request, @Nullable TextWatcher watcher) {
    try {
      try {
        return attempt(path, request, watcher);
      } catch (ModelException e) {
        String feedback = feedbackOn(e);
        if (feedback == null || (watcher != null && !watcher.restart())) {
          throw e;
        }
        scope.note(path, Event.Note.Kind.CORRECTION, feedback);
        scope.charge(Budget::refuseStep, Budget::addStep);
        Request again = request.after(e, List.of(Message.user(feedback)));
        return attempt(path + AGAIN, again, watcher);
      }
    } catch (ModelException e) {
      throw new Stop(Outcome.Status.MODEL_FAILED, Texts.messageOf(e), e);
    }
  }

  private ChatReply attempt(String path, Request request, @Nullable TextWatcher watcher) {
    ShownMedia media = new ShownMedia(scope, model);
    Event.ModelStarted started =
        new Event.ModelStarted(scope.stamp(path), model.name(), media.in(request.toKeep()));
    scope.begin(
        started,
        null,
        stop ->
            new Event.ModelEnded(
                started, scope.now(), new ModelException(Kind.CANCELLED, stop.reason())));
    try {
      ChatModel asked =
          scope
              .host()
              .workers(scope)
              .map(workers -> workers.model(path))
              .orElseGet(() -> Interceptors.around(model, scope.agent(), scope.hooks()));
      ChatReply reply =
          withDistinctIds(
              scope
                  .spans()
                  .within(
                      path,
                      () -> withinWindow(media.through(asked, path), path, request, watcher)));
      scope.end(new Event.ModelEnded(started, scope.now(), reply), reply.usage(), true);
      return reply;
    } catch (RuntimeException e) {
      ModelException failure = Failures.ofModel(e, scope.agent(), scope.hooks());
      scope.end(new Event.ModelEnded(started, scope.now(), failure), failure.usage(), true);
      throw failure;
    }
  }

  /** Leaves out more of the oldest turns for as long as the request is too long. */
  private ChatReply withinWindow(
      ChatModel asked, String path, Request request, @Nullable TextWatcher watcher) {
    while (true) {
      ChatCall call =
          watcher == null
              ? ChatCall.whole(scope.cancellation())
              : ChatCall.streaming(scope.cancellation(), watcher::add);
      boolean whole = !shortened;
      List<Message> history = kept;
      try {
        return asked.chat(whole ? request.whole() : request.withHistory().apply(history), call);
      } catch (ModelException e) {
        if (!request.isTooLong(e)
            || scope.host().keepsFirstRules()
            || (watcher != null && !watcher.restart())) {
          throw e;
        }
        kept = History.shorten(history, request.withHistory()).orElseThrow(() -> e);
        shortened = true;
        scope.pay(path, e.usage());
        scope.throwIfStopped();
        String note = "The request was too long for the model, so the oldest turns are left out.";
        scope.note(path, Event.Note.Kind.CORRECTION, note);
      }
    }
  }

  private ChatReply withDistinctIds(ChatReply reply) {
    List<ToolCall> given = reply.message().toolCalls();
    List<ToolCall> distinct = given.stream().map(ids::distinct).toList();
    return distinct.equals(given)
        ? reply
        : ChatReply.of(reply.message().withToolCalls(distinct), reply.usage());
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

  /** A request, and the usage of the failed attempt that came before it, if one did. */
  private record Request(
      ChatRequest whole, Function<List<Message>, ChatRequest> withHistory, Usage before) {
    Request after(ModelException failure, List<Message> more) {
      return new Request(
          whole.followedBy(more),
          kept -> withHistory.apply(kept).followedBy(more),
          failure.usage());
    }

    /** For an event, which outlasts the step, and so must not hold what a provider has encoded. */
    ChatRequest toKeep() {
      return whole.withMessages(GrowingList.withoutNotes(whole.messages()));
    }

    /** Two prompts whose replies are cut off at the same total have both filled the window. */
    boolean isTooLong(ModelException failure) {
      Usage now = failure.usage();
      return failure.kind() == Kind.CONTEXT_LENGTH
          || (failure.kind() == Kind.CUT_OFF
              && now.totalTokens() == before.totalTokens()
              && now.inputTokens() != before.inputTokens());
    }
  }
}
