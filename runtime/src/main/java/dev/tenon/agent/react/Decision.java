package dev.tenon.agent.react;

import static java.util.Objects.requireNonNull;

import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import java.util.List;

/** What a model's reply asks of the loop. Expect more kinds. */
public abstract class Decision {
  private final String thought;

  private Decision(String thought) {
    this.thought = requireNonNull(thought);
  }

  /**
   * Call tools.
   *
   * @param said the reply as the model should see it again, without anything that it invented
   */
  public static Action action(String thought, List<ToolCall> calls, Message said) {
    return new Action(thought, calls, said);
  }

  /** Answer. */
  public static Finish finish(String thought, String answer) {
    return new Finish(thought, answer);
  }

  /** Answer with the last result that a tool gave. */
  public static FinishWithLastResult finishWithLastResult(String thought) {
    return new FinishWithLastResult(thought);
  }

  /** Give up, because the model cannot do what was asked. */
  public static Decline decline(String thought) {
    return new Decline(thought);
  }

  /**
   * Ask again, because the reply cannot be used.
   *
   * @param feedback tells the model what is wrong and what to write
   */
  public static Fault fault(String feedback) {
    return new Fault(feedback);
  }

  /** The model's reason, as far as it gave one. It is never part of the answer. */
  public final String thought() {
    return thought;
  }

  @Override
  public String toString() {
    return getClass().getSimpleName();
  }

  /** The model wants tools called. */
  public static final class Action extends Decision {
    private final List<ToolCall> calls;
    private final Message said;

    private Action(String thought, List<ToolCall> calls, Message said) {
      super(thought);
      this.calls = List.copyOf(calls);
      this.said = requireNonNull(said);
    }

    /** The calls, in the model's order. */
    public List<ToolCall> calls() {
      return calls;
    }

    /** The reply as the model should see it again. */
    public Message said() {
      return said;
    }

    @Override
    public String toString() {
      return "Action " + calls;
    }
  }

  /** The model has answered. */
  public static final class Finish extends Decision {
    private final String answer;

    private Finish(String thought, String answer) {
      super(thought);
      this.answer = requireNonNull(answer);
    }

    /** The answer. */
    public String answer() {
      return answer;
    }

    @Override
    public String toString() {
      return "Finish " + answer;
    }
  }

  /** The last result that a tool gave is the answer. */
  public static final class FinishWithLastResult extends Decision {
    private FinishWithLastResult(String thought) {
      super(thought);
    }
  }

  /** The model cannot do what was asked. */
  public static final class Decline extends Decision {
    private Decline(String thought) {
      super(thought);
    }
  }

  /** The reply cannot be used. */
  public static final class Fault extends Decision {
    private final String feedback;

    private Fault(String feedback) {
      super("");
      this.feedback = requireNonNull(feedback);
    }

    /** What to tell the model. */
    public String feedback() {
      return feedback;
    }

    @Override
    public String toString() {
      return "Fault " + feedback;
    }
  }
}
