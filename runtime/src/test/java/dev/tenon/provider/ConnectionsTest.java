package dev.tenon.provider;

import static dev.tenon.provider.Stub.failure;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Threads;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okio.ByteString;
import okio.Okio;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that hang, stall or go away, played on a bare socket so that its closing can be seen. */
class ConnectionsTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));
  private static final String HEAD = "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n";
  private static final String HI =
      Stub.quoted("data: {'choices':[{'delta':{'content':'Hi'}}]}\n\n");

  @AutoClose
  private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());

  private final Cancellation cancellation = new Cancellation();
  private final CompletableFuture<Void> asked = new CompletableFuture<>();

  ConnectionsTest() throws IOException {}

  private ModelBuilder model() {
    return Models.builder("vllm:m")
        .apiKey("")
        .baseUrl("http://127.0.0.1:" + server.getLocalPort())
        .attempts(1);
  }

  /** Sends the opening, then the filler over and over. It completes when the client hangs up. */
  private CompletableFuture<Void> serve(String opening, String filler) {
    return CompletableFuture.runAsync(
        () -> {
          try (Socket socket = server.accept()) {
            Okio.buffer(Okio.source(socket)).indexOf(ByteString.encodeUtf8("}]}"));
            socket.getOutputStream().write(opening.getBytes(UTF_8));
            asked.complete(null);
            socket.setSoTimeout(filler.isEmpty() ? 0 : 10);
            while (isOpen(socket)) {
              socket.getOutputStream().write(filler.getBytes(UTF_8));
            }
          } catch (IOException reset) {
            asked.complete(null);
          }
        },
        Threads.workers());
  }

  private static boolean isOpen(Socket socket) throws IOException {
    try {
      return socket.getInputStream().read() >= 0;
    } catch (SocketTimeoutException quiet) {
      return true;
    }
  }

  @Test
  void cancellingAWaitForTheReplyClosesTheConnection() {
    CompletableFuture<Void> closed = serve("", "");
    CompletableFuture<Void> cancelled = asked.thenRun(cancellation::cancel);

    assertThat(failure(() -> model().build().chat(HELLO, ChatCall.whole(cancellation))).kind())
        .isEqualTo(Kind.CANCELLED);
    cancelled.join();
    closed.join();
  }

  @Test
  void cancellingAStreamClosesTheConnectionAndEndsItsText() {
    CompletableFuture<Void> closed = serve(HEAD + HI + HI + HI, "");
    List<String> pieces = new ArrayList<>();
    ChatCall call =
        ChatCall.streaming(
            cancellation,
            piece -> {
              pieces.add(piece);
              cancellation.cancel();
            });

    assertThat(failure(() -> model().build().chat(HELLO, call)).kind()).isEqualTo(Kind.CANCELLED);
    assertThat(pieces).containsExactly("Hi");
    closed.join();
  }

  @Test
  void cancellingEndsTheWaitBetweenAttempts() {
    CompletableFuture<Void> cancelled =
        serve(
                "HTTP/1.1 429 No\r\nRetry-After: 119\r\nConnection: close\r\nContent-Length: 0\r\n\r\n",
                "")
            .thenRun(cancellation::cancel);

    assertThat(
            failure(() -> model().attempts(9).build().chat(HELLO, ChatCall.whole(cancellation)))
                .kind())
        .isEqualTo(Kind.CANCELLED);
    cancelled.join();
  }

  @Test
  void aServerThatNeverAnswersTimesOut() {
    ModelException failure =
        failure(() -> model().timeout(Duration.ofMillis(100)).build().chat(HELLO));

    assertThat(failure.kind()).isEqualTo(Kind.TIMEOUT);
    assertThat(failure).hasMessageContaining("no reply came in 100 ms");
  }

  @Test
  void blankSpaceDoesNotPutOffTheTimeout() {
    CompletableFuture<Void> closed = serve(HEAD, " ");

    assertThat(failure(() -> model().timeout(Duration.ofMillis(200)).build().chat(HELLO)).kind())
        .isEqualTo(Kind.TIMEOUT);
    closed.join();
  }

  @Test
  void eventsThatNobodyAskedForDoNotPutOffTheTimeout() {
    CompletableFuture<Void> closed = serve(HEAD + HI, HI);

    assertThat(failure(() -> model().timeout(Duration.ofMillis(200)).build().chat(HELLO)))
        .hasMessageContaining("no reply came in 200 ms");
    closed.join();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ": still here\n\n"})
  void aStalledStreamIsCaughtEvenIfCommentsKeepComing(String filler) {
    CompletableFuture<Void> closed = serve(HEAD + HI, filler);
    ChatModel model = model().stallTimeout(Duration.ofMillis(100)).build();

    ModelException failure = failure(() -> model.chat(HELLO, Stub.into(new ArrayList<>())));

    assertThat(failure.kind()).isEqualTo(Kind.TIMEOUT);
    assertThat(failure).hasMessageContaining("stalled for 100 ms");
    closed.join();
  }

  @Test
  void aStallIsCaughtOverHttp2WhichTheVendorsSpeak() throws IOException {
    List<Protocol> http2 = List.of(Protocol.H2_PRIOR_KNOWLEDGE);
    try (MockWebServer vendor = new MockWebServer()) {
      vendor.setProtocols(http2);
      vendor.start(InetAddress.getLoopbackAddress(), 0);
      // The throttle applies to the request too, so the first part must be longer than that.
      String first = HI.repeat(5);
      vendor.enqueue(
          new MockResponse.Builder()
              .body(first + HI)
              .throttleBody(first.length(), 1, TimeUnit.HOURS)
              .build());
      OkHttpClient client = new OkHttpClient.Builder().protocols(http2).build();
      ChatModel model =
          model()
              .baseUrl(vendor.url("/").toString())
              .httpClient(client)
              .stallTimeout(Duration.ofMillis(100))
              .build();

      assertThat(failure(() -> model.chat(HELLO, Stub.into(new ArrayList<>()))))
          .hasMessageContaining("stalled");
    }
  }

  @Test
  void aServerThatIsNotThereIsNamed() throws IOException {
    // Bound but not listening, so that the port refuses connections and is nobody else's.
    try (Socket held = new Socket()) {
      held.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String url = "http://127.0.0.1:" + held.getLocalPort();

      ModelException failure = failure(() -> model().baseUrl(url).build().chat(HELLO));

      assertThat(failure.kind()).isEqualTo(Kind.UNAVAILABLE);
      assertThat(failure)
          .hasMessageContainingAll("could not be reached", url + "/v1/chat/completions");
    }
  }
}
