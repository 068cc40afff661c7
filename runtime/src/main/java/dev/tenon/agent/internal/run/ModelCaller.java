package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Event;
import dev.tenon.agent.Observation;
import dev.tenon.agent.internal.window.Fitting;
import dev.tenon.agent.internal.window.Material;
import dev.tenon.agent.internal.window.Window;
import dev.tenon.internal.GrowingList;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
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
  private final ToolCaller tools;
  private final Exposure exposure;
  private final String input;
  private final List<Message> history;
  private final Window window;
  private @Nullable List<Message> first;

  ModelCaller(
      Scope scope,
      Mailbox mailbox,
      CallIds ids,
      ToolCaller tools,
      Exposure exposure,
      String input,
      List<Message> history) {
    this.model = requireNonNullElse(scope.agent().spec().model(), ABSENT);
    this.scope = scope;
    this.mailbox = mailbox;
    this.ids = ids;
    this.tools = tools;
    this.exposure = exposure;
    this.input = input;
    this.history = history;
    boolean cuts = !scope.host().keepsFirstRules();
    this.window =
        new Window(
            new Window.Setting(
                cuts ? scope.host().asFirstFound(() -> model.contextSize().orElse(0)) : 0,
                cuts ? scope.agent().spec().tools().maxResultChars() : Integer.MAX_VALUE,
                name -> tools.spec(name).isPresent(),
                this::effectsAmong,
                size -> scope.host().asFirstFound(() -> size)));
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
    List<Observation> results = exposure.results();
    if (first == null) {
      first = results.isEmpty() ? GrowingList.withoutNotes(whole.messages()) : List.of();
    }
    Fitting fitting =
        window.open(
            new Material(
                whole, withHistory, history, input, first, results, exposure.mayWithhold()),
            scope.replay().steps().cuts(path));
    Function<ChatReply, ChatReply> close = reply -> window.close(fitting, reply);
    return mailbox
        .steps()
        .start(
            path,
            ended ->
                ended instanceof Event.ModelEnded model
                    ? fitting
                        .forLoop(withDistinctIds(model.reply().orElseThrow()))
                        .map(close)
                        .orElse(null)
                    : null,
            reply -> false,
            step -> {
              scope.charge(Budget::refuseStep, Budget::addStep);
              ModelStep work = new ModelStep(this, scope, path, fitting, watcher);
              mailbox.threadFor(step).execute(mailbox.job(step, work::take, close));
            });
  }

  /** Makes one call of a step. */
  ChatReply attempt(String path, ChatRequest request, @Nullable TextWatcher watcher) {
    List<String> filesLeftOut = new ArrayList<>();
    ChatRequest shown = new ShownMedia(scope, model).in(request, filesLeftOut::add);
    // An event outlasts the step, and so must not hold what a provider has encoded.
    ChatRequest toKeep = shown.withMessages(GrowingList.withoutNotes(shown.messages()));
    ChatCall call =
        watcher == null
            ? ChatCall.whole(scope.cancellation())
            : ChatCall.streaming(scope.cancellation(), watcher::add);
    Event.ModelStarted started = new Event.ModelStarted(scope.stamp(path), model.name(), toKeep);
    scope
        .timeline()
        .begin(
            started,
            null,
            stop ->
                new Event.ModelEnded(
                    started, scope.now(), new ModelException(Kind.CANCELLED, stop.reason())));
    try {
      filesLeftOut.forEach(why -> scope.note(path, Event.Note.Kind.CORRECTION, why));
      ChatModel asked =
          scope
              .host()
              .workers(scope)
              .map(workers -> workers.model(path))
              .orElseGet(() -> Interceptors.around(model, scope.agent(), scope.hooks()));
      ChatReply reply = withDistinctIds(scope.spans().within(path, () -> asked.chat(shown, call)));
      scope.timeline().end(new Event.ModelEnded(started, scope.now(), reply), reply.usage(), true);
      return reply;
    } catch (RuntimeException e) {
      ModelException failure = Failures.ofModel(e, scope.agent(), scope.hooks());
      scope
          .timeline()
          .end(new Event.ModelEnded(started, scope.now(), failure), failure.usage(), true);
      throw failure;
    }
  }

  private List<Observation> effectsAmong(List<Observation> results) {
    List<Observation> effects = new ArrayList<>();
    for (Observation seen : results.stream().distinct().toList()) {
      ToolCall call = tools.resolve(seen.call());
      if (seen.result().ran() && tools.spec(call.name()).filter(it -> !it.readOnly()).isPresent()) {
        effects.add(new Observation(call, seen.result(), 0, false, false));
      }
    }
    return effects;
  }

  private ChatReply withDistinctIds(ChatReply reply) {
    List<ToolCall> given = reply.message().toolCalls();
    List<ToolCall> distinct = given.stream().map(ids::distinct).toList();
    return distinct.equals(given)
        ? reply
        : ChatReply.of(reply.message().withToolCalls(distinct), reply.usage());
  }
}
