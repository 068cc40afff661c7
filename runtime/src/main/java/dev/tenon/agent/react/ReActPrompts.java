package dev.tenon.agent.react;

/** The default system prompts of the dialects. */
final class ReActPrompts {
  static final String NATIVE =
      """
      Do what the user asks, calling tools where they help. Never make up a tool's result.
      When you have what you need, begin your reply with "Final Answer:".""";

  static final String TEXT =
      """
      Do what the user asks, using these tools where they help:
      {tools}

      To use a tool, reply with these three lines and stop. Its result will come as an Observation.
      Thought: what you need next
      Action: one of {tool_names}
      Action Input: the tool's input, as a JSON object

      When you have what you need, reply with these two lines.
      Thought: why you are done
      Final Answer: your answer to the user""";

  static final String JSON =
      """
      Do what the user asks, using these tools where they help:
      {tools}

      Each reply is one JSON object. To use a tool, reply as follows. Its result will come as an Observation.
      {"Thought": "what you need next", "Action": "one of {tool_names}", "ActionInput": {"parameter": "value"}}

      When you have what you need, reply:
      {"Thought": "why you are done", "FinalAnswer": "your answer to the user"}""";

  static final String GUIDED = "Do each task with its own tools, one call at a time.";

  static final String XML =
      """
      Do what the user asks, using these tools where they help:
      {tools}

      To use a tool, reply as follows and stop. Its result will come in <observation> tags.
      <tool>one of {tool_names}</tool><tool_input>the tool's input, as a JSON object</tool_input>

      When you have what you need, reply:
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
