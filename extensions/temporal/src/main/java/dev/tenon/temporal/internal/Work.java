package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.AgentSpec;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Task;
import dev.tenon.agent.spi.Attempts;
import dev.tenon.agent.spi.Holder;
import dev.tenon.agent.spi.HostingEngine;
import dev.tenon.agent.spi.PendingTurn;
import dev.tenon.agent.spi.StepWorker;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.model.spi.History;
import dev.tenon.model.spi.OldMedia;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * One activity: a model call, a tool call, a lookup, a check by guardrails or a use of a
 * conversation.
 */
final class Work {
  private static final Set<Kind> PASSING =
      EnumSet.of(Kind.RATE, Kind.UNAVAILABLE, Kind.TIMEOUT, Kind.BAD_REPLY, Kind.CANCELLED);

  private final JsonNode work;
  private final AgentSpec agent;
  private final StepWorker worker;
  private final Heartbeat heartbeat;

  /** Throws if this worker is not set up for the work. */
  Work(JsonNode work, Roster roster, Heartbeat heartbeat) {
    if (work.path("format").asInt() > WorkJson.FORMAT) {
      throw new IllegalArgumentException("This worker has an older Tenon than the run has.");
    }
    Task requester = roster.requester(WorkJson.readLabels(work)).apply(Task.of(""));
    ToolContext context = requester.context().withMedia(ValueJson.readFiles(work));
    List<Agent> agents = roster.follow(work.path("agents"));
    this.work = work;
    this.heartbeat = heartbeat;
    this.agent = agents.get(agents.size() - 1).spec();
    Task reporting = requester.withContext(context.withProgress(heartbeat::report));
    this.worker = HostingEngine.get().worker(agents, reporting, heartbeat.unwanted());
  }

  /** What came of it. It throws if that is not known, or if another attempt may do better. */
  ObjectNode perform(int attempt, int attempts) {
    if (work.has("request")) {
      return ask(attempt < attempts);
    }
    if (work.has("call")) {
      try {
        return call();
      } catch (Stop blocked) {
        return Json.object().put("blocked", blocked.reason());
      }
    }
    if (work.has("check")) {
      return Json.object().set("verdicts", worker.check(work.get("check")));
    }
    try {
      return work.has("question") ? lookUp(attempt < attempts) : converse(attempt > 1);
    } catch (RuntimeException e) {
      // Without its cause, since Temporal stores what is thrown.
      throw new IllegalStateException(worker.describe(e));
    }
  }

  /** What to return in place of a result that is too large to send. */
  ObjectNode tooLarge(JsonNode done, String why) {
    if (work.has("request")) {
      Usage usage = ValueJson.readUsage(done.path("usage"));
      return WorkJson.failure(new ModelException(Kind.BAD_REPLY, "The reply " + why, usage, null));
    }
    if (!work.has("call")) {
      return unable((work.has("conversation") ? "The conversation " : "What was looked up ") + why);
    }
    ToolResult error =
        done.has("held")
            ? ToolResult.error(Failure.BAD_ARGUMENTS, "The call " + why)
            : ToolResult.error(
                Failure.UNWRITABLE_RESULT, "The tool did run, but its result " + why);
    ObjectNode json = Json.object().set("result", ValueJson.result(error));
    return json.set("usage", done.get("usage"));
  }

  /** Says that nothing was done, since this worker is not set up for it. */
  static ObjectNode unable(String why) {
    return Json.object().put("unable", why);
  }

  private ObjectNode ask(boolean mayTryAgain) {
    if (agent.model() == null) {
      return unable(agent.identity().name() + " has no model on this worker.");
    }
    Toolset tools = worker.tools();
    ChatRequest request =
        WorkJson.readRequest(work.path("request"), sent -> withOwnHints(sent, tools));
    // A failed attempt may have been paid for, and only its last beat reaches the next.
    Usage before =
        heartbeat.takeOver().flatMap(Json::tryParse).map(ValueJson::readUsage).orElse(Usage.NONE);
    try {
      ChatReply reply = worker.ask(request);
      return WorkJson.reply(ChatReply.of(reply.message(), before.plus(reply.usage())));
    } catch (ModelException failure) {
      Usage all = before.plus(failure.usage());
      if (failure.usage().totalTokens() > 0) {
        heartbeat.leave(Json.write(ValueJson.usage(all)));
      }
      return failed(failure.withUsage(all), mayTryAgain);
    }
  }

  private ObjectNode lookUp(boolean mayTryAgain) {
    try {
      return Json.object().put("found", worker.lookUp(work.get("question").asText()).orElse(null));
    } catch (ModelException failure) {
      return failed(failure, mayTryAgain);
    }
  }

  private static ObjectNode failed(ModelException failure, boolean mayTryAgain) {
    if (mayTryAgain && PASSING.contains(failure.kind())) {
      // Without its cause, since Temporal stores what is thrown.
      throw new ModelException(failure.kind(), Texts.messageOf(failure));
    }
    return WorkJson.failure(failure);
  }

  private ObjectNode call() {
    ToolCall call = ValueJson.readCall(work.path("call"));
    ToolSpec spec = worker.tools().spec(call.name()).orElse(null);
    if (spec == null) {
      return unable("This worker does not have the tool " + call.name() + ".");
    }
    ToolCall approved = work.has("approved") ? ValueJson.readCall(work.get("approved")) : null;
    ToolSpec asCalled =
        spec.toBuilder()
            .influences(ValueJson.readInfluences(work))
            .requiresApproval(spec.requiresApproval() || work.path("needsApproval").asBoolean())
            .build();
    Attempts made =
        worker.call(
            work.path("run").asText(),
            work.path("path").asText(),
            call,
            asCalled,
            approved,
            WorkJson.readAnswers(work));
    return WorkJson.attempts(made, spec);
  }

  private ObjectNode converse(boolean again) {
    ConversationStore store = agent.conversations();
    String id = work.path("conversation").asText();
    if (!work.has("turn")) {
      List<Message> all = store.load(id);
      List<Message> recent = History.trim(all, agent.maxHistory());
      return asManyAsPass(new OldMedia(WorkJson.MAX_MEDIA_BYTES).drop(recent), Holder.after(all));
    }
    List<Message> turn = ValueJson.readList(work.get("turn"), ValueJson::readMessage);
    if (!work.has("alike")) {
      return Json.object().put("alike", PendingTurn.of(turn, store.load(id)).alike());
    }
    if (!again || !new PendingTurn(turn, work.get("alike").asInt()).isIn(store.load(id))) {
      store.append(id, turn);
    }
    return Json.object();
  }

  /** The newest turns that can pass between workers. */
  private static ObjectNode asManyAsPass(List<Message> history, String holder) {
    List<Message> held = Holder.addTo(history, holder);
    ObjectNode json = Json.object().set("messages", ValueJson.list(held, ValueJson::message));
    List<Message> fewer = History.withoutOldest(history);
    return WorkJson.hasRoomFor(json) || fewer.size() == history.size()
        ? json
        : asManyAsPass(fewer, holder);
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
