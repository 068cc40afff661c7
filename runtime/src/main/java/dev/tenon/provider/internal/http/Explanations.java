package dev.tenon.provider.internal.http;

import dev.tenon.internal.Texts;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.time.Duration;

/** Words a fault for a person: what happened, what the server said, and what to do. */
final class Explanations {
  private static final int LONGEST_QUOTE = 600;

  private Explanations() {}

  static ModelException of(String model, Fault fault, Endpoint endpoint) {
    StringBuilder message = new StringBuilder(model).append(": ").append(fault.getMessage());
    if (fault.attempts() > 1) {
      message.append(", after ").append(fault.attempts()).append(" attempts");
    }
    String quote = oneLine(Texts.shorten(endpoint.redact(fault.serverSaid()), LONGEST_QUOTE));
    message.append(quote.isEmpty() ? "" : ": " + quote).append(quote.endsWith(".") ? " " : ". ");
    Duration delay = fault.serverDelay();
    if (delay != null && delay.toSeconds() > 0) {
      message.append("The server asks for a wait of ").append(delay.toSeconds()).append(" s. ");
    }
    message.append(fault.advice().isEmpty() ? advice(fault.kind(), endpoint) : fault.advice());
    Throwable cause = fault.getCause();
    boolean causeIsSafe =
        cause != null && endpoint.redact(cause.toString()).equals(cause.toString());
    return new ModelException(
        fault.kind(),
        endpoint.redact(message.toString().strip()),
        fault.usage(),
        causeIsSafe ? cause : null);
  }

  private static String advice(Kind kind, Endpoint endpoint) {
    return switch (kind) {
      case KEY -> "Check " + endpoint.keySource() + ", and that it may use this model.";
      case QUOTA -> "Add credit or raise the account's limit.";
      case RATE -> "Try later, allow more attempts, or limit concurrent requests.";
      case CONTEXT_LENGTH -> "Shorten the input or the tools' results, or use a larger context.";
      case REFUSAL -> "Reword the request.";
      case CUT_OFF -> "Raise the limit on output tokens, or ask for less.";
      case MALFORMED_CALL -> "Asking again may help.";
      case BAD_REQUEST -> "Check the model's name and settings.";
      case UNAVAILABLE -> "Check that " + endpoint + " is up, or try later.";
      case TIMEOUT -> "If the model is just slow, raise the timeout.";
      case BAD_REPLY -> "Check that " + endpoint + " is the API, and any proxy on the way to it.";
      case CANCELLED -> "";
    };
  }

  /** Keeps a server's text from forging log lines or steering a terminal. */
  private static String oneLine(String text) {
    return text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
  }
}
