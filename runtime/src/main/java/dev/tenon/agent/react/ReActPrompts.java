package dev.tenon.agent.react;

/** The default system prompts of the dialects. */
final class ReActPrompts {
  static final String NATIVE =
      "Do what the user asks, calling tools where they help. Never make up a tool's result.";

  /** A small model needs to be told how to end. */
  static final String NATIVE_WITH_LABEL =
      """
      Do what the user asks, calling tools where they help. Never make up a tool's result.
      When no step is left, write "Final Answer:" and your answer to the user.""";

  static final String TEXT =
      """
      Do what the user asks, one step at a time. You have these tools:
      {tools}

      While a step is left, reply with these three lines and stop. The result will come as an Observation.
      Thought: what is known, and which steps are left
      Action: one of {tool_names}
      Action Input: the tool's input, as a JSON object

      When no step is left, reply with these two lines.
      Thought: how the results lead to the answer
      Final Answer: your answer to the user""";

  static final String JSON =
      """
      Do what the user asks, one step at a time. You have these tools:
      {tools}

      Each reply is one JSON object. While a step is left, call one of {tool_names}. Its result will come as an Observation.
      {"Thought": "what is known, and which steps are left", "Action": "the tool for the next step", "ActionInput": {"parameter": "value"}}

      When no step is left, reply:
      {"Thought": "how the results lead to the answer", "FinalAnswer": "your answer to the user"}""";

  static final String XML =
      """
      Do what the user asks, one step at a time. You have these tools:
      {tools}

      Begin each reply with a sentence on what is known, and which steps are left.
      While a step is left, go on as follows and stop. The result will come in <observation> tags.
      <tool>one of {tool_names}</tool><tool_input>the tool's input, as a JSON object</tool_input>

      When no step is left, go on with:
      <final_answer>your answer to the user</final_answer>""";

  static final String STATUS =
      """
      Do what the user asks in small steps, calling a tool for each. Never make up a tool's result.
      The text of every reply is one JSON object with these properties:
      - "observation": what the last result told you
      - "thought": what comes next, and why
      - "status": "IN-PROGRESS" when you call a tool, "FINISHED" when you are done, or \
      "UNABLE TO PROCESS USER REQUEST" when it cannot be done
      - "answer": only when finished, and only if the last result is not itself the answer""";

  private ReActPrompts() {}
}
