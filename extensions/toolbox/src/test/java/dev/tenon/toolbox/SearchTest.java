package dev.tenon.toolbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.RetryableException;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only Tavily's reply is a recording. The others are written from the services' documentation. */
class SearchTest {
  private static final String KEY = "tvly-test-key";
  private static final String QUERY = "a&b=c \"d\" é+#";

  @AutoClose private final MockWebServer server = new MockWebServer();
  private final SearchOptions options = new SearchOptions().environment(name -> KEY).maxResults(2);

  @BeforeEach
  void start() throws IOException {
    server.start(InetAddress.getLoopbackAddress(), 0);
    options.baseUrl(server.url("/").toString());
  }

  private void send(int status, String json) {
    server.enqueue(new MockResponse.Builder().code(status).body(json.replace('\'', '"')).build());
  }

  private static ToolResult search(Toolset tools) {
    return tools.call(tools.specs().get(0).name(), "{\"query\":" + Json.quote(QUERY) + "}");
  }

  private Toolset tavily() {
    return TavilySearchToolset.of(new TavilySearch(options));
  }

  @Test
  void aServiceThatIsOverItsRateIsAskedOnceMoreWithTheContact() throws InterruptedException {
    Toolset wiki = WikipediaSearchToolset.of(new WikipediaSearch(options.contact("a@b.example")));
    MockResponse.Builder busy = new MockResponse.Builder().code(429).setHeader("Retry-After", 0);
    server.enqueue(busy.build());
    send(200, "{'batchcomplete':true}");
    server.enqueue(busy.setHeader("Retry-After", 61).build());

    assertThat(search(wiki).text()).isEqualTo("[]");
    assertThat(search(wiki).text()).contains("HTTP 429");
    assertThat(server.getRequestCount()).isEqualTo(3);
    assertThat(server.takeRequest().getHeaders().get("User-Agent")).endsWith("(a@b.example)");
  }

  @Test
  void aServiceThatIsGoneIsNamedAndTheLibrarysWordsAreNot() {
    server.close();

    assertThat(search(tavily()).text())
        .contains("Tavily could not be reached", "java.net.ConnectException", "see the log")
        .doesNotContain(":" + server.getPort());
  }

  @Test
  void tavilysRecordedReplyIsReadAndCapped() throws IOException, InterruptedException {
    Path file =
        Path.of(
            System.getProperty("tenon.shared", "../shared"), "data/recorded/tavily/search.json");
    assumeTrue(Boolean.getBoolean("wide") || Files.exists(file), "the recording is not at " + file);
    JsonNode recorded = Json.parse(Files.readString(file)).at("/exchanges/0/response/body");
    server.enqueue(new MockResponse.Builder().body(Json.write(recorded)).build());

    List<SearchResult> results = new TavilySearch(options.maxChars(20)).search(QUERY);

    JsonNode second = recorded.at("/results/1");
    assertThat(results)
        .hasSize(2)
        .last()
        .isEqualTo(
            new SearchResult(
                second.path("title").asText(),
                second.path("url").asText(),
                second.path("content").asText().substring(0, 20) + "..."));
    RecordedRequest request = server.takeRequest();
    assertThat(request.getTarget()).isEqualTo("/search");
    assertThat(request.getHeaders().get("Authorization")).isEqualTo("Bearer " + KEY);
    assertThat(Json.parse(request.getBody().utf8()))
        .isEqualTo(Json.object().put("query", QUERY).put("max_results", 2));
  }

  @Test
  void exaIsAskedForTextAndMayLeaveFieldsOut() throws InterruptedException {
    send(200, "{'results':[{'url':'u','title':null,'text':'t'}]}");

    assertThat(search(ExaSearchToolset.of(new ExaSearch(options))).text())
        .isEqualTo("[{\"title\":\"\",\"url\":\"u\",\"text\":\"t\"}]");

    RecordedRequest request = server.takeRequest();
    assertThat(request.getHeaders().get("x-api-key")).isEqualTo(KEY);
    assertThat(request.getBody().utf8())
        .isEqualTo(
            "{\"query\":"
                + Json.quote(QUERY)
                + ",\"numResults\":2,\"contents\":{\"text\":{\"maxCharacters\":2000}}}");
  }

