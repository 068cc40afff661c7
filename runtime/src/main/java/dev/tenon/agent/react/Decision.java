package dev.tenon.agent.react;

import static java.util.Objects.requireNonNull;

import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import java.util.List;

/** What a model's reply asks of the loop. Expect more kinds. */
public sealed interface Decision {
  /** The model's reason, as far as it gave one. It is never part of the answer. */
  String thought();

  /** Call tools. */
  static Action action(String thought, List<ToolCall> calls, Message said) {
    return new Action(requireNonNull(thought), calls, requireNonNull(said));
  }

  /** Answer. */
  static Finish finish(String thought, String answer) {
    return new Finish(requireNonNull(thought), requireNonNull(answer));
  }

  /** Answer with the last result that a tool gave. */
  static FinishWithLastResult finishWithLastResult(String thought) {
    return new FinishWithLastResult(requireNonNull(thought));
  }

  /** Give up, because the model cannot do what was asked. */
  static Decline decline(String thought) {
    return new Decline(requireNonNull(thought));
  }

  /** Ask again, because the reply cannot be used. */
  static Fault fault(String feedback) {
    return new Fault(requireNonNull(feedback));
  }

  /**
   * The model wants tools called.
   *
   * @param thought the model's reason
   * @param calls in the model's order
   * @param said the reply as the model should see it again, without anything that it invented
   */
  record Action(String thought, List<ToolCall> calls, Message said) implements Decision {
    /** Copies the calls. */
    public Action {
      calls = List.copyOf(calls);
    }
  }

  /** The model has answered. */
  record Finish(String thought, String answer) implements Decision {}

  /** The last result that a tool gave is the answer. */
  record FinishWithLastResult(String thought) implements Decision {}

  /** The model cannot do what was asked. */
  record Decline(String thought) implements Decision {}

  /** The reply cannot be used. The feedback tells the model what is wrong, and what to write. */
  record Fault(String feedback) implements Decision {
    @Override
    public String thought() {
      return "";
    }
  }
}
