package dev.tenon.samples.websearch;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.StepLog;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.Models;
import dev.tenon.tool.Toolset;
import dev.tenon.toolbox.CurrentTime;
import dev.tenon.toolbox.CurrentTimeToolset;
import dev.tenon.toolbox.SearchOptions;
import dev.tenon.toolbox.WebSearch;
import dev.tenon.toolbox.WikipediaSearch;
import dev.tenon.toolbox.WikipediaSearchToolset;

/**
 * Answers the question on the command line with Tavily or Exa if a key is set, else with Wikipedia.
 */
public final class Main {
  private Main() {}

  static ReActAgent.Builder agent(ChatModel model, SearchOptions options) {
    Toolset search =
        WebSearch.whicheverHasAKey(options)
            .orElseGet(() -> WikipediaSearchToolset.of(new WikipediaSearch(options)));
    return ReActAgent.builder(model)
        .name("web-search")
        .dialect(Dialect.constrainedJson())
        .tools(search, CurrentTimeToolset.of(new CurrentTime()))
        .instructions("You do not know today's date or any recent event until a tool tells you.");
  }

  /** Uses a provider whose key is set, or else the local model. */
  public static void main(String[] words) {
    ChatModel model =
        Models.nameFromEnvironment(System::getenv).map(Models::of).orElseGet(LocalModel::create);
    Agent agent = agent(model, new SearchOptions()).listener(StepLog.to(System.err)).build();
    Outcome outcome =
        agent.run(words.length == 0 ? "What is the date today?" : String.join(" ", words));
    if (!outcome.isAnswered()) {
      System.exit(1); // The log has said why.
    }
    System.out.println(outcome.text());
  }
}
