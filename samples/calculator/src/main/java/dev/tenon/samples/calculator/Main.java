package dev.tenon.samples.calculator;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.StepLog;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ModelException;
import java.io.PrintStream;
import java.util.List;

/** Works through the requests in a file, with a ReAct agent. */
public final class Main {
  private static final String USAGE =
      "Arguments: [user_prompts.json] [--model NAME] [--temperature 0.3] [--num_steps 10]";

  private Main() {}

  /** The agent, for any model. */
  public static ReActAgent.Builder agent(ChatModel model) {
    return ReActAgent.builder(model)
        .name("calculator")
        .tools(CalculatorToolset.of(new Calculator()));
  }

  /** Exits with 0 if every request was answered, 1 if one was not, and 2 on wrong usage. */
  public static void main(String[] arguments) {
    int status;
    try {
      Options options = Options.parse(List.of(arguments));
      status = answerAll(options, options.chatModel(), System.out, System.err) ? 0 : 1;
    } catch (IllegalArgumentException | ModelException e) {
      System.err.println(e.getMessage() + "\n" + USAGE);
      status = 2;
    }
    System.exit(status);
  }

  static boolean answerAll(Options options, ChatModel model, PrintStream out, PrintStream log) {
    Agent agent = agent(model).maxSteps(options.steps()).listener(StepLog.to(log)).build();
    boolean allAnswered = true;
    for (String request : options.requests()) {
      out.println("User request : " + request);
      Outcome outcome = agent.run(request);
      out.println(
          outcome.isAnswered()
              ? "Final answer : " + outcome.text()
              : "No answer : " + outcome.reason());
      allAnswered &= outcome.isAnswered();
    }
    return allAnswered;
  }
}
