package dev.tenon.mcp.client;

import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.tool.ToolContext;
import io.modelcontextprotocol.modern.McpException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** This side of one call: it hears the server's progress, and has its questions answered. */
final class Caller {
  private static final int MOST_ROUNDS = 100;
  private static final int MOST_QUESTIONS_IN_A_ROUND = 16;
  private static final long MILLIS_BETWEEN_POLLS = 250;

  /** What a call is sent again with, in the revision that has no sessions. */
  record Retry(Map<String, Object> responses, @Nullable String state) {}

  /** Sends the call, with any {@link #retry}. */
  interface Round {
    Object send() throws InterruptedException;
  }

  private final Questions questions;
  private final ToolContext context;
  private final Wait wait = new Wait();
  private @Nullable Retry retry;
  private Runnable leaveUnanswered = () -> {};

  Caller(Questions questions, ToolContext context) {
    this.questions = questions;
    this.context = context;
  }

  /** Sends the call until the server wants no more input, and gives its result. */
  Object takeRounds(Round round) throws InterruptedException {
    Object reply = goOnOrStart(round);
    for (int taken = 1; "input_required".equals(ExactJson.at(reply, "resultType")); taken++) {
      if (taken == MOST_ROUNDS) {
        throw new Fault(Fault.Kind.REFUSED, "It asked for input " + MOST_ROUNDS + " times.");
      }
      retry = retryAfter(reply);
      if (retry.responses().isEmpty()) {
        Thread.sleep(MILLIS_BETWEEN_POLLS);
      }
      reply = round.send();
    }
    return reply;
  }

  @Nullable Retry retry() {
    return retry;
  }

  Object await(Mono<Object> reply) throws InterruptedException {
    try {
      return wait.until(reply);
    } finally {
      // After the call is cancelled, so that the server does not go on without the answer.
      leaveUnanswered.run();
    }
  }

  /** Takes the params of a progress notification, on a thread of the connection. */
  void report(@Nullable Object params) {
    String message = ExactJson.at(params, "message") instanceof String text ? text : "";
    try {
      if (ExactJson.at(params, "_meta", Protocol.UNCOUNTED) != null) {
        context.progress(message);
      } else {
        context.progress(numberAt(params, "progress"), numberAt(params, "total"), message);
      }
    } catch (RuntimeException e) {
      System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, "A receiver failed", e);
    }
  }

  /** Takes a question that a session's server asks while the call waits. */
  void ask(@Nullable Object params, Consumer<Object> answer, Consumer<String> refuse) {
    Runnable task =
        () -> {
          leaveUnanswered = () -> refuse.accept("The user cannot answer now.");
          try {
            answer.accept(questions.resultOf(params, null));
          } catch (Fault unusable) {
            refuse.accept(Texts.messageOf(unusable));
          }
          leaveUnanswered = () -> {};
        };
    if (!wait.post(task)) {
      refuse.accept("Too many questions wait already.");
    }
  }

  /** A call that was held goes on where it was, unless its server has forgotten it since. */
  private Object goOnOrStart(Round round) throws InterruptedException {
    Object held = questions.recallLastRound();
    if (held != null) {
      retry = retryAfter(held);
      try {
        return round.send();
      } catch (Fault fault) {
        if (!(fault.getCause() instanceof McpException refusal
            && refusal.error().code() == -32602)) {
          throw fault;
        }
      }
    }
    retry = null;
    questions.recallAll();
    return round.send();
  }

  private Retry retryAfter(Object inputRequired) {
    Map<String, Object> responses = new LinkedHashMap<>();
    if (ExactJson.at(inputRequired, "inputRequests") instanceof Map<?, ?> requests) {
      if (requests.size() > MOST_QUESTIONS_IN_A_ROUND) {
        throw new Fault(Fault.Kind.REFUSED, "It asked " + requests.size() + " questions at once.");
      }
      requests.forEach(
          (key, request) -> {
            if (!"elicitation/create".equals(ExactJson.at(request, "method"))) {
              throw new Fault(Fault.Kind.REFUSED, "It asked for input that Tenon does not give.");
            }
            Object params = ExactJson.at(request, "params");
            responses.put(key.toString(), questions.resultOf(params, inputRequired));
          });
    }
    Object state = ExactJson.at(inputRequired, "requestState");
    return new Retry(responses, state instanceof String text ? text : null);
  }

  private static double numberAt(@Nullable Object params, String name) {
    try {
      return Double.parseDouble(Texts.head(String.valueOf(ExactJson.at(params, name)), 400));
    } catch (NumberFormatException none) {
      return Double.NaN;
    }
  }
}
