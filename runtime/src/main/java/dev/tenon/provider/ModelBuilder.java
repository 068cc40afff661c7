package dev.tenon.provider;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Checks;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.internal.Settings;
import dev.tenon.provider.internal.http.Transport.Limits;
import dev.tenon.tool.ToolSpec;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** Collects a model's settings. Sampling settings that are not given are not sent. */
public final class ModelBuilder {
  private final Preset named;
  private final String model;
  private final ObjectNode bodyFields = Json.object();
  private final Map<String, String> headers = new LinkedHashMap<>();
  private final Set<Feature> lacking = EnumSet.noneOf(Feature.class);
  private Function<String, @Nullable String> environment = System::getenv;
  private Predicate<ToolSpec> strictTools = tool -> true;
  private @Nullable String apiKey;
  private @Nullable String baseUrl;
  private @Nullable String apiVersion;
  private @Nullable Double temperature;
  private @Nullable Double topP;
  private @Nullable Integer maxOutputTokens;
  private @Nullable Long seed;
  private @Nullable OkHttpClient httpClient;
  private Duration timeout = Duration.ofMinutes(10);
  private Duration stallTimeout = Duration.ofMinutes(5);
  private int attempts = 3;
  private int maxReplyBytes = 64 << 20;

  ModelBuilder(Preset named, String model) {
    this.named = named;
    this.model = model;
  }

  /** Sets the key, in place of the environment's. An empty one means that none is sent. */
  public ModelBuilder apiKey(String apiKey) {
    this.apiKey = Checks.secret(apiKey, "API key").strip();
    return this;
  }

  /**
   * Sets where the server is, such as {@code http://localhost:8000/v1}. Away from the vendor's own
   * host a key is optional, and {@code openai:} speaks Chat Completions.
   */
  public ModelBuilder baseUrl(String baseUrl) {
    this.baseUrl = requireNonNull(baseUrl);
    return this;
  }

  /** Sets the {@code api-version} of Azure's dated API. Without one, its v1 API is used. */
  public ModelBuilder apiVersion(String apiVersion) {
    this.apiVersion = requireNonNull(apiVersion);
    return this;
  }

  /** Sets where keys and base URLs are looked up. The default is {@code System::getenv}. */
  public ModelBuilder environment(Function<String, @Nullable String> environment) {
    this.environment = requireNonNull(environment);
    return this;
  }

  /** Sets the sampling temperature. Many reasoning models refuse one. */
  public ModelBuilder temperature(double temperature) {
    check(
        temperature >= 0 && Double.isFinite(temperature), "temperature", "0 or more", temperature);
    this.temperature = temperature;
    return this;
  }

  /** Sets the share of probability from which tokens are sampled. */
  public ModelBuilder topP(double topP) {
    check(topP >= 0 && topP <= 1, "topP", "from 0 to 1", topP);
    this.topP = topP;
    return this;
  }

  /** Sets the most tokens in a reply, reasoning included. Anthropic needs one, and gets 16,384. */
  public ModelBuilder maxOutputTokens(int tokens) {
    check(tokens > 0, "maxOutputTokens", "at least 1", tokens);
    this.maxOutputTokens = tokens;
    return this;
  }

  /** Sets the sampling seed. OpenAI Responses and Anthropic have none. */
  public ModelBuilder seed(long seed) {
    this.seed = seed;
    return this;
  }

  /**
   * Adds a field to each request's body, in the provider's own words.
   *
   * @param value a string, number, boolean, map or list. A map is merged into an object that the
   *     request has anyway, and null takes a field out. A list of {@code tools}, such as the
   *     provider's built-in ones, is added to the request's own.
   */
  public ModelBuilder bodyField(String name, @Nullable Object value) {
    bodyFields.set(requireNonNull(name), JsonValues.of(name, value));
    return this;
  }

  /** Adds a header to each request, in place of any other of that name. */
  public ModelBuilder header(String name, String value) {
    headers.put(name.strip().toLowerCase(Locale.ROOT), value.strip());
    return this;
  }