  @Test
  void wikipediasPagesComeInTheOrderOfTheSearch() throws InterruptedException {
    send(
        200,
        "{'query':{'pages':[{'index':2,'title':'B'},{'index':1,'title':'A','fullurl':'u','extract':'a'}]}}");

    assertThat(new WikipediaSearch(options).search(QUERY))
        .containsExactly(new SearchResult("A", "u", "a"), new SearchResult("B", "", ""));

    RecordedRequest request = server.takeRequest();
    assertThat(request.getUrl().encodedPath()).isEqualTo("/w/api.php");
    assertThat(request.getUrl().queryParameter("gsrsearch")).isEqualTo(QUERY);
    assertThat(request.getHeaders().get("User-Agent")).startsWith("Tenon");
    assertThat(request.getHeaders().toMultimap().toString()).doesNotContain(KEY);
  }

  @Test
  void wikipediaFindingNothingIsNotAnErrorButItsErrorsAre() {
    send(200, "{'batchcomplete':true}");
    send(200, "{'error':{'info':'Search is busy'}}");
    Toolset tools = WikipediaSearchToolset.of(new WikipediaSearch(options));

    assertThat(search(tools).text()).isEqualTo("[]");
    assertThat(search(tools).text()).contains("Search is busy");
  }

  @Test
  void aMissingKeyNamesItsVariable() {
    options.environment(name -> " ");

    assertThat(search(tavily()).text()).contains("Set TAVILY_API_KEY");
    assertThat(search(ExaSearchToolset.of(new ExaSearch(options))).text())
        .contains("Set EXA_API_KEY");
    assertThat(server.getRequestCount()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "401, bad key tvly-test-key, bad key [hidden]. Check TAVILY_API_KEY, false",
    "432, plan limit, plan limit, false",
    "429, slow down, HTTP 429, true",
    "502, <html>, a web page, true",
    "200, <html>, not answer with JSON, false",
    "200, {}, sent no results, false",
  })
  void aFailureIsAnErrorWithItsCause(int status, String body, String words, boolean mayPass) {
    send(status, body);

    ToolResult result = search(tavily());

    assertThat(result.isError()).isTrue();
    assertThat(result.text()).contains(words).doesNotContain(KEY);
    assertThat(result.cause().orElseThrow() instanceof RetryableException).isEqualTo(mayPass);
  }

  @Test
  void aKeyDoesNotFollowARedirect() {
    server.enqueue(
        new MockResponse.Builder().code(307).addHeader("Location", server.url("/else")).build());

    assertThat(search(tavily()).text()).contains("HTTP 307");
    assertThat(server.getRequestCount()).isEqualTo(1);
  }

  @Test
  void sizesAndTimeAreLimited() {
    send(200, " ".repeat(9 << 20));

    assertThat(search(tavily()).text()).contains("more than 8 MiB");
    assertThatThrownBy(() -> new TavilySearch(options).search("x".repeat(2001)))
        .hasMessageContaining("2000");
    assertThatThrownBy(() -> options.maxResults(21)).hasMessageContaining("from 1 to 20");
    options.timeout(Duration.ofMillis(50));
    assertThat(search(tavily()).text()).contains("did not answer in 50 ms");
  }

  @ParameterizedTest
  @CsvSource({"TAVILY_API_KEY, tavily_search", "EXA_API_KEY, exa_search", "OTHER,"})
  void theSearchThatHasAKeyIsChosen(String variable, String tool) {
    Optional<Toolset> chosen =
        WebSearch.whicheverHasAKey(options.environment(Map.of(variable, KEY)::get));

    assertThat(chosen.map(tools -> tools.specs().get(0).name()))
        .isEqualTo(Optional.ofNullable(tool));
  }
}
