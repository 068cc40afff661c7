package dev.tenon.toolbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.internal.Json;
import java.util.List;

/** Web search through Exa. The key is in {@code EXA_API_KEY} unless it is given. */
public final class ExaSearch {
  static final SearchService.KeyRule KEY =
      new SearchService.KeyRule("EXA_API_KEY", "x-api-key", "");

  private final SearchService service;

  /** Creates the tool with the default options. */
  public ExaSearch() {
    this(new SearchOptions());
  }

  /** Creates the tool. A missing key is reported when it is called. */
  public ExaSearch(SearchOptions options) {
    this.service = new SearchService("Exa", "https://api.exa.ai", KEY, options);
  }

  /**
   * Searches the web, and gives the start of each page that matches.
   *
   * @param query what to look for, in plain words
   */
  @Tool(name = "exa_search", readOnly = true, untrusted = true)
  public List<SearchResult> search(@Param(acceptsUntrusted = true) String query) {
    ObjectNode request =
        Json.object()
            .put("query", SearchService.checked(query))
            .put("numResults", service.maxResults);
    request.putObject("contents").putObject("text").put("maxCharacters", service.maxChars);
    return service.results(service.post("search", request), "text");
  }
}
