package dev.tenon.toolbox;

import dev.tenon.tool.Toolset;
import java.util.Optional;

/** Chooses a web search by the keys that are at hand. */
public final class WebSearch {
  private WebSearch() {}

  /**
   * The toolset of {@link TavilySearch} if {@code TAVILY_API_KEY} is set in the options'
   * environment, else that of {@link ExaSearch} if {@code EXA_API_KEY} is.
   *
   * @throws IllegalArgumentException if the options hold a key of their own
   */
  public static Optional<Toolset> whicheverHasAKey(SearchOptions options) {
    if (options.apiKey != null) {
      throw new IllegalArgumentException(
          "A key that is given outright does not say whose it is. Make that service's tool instead.");
    }
    if (!options.key(TavilySearch.KEY.variable()).isEmpty()) {
      return Optional.of(TavilySearchToolset.of(new TavilySearch(options)));
    }
    if (!options.key(ExaSearch.KEY.variable()).isEmpty()) {
      return Optional.of(ExaSearchToolset.of(new ExaSearch(options)));
    }
    return Optional.empty();
  }
}
