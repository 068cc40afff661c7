package dev.tenon.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.internal.Checks;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Who may use a server. Any page that the user opens can send requests to loopback, so the address
 * alone is no guard: {@code Origin} stops such a page, and {@code Host} stops one that has pointed
 * its own name at this machine. It knows no HTTP library.
 */
public final class Access {
  private static final int SHORTEST_TOKEN = 16;
  private static final String NAME = "[a-z0-9_.-]++|\\[[0-9a-f:.]++]";
  private static final Pattern AUTHORITY = Pattern.compile("(" + NAME + ")(?::\\d{1,5})?");
  private static final Pattern ORIGIN = Pattern.compile("[a-z][a-z0-9+.-]*+://" + AUTHORITY);
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(?:\\.\\d{1,3}){3}|\\[::1]");
  private static final Pattern NUMERIC = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}|\\[.*");
  private static final Pattern BEARER = Pattern.compile("(?i)bearer ++(\\S++)");

  /** The headers of one request. */
  public interface Headers {
    Optional<String> first(String name);
  }

  /** A refusal, with its HTTP status. */
  public static final class Denied extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final int status;
    public final String code;

    Denied(int status, String code, String message) {
      super(message, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
      this.status = status;
      this.code = code;
    }
  }

  private final boolean loopback;
  private final @Nullable String token;
  private final Set<String> hosts;
  private final Set<String> origins;

  private Access(boolean loopback, @Nullable String token, Set<String> hosts, Set<String> origins) {
    this.loopback = loopback;
    this.token = token;
    this.hosts = Set.copyOf(hosts);
    this.origins = Set.copyOf(origins);
  }

  public static Access of(
      String host,
      InetAddress address,
      @Nullable String token,
      boolean mayGoWithoutToken,
      Set<String> hosts,
      Set<String> origins) {
    if (!address.isLoopbackAddress() && token == null && !mayGoWithoutToken) {
      throw new IllegalArgumentException(
          "Other machines can reach "
              + host
              + ", and could run the agent's tools. Set a token, or allow the server to go without"
              + " one.");
    }
    Set<String> names = new HashSet<>(hosts);
    names.add(lower(host));
    return new Access(address.isLoopbackAddress(), token, names, origins);
  }

  public static String checkedToken(String token) {
    String bare = Checks.secret(token, "token").strip();
    if (bare.length() < SHORTEST_TOKEN || !bare.chars().allMatch(c -> c > ' ' && c < 127)) {
      throw new IllegalArgumentException(
          "A token needs at least " + SHORTEST_TOKEN + " ASCII characters, and no spaces");
    }
    return bare;
  }

  public static String checkedHost(String host) {
    return nameIn(host)
        .orElseThrow(
            () -> new IllegalArgumentException("A host looks like agent.example, not " + host));
  }

  public static String checkedOrigin(String origin) {
    String bare = lower(origin).replaceFirst("/$", "");
    if (!ORIGIN.matcher(bare).matches()) {
      throw new IllegalArgumentException(
          "An origin looks like http://localhost:3000, with no path or wildcard, not " + origin);
    }
    // Browsers leave a scheme's own port out.
    return bare.replaceFirst(bare.startsWith("https:") ? ":443$" : ":80$", "");
  }

  /** Refuses a request that was meant for another name, or comes from another site's page. */
  public void checkSite(Headers headers) {
    String host = lower(headers.first("Host").orElse(""));
    if (!nameIn(host).map(this::answersTo).orElse(false)) {
      throw new Denied(
          403, "forbidden_host", "The host " + quote(host) + " is not one of the allowed hosts.");
    }
    String origin = headers.first("Origin").map(Access::lower).orElse(null);
    if (origin != null
        && !origin.equals("http://" + host)
        && !origin.equals("https://" + host)
        && !origins.contains(origin)) {
      throw new Denied(
          403,
          "forbidden_origin",
          "The origin " + quote(origin) + " is not one of the allowed origins.");
    }
  }

  /** The request's origin, if it is another site's that may read the reply. */
  public Optional<String> invitedOrigin(Headers headers) {
    return headers.first("Origin").map(Access::lower).filter(origins::contains);
  }

  public boolean hasToken() {
    return token != null;
  }

  public void checkToken(Headers headers) {
    if (token != null && !bears(headers, token)) {
      throw new Denied(
          401, "unauthorized", "Send the server's token as \"Authorization: Bearer <token>\".");
    }
  }

  /** Whether the request has this bearer token. The time that it takes gives nothing away. */
  public static boolean bears(Headers headers, String token) {
    Matcher given = BEARER.matcher(headers.first("Authorization").orElse(""));
    return given.matches()
        && MessageDigest.isEqual(given.group(1).getBytes(UTF_8), token.getBytes(UTF_8));
  }

  private boolean answersTo(String name) {
    if (hosts.contains(name) || LOOPBACK.matcher(name).matches()) {
      return true;
    }
    // A stranger's page cannot borrow a numeric address, and does not have the token.
    return !loopback && (token != null || NUMERIC.matcher(name).matches());
  }

  private static Optional<String> nameIn(String authority) {
    Matcher parts = AUTHORITY.matcher(lower(authority));
    return parts.matches() ? Optional.of(parts.group(1)) : Optional.empty();
  }

  private static String lower(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }

  private static String quote(String text) {
    return Json.quote(Texts.shorten(text, 100));
  }
}
