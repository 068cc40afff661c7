package dev.tenon.toolbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.internal.Json;
import java.util.List;

/** Web search through Tavily. The key is in {@code TAVILY_API_KEY} unless it is given. */
public final class TavilySearch {
  static final SearchService.KeyRule KEY =
      new SearchService.KeyRule("TAVILY_API_KEY", "Authorization", "Bearer ");

  private final SearchService service;

  /** Creates the tool with the default options. */
  public TavilySearch() {
    this(new SearchOptions());
  }

  /** Creates the tool. A missing key is reported when it is called. */
  public TavilySearch(SearchOptions options) {
    this.service = new SearchService("Tavily", "https://api.tavily.com", KEY, options);
  }

  /**
   * Searches the web, and gives the passages that match best.
   *
   * @param query what to look for, in plain words
   */
  @Tool(name = "tavily_search", readOnly = true, untrusted = true)
  public List<SearchResult> search(@Param(acceptsUntrusted = true) String query) {
    ObjectNode request =
        Json.object()
            .put("query", SearchService.checked(query))
            .put("max_results", service.maxResults);
    return service.results(service.post("search", request), "content");
  }
}
