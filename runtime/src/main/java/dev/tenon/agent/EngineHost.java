package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.internal.Engine;
import dev.tenon.agent.internal.Engine.Work;
import dev.tenon.agent.internal.Engine.WorkLost;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;

/** Keeps a run's loops in an engine, and sends their calls to its workers. */
final class EngineHost implements Host {
  private final Engine engine;
  private final Roster roster;
  private final Map<String, String> labels;

  EngineHost(Engine engine, Roster roster, Map<String, String> labels) {
    this.engine = engine;
    this.roster = roster;
    this.labels = labels;
  }

  @Override
  public Instant instant() {
    return engine.now();
  }

  @Override
  public boolean hasOrdinaryThreads() {
    return false;
  }

  @Override
  public boolean isReplaying() {
    return engine.isReplaying();
  }

  @Override
  public boolean resumesOnlyAfterWaits() {
    return true;
  }

  @Override
  public boolean keepsFirstRules() {
    return engine.keepsFirstRules();
  }

  @Override
  public String holdPrefix() {
    // The end, since an id may begin with its time.
    String id = engine.runId();
    return id.substring(Math.max(0, id.length() - 8)) + "-";
  }

  @Override
  public String newRunId() {
    return engine.runId();
  }

  @Override
  public Executor threads() {
    return engine::start;
  }

  @Override
  public Runnable take(BlockingQueue<Runnable> posted) {
    engine.await(() -> !posted.isEmpty());
    return posted.remove();
  }

  @Override
  public void after(Duration delay, Cancellation unless, Runnable action) {
    engine.start(
        () -> {
          if (!engine.await(delay, unless::isCancelled)) {
            action.run();
          }
        });
  }

  @Override
  public boolean pause(Duration time, Cancellation unless) {
    return !engine.await(time, unless::isCancelled);
  }

  @Override
  public ChatModel model(Scope scope, String path, ChatModel here) {
    return (request, call) -> {
      ObjectNode work = work(scope, path).set("request", WorkJson.request(request));
      try {
        return WorkJson.readReply(send(Work.Kind.MODEL, work, true, scope, call.cancellation()));
      } catch (WorkLost e) {
        throw new ModelException(
            ModelException.Kind.UNAVAILABLE, Texts.messageOf(e), Usage.NONE, e);
      } catch (WorkJson.TooLarge e) {
        throw new ModelException(
            ModelException.Kind.CONTEXT_LENGTH, "The request " + e.getMessage());
      }
    };
  }

  @Override
  public ConversationStore conversations(Scope scope, ConversationStore here) {
    return new ConversationStore() {
      @Override
      public List<Message> load(String id) {
        JsonNode stored = converse(scope, work(scope, scope.path()).put("conversation", id));
        return ValueJson.readList(stored.path("messages"), ValueJson::readMessage);
      }

      @Override
      public void append(String id, List<Message> turn) {
        ObjectNode work = work(scope, scope.path()).put("conversation", id);
        work.set("turn", ValueJson.list(turn, ValueJson::message));
        // Counted first, so that a second attempt can tell whether the first stored the turn.
        int alike = converse(scope, work).path("alike").asInt();
        converse(scope, work.put("alike", alike));
      }

      @Override
      public void delete(String id) {
        throw new UnsupportedOperationException("A run deletes no conversation");
      }
    };
  }

  @Override
  public Attempts call(Scope scope, ReadyCall ready) {
    ToolCall call = ready.call();
    ToolSpec spec = ready.spec();
    if (!CallGate.takesTurn(spec) && spec.timeout().isEmpty()) {
      // An agent, whose loop stays here and whose own calls go to the workers.
      return ready.here().get();
    }
    ObjectNode work = work(scope, ready.path()).set("call", ValueJson.call(call));
    if (ready.approved() != null) {
      work.set("approved", ValueJson.call(ready.approved()));
    }
    try {
      JsonNode done =
          send(Work.Kind.TOOL, work, ToolCaller.isRepeatable(spec), scope, scope.cancellation());
      if (!WorkJson.isHeldAs(done, spec)) {
        engine.stall("The parameters of " + call.name() + " have changed since it was held.");
      }
      Attempts made = WorkJson.readAttempts(done);
      // A workflow that has ended cannot be resumed, so this one waits for a person at once.
      return !spec.readOnly() && made.timedOut() && made.result().isError()
          ? inDoubt(call, made.result().text())
          : made;
    } catch (WorkLost e) {
      scope.throwIfStopped();
      String text = call.name() + " has no result. " + e.getMessage();
      return spec.readOnly()
          ? Attempts.of(ToolResult.error(Failure.FAILED, text, e))
          : inDoubt(call, text);
    } catch (WorkJson.TooLarge e) {
      return Attempts.of(ToolResult.error(Failure.BAD_ARGUMENTS, "The call " + e.getMessage()));
    }
  }

  private static Attempts inDoubt(ToolCall call, String why) {
    return Attempts.of(Held.result(Hold.Reason.EFFECT_UNKNOWN, call, why));
  }

  private JsonNode converse(Scope scope, ObjectNode work) {
    try {
      // Not the run's signal: a failed turn is stored after the run has stopped.
      return send(Work.Kind.CONVERSATION, work, true, scope, new Cancellation());
    } catch (WorkLost e) {
      throw new Stop(Status.CRASHED, "The conversation's store failed. " + e.getMessage(), e);
    } catch (WorkJson.TooLarge e) {
      throw new Stop(Status.CRASHED, "The conversation's turn " + e.getMessage());
    }
  }

  private ObjectNode work(Scope scope, String path) {
    ObjectNode work = Json.object().put("format", WorkJson.FORMAT);
    work.put("run", scope.runId()).put("path", path);
    labels.forEach(work.putObject("labels")::put);
    try {
      return work.set("agents", roster.route(scope.chain().stream().map(Scope::agent).toList()));
    } catch (IllegalArgumentException unknown) {
      throw crash(scope, Texts.messageOf(unknown));
    }
  }

  private JsonNode send(
      Work.Kind kind, ObjectNode work, boolean repeatable, Scope scope, Cancellation signal)
      throws WorkLost, WorkJson.TooLarge {
    String path = work.path("path").asText();
    String json = WorkJson.write(work);
    JsonNode done = Json.parse(engine.perform(new Work(kind, path, repeatable, json), signal));
    // An engine hands out recorded results in order, whatever changed code asks for.
    if (!done.path("for").asText().equals(WorkJson.keyOf(work))) {
      engine.stall("The agent no longer takes the step " + path + " as its history has it.");
    }
    if (done.has("unable")) {
      throw crash(scope, done.get("unable").asText());
    }
    return done;
  }

  /** A mistake in the set-up is the programmer's, so no model gets to work around it. */
  private static Stop crash(Scope scope, String why) {
    Stop stop = new Stop(Status.CRASHED, why);
    scope.chain().get(0).stop(stop);
    return stop;
  }
}
