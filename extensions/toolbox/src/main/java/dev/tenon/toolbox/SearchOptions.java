package dev.tenon.toolbox;

import static dev.tenon.internal.Checks.between;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Checks;
import java.time.Duration;
import java.util.function.Function;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** The settings of a search tool. A tool copies them when it is made. */
public final class SearchOptions {
  private static final int MOST_RESULTS = 20;
  private static final int MOST_CHARACTERS = 100_000;

  Function<String, @Nullable String> environment = System::getenv;
  @Nullable String apiKey;
  @Nullable HttpUrl baseUrl;
  @Nullable OkHttpClient httpClient;
  String contact = "search tool for language-model agents";
  int maxResults = 3;
  int maxChars = 2000;
  Duration timeout = Duration.ofSeconds(30);

  /** Starts from the defaults. */
  public SearchOptions() {}

  /** Sets the key, in place of the environment's. */
  public SearchOptions apiKey(String apiKey) {
    this.apiKey = Checks.secret(apiKey, "API key");
    return this;
  }

  /** Sets where the key is looked up. The default is {@code System::getenv}. */
  public SearchOptions environment(Function<String, @Nullable String> environment) {
    this.environment = requireNonNull(environment);
    return this;
  }

  /** Sets where the service is, such as a proxy or {@code https://de.wikipedia.org}. */
  public SearchOptions baseUrl(String baseUrl) {
    HttpUrl url = HttpUrl.parse(baseUrl.strip());
    if (url == null) {
      throw new IllegalArgumentException("The base URL is not a URL. Start it with https://.");
    }
    this.baseUrl = url;
    return this;
  }

  /** Sets how many pages a search gives, from 1 to 20. The default is 3. */
  public SearchOptions maxResults(int maxResults) {
    this.maxResults = between(1, MOST_RESULTS, maxResults, "maxResults");
    return this;
  }

  /** Sets how much of each page's text is kept, up to 100,000 characters. The default is 2,000. */
  public SearchOptions maxChars(int maxChars) {
    this.maxChars = between(1, MOST_CHARACTERS, maxChars, "maxChars");
    return this;
  }

  /** Sets how long a request may take. The default is 30 seconds. */
  public SearchOptions timeout(Duration timeout) {
    if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(Duration.ofDays(1)) > 0) {
      throw new IllegalArgumentException("timeout must be from 1 ms to a day, but was " + timeout);
    }
    this.timeout = timeout;
    return this;
  }

  /**
   * Sets an email address or a URL at which the service can reach you. Wikipedia allows twenty
   * times as many requests with one.
   */
  public SearchOptions contact(String contact) {
    if (!contact.matches("[ -~&&[^()]]{1,200}")) {
      throw new IllegalArgumentException(
          "contact must be an email address or a URL, of up to 200 ASCII characters.");
    }
    this.contact = contact;
    return this;
  }

  /** Sets the client whose connections, proxy and certificates are used. */
  public SearchOptions httpClient(OkHttpClient httpClient) {
    this.httpClient = requireNonNull(httpClient);
    return this;
  }

  /** The key that was given, else the variable's value, else an empty string. */
  String key(String variable) {
    return requireNonNullElse(apiKey != null ? apiKey : environment.apply(variable), "").strip();
  }
}
