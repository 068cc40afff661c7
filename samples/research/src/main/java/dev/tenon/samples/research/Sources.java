package dev.tenon.samples.research;

import dev.tenon.tool.Toolset;
import dev.tenon.toolbox.SearchOptions;
import dev.tenon.toolbox.WebSearch;
import dev.tenon.workflow.FunctionOptions;
import dev.tenon.workflow.FunctionType;
import java.util.Set;

/**
 * Chooses where to search, for {@link Main} and, as the type {@code research_search}, for
 * config.yml.
 */
public final class Sources implements FunctionType {
  /** Made by {@link java.util.ServiceLoader}. */
  public Sources() {}

  /** Tavily or Exa if a key is set, and otherwise the encyclopedia. */
  static Toolset search(SearchOptions options) {
    return WebSearch.whicheverHasAKey(options)
        .orElseGet(() -> EncyclopediaToolset.of(new Encyclopedia()));
  }

  @Override
  public Set<String> names() {
    return Set.of("research_search");
  }

  @Override
  public Toolset create(FunctionOptions function) {
    SearchOptions options = new SearchOptions().environment(function.environment());
    function.text("base_url").ifPresent(options::baseUrl);
    return search(options);
  }
}
