package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;

/** Why a request has no answer, in the one form that every route reports it in. */
final class HttpError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final String code;
  private final String details;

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

  int status() {
    return status;
  }

  /** The NeMo Agent Toolkit's clients read the top level, and OpenAI's read {@code error}. */
  ObjectNode toJson() {
    ObjectNode body =
        Json.object().put("code", code).put("message", getMessage()).put("details", details);
    body.putObject("error").put("message", getMessage()).put("type", code).put("code", code);
    return body;
  }
}
