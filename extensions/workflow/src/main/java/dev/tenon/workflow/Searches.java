package dev.tenon.workflow;

import dev.tenon.internal.Json;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.toolbox.ExaSearch;
import dev.tenon.toolbox.ExaSearchToolset;
import dev.tenon.toolbox.SearchOptions;
import dev.tenon.toolbox.TavilySearch;
import dev.tenon.toolbox.TavilySearchToolset;
import dev.tenon.toolbox.WikipediaSearch;
import dev.tenon.toolbox.WikipediaSearchToolset;
import dev.tenon.workflow.internal.config.Section;
import java.util.List;
import java.util.Optional;

/** The search functions, with the parameter names that prompts in existing files teach. */
final class Searches {
  private Searches() {}

  static Optional<Part> wikipedia(Declaration function) {
    Section options = function.options();
    SearchOptions search = options(function, 2);
    options.attempt("contact", () -> options.text("contact").ifPresent(search::contact));
    return function.tool(byQuestion(WikipediaSearchToolset.of(new WikipediaSearch(search))));
  }

  static Optional<Part> tavily(Declaration function) {
    return function.tool(byQuestion(tavilySearch(function)));
  }

  static Optional<Part> tavilyGroup(Declaration group) {
    return group.members(
        tavilySearch(group).mapSpecs(spec -> spec.toBuilder().name("search").build()));
  }

  static Optional<Part> exa(Declaration function) {
    for (String option : List.of("search_type", "livecrawl", "highlights", "max_query_length")) {
      function.options().unsupported(option, "");
    }
    return function.tool(
        byQuestion(ExaSearchToolset.of(new ExaSearch(keyed(function, 5, "EXA_API_KEY")))));
  }

  private static Toolset tavilySearch(Declaration declaration) {
    declaration.options().unsupported("search_depth", "");
    return TavilySearchToolset.of(new TavilySearch(keyed(declaration, 3, "TAVILY_API_KEY")));
  }

  private static SearchOptions keyed(Declaration declaration, int results, String keyVariable) {
    Section options = declaration.options();
    Surroundings around = declaration.assembly().around();
    SearchOptions search = options(declaration, results).environment(around.environment());
    options.unsupported("max_retries", "Set tool_call_max_retries on the agent.");
    Optional<String> key = options.text("api_key");
    key.ifPresent(search::apiKey);
    if (around.needsKeys() && key.isEmpty() && around.variable(keyVariable).isEmpty()) {
      options.warn("every search will fail, since " + keyVariable + " is not set.");
    }
    return search;
  }

  private static SearchOptions options(Declaration declaration, int results) {
    Section options = declaration.options();
    SearchOptions search = new SearchOptions().maxResults(results);
    options.attempt(
        "max_results", () -> options.integer("max_results", 1).ifPresent(search::maxResults));
    options.attempt(
        "max_content_length",
        () -> options.integer("max_content_length", 1).ifPresent(search::maxChars));
    options.attempt("base_url", () -> options.text("base_url").ifPresent(search::baseUrl));
    return search;
  }

  private static Toolset byQuestion(Toolset search) {
    ToolSpec spec = search.specs().get(0);
    // Only the outer tool marks the result, under the name that the file gives it.
    Toolset inner = search.mapSpecs(own -> own.toBuilder().untrusted(false).build());
    return Stages.textTool(
        spec.toBuilder().acceptsUntrusted("question"),
        "question",
        "What to look for",
        (question, context) ->
            inner.call(spec.name(), Json.write(Json.object().put("query", question)), context));
  }
}
