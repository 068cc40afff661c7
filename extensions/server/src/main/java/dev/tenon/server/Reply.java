package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Texts;

/** Writes a run to its client in one route's form. Only the request's thread calls it. */
interface Reply {
  /** Whether it wants the answer while that is being written. */
  default boolean takesPieces() {
    return false;
  }

  default void piece(String text) {}

  /** The pieces since the last such call were not the answer. */
  default void endRemark() {}

  default void event(Event event) {}

  /** Called now and then while the run goes on. */
  default void idle() {}

  /** Ends the reply to a run that answered. */
  void answer(Outcome outcome);

  /** Adds to a body, or to a last frame, what an answer has besides its text. */
  static ObjectNode withExtras(Outcome outcome, ObjectNode json) {
    return MediaJson.addedTo(Holders.naming(outcome, json), outcome.media());
  }

  /** A reply in frames, with the run's steps among them. */
  abstract class Streamed implements Reply {
    private final Exchange exchange;
    private final StepFrames steps;

    Streamed(Exchange exchange, StepFrames steps) {
      this.exchange = exchange;
      this.steps = steps;
    }

    @Override
    public boolean takesPieces() {
      return true;
    }

    /** Some clients take no line over 128 KB, so a long piece goes in several frames. */
    @Override
    public final void piece(String text) {
      for (int at = 0; at < text.length(); ) {
        int end = Math.min(text.length(), at + Steps.LONGEST_TEXT + 1);
        String part = Texts.head(text.substring(at, end), Steps.LONGEST_TEXT);
        exchange.data(frameOf(part));
        at += part.length();
      }
    }

    /** A client that only joins the pieces gets an empty line. */
    @Override
    public final void endRemark() {
      exchange.data(frameOf("\n\n").put("remark", true));
    }

    @Override
    public final void event(Event event) {
      steps.send(event);
    }

    @Override
    public final void idle() {
      exchange.keepAlive();
    }

    abstract ObjectNode frameOf(String text);
  }
}
