package dev.tenon.toolbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Retries;
import dev.tenon.internal.Texts;
import dev.tenon.tool.RetryableException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** What the search tools share: one bounded exchange, errors in plain words, and capped results. */
final class SearchService {
  private static final int LONGEST_QUERY = 2000;
  private static final int LONGEST_TITLE = 300;
  private static final int LONGEST_URL = 2000;
  private static final int LONGEST_QUOTE = 300;
  private static final int MOST_BYTES = 8 << 20;
  private static final int LONGEST_WAIT_SECONDS = 60;

  /** A service's key: the variable that holds it, and the header that carries it. */
  record KeyRule(String variable, String header, String prefix) {}

  private final String name;
  private final HttpUrl baseUrl;
  private final @Nullable KeyRule keyRule;
  private final String key;
  private final String userAgent;
  private final @Nullable OkHttpClient usersClient;
  private final Duration timeout;
  final int maxResults;
  final int maxChars;

  SearchService(String name, String usualUrl, @Nullable KeyRule keyRule, SearchOptions options) {
    this.name = name;
    this.baseUrl = requireNonNullElse(options.baseUrl, HttpUrl.get(usualUrl));
    this.keyRule = keyRule;
    this.key = keyRule == null ? "" : options.key(keyRule.variable());
    // Wikipedia refuses a library's stock name.
    this.userAgent = "TenonToolbox/1 (" + options.contact + ")";
    this.usersClient = options.httpClient;
    this.timeout = options.timeout;
    this.maxResults = options.maxResults;
    this.maxChars = options.maxChars;
  }

  static String checked(String query) {
    if (query.isBlank() || query.length() > LONGEST_QUERY) {
      throw new IllegalArgumentException(
          "The query must have from 1 to " + LONGEST_QUERY + " characters.");
    }
    return query.strip();
  }

  HttpUrl.Builder url(String path) {
    return baseUrl.newBuilder().addPathSegments(path);
  }

  JsonNode get(HttpUrl.Builder url) {
    return exchange(new Request.Builder().url(url.build()));
  }

  JsonNode post(String path, JsonNode body) {
    RequestBody json =
        RequestBody.create(Json.write(body).getBytes(UTF_8), MediaType.get("application/json"));
    return exchange(new Request.Builder().url(url(path).build()).post(json));
  }

  /** The pages of a reply's {@code results}, which both web searches name alike. */
  List<SearchResult> results(JsonNode reply, String textField) {
    if (!reply.path("results").isArray()) {
      throw unexpected(reply);
    }
    return results(reply.path("results").valueStream(), "url", textField);
  }

  List<SearchResult> results(Stream<JsonNode> pages, String urlField, String textField) {
    return pages
        .limit(maxResults)
        .map(
            page ->
                new SearchResult(
                    field(page, "title", LONGEST_TITLE),
                    field(page, urlField, LONGEST_URL),
                    field(page, textField, maxChars)))
        .toList();
  }

  IllegalStateException unexpected(JsonNode reply) {
    return new IllegalStateException(name + " sent no results: " + quote(Json.write(reply)));
  }

  private static String field(JsonNode page, String name, int longest) {
    return Texts.shorten(page.path(name).asText("").strip(), longest);
  }

  private JsonNode exchange(Request.Builder request) {
    checkKey();
    OkHttpClient client =
        (usersClient != null ? usersClient : Shared.CLIENT)
            .newBuilder()
            .callTimeout(timeout)
            .readTimeout(timeout)
            .followRedirects(keyRule == null)
            .addNetworkInterceptor(this::authorize)
            .build();
    try (Response response = send(client, request.header("User-Agent", userAgent).build())) {
      BufferedSource source = response.body().source();
      if (source.request(MOST_BYTES + 1L)) {
        throw new IllegalStateException(name + " sent more than 8 MiB.");
      }
      String body = response.body().string();
      if (!response.isSuccessful()) {
        throw failure(response.code(), body);
      }
      return Json.tryParse(body)
          .orElseThrow(
              () ->
                  new IllegalStateException(
                      name + " did not answer with JSON. Check its base URL, and any proxy."));
    } catch (InterruptedIOException e) {
      throw new RetryableException(name + " did not answer in " + Texts.of(timeout) + ".", e);
    } catch (IOException e) {
      throw new RetryableException(name + " could not be reached.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RetryableException(name + " was not asked again: the wait was interrupted.", e);
    }
  }

  /** Asks once more if the service is over its rate and names a short wait. */
  private static Response send(OkHttpClient client, Request request)
      throws IOException, InterruptedException {
    Retries retries = Retries.upTo(2, Duration.ZERO, Duration.ZERO);
    while (true) {
      Response response = client.newCall(request).execute();
      String wait = requireNonNullElse(response.header("Retry-After"), "");
      if (response.code() != 429
          || !wait.matches("\\d{1,2}")
          || Integer.parseInt(wait) > LONGEST_WAIT_SECONDS
          || retries.isSpent()) {
        return response;
      }
      response.close();
      retries.after(Duration.ofSeconds(Integer.parseInt(wait))).again();
    }
  }

  private void checkKey() {
    if (keyRule != null && key.isEmpty()) {
      throw new IllegalStateException(name + " needs a key. Set " + keyRule.variable() + ".");
    }
    if (keyRule != null && !key.chars().allMatch(c -> c > ' ' && c < 127)) {
      throw new IllegalStateException(
          "The key for "
              + name
              + " holds a character that no key has. Check "
              + keyRule.variable()
              + ".");
    }
  }

  /** Comes after the user's interceptors, so that one that logs does not see the key. */
  private Response authorize(Interceptor.Chain chain) throws IOException {
    Request.Builder request = chain.request().newBuilder();
    if (keyRule != null) {
      request.header(keyRule.header(), keyRule.prefix() + key);
    }
    return chain.proceed(request.build()).newBuilder().request(chain.request()).build();
  }

  private RuntimeException failure(int status, String body) {
    String said = body.stripLeading().startsWith("<") ? "a web page" : quote(body);
    String message =
        name + " answered HTTP " + status + (said.isEmpty() ? "" : " with " + said) + ".";
    if (status == 408 || status == 429 || status >= 500) {
      return new RetryableException(message);
    }
    if (keyRule != null && (status == 401 || status == 403)) {
      return new IllegalStateException(message + " Check " + keyRule.variable() + ".");
    }
    return new IllegalStateException(status < 400 ? message + " Correct its base URL." : message);
  }

  private String quote(String text) {
    String safe = key.isEmpty() ? text : text.replace(key, "[hidden]");
    return Texts.shorten(safe, LONGEST_QUOTE).replaceAll("[\\s\\p{Cc}]+", " ").strip();
  }

  /** Made on first use, so that listing the tools does not load TLS. */
  private static final class Shared {
    static final OkHttpClient CLIENT = new OkHttpClient();
  }
}
