package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.spi.Attempts;
import dev.tenon.agent.spi.Held;
import dev.tenon.agent.spi.HostedRun;
import dev.tenon.agent.spi.Stop;
import dev.tenon.agent.spi.Workers;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sends the calls of one run to Temporal's workers, as activities. */
record ActivityWorkers(WorkflowHost host, Roster roster, Map<String, String> labels, HostedRun run)
    implements Workers {
  @Override
  public ChatModel model(String path) {
    return (request, call) -> {
      if (request.hasMedia() && host.isHistoryNearlyFull()) {
        throw new ModelException(
            ModelException.Kind.BAD_REQUEST,
            "The workflow's history has passed 40 MB, since each request repeats the run's media.");
      }
      ObjectNode work = work(path).set("request", WorkJson.request(request));
      try {
        return WorkJson.readReply(send(Activities.MODEL, work, true, call.cancellation()));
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
  public boolean looksUp(String path, boolean wish) {
    return host.asFirstWished(path, wish);
  }

  @Override
  public Optional<String> lookUp(String path, String question) {
    ObjectNode work = work(path).put("question", question);
    try {
      JsonNode done = send(Activities.LOOKUP, work, true, run.cancellation());
      WorkJson.throwAnyFailure(done);
      return Optional.ofNullable(done.path("found").textValue());
    } catch (WorkLost e) {
      throw new ModelException(ModelException.Kind.UNAVAILABLE, Texts.messageOf(e), Usage.NONE, e);
    } catch (WorkJson.TooLarge e) {
      throw crash("The lookup's question " + e.getMessage());
    }
  }

  @Override
  public Optional<JsonNode> check(String path, JsonNode question) {
    try {
      ObjectNode work = work(path).set("check", question);
      return Optional.of(send(Activities.LOOKUP, work, true, run.cancellation()).path("verdicts"));
    } catch (WorkLost | WorkJson.TooLarge e) {
      return Optional.empty();
    }
  }

  @Override
  public ConversationStore conversations() {
    return new ConversationStore() {
      @Override
      public List<Message> load(String id) {
        JsonNode stored = converse(work(run.path()).put("conversation", id));
        return ValueJson.readList(stored.path("messages"), ValueJson::readMessage);
      }

      @Override
      public void append(String id, List<Message> turn) {
        ObjectNode work = work(run.path()).put("conversation", id);
        work.set("turn", ValueJson.list(turn, ValueJson::message));
        // Counted first, so that a second attempt can tell whether the first stored the turn.
        int alike = converse(work).path("alike").asInt();
        converse(work.put("alike", alike));
      }

      @Override
      public void delete(String id) {
        throw new UnsupportedOperationException("A run deletes no conversation");
      }
    };
  }

  @Override
  public Attempts call(
      String path,
      ToolCall call,
      ToolSpec spec,
      boolean repeatable,
      @Nullable ToolCall approved,
      List<Question.Answered> answers) {
    ObjectNode work = work(path).set("call", ValueJson.call(call));
    ValueJson.influenced(work, spec.influences()).put("needsApproval", spec.requiresApproval());
    // By id, since JSON may spell the rest of a reference with escapes.
    ValueJson.withFiles(
        work, run.media().stream().filter(file -> call.arguments().contains(file.id())).toList());
    if (approved != null) {
      work.set("approved", ValueJson.call(approved));
    }
    WorkJson.addAnswers(work, answers);
    try {
      JsonNode done = send(Activities.TOOL, work, repeatable, run.cancellation());
      if (!WorkJson.isHeldAs(done, spec)) {
        host.stall("The parameters of " + call.name() + " have changed since it was held.");
      }
      Attempts made = WorkJson.readAttempts(done);
      // A workflow that has ended cannot be resumed, so this one waits for a person at once.
      return !spec.readOnly() && made.timedOut() && made.result().isError()
          ? inDoubt(call, made.result().text()).using(made.usage())
          : made;
    } catch (WorkLost e) {
      run.throwIfStopped();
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

  private JsonNode converse(ObjectNode work) {
    try {
      // Not the run's signal: a failed turn is stored after the run has stopped.
      return send(Activities.CONVERSATION, work, true, new Cancellation());
    } catch (WorkLost e) {
      throw new Stop(Status.CRASHED, "The conversation's store failed. " + e.getMessage(), e);
    } catch (WorkJson.TooLarge e) {
      throw new Stop(Status.CRASHED, "The conversation's turn " + e.getMessage());
    }
  }

  private ObjectNode work(String path) {
    ObjectNode work = Json.object().put("format", WorkJson.FORMAT);
    work.put("run", run.runId()).put("path", path);
    labels.forEach(work.putObject("labels")::put);
    try {
      return work.set("agents", roster.route(run.agents()));
    } catch (IllegalArgumentException unknown) {
      throw crash(Texts.messageOf(unknown));
    }
  }

  private JsonNode send(String activity, ObjectNode work, boolean repeatable, Cancellation signal)
      throws WorkLost, WorkJson.TooLarge {
    String path = work.path("path").asText();
    WorkJson.requireRoomFor(work);
    JsonNode done = host.perform(activity, path, repeatable, work, signal);
    // Temporal hands out recorded results in order, whatever changed code asks for.
    if (!done.path("for").asText().equals(WorkJson.keyOf(work))) {
      host.stall("The agent no longer takes the step " + path + " as its history has it.");
    }
    if (done.has("blocked")) {
      throw run.stopAll(new Stop(Status.BLOCKED, done.get("blocked").asText()));
    }
    if (done.has("unable")) {
      throw crash(done.get("unable").asText());
    }
    return done;
  }

  /** A mistake in the set-up is the programmer's, so no model gets to work around it. */
  private Stop crash(String why) {
    return run.stopAll(new Stop(Status.CRASHED, why));
  }
}
