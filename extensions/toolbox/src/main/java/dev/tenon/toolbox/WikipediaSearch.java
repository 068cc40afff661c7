package dev.tenon.toolbox;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Search in the English Wikipedia, or in another by its base URL. It needs no key. */
public final class WikipediaSearch {
  private final SearchService service;

  /** Creates the tool with the default options. */
  public WikipediaSearch() {
    this(new SearchOptions());
  }

  /** Creates the tool. */
  public WikipediaSearch(SearchOptions options) {
    this.service = new SearchService("Wikipedia", "https://en.wikipedia.org", null, options);
  }

  /**
   * Searches Wikipedia, and gives the introduction of each article that matches.
   *
   * @param query a name, or a few key words
   */
  @Tool(name = "wiki_search", readOnly = true, untrusted = true)
  public List<SearchResult> search(@Param(acceptsUntrusted = true) String query) {
    JsonNode reply =
        service.get(
            service
                .url("w/api.php")
                .addQueryParameter("action", "query")
                .addQueryParameter("format", "json")
                .addQueryParameter("formatversion", "2")
                .addQueryParameter("generator", "search")
                .addQueryParameter("gsrsearch", SearchService.checked(query))
                .addQueryParameter("gsrlimit", Integer.toString(service.maxResults))
                .addQueryParameter("prop", "extracts|info")
                .addQueryParameter("inprop", "url")
                .addQueryParameter("exintro", "1")
                .addQueryParameter("explaintext", "1"));
    // Errors come with status 200, and a search that finds nothing has no "query".
    if (!reply.has("query") && !reply.has("batchcomplete")) {
      throw service.unexpected(reply);
    }
    Stream<JsonNode> bestFirst =
        reply
            .at("/query/pages")
            .valueStream()
            .sorted(Comparator.comparingInt(page -> page.path("index").asInt()));
    return service.results(bestFirst, "fullurl", "extract");
  }
}
