package dev.tenon.provider.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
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

  /** What one of a server's other routes said. The body is missing if it is not JSON. */
  public record Answer(int status, JsonNode body) {
    /** Whether asking again would give the same. */
    public boolean isLasting() {
      return !Retries.mayPass(status);
    }
  }

  private final Endpoint endpoint;
  private final Patience patience;
  private final @Nullable OkHttpClient usersClient;
  private volatile @Nullable OkHttpClient client;

  public Transport(Endpoint endpoint, Patience patience, @Nullable OkHttpClient usersClient) {
    this.endpoint = endpoint;
    this.patience = patience;
    this.usersClient = usersClient;
    if (usersClient == null) {
      Clients.preload(endpoint);
    }
  }

  /**
   * Asks, with a new reader for each attempt.
   *
   * @throws Fault if there is no reply
   */
  public ChatReply ask(
      Buffer body, ChatCall call, Function<Consumer<String>, ReplyReader> readers) {
    Request request =
        new Request.Builder()
            .url(endpoint.url(call.isStreaming()))
            .post(new JsonBody(body))
            .build();
    Usage spent = Usage.NONE;
    for (int attempt = 1; ; attempt++) {
      TextRelay relay = new TextRelay(call);
      ReplyReader reader = readers.apply(relay);
      try {
        ChatReply reply = exchange(request, reader, call);
        return ChatReply.of(reply.message(), spent.plus(reply.usage()));
      } catch (Fault fault) {
        spent = spent.plus(reader.usage());
        Optional<Duration> delay =
            relay.spoke || attempt >= patience.attempts()
                ? Optional.empty()
                : Retries.delay(fault, attempt, ThreadLocalRandom.current().nextDouble());
        if (delay.isEmpty()) {
          throw fault.withUsage(spent, attempt).blamesBody(fault.blamesBody() && !relay.spoke);
        }
        Retries.pause(delay.get(), call.cancellation());
      }
    }
  }

  /** Reads a route beside the API's, once. Empty if the server was not reached. */
  public Optional<Answer> get(String route, Map<String, String> query, Cancellation cancellation) {
    HttpUrl.Builder url = endpoint.beside(route);
    query.forEach(url::setQueryParameter);
    return consult(new Request.Builder().url(url.build()), LONGEST_LOOK_UP, cancellation);
  }

  /** Posts to a route beside the API's, once. Empty if the server was not reached. */
  public Optional<Answer> post(String route, JsonNode body, Cancellation cancellation) {
    Request.Builder request =
        new Request.Builder()
            .url(endpoint.beside(route).build())
            .post(new JsonBody(new Buffer().writeUtf8(Json.write(body))));
    return consult(request, patience.timeout(), cancellation);
  }

  private Optional<Answer> consult(
      Request.Builder request, Duration timeout, Cancellation cancellation) {
    Call call = client().newCall(request.build());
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

  /** The exception for a fault, with no key in it. */
  public ModelException explain(String model, Fault fault) {
    return Explanations.of(model, fault, endpoint);
  }

  private ChatReply exchange(Request request, ReplyReader reader, ChatCall asked) {
    Cancellation cancellation = asked.cancellation();
    Call call = client().newCall(request);
    Cancellation.Registration hangUp = cancellation.onCancel(call::cancel);
    Reception reception = new Reception(patience, reader, asked);
    try (Response response = call.execute()) {
      return reception.read(response);
    } catch (IOException e) {
      boolean unwanted = cancellation.isCancelled() || Thread.currentThread().isInterrupted();
      throw unwanted ? Fault.cancelled() : reception.faultFor(e);
    } finally {
      hangUp.remove();
    }
  }

  // Two threads may each make one. They share their connections, so no harm is done.
  private OkHttpClient client() {
    OkHttpClient made = client;
    if (made == null) {
      made = Clients.of(endpoint, patience.timeout(), usersClient);
      client = made;
    }
    return made;
  }

  /** Passes text on, and notes that it did: what the caller has seen cannot be taken back. */
  private static final class TextRelay implements Consumer<String> {
    private final ChatCall call;
    private boolean spoke;

    TextRelay(ChatCall call) {
      this.call = call;
    }

    @Override
    public void accept(String piece) {
      spoke |= call.isStreaming() && !piece.isEmpty();
      call.emit(piece);
    }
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
