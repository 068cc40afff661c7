package dev.tenon.cli;

import dev.tenon.tool.Toolset;
import dev.tenon.toolbox.CurrentTime;
import dev.tenon.toolbox.CurrentTimeToolset;
import dev.tenon.toolbox.ExaSearch;
import dev.tenon.toolbox.ExaSearchToolset;
import dev.tenon.toolbox.ExactCalculator;
import dev.tenon.toolbox.ExactCalculatorToolset;
import dev.tenon.toolbox.SearchOptions;
import dev.tenon.toolbox.TavilySearch;
import dev.tenon.toolbox.TavilySearchToolset;
import dev.tenon.toolbox.WikipediaSearch;
import dev.tenon.toolbox.WikipediaSearchToolset;

/** Chooses the tools of the commands that run no agent. */
final class ToolChoice {
  private ToolChoice() {}

  /** The file's tools, else those of {@code --tools}, else the ready-made ones. */
  static Toolset listed(WorkflowOptions options) {
    if (options.hasFile()) {
      return options.loadWithoutKeys().tools();
    }
    return options.tools.isEmpty() ? readyMade(options.terminal()) : options.ownTools().joined();
  }

  /**
   * The tools in which to look for this one. Without a file, ready-made ones stand behind the
   * user's.
   */
  static Toolset holding(String name, WorkflowOptions options) {
    Toolset listed = listed(options);
    if (listed.spec(name).isPresent() || options.hasFile() || options.tools.isEmpty()) {
      return listed;
    }
    return Toolset.join(
        listed, readyMade(options.terminal()).filter(spec -> spec.name().equals(name)));
  }

  private static Toolset readyMade(Terminal terminal) {
    SearchOptions search = new SearchOptions().environment(terminal::variable);
    Toolset builtIn =
        Toolset.join(
            ExactCalculatorToolset.of(new ExactCalculator()),
            CurrentTimeToolset.of(new CurrentTime()),
            WikipediaSearchToolset.of(new WikipediaSearch(search)),
            TavilySearchToolset.of(new TavilySearch(search)),
            ExaSearchToolset.of(new ExaSearch(search)));
    return Toolset.join(
        builtIn,
        Samples.load(terminal).joined().filter(spec -> builtIn.spec(spec.name()).isEmpty()));
  }
}
