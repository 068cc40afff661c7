package dev.tenon.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Credentials;
import dev.tenon.internal.Disclosure;
import dev.tenon.internal.EventStream;
import dev.tenon.internal.EventStream.Event;
import dev.tenon.internal.Json;
import dev.tenon.internal.Retries;
import dev.tenon.internal.Texts;
import dev.tenon.internal.Threads;
import dev.tenon.workflow.internal.config.Secrets;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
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
  private static final String STEP = "intermediate_data:";
  private static final String RUN = "the endpoint's run";

  // A 503 is not among them: a gateway also sends it when the server dies in mid-run.
  private static final Set<Integer> NOTHING_RAN =
      Set.of(301, 307, 308, 400, 401, 403, 404, 405, 407, 413, 415, 429);

  private final HttpUrl url;
  private final @Nullable String token;
  private final OkHttpClient http;

  Endpoint(String base, Duration timeout, @Nullable String token) {
    HttpUrl parsed = HttpUrl.parse(base);
    if (parsed == null) {
      throw new IllegalArgumentException(
          "An endpoint looks like http://localhost:8000, not " + Credentials.masked(base));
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
  public Attempt ask(String question, Effects effects) throws InterruptedException {
    String body = Json.write(Json.object().put("input_message", question));
    Request.Builder request =
        new Request.Builder()
            .url(url)
            .header("Connection", "close")
            .post(RequestBody.create(body, MediaType.get("application/json")));
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    OkHttpClient watched =
        http.newBuilder().addNetworkInterceptor(chain -> watch(chain, effects)).build();
    Retries retries = Retries.upTo(ATTEMPTS, Duration.ofMillis(500), Duration.ofSeconds(1));
    while (true) {
      Call call = watched.newCall(request.build());
      boolean last = retries.isSpent();
      // A socket's read ignores an interrupt, so another thread reads while this one waits.
      try {
        Optional<Attempt> result =
            CompletableFuture.supplyAsync(() -> send(call, last), Threads.workers()).get();
        if (result.isPresent()) {
          return result.get();
        }
      } catch (ExecutionException e) {
        return Attempt.failed(
            "The endpoint failed: " + Disclosure.of(e, "A request to the endpoint"), List.of());
      } finally {
        call.cancel();
      }
      retries.again();
    }
  }

  @Override
  public boolean mayHaveEffects() {
    return true;
  }

  /** A server does not say which of its tools only read, so any request that it gets counts. */
  private static Response watch(Interceptor.Chain connected, Effects effects) throws IOException {
    effects.begin(RUN);
    Response response = connected.proceed(connected.request());
    if (NOTHING_RAN.contains(response.code())) {
      effects.didNotRun(RUN);
    }
    // OkHttp would send the request again for a 503 with this header.
    return response.newBuilder().removeHeader("Retry-After").build();
  }

  /** Empty if the server was too busy to begin, and may be asked again. */
  private Optional<Attempt> send(Call call, boolean last) {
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

  private Attempt read(BufferedSource source) throws IOException {
    if (source.request(MOST_BYTES + 1L)) {
      throw new IOException("its reply is larger than 64 MiB");
    }
    List<String> pieces = new ArrayList<>();
    List<JsonNode> steps = new ArrayList<>();
    EventStream events = new EventStream(source.inputStream(), Endpoint::ownLine);
    for (Event event = events.next(); event != null; event = events.next()) {
      String value = event.data();
      if (event.name().equals("error")) {
        return Attempt.failed(messageIn(value), steps);
      } else if (!event.name().equals(STEP)) {
        JsonNode frame = Json.tryParse(value).orElseGet(Json::object);
        if (frame.path("remark").asBoolean()) {
          pieces.clear();
        } else if (frame.hasNonNull("value")) {
          pieces.add(Json.display(frame.path("value")));
        }
      } else {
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

  /** The route has a field of its own for steps, and the original writes an error as bare JSON. */
  private static @Nullable Event ownLine(String line) {
    if (line.startsWith(STEP)) {
      return new Event(STEP, line.substring(STEP.length()), /* ended= */ true);
    }
    return line.startsWith("{") ? new Event("error", line, /* ended= */ true) : null;
  }

  private String messageIn(String body) {
    return Json.tryParse(body)
        .map(json -> json.path("message").textValue())
        .map(this::withoutToken)
        .orElseGet(() -> Texts.shorten(withoutToken(body.strip()), 200));
  }

  /** A refusal may quote the token that it refuses. */
  private String withoutToken(String text) {
    return token == null ? text : text.replace(token, Secrets.MASK);
  }
}
