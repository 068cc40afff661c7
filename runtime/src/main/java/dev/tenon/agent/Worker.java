package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** Does one piece of work for a run in an engine, as that run's agent would have done it. */
final class Worker {
  private static final Set<Kind> PASSING =
      EnumSet.of(Kind.RATE, Kind.UNAVAILABLE, Kind.TIMEOUT, Kind.BAD_REPLY, Kind.CANCELLED);

  private final JsonNode work;
  private final Agent agent;
  private final Settings settings;
  private final Placement place;
  private final ToolContext context;
  private final Cancellation signal;

  /** Takes the agents from the outermost to the one whose work it is. */
  Worker(JsonNode work, List<Agent> agents, Task requester, Cancellation signal) {
    Placement inherited = Placement.top(agents.get(0), null);
    for (Agent each : agents) {
      inherited = inherited.with(each.settings().hooks(), requester);
    }
    this.work = work;
    this.agent = agents.get(agents.size() - 1);
    this.settings = agent.settings();
    this.place = inherited;
    this.context = requester.context();
    this.signal = signal;
  }

  /** What came of it. It throws if that is not known, or if another attempt may do better. */
  ObjectNode perform(int attempt, int attempts) {
    if (work.has("request")) {
      return ask(attempt < attempts);
    }
    if (work.has("call")) {
      return call();
    }
    try {
      return converse(attempt > 1);
    } catch (RuntimeException e) {
      // Without its cause, since the engine stores what is thrown.
      throw new IllegalStateException(settings.describe(e, agent.loop(), place.hooks()));
    }
  }

  /** What to return in place of a result that is too large to send. */
  ObjectNode tooLarge(JsonNode done, String why) {
    if (work.has("request")) {
      Usage usage = ValueJson.readUsage(done.path("usage"));
      return WorkJson.failure(new ModelException(Kind.BAD_REPLY, "The reply " + why, usage, null));
    }
    if (!work.has("call")) {
      return unable("The conversation " + why);
    }
    ToolResult error =
        done.has("held")
            ? ToolResult.error(Failure.BAD_ARGUMENTS, "The call " + why)
            : ToolResult.error(
                Failure.UNWRITABLE_RESULT, "The tool did run, but its result " + why);
    return Json.object().set("result", ValueJson.result(error));
  }

  /** Says that nothing was done, since this worker is not set up for it. */
  static ObjectNode unable(String why) {
    return Json.object().put("unable", why);
  }

  private ObjectNode ask(boolean mayTryAgain) {
    ChatModel model = settings.model();
    if (model == null) {
      return unable(settings.spec().name() + " has no model on this worker.");
    }
    Toolset tools = tools();
    ChatRequest request =
        WorkJson.readRequest(work.path("request"), sent -> withOwnHints(sent, tools));
    try {
      return WorkJson.reply(place.hooks().around(model).chat(request, ChatCall.whole(signal)));
    } catch (RuntimeException e) {
      ModelException failure = ModelCaller.typed(e, settings, place.hooks());
      if (mayTryAgain && PASSING.contains(failure.kind())) {
        // Without its cause, since the engine stores what is thrown.
        throw new ModelException(failure.kind(), Texts.messageOf(failure));
      }
      return WorkJson.failure(failure);
    }
  }

  private ObjectNode call() {
    ToolCall call = ValueJson.readCall(work.path("call"));
    Toolset tools = tools();
    ToolSpec spec = tools.spec(call.name()).orElse(null);
    if (spec == null) {
      return unable("This worker does not have the tool " + call.name() + ".");
    }
    String path = work.path("path").asText();
    Scope scope = standIn();
    ToolCall approved = work.has("approved") ? ValueJson.readCall(work.get("approved")) : null;
    // The engine waits for this very thread, so a call that is given up ends as lost work.
    Attempts made =
        new SupervisedCall(
                scope, place, path, call, spec, context, approved, late -> signal.cancel())
            .make(tools, settings.tools().attempts());
    if (made.result().isError()
        && (signal.isCancelled() || Thread.currentThread().isInterrupted())) {
      // The error may be the interrupt's doing, and says nothing of the effect.
      throw new CancellationException(call.name() + " was interrupted.");
    }
    if (scope.isStopped()) {
      Outcome cut = scope.close(new Stop(Status.EFFECT_UNKNOWN, call.name() + " was cut short."));
      if (!cut.unknownEffects().isEmpty()) {
        made = Attempts.of(ToolResult.error(Failure.TIMED_OUT, cut.reason()));
      }
    }
    return WorkJson.attempts(made, spec);
  }

  /**
   * Takes the place of the calling run above the runs that a tool starts. They get its id for their
   * keys, and stop it if they leave an effect in doubt.
   */
  private Scope standIn() {
    Task task = Task.of("").withHost(new LocalHost(work.path("run").asText()));
    Scope scope = Scope.open(Placement.top(agent, null), agent, task);
    signal.onCancel(() -> scope.stop(new Stop(Status.CANCELLED, "The call was given up.")));
    return scope;
  }

  private ObjectNode converse(boolean again) {
    ConversationStore store = settings.conversations();
    String id = work.path("conversation").asText();
    if (!work.has("turn")) {
      List<Message> recent = History.trim(store.load(id), settings.maxHistory());
      return asManyAsPass(recent);
    }
    List<Message> turn = ValueJson.readList(work.get("turn"), ValueJson::readMessage);
    if (!work.has("alike")) {
      return Json.object().put("alike", Conversation.count(turn, store.load(id)));
    }
    if (!again || Conversation.count(turn, store.load(id)) <= work.get("alike").asInt()) {
      store.append(id, turn);
    }
    return Json.object();
  }

  /** The newest turns that can pass between workers. */
  private static ObjectNode asManyAsPass(List<Message> history) {
    ObjectNode json = Json.object().set("messages", ValueJson.list(history, ValueJson::message));
    List<Message> fewer = History.withoutOldest(history);
    return WorkJson.hasRoomFor(json) || fewer.size() == history.size() ? json : asManyAsPass(fewer);
  }

  private Toolset tools() {
    return place.hooks().around(settings.tools().callable(place.toolFilter()));
  }

  /** A request carries only what a model is told of a tool, and an interceptor may want more. */
  private static ToolSpec withOwnHints(ToolSpec sent, Toolset tools) {
    return tools
        .spec(sent.name())
        .map(
            own ->
                own.toBuilder()
                    .description(sent.description())
                    .inputSchema(sent.inputSchema())
                    .build())
        .orElse(sent);
  }
}
