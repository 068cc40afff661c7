package dev.tenon.samples.research;

import dev.tenon.agent.Agent;
import dev.tenon.agent.StepLog;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.Models;
import dev.tenon.tool.Toolset;
import dev.tenon.toolbox.SearchOptions;

/** Answers the question on the command line: plans the searches, runs them at once, and solves. */
public final class Main {
  private Main() {}

  /** The agent, for any model, over the encyclopedia. */
  public static ReWooAgent.Builder agent(ChatModel model) {
    return agent(model, EncyclopediaToolset.of(new Encyclopedia()));
  }

  private static ReWooAgent.Builder agent(ChatModel model, Toolset search) {
    return ReWooAgent.builder(model).name("research").tools(search);
  }

  /**
   * Uses a provider whose key is set, or else the local model, and the web if it has a key for
   * that.
   */
  public static void main(String[] words) {
    ChatModel model =
        Models.nameFromEnvironment(System::getenv).map(Models::of).orElseGet(LocalModel::create);
    Agent agent =
        agent(model, Sources.search(new SearchOptions())).listener(StepLog.to(System.err)).build();
    String question =
        words.length == 0 ? "Who would be older today, Einstein or Bohr?" : String.join(" ", words);
    System.out.println(agent.run(question).text());
  }
}
