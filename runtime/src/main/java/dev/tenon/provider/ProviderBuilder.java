package dev.tenon.provider;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Checks;
import dev.tenon.internal.Json;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.internal.http.Transport.Limits;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/**
 * The settings that say how a provider is reached, which chat models and embedders share.
 *
 * @param <B> the builder itself
 */
public abstract sealed class ProviderBuilder<B extends ProviderBuilder<B>>
    permits ModelBuilder, EmbedderBuilder {
  final ModelName named;
  final ObjectNode bodyFields = Json.object();
  private final Map<String, String> headers = new LinkedHashMap<>();
  private Function<String, @Nullable String> environment = System::getenv;
  private @Nullable String apiKey;
  private @Nullable String baseUrl;
  private @Nullable String apiVersion;
  private @Nullable OkHttpClient httpClient;
  private Duration timeout;
  private int attempts = 3;
  private int maxReplyBytes = 64 << 20;

  ProviderBuilder(ModelName named, Duration timeout) {
    this.named = named;
    this.timeout = timeout;
  }

  /** Sets the key, in place of the environment's. An empty one means that none is sent. */
  public B apiKey(String apiKey) {
    this.apiKey = Checks.secret(apiKey, "API key").strip();
    return self();
  }

  /**
   * Sets where the server is, such as {@code http://localhost:8000/v1}. Away from the vendor's own
   * host a key is optional, and {@code openai:} speaks Chat Completions.
   */
  public B baseUrl(String baseUrl) {
    this.baseUrl = requireNonNull(baseUrl);
    return self();
  }

  /** Sets the {@code api-version} of Azure's dated API. Without one, its v1 API is used. */
  public B apiVersion(String apiVersion) {
    this.apiVersion = requireNonNull(apiVersion);
    return self();
  }

  /** Sets where keys and base URLs are looked up. The default is {@code System::getenv}. */
  public B environment(Function<String, @Nullable String> environment) {
    this.environment = requireNonNull(environment);
    return self();
  }

  /**
   * Adds a field to each request's body, in the provider's own words.
   *
   * @param value a string, number, boolean, map or list. A map is merged into an object that the
   *     request has anyway, and null takes a field out. A list of {@code tools}, such as the
   *     provider's built-in ones, is added to the request's own.
   */
  public B bodyField(String name, @Nullable Object value) {
    bodyFields.set(requireNonNull(name), JsonValues.of(name, value));
    return self();
  }

  /** Adds a header to each request, in place of any other of that name. */
  public B header(String name, String value) {
    headers.put(name.strip().toLowerCase(Locale.ROOT), value.strip());
    return self();
  }

  /**
   * Sets the client whose connections, proxy, certificates and interceptors are used. Its read and
   * write timeouts give way to this builder's, and it follows no redirect. The key and the headers
   * are added after its interceptors, so one that logs requests does not see them.
   */
  public B httpClient(OkHttpClient httpClient) {
    this.httpClient = requireNonNull(httpClient);
    return self();
  }

  /**
   * Sets how long an attempt waits for a whole reply or a stream's first event: 10 minutes for a
   * chat model, and 1 for an embedder.
   */
  public B timeout(Duration timeout) {
    this.timeout = checked("timeout", timeout);
    return self();
  }

  /** Sets how often in all a request is tried when the failure may pass: 3 times. */
  public B attempts(int attempts) {
    check(attempts > 0, "attempts", "at least 1", attempts);
    this.attempts = attempts;
    return self();
  }

  /** Sets the most bytes in a reply, counting all of a stream's events: 64 MiB. */
  public B maxReplyBytes(int bytes) {
    check(bytes > 0, "maxReplyBytes", "at least 1", bytes);
    this.maxReplyBytes = bytes;
    return self();
  }

  /** Finds the address and the key. */
  Connection connect(Duration stallTimeout) {
    Preset provider = named.provider();
    Address address = address(provider);
    boolean atVendor = address.isVendorOf(provider);
    Preset preset =
        provider.name().equals(Presets.OPENAI.name()) && !atVendor ? Presets.COMPATIBLE : provider;
    String key = apiKey != null ? apiKey : preset.key(environment).orElse("");
    String keyVariable = String.join(" or ", preset.keyVariables());
    if (key.isEmpty() && apiKey == null && atVendor) {
      throw new ModelException(Kind.KEY, named + " needs a key. Set " + keyVariable + ".");
    }
    Map<String, String> allHeaders = preset.headers(key);
    allHeaders.putAll(headers);
    String keySource = apiKey == null ? keyVariable : "the key that was given";
    int sparePort =
        baseUrl == null && provider.url(environment).isEmpty() ? provider.sparePort() : 0;
    Limits limits = new Limits(timeout, stallTimeout, attempts, maxReplyBytes);
    return new Connection(
        preset, address, apiVersion, sparePort, allHeaders, keySource, limits, httpClient);
  }

  @SuppressWarnings("unchecked") // Each of the two subclasses gives itself as B.
  private B self() {
    return (B) this;
  }

  private Address address(Preset provider) {
    String url = baseUrl != null ? baseUrl : provider.url(environment).orElse(provider.baseUrl());
    if (url.isEmpty()) {
      throw new IllegalArgumentException(
          named + " needs a base URL. Give one, or set " + provider.urlVariables().get(0) + ".");
    }
    return Address.parse(url);
  }

  static Duration checked(String setting, Duration value) {
    boolean inRange =
        value.compareTo(Duration.ofMillis(1)) >= 0 && value.compareTo(Duration.ofDays(7)) <= 0;
    check(inRange, setting, "from 1 ms to 7 days", value);
    return value;
  }

  static void check(boolean holds, String setting, String rule, Object value) {
    if (!holds) {
      throw new IllegalArgumentException(setting + " must be " + rule + ", but was " + value);
    }
  }
}