  /**
   * Sets the client whose connections, proxy, certificates and interceptors are used. Its read and
   * write timeouts give way to this builder's, and it follows no redirect. The key and the headers
   * are added after its interceptors, so one that logs requests does not see them.
   */
  public ModelBuilder httpClient(OkHttpClient httpClient) {
    this.httpClient = requireNonNull(httpClient);
    return this;
  }

  /** Sets how long an attempt waits for a whole reply or a stream's first event: 10 minutes. */
  public ModelBuilder timeout(Duration timeout) {
    this.timeout = checked("timeout", timeout);
    return this;
  }

  /** Sets how long a stream that has begun may go without an event: 5 minutes. */
  public ModelBuilder stallTimeout(Duration stallTimeout) {
    this.stallTimeout = checked("stallTimeout", stallTimeout);
    return this;
  }

  /** Sets how often in all a request is tried when the failure may pass: 3 times. */
  public ModelBuilder attempts(int attempts) {
    check(attempts > 0, "attempts", "at least 1", attempts);
    this.attempts = attempts;
    return this;
  }

  /** Sets the most bytes in a reply, counting all of a stream's events: 64 MiB. */
  public ModelBuilder maxReplyBytes(int bytes) {
    check(bytes > 0, "maxReplyBytes", "at least 1", bytes);
    this.maxReplyBytes = bytes;
    return this;
  }

  /** Chooses the tools that may be sent in strict mode. By default it is all that can be. */
  public ModelBuilder strictTools(Predicate<ToolSpec> strictTools) {
    this.strictTools = requireNonNull(strictTools);
    return this;
  }

  /** Says that this model lacks a feature, such as native tool calls, so that loops do without. */
  public ModelBuilder without(Feature feature) {
    lacking.add(feature);
    return this;
  }

  /**
   * Makes the model. It sends no request.
   *
   * @throws IllegalArgumentException if a setting does not suit the provider
   * @throws ModelException if the provider needs a key and there is none
   */
  public ChatModel build() {
    String name = named.name() + ":" + model;
    Address address = address(name);
    boolean atVendor = address.isVendorOf(named);
    Preset preset =
        named.name().equals(Presets.OPENAI.name()) && !atVendor ? Presets.COMPATIBLE : named;
    String key = apiKey != null ? apiKey : preset.key(environment).orElse("");
    String keyVariable = String.join(" or ", preset.keyVariables());
    if (key.isEmpty() && apiKey == null && atVendor) {
      throw new ModelException(Kind.KEY, name + " needs a key. Set " + keyVariable + ".");
    }
    Map<String, String> allHeaders = preset.headers(key);
    allHeaders.putAll(headers);
    String keySource = apiKey == null ? keyVariable : "the key that was given";
    int sparePort = baseUrl == null && named.url(environment).isEmpty() ? named.sparePort() : 0;
    Settings settings =
        new Settings(
            model,
            temperature,
            topP,
            maxOutputTokens,
            seed,
            bodyFields.deepCopy(),
            strictTools,
            Set.copyOf(lacking));
    Limits limits = new Limits(timeout, stallTimeout, attempts, maxReplyBytes);
    return new Connection(address, apiVersion, sparePort, allHeaders, keySource, limits, httpClient)
        .model(name, preset, settings);
  }

  private Address address(String name) {
    String url = baseUrl != null ? baseUrl : named.url(environment).orElse(named.baseUrl());
    if (url.isEmpty()) {
      throw new IllegalArgumentException(
          name + " needs a base URL. Give one, or set " + named.urlVariables().get(0) + ".");
    }
    return Address.parse(url);
  }

  private static Duration checked(String setting, Duration value) {
    boolean inRange =
        value.compareTo(Duration.ofMillis(1)) >= 0 && value.compareTo(Duration.ofDays(7)) <= 0;
    check(inRange, setting, "from 1 ms to 7 days", value);
    return value;
  }

  private static void check(boolean holds, String setting, String rule, Object value) {
    if (!holds) {
      throw new IllegalArgumentException(setting + " must be " + rule + ", but was " + value);
    }
  }
}
