package dev.tenon.agent.react;

import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import java.util.List;

/** What a model's reply asks of the loop. More kinds may be added. */
public interface Decision {
  /** The model's reason, as far as it gave one. It is never part of the answer. */
  String thought();

  /**
   * Call tools.
   *
   * @param said the reply as the model should see it again, without anything that it invented
   */
  record Action(String thought, List<ToolCall> calls, Message said) implements Decision {
    /** Keeps its own copy of the calls. */
    public Action {
      calls = List.copyOf(calls);
    }
  }

  /** Answer. */
  record Finish(String thought, String answer) implements Decision {}

  /** Answer with the last result that a tool gave. */
  record FinishWithLastResult(String thought) implements Decision {}

  /** Give up, because the model cannot do what was asked. */
  record Decline(String thought) implements Decision {}

  /**
   * Ask again, because the reply cannot be used.
   *
   * @param feedback tells the model what is wrong and what to write
   */
  record Fault(String feedback) implements Decision {
    @Override
    public String thought() {
      return "";
    }
  }
}
