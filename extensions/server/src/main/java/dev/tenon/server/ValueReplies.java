package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;

/** The replies of the generate routes, where the answer is a {@code value}. */
final class ValueReplies {
  private ValueReplies() {}

  static Reply whole(Exchange exchange) {
    return outcome -> exchange.send(Reply.withExtras(outcome, valueOf(outcome.text())));
  }

  /** Frames of text: as it is written if early, with any remarks, else only the final answer. */
  static Reply streamed(Exchange exchange, StepFrames steps, boolean early) {
    return new Reply.Streamed(exchange, steps) {
      @Override
      public boolean takesPieces() {
        return early;
      }

      @Override
      ObjectNode frameOf(String text) {
        return valueOf(text);
      }

      @Override
      public void answer(Outcome outcome) {
        if (!early) {
          piece(outcome.text());
        }
        if (outcome.text().isEmpty()
            || outcome.holder().isPresent()
            || !outcome.media().isEmpty()) {
          exchange.data(Reply.withExtras(outcome, valueOf("")));
        }
      }
    };
  }

  private static ObjectNode valueOf(String text) {
    return Json.object().put("value", text);
  }
}
