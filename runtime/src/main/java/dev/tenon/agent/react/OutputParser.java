package dev.tenon.agent.react;

import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.List;

/** Reads a model's reply. A parser does not throw for anything that a model writes. */
@FunctionalInterface
public interface OutputParser {
  /** What the reply asks for, given the tools that the model was shown. */
  Decision parse(Message reply, List<ToolSpec> tools);

  /** The part of an unfinished reply that may be streamed as the answer. By default, nothing. */
  default String answerSoFar(String replySoFar) {
    return "";
  }

  /** Reads native tool calls, and otherwise takes the text as the answer. */
  static OutputParser nativeCalls() {
    return new NativeParser(/* asksForLabel= */ false);
  }

  /** Reads {@code Thought}, {@code Action}, {@code Action Input} and {@code Final Answer} lines. */
  static OutputParser text() {
    return new TextParser();
  }

  /** Reads an object with {@code Action} and {@code ActionInput}, or {@code FinalAnswer}. */
  static OutputParser json() {
    return JsonStepParser.INSTANCE;
  }

  /** Reads {@code <tool>} and {@code <tool_input>}, or {@code <final_answer>}. */
  static OutputParser xml() {
    return new XmlParser();
  }

  /** Reads native tool calls, and an object with a {@code status}. */
  static OutputParser status() {
    return new StatusParser();
  }
}
