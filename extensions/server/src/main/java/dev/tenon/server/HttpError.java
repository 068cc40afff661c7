package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a request has no answer, in the one form that every route reports it in. */
final class HttpError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final String code;
  private final String details;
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
  static HttpError failed(Outcome outcome) {
    String reason = Texts.shorten(outcome.reason(), Steps.LONGEST_TEXT);
    return new HttpError(422, "workflow_error", reason, outcome.status().name());
  }

  /** Not 2xx, which clients take for an answer, nor 409, which OpenAI's retry. */
  static HttpError waiting(List<Hold> holds, String path) {
    String tools = Names.list(holds.stream().map(hold -> hold.call().name()).distinct().toList());
    String hold = holds.isEmpty() ? "ID" : holds.get(0).id();
    String message =
        "The run has no answer yet: it waits for approval of %s. Decide on the server's page, or POST {\"hold\": \"%s\", \"by\": \"your name\"} to %s/approve or %s/deny. The answer will be at GET %s."
            .formatted(tools, hold, path, path, path);
    return new HttpError(428, "approval_required", message, Outcome.Status.WAITING.name());
  }

  static HttpError of(JournalException e) {
    String message = Texts.messageOf(e);
    String kind = e.kind().name();
    return switch (e.kind()) {
      case IN_USE, ALREADY_DECIDED, MISMATCH -> new HttpError(409, "conflict", message, kind);
      case EXPIRED -> new HttpError(410, "expired", message, kind);
      default -> new HttpError(500, "journal_error", message, kind);
    };
  }

  /** Adds the saved run that this is about. */
  HttpError about(ObjectNode savedRun) {
    run = savedRun;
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
    if (run != null) {
      body.set("run", run);
      error.set("run_id", run.get("id"));
    }
    return body;
  }
}
