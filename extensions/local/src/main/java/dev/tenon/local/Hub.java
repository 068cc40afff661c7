package dev.tenon.local;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Retries;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;

/** One repository on the Hugging Face hub, or on the mirror that {@code HF_ENDPOINT} names. */
final class Hub {
  /**
   * A file of the repository.
   *
   * @param hash the SHA-256 of a large file, or Git's id of a small one
   */
  record File(String path, long size, String hash) {}

  interface Reader<T> {
    T read(Response response) throws IOException;
  }

  private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);
  private static final int MOST_TRIES = 4;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
  private static final int MOST_PAGES = 20;
  private static final long LARGEST_PAGE = 16 << 20;
  private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]+)>;\\s*rel=\"next\"");

  // HTTP/2 would read each connection on a thread that keeps the JVM alive. A mirror may fetch a
  // whole file before it sends the first byte, hence the long wait.
  private static final OkHttpClient CLIENT =
      new OkHttpClient.Builder()
          .protocols(List.of(Protocol.HTTP_1_1))
          .readTimeout(Duration.ofMinutes(2))
          .build();

  private final HttpUrl endpoint;
  private final String token;
  private final String repository;
  private final Cancellation stop;

  Hub(Map<String, String> environment, String repository, Cancellation stop) throws IOException {
    String address = environment.getOrDefault("HF_ENDPOINT", "").strip();
    HttpUrl parsed = HttpUrl.parse(address.isEmpty() ? "https://huggingface.co" : address);
    if (parsed == null) {
      throw new IOException("HF_ENDPOINT must be an address that starts with https:// or http://");
    }
    this.endpoint = parsed;
    if (environment.getOrDefault("HF_HUB_OFFLINE", "").strip().matches("(?i)1|on|yes|true")) {
      throw new IOException("it is not in the cache, and HF_HUB_OFFLINE forbids a download");
    }
    this.token = token(environment).strip();
    this.repository = repository;
    this.stop = stop;
    if (!token.matches("[!-~]*")) {
      throw new IOException("HF_TOKEN or the token's file holds a character that no token has");
    }
  }

  /** From the variable, or else from where {@code hf auth login} keeps it. */
  private static String token(Map<String, String> environment) throws IOException {
    String given = environment.getOrDefault("HF_TOKEN", "");
    String cache =
        environment.getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
    String home = environment.getOrDefault("HF_HOME", cache + "/huggingface");
    Path file = Path.of(environment.getOrDefault("HF_TOKEN_PATH", home + "/token"));
    return given.isBlank() && Files.isRegularFile(file) ? Files.readString(file) : given;
  }

  /** The repository's files, by path. */
  Map<String, File> list() throws IOException {
    Map<String, File> files = new LinkedHashMap<>();
    Optional<HttpUrl> page =
        Optional.of(
            at("api/models/" + repository + "/tree/main")
                .addQueryParameter("recursive", "true")
                .build());
    for (int pages = 0; page.isPresent(); pages++) {
      if (pages == MOST_PAGES) {
        throw new IOException("its list of files is longer than " + MOST_PAGES + " pages");
      }
      page = send(request(page.get()), response -> readPage(response, files));
    }
    return files;
  }

  /** Asks for a file from an offset on. The server may send all of it instead. */
  <T> T read(File file, long offset, Reader<T> reader) throws IOException {
    Request.Builder request =
        request(at(repository + "/resolve/main/" + file.path()).build())
            .header("Accept-Encoding", "identity");
    return send(offset == 0 ? request : request.header("Range", "bytes=" + offset + "-"), reader);
  }

  private Optional<HttpUrl> readPage(Response response, Map<String, File> files)
      throws IOException {
    JsonNode entries =
        Json.tryParse(response.peekBody(LARGEST_PAGE).string())
            .filter(JsonNode::isArray)
            .orElseThrow(() -> new IOException(endpoint.host() + " sent no list of files"));
    for (JsonNode entry : entries) {
      if (entry.path("type").asText().equals("file")) {
        JsonNode content = entry.hasNonNull("lfs") ? entry.path("lfs") : entry;
        String path = entry.path("path").asText();
        files.put(
            path, new File(path, content.path("size").asLong(), content.path("oid").asText()));
      }
    }
    Matcher next = NEXT_PAGE.matcher(String.join(",", response.headers("Link")));
    // A mirror's link may name the hub itself, so only its query is taken.
    return Optional.ofNullable(next.find() ? endpoint.resolve(next.group(1)) : null)
        .map(
            link ->
                at("api/models/" + repository + "/tree/main")
                    .encodedQuery(link.encodedQuery())
                    .build());
  }

  private HttpUrl.Builder at(String path) {
    return endpoint.newBuilder().addPathSegments(path);
  }

  /** OkHttp drops the token when it follows a redirect to another host. */
  private Request.Builder request(HttpUrl url) {
    Request.Builder request = new Request.Builder().url(url);
    return token.isEmpty() ? request : request.header("Authorization", "Bearer " + token);
  }

  private <T> T send(Request.Builder request, Reader<T> reader) throws IOException {
    Retries retries = Retries.upTo(MOST_TRIES, FIRST_PAUSE, LONGEST_PAUSE);
    int status;
    do {
      Waiting.check(stop);
      Call call = CLIENT.newCall(request.build());
      Cancellation.Registration registration = stop.onCancel(call::cancel);
      try (Response response = execute(call)) {
        if (response.isSuccessful()) {
          return reader.read(response);
        }
        status = response.code();
      } finally {
        registration.remove();
      }
    } while (PASSING.contains(status) && retries.again(this::pause));
    throw new IOException(endpoint.host() + " answered " + status + advice(status));
  }

  private boolean pause(Duration time) {
    Waiting.pause(time, stop);
    return true;
  }

  private Response execute(Call call) throws IOException {
    try {
      return call.execute();
    } catch (IOException e) {
      throw new IOException(endpoint.host() + " cannot be reached (" + Texts.messageOf(e) + ")", e);
    }
  }

  private String advice(int status) {
    return switch (status) {
      case 401, 403 ->
          token.isEmpty()
              ? ". The name is wrong, the model is blocked, or it needs a token in HF_TOKEN"
              : ". The name is wrong, the model is blocked, or HF_TOKEN gives no access to it";
      case 404 -> ". Check the name";
      default -> ". Try again later";
    };
  }
}
