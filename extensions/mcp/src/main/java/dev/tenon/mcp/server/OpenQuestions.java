package dev.tenon.mcp.server;

import dev.tenon.tool.Answer;
import dev.tenon.tool.Asker;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** The questions that a server's calls wait on. Each keeps its thread, so nothing runs twice. */
final class OpenQuestions {
  /** Half of the workers, so that silent users cannot stop all other calls. */
  private static final int MOST = Workers.MOST / 2;

  private final Semaphore room = new Semaphore(MOST);
  private final Sinks.Empty<Void> closing = Sinks.empty();

  /** Asks through the function, which gives the client's result. */
  Asker through(Function<Elicitation, Mono<Object>> client) {
    return question -> {
      if (!room.tryAcquire()) {
        return Answer.cancelled(MOST + " other questions already wait for their answers.");
      }
      try {
        Elicitation asked = new Elicitation(question);
        Optional<Object> elicited =
            client
                .apply(asked)
                .takeUntilOther(closing.asMono())
                .timeout(Approval.LONGEST_WAIT)
                .onErrorComplete()
                .blockOptional();
        return asked.answerIn(elicited.orElse(null));
      } finally {
        room.release();
      }
    };
  }

  /** Cancels them all, now and from now on. */
  void close() {
    var unused = closing.tryEmitEmpty();
  }
}
