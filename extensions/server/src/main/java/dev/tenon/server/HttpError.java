package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.tool.Fault;
import dev.tenon.tool.ToolCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a request has no answer, in the one form that every route reports it in. */
final class HttpError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final String code;
  private final String details;
  private transient List<ToolCall> effects = List.of();
  private transient List<Fault> faults = List.of();
  private transient @Nullable ObjectNode run;

  HttpError(int status, String code, String message) {
    this(status, code, message, "");
  }

  HttpError(int status, String code, String message, String details) {
    super(message, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.status = status;
    this.code = code;
    this.details = details;
  }

  /** The body is JSON, but not what the route takes. */
  static HttpError invalid(String message) {
    return new HttpError(422, "invalid_request", message);
  }

  /** Not 5xx, which clients retry: the run's tools may have had effects. */
  static HttpError failed(Failure failure) {
    String code = failure.status() == Outcome.Status.BLOCKED ? "blocked" : "workflow_error";
    return of(failure, 422, code, failure.reason() + failure.warning());
  }

  /** A run that has no answer, and can be found at this path. */
  static HttpError kept(Failure failure, StoredRun run, String path) {
    List<Hold> holds = run.saved().waiting();
    HttpError error;
    if (failure.status() == Outcome.Status.WAITING) {
      // Not 2xx, which clients take for an answer, nor 409, which OpenAI's retry.
      List<Hold> calls = holds.stream().filter(hold -> hold.question().isEmpty()).toList();
      error =
          calls.isEmpty() && !holds.isEmpty()
              ? of(
                  failure,
                  428,
                  "answer_required",
                  howToAnswer(holds.get(0), path) + failure.warning())
              : of(failure, 428, "approval_required", howToDecide(calls, path) + failure.warning());
    } else if (failure.status() == Outcome.Status.BLOCKED) {
      error = failed(failure);
    } else {
      String next =
          holds.isEmpty()
              ? "If the cause can be mended, POST "
                  + path
                  + "/resume goes on from where it stopped."
              : "It waits until an approver has decided on its holds.";
      String message =
          failure.reason() + failure.warning() + " The run is kept at " + path + ". " + next;
      error = of(failure, 422, "workflow_error", message);
    }
    error.run = run.toJson();
    return error;
  }

  static HttpError of(JournalException e) {
    String message = Texts.messageOf(e);
    String kind = e.kind().name();
    return switch (e.kind()) {
      case IN_USE, ALREADY_DECIDED, MISMATCH -> new HttpError(409, "conflict", message, kind);
      case EXPIRED -> new HttpError(410, "expired", message, kind);
      default -> {
        Log.error("A request failed", e);
        // A message that has a cause quotes it, and so the disk or the database.
        boolean quotes = e.kind() == JournalException.Kind.STORAGE || e.getCause() != null;
        yield new HttpError(500, "journal_error", quotes ? Failure.OF_THE_SERVER : message, kind);
      }
    };
  }

  private static HttpError of(Failure failure, int status, String code, String message) {
    HttpError error = new HttpError(status, code, message, failure.status().name());
    error.effects = failure.effects();
    return error;
  }

  private static String howToAnswer(Hold hold, String path) {
    return "The run waits for you. %s To answer, POST {\"hold\": \"%s\", \"answer\": ...} to %s/answer."
        .formatted(Texts.shorten(hold.display(), 2000), hold.id(), path);
  }

  private static String howToDecide(List<Hold> holds, String path) {
    String tools = Failure.toolsOf(holds.stream().map(Hold::call).toList());
    String hold = holds.isEmpty() ? "ID" : holds.get(0).id();
    return "The run has no answer yet: it waits for approval of %s. An approver can decide on the server's page, or POST {\"hold\": \"%s\", \"by\": \"their name\"} to %s/approve or %s/deny. The answer will be at GET %s."
        .formatted(tools, hold, path, path, path);
  }

  /** This error, with the places in the arguments or the answer that it is about. */
  HttpError at(List<Fault> found) {
    faults = found;
    return this;
  }

  int status() {
    return status;
  }

  /** The NeMo Agent Toolkit's clients read the top level, and OpenAI's read {@code error}. */
  ObjectNode toJson() {
    ObjectNode body =
        Json.object().put("code", code).put("message", getMessage()).put("details", details);
    ObjectNode error = body.putObject("error");
    error.put("message", getMessage()).put("type", code).put("code", code);
    if (!effects.isEmpty()) {
      body.set("effects", Failure.jsonOf(effects));
    }
    for (Fault fault : faults) {
      ObjectNode field = body.withArrayProperty("fields").addObject();
      ArrayNode path = field.putArray("path");
      for (Object step : fault.path()) {
        path.add(
            step instanceof Integer index
                ? IntNode.valueOf(index)
                : TextNode.valueOf(step.toString()));
      }
      field.put("message", fault.message());
    }
    if (run != null) {
      body.set("run", run);
      error.set("run_id", run.get("id"));
    }
    return body;
  }
}
