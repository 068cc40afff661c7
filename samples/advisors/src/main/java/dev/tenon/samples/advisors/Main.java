package dev.tenon.samples.advisors;

import dev.tenon.agent.Agent;
import dev.tenon.agent.StepLog;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.Models;

/** Routes the request on the command line to an advisor. */
public final class Main {
  private Main() {}

  /** The agent, for any model. */
  public static RouterAgent.Builder agent(ChatModel model) {
    return RouterAgent.builder(model).name("advisors").branch(AdvisorsToolset.of(new Advisors()));
  }

  /** Uses a provider whose key is set, or else the local model. */
  public static void main(String[] words) {
    ChatModel model =
        Models.nameFromEnvironment(System::getenv).map(Models::of).orElseGet(LocalModel::create);
    Agent agent = agent(model).listener(StepLog.to(System.err)).build();
    String request = words.length == 0 ? "I want a yellow fruit" : String.join(" ", words);
    System.out.println(agent.run(request).text());
  }
}
