package dev.tenon.provider.internal.http;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;

/** Where requests go, and the headers that let them in. It alone holds the key. */
public final class Endpoint {
  private static final List<String> SECRET_NAMES =
      List.of("auth", "key", "token", "secret", "cookie");

  // Shorter values are placeholders such as "none", and hiding those would garble messages.
  private static final int SHORTEST_SECRET = 7;

  private final HttpUrl wholeUrl;
  private final HttpUrl streamUrl;
  private final Map<String, String> headers;
  private final String keySource;
  private final int sparePort;
  private final List<String> secrets = new ArrayList<>();

  /**
   * The key's source names it in messages. Headers have lower-case names. A spare port of 0 is
   * none.
   */
  public Endpoint(
      HttpUrl wholeUrl,
      HttpUrl streamUrl,
      Map<String, String> headers,
      String keySource,
      int sparePort) {
    this.sparePort = sparePort;
    this.wholeUrl = wholeUrl;
    this.streamUrl = streamUrl;
    this.headers = new LinkedHashMap<>(headers);
    this.keySource = keySource;
    headers.forEach(Endpoint::check);
    headers.forEach(this::noteSecret);
    for (int i = 0; i < wholeUrl.querySize(); i++) {
      noteSecret(
          wholeUrl.queryParameterName(i), requireNonNullElse(wholeUrl.queryParameterValue(i), ""));
    }
  }

  HttpUrl url(boolean streaming) {
    return streaming ? streamUrl : wholeUrl;
  }

  /** A route of the server whose Chat Completions this is, under any prefix that a proxy adds. */
  HttpUrl.Builder beside(String route) {
    String root = wholeUrl.encodedPath().replaceFirst("(/v1)?/chat/completions$", "");
    return wholeUrl.newBuilder().encodedPath(root + "/" + route);
  }

  Optional<Interceptor> sparePort() {
    return sparePort == 0
        ? Optional.empty()
        : Optional.of(new SparePort(wholeUrl.port(), sparePort));
  }

  String keySource() {
    return keySource;
  }

  /** Adds the headers, as the last step before the wire. */
  Response authorize(Interceptor.Chain chain) throws IOException {
    Request.Builder request = chain.request().newBuilder();
    headers.forEach(request::header);
    // The response names its request, and the interceptors before this one will see that.
    return chain.proceed(request.build()).newBuilder().request(chain.request()).build();
  }

  /** Servers repeat a wrong key in their errors. */
  String redact(String text) {
    for (String secret : secrets) {
      text = text.replace(secret, "[hidden]");
    }
    return text;
  }

  /** The URL and the headers, by which a gateway may choose a model. A new key changes nothing. */
  String identity() {
    HttpUrl.Builder url = wholeUrl.newBuilder();
    wholeUrl.queryParameterNames().stream()
        .filter(Endpoint::isSecret)
        .forEach(url::removeAllQueryParameters);
    Map<String, String> open = new TreeMap<>(headers);
    open.keySet().removeIf(Endpoint::isSecret);
    return url + " " + open;
  }

  /** The URL without its query, which may hold a key. */
  @Override
  public String toString() {
    return wholeUrl.newBuilder().query(null).toString();
  }

  private void noteSecret(String name, String value) {
    String secret = value.substring(value.indexOf(' ') + 1);
    if (secret.length() >= SHORTEST_SECRET && isSecret(name)) {
      secrets.add(secret);
    }
  }

  private static boolean isSecret(String name) {
    return SECRET_NAMES.stream().anyMatch(name.toLowerCase(Locale.ROOT)::contains);
  }

  // OkHttp would refuse these too, but later, and with the value in its message.
  private static void check(String name, String value) {
    if (name.isEmpty() || !name.chars().allMatch(c -> c > ' ' && c < 127 && c != ':')) {
      throw new IllegalArgumentException("A header's name must be ASCII, with no space or colon.");
    }
    if (!value.chars().allMatch(c -> c >= ' ' && c < 127)) {
      throw new IllegalArgumentException(
          "The key or value for the header "
              + name
              + " holds a line break or a character that is not ASCII. Copy it again.");
    }
  }
}
