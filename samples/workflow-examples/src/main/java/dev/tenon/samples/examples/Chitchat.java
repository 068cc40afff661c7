package dev.tenon.samples.examples;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import dev.tenon.annotations.Tool;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolContext;

/** A tool that is backed by a model. */
final class Chitchat {
  private final Agent agent;

  Chitchat(ChatModel model) {
    agent =
        Agent.builder(model, run -> run.ask(ChatRequest.of(Message.user(run.input()))).text())
            .name("chitchat")
            .build();
  }

  /**
   * Answers a general question, or reasons about facts that are given in it.
   *
   * @param inputs the question, with any facts that it needs
   */
  @Tool(readOnly = true)
  String chat(String inputs, ToolContext context) {
    // Passing the context on makes this a part of the caller's run, with its limits and its usage.
    return agent.run(Task.of(inputs).withContext(context)).text();
  }
}
