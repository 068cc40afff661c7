package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** Asks a server that has {@code /generate/full}: Tenon's, or the NeMo Agent Toolkit's. */
final class Endpoint implements Answerer {
  private static final int MOST_BYTES = 64 << 20;
  private static final int ATTEMPTS = 3;

  private final HttpUrl url;
  private final @Nullable String token;
  private final OkHttpClient http;

  Endpoint(String base, Duration timeout, @Nullable String token) {
    HttpUrl parsed = HttpUrl.parse(base);
    if (parsed == null) {
      throw new IllegalArgumentException(
          "An endpoint looks like http://localhost:8000, not " + base);
    }
    if (timeout.toSeconds() < 1 || timeout.toDays() > 20) {
      throw new IllegalArgumentException("The endpoint's timeout must be from 1 second to 20 days");
    }
    if (token != null && !token.strip().matches("[!-~]++")) {
      throw new IllegalArgumentException("The endpoint's token must be ASCII, with no spaces");
    }
    String path = parsed.encodedPath().replaceFirst("(/full)?/?$", "");
    String route = path.endsWith("/generate") || path.endsWith("/v1/workflow") ? "" : "/generate";
    this.url = parsed.newBuilder().encodedPath(path + route + "/full").build();
    this.token = token == null ? null : token.strip();
    // A run may have effects, so a request that may have arrived is never sent again.
    this.http =
        new OkHttpClient.Builder()
            .callTimeout(timeout)
            .readTimeout(Duration.ZERO)
            .followRedirects(false)
            .retryOnConnectionFailure(false)
            .build();
  }

  @Override
  public Attempt ask(String question) throws InterruptedException {
    String body = Json.write(Json.object().put("input_message", question));
    Request.Builder request =
        new Request.Builder()
            .url(url)
            .header("Connection", "close")
            .post(RequestBody.create(body, MediaType.get("application/json")));
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    for (int attempt = 1; ; attempt++) {
      Call call = http.newCall(request.build());
      boolean last = attempt == ATTEMPTS;
      // A socket's read ignores an interrupt, so another thread reads while this one waits.
      try {
        Optional<Attempt> result =
            CompletableFuture.supplyAsync(() -> send(call, last), Threads.workers()).get();
        if (result.isPresent()) {
          return result.get();
        }
      } catch (ExecutionException e) {
        return Attempt.failed("The endpoint failed: " + e.getCause(), List.of());
      } finally {
        call.cancel();
      }
      Thread.sleep(500L * attempt);
    }
  }

  /** Empty if the server was too busy to begin, and may be asked again. */
  private static Optional<Attempt> send(Call call, boolean last) {
    String error;
    try (Response response = call.execute()) {
      if (response.isSuccessful()) {
        return Optional.of(read(response.body().source()));
      } else if (response.code() == 429 && !last) {
        return Optional.empty();
      }
      error = "answered " + response.code() + ": " + messageIn(response.peekBody(4096).string());
    } catch (IOException e) {
      error = "failed: " + Texts.messageOf(e);
    }
    return Optional.of(Attempt.failed("The endpoint " + error, List.of()));
  }

  /** Its address, without any password or query. */
  @Override
  public String toString() {
    return url.newBuilder().username("").password("").query(null).build().toString();
  }

  private static Attempt read(BufferedSource source) throws IOException {
    if (source.request(MOST_BYTES + 1L)) {
      throw new IOException("its reply is larger than 64 MiB");
    }
    List<String> pieces = new ArrayList<>();
    List<JsonNode> steps = new ArrayList<>();
    boolean failing = false;
    for (String line; (line = source.readUtf8Line()) != null; ) {
      String value = line.substring(line.indexOf(':') + 1).strip();
      // The original writes an error as bare JSON.
      if (line.startsWith("{") || (failing && line.startsWith("data:"))) {
        return Attempt.failed(messageIn(failing ? value : line), steps);
      } else if (line.startsWith("event:")) {
        failing = value.equals("error");
      } else if (line.startsWith("data:")) {
        Json.tryParse(value)
            .filter(frame -> frame.hasNonNull("value"))
            .ifPresent(frame -> pieces.add(Json.display(frame.path("value"))));
      } else if (line.startsWith("intermediate_data:")) {
        Json.tryParse(value)
            .flatMap(frame -> Json.tryParse(frame.path("payload").asText()))
            .map(Steps::around)
            .filter(step -> Steps.KEPT.contains(Steps.typeOf(step)))
            .ifPresent(steps::add);
      }
    }
    return pieces.isEmpty()
        ? Attempt.failed("The endpoint sent no value.", steps)
        : Attempt.answered(String.join("", pieces), steps);
  }

  private static String messageIn(String body) {
    return Json.tryParse(body)
        .map(json -> json.path("message").textValue())
        .orElseGet(() -> Texts.shorten(body.strip(), 200));
  }
}
