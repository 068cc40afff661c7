package dev.tenon.provider.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Retries;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.provider.spi.Fault;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.Buffer;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** Posts a body until there is a reply, or no point in trying again. */
public final class Transport {
  private static final Duration LONGEST_LOOK_UP = Duration.ofSeconds(10);
  private static final int LONGEST_ANSWER = 4 << 20;

  /** How long, how often and for how much a model is waited for. */
  public record Limits(Duration timeout, Duration stallTimeout, int attempts, int maxReplyBytes) {}

  /**
   * A reply, with what all the attempts at it cost.
   *
   * @param sequel if the provider paused it, the body fields that ask for the rest
   */
  public record Reply(Message message, Usage usage, @Nullable ObjectNode sequel) {}

  /** What one of a server's other routes said. The body is missing if it is not JSON. */
  public record Answer(int status, JsonNode body) {}

  private final Endpoint endpoint;
  private final Limits limits;
  private final @Nullable OkHttpClient usersClient;
  private volatile @Nullable OkHttpClient client;

  public Transport(Endpoint endpoint, Limits limits, @Nullable OkHttpClient usersClient) {
    this.endpoint = endpoint;
    this.limits = limits;
    this.usersClient = usersClient;
    if (usersClient == null) {
      Clients.preload(endpoint);
    }
  }

  /**
   * Asks, with a new reader for each attempt.
   *
   * @param watcher sees the body, or each event, before the reader does
   * @throws Fault if there is no reply
   */
  public Reply ask(
      Buffer body, ChatCall call, Supplier<ReplyReader> readers, Consumer<JsonNode> watcher) {
    return repeat(
        body,
        call,
        readers,
        watcher,
        (reader, spent) -> new Reply(reader.reply(), spent, reader.sequel()));
  }

  /**
   * Asks an API that never streams, and gives its body.
   *
   * @throws Fault if there is none
   */
  public JsonNode ask(JsonNode body, Cancellation cancellation) {
    Buffer json = new Buffer().writeUtf8(Json.write(body));
    return repeat(
        json,
        ChatCall.whole(cancellation),
        WholeBody::new,
        unwatched -> {},
        (reader, spent) -> reader.json());
  }

  private <R extends BodyReader, T> T repeat(
      Buffer body,
      ChatCall call,
      Supplier<R> readers,
      Consumer<JsonNode> watcher,
      BiFunction<R, Usage, T> result) {
    Request request = posting(endpoint.url(call.isStreaming()), body);
    Cancellation cancellation = call.cancellation();
    Retries retries =
        RetryPolicy.start(limits.attempts(), ThreadLocalRandom.current().nextDouble());
    Usage spent = Usage.NONE;
    while (true) {
      R reader = readers.get();
      try {
        exchange(request, new ResponseReader(limits, reader, call, watcher), cancellation);
        return result.apply(reader, spent.plus(reader.usage()));
      } catch (Fault thrown) {
        Fault fault = reader.wasHeard() ? thrown.tooLate() : thrown;
        spent = spent.plus(reader.usage());
        if (!RetryPolicy.again(retries, fault, time -> RetryPolicy.pause(time, cancellation))) {
          throw fault.costing(spent).afterAttempts(retries.attempt());
        }
      }
    }
  }

  /** Reads a route beside the API's, once. Empty if the server was not reached. */
  public Optional<Answer> get(String route, Map<String, String> query, Cancellation cancellation) {
    HttpUrl.Builder url = endpoint.beside(route);
    query.forEach(url::setQueryParameter);
    return consult(new Request.Builder().url(url.build()).build(), LONGEST_LOOK_UP, cancellation);
  }

  /** Posts to a route beside the API's, once. Empty if the server was not reached. */
  public Optional<Answer> post(String route, JsonNode body, Cancellation cancellation) {
    Buffer json = new Buffer().writeUtf8(Json.write(body));
    return consult(posting(endpoint.beside(route).build(), json), limits.timeout(), cancellation);
  }

  /** What tells this server from others. It is for a digest, since a path may be a secret too. */
  public String identity() {
    return endpoint.identity();
  }

  /** The exception for a fault, with no key in it. */
  public ModelException explain(String model, Fault fault) {
    return fault.explain(model, endpoint.toString(), endpoint.keySource(), endpoint::redact);
  }

  private Optional<Answer> consult(Request request, Duration timeout, Cancellation cancellation) {
    Call call = client().newCall(request);
    call.timeout().timeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    Cancellation.Registration hangUp = cancellation.onCancel(call::cancel);
    try (Response response = call.execute()) {
      Optional<JsonNode> body = Json.tryParse(response.peekBody(LONGEST_ANSWER).string());
      return Optional.of(new Answer(response.code(), body.orElse(MissingNode.getInstance())));
    } catch (IOException unreached) {
      return Optional.empty(); // The request that follows will say why.
    } finally {
      hangUp.remove();
    }
  }

  private void exchange(Request request, ResponseReader reader, Cancellation cancellation) {
    QuietWatchdog.renew();
    Call call = client().newCall(request);
    Cancellation.Registration hangUp = cancellation.onCancel(call::cancel);
    try (Response response = call.execute()) {
      reader.read(response);
    } catch (IOException e) {
      boolean unwanted = cancellation.isCancelled() || Thread.currentThread().isInterrupted();
      throw unwanted ? new Fault(Kind.CANCELLED) : reader.faultFor(e).causedBy(e);
    } finally {
      hangUp.remove();
    }
  }

  // Two threads may each make one. They share their connections, so no harm is done.
  private OkHttpClient client() {
    OkHttpClient made = client;
    if (made == null) {
      made = Clients.of(endpoint, limits.timeout(), usersClient);
      client = made;
    }
    return made;
  }

  private static Request posting(HttpUrl url, Buffer json) {
    return new Request.Builder().url(url).post(new JsonBody(json)).build();
  }

  private static final class JsonBody extends RequestBody {
    private static final MediaType JSON = MediaType.get("application/json");

    private final Buffer json;

    JsonBody(Buffer json) {
      this.json = json;
    }

    @Override
    public MediaType contentType() {
      return JSON;
    }

    @Override
    public long contentLength() {
      return json.size();
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      // Copied into the buffer first, so that it leaves in as few packets as can be.
      json.copyTo(sink.getBuffer().outputStream());
    }
  }
}
