package dev.tenon.samples.ownloop;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.StepLog;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.Models;
import java.util.ArrayList;
import java.util.List;

/** Puts the question on the command line to the loop: in XML after {@code --xml}, else natively. */
public final class Main {
  private Main() {}

  static Agent.Builder agent(ChatModel model, OwnLoop loop) {
    return Agent.builder(model, loop).name("own-loop").tools(WordsToolset.of()).maxSteps(6);
  }

  /** Uses a provider whose key is set, or else the local model. */
  public static void main(String[] arguments) {
    ChatModel model =
        Models.nameFromEnvironment(System::getenv).map(Models::of).orElseGet(LocalModel::create);
    List<String> words = new ArrayList<>(List.of(arguments));
    boolean xml = words.remove("--xml") || !model.supports(ChatModel.Feature.TOOL_CALLS);
    Agent agent =
        agent(model, xml ? OwnLoop.inXml() : OwnLoop.withNativeCalls())
            .listener(StepLog.to(System.err))
            .build();
    Outcome outcome =
        agent.run(
            words.isEmpty() ? "How often does s occur in Mississippi?" : String.join(" ", words));
    if (!outcome.isAnswered()) {
      System.exit(1); // The log has said why.
    }
    System.out.println(outcome.text());
  }
}
