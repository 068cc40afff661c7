package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;

/** The replies of the generate routes, where the answer is a {@code value}. */
final class ValueReplies {
  private ValueReplies() {}

  static Reply whole(Exchange exchange) {
    return outcome -> exchange.send(Reply.withExtras(outcome, valueOf(outcome.text())));
  }

  /** Frames whose values join to the answer: as it is written if early, else once it is final. */
  static Reply streamed(Exchange exchange, StepFrames steps, boolean early) {
    return new Reply.Streamed(exchange, steps) {
      @Override
      public boolean takesPieces() {
        return early;
      }

      @Override
      JsonNode frameOf(String text) {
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
