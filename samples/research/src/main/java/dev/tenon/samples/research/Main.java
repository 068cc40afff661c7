package dev.tenon.samples.research;

import dev.tenon.agent.Agent;
import dev.tenon.agent.StepLog;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.Models;

/** Answers the question on the command line: plans the searches, runs them at once, and solves. */
public final class Main {
  private Main() {}

  /** The agent, for any model. */
  public static ReWooAgent.Builder agent(ChatModel model) {
    return ReWooAgent.builder(model)
        .name("research")
        .tools(EncyclopediaToolset.of(new Encyclopedia()));
  }

  /** Uses a provider whose key is set, or else the local model. */
  public static void main(String[] words) {
    ChatModel model =
        Models.fromEnvironment(System::getenv).map(Models::of).orElseGet(LocalModel::create);
    Agent agent = agent(model).listener(StepLog.to(System.err)).build();
    String question =
        words.length == 0 ? "Who would be older today, Einstein or Bohr?" : String.join(" ", words);
    System.out.println(agent.run(question).text());
  }
}
