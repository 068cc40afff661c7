package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest extends ServerTest {
  private final Agents.Held model = new Agents.Held();
  private final AgentServerBuilder held = AgentServer.builder(Agents.react(model));

  @Test
  void aBodyOverTheLimitGets413WhetherOrNotItsLengthIsStated() throws IOException {
    serve(AgentServer.builder(Agents.echoing()).maxBodyBytes(Client.HELLO.length()));
    assertThat(client.post("/generate", Client.HELLO).status()).isEqualTo(200);
    assertThat(client.post("/generate", Client.HELLO + " ").status()).isEqualTo(413);
    String head = "POST /generate HTTP/1.1\r\nHost: localhost\r\n";
    assertThat(client.raw(head + "Content-Length: 9000000000\r\n\r\n")).startsWith("HTTP/1.1 413");
    assertThat(
            client.raw(head + "Transfer-Encoding: chunked\r\n\r\n40\r\n" + " ".repeat(64) + "\r\n"))
        .startsWith("HTTP/1.1 413")
        .contains("at most 25 bytes");
  }

  @Test
  void aBodyThatStopsComingGets408() throws IOException {
    serve(held.patience(Duration.ofMillis(500)));
    assertThat(
            client.raw("POST /generate HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"))
        .startsWith("HTTP/1.1 408");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Content-Length: 9\r\n\r\n",
        "Content-Length: 99\r\n\r\n{\"input_message\":\"whole, but short\"}",
        "Transfer-Encoding: chunked\r\n\r\n9\r\n{",
        "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n",
        "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\nzz\r\n"
      })
  void aBodyThatEndsEarlyGets400(String rest) throws IOException {
    serve(held.tools(Agents.multiply()));
    for (String path : List.of("/generate", "/v1/tools/multiply")) {
      try (Socket socket =
          client.open("POST " + path + " HTTP/1.1\r\nHost: localhost\r\n" + rest)) {
        socket.shutdownOutput();
        assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
            .startsWith("HTTP/1.1 400")
            .contains("ended early");
      }
    }
  }

  @Test
  void aRunOverTheLimitGets429UntilAPlaceIsFree() throws InterruptedException {
    serve(held.tools(Agents.multiply()).maxConcurrentRuns(1));
    CompletableFuture<Client.Result> first = client.start("/generate", Client.HELLO);
    model.entered.acquire();
    Client.Result refused = client.post("/generate/stream", Client.HELLO);
    assertThat(refused.status()).isEqualTo(429);
    assertThat(refused.header("Retry-After")).isEqualTo("1");
    assertThat(client.post("/v1/tools/multiply", "{}").status()).isEqualTo(429);
    assertThat(client.get("/health").status()).isEqualTo(200);
    model.release.countDown();
    assertThat(first.join().status()).isEqualTo(200);
    for (int i = 0; i < 20; i++) {
      assertThat(client.post("/generate", Client.HELLO).status()).isEqualTo(200);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"/generate", "/generate/full", "/v1/chat/completions"})
  void aClientThatGoesAwayCancelsItsRun(String path) throws Exception {
    serve(held);
    Socket socket = client.open(Client.rawPost(path, Client.CHAT_STREAM));
    model.entered.acquire();
    assertThat(model.cancelled.getCount()).isOne();
    socket.close();
    assertThat(model.cancelled.await(1, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void aClientThatGoesAwayInterruptsItsToolCall() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch left = new CountDownLatch(1);
    Toolset waits =
        Agents.tool(
            "wait",
            "Waits.",
            "{}",
            in -> {
              try {
                entered.countDown();
                Agents.await(new CountDownLatch(1));
                return "";
              } finally {
                left.countDown();
              }
            });
    serve(AgentServer.builder(Agents.react(model, waits)).tools(waits));
    Socket socket = client.open(Client.rawPost("/v1/tools/wait", "{}"));
    entered.await();
    socket.close();
    assertThat(left.await(1, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void aSilentRunOutlastsTheIdleTimeoutAndItsStreamIsKeptAlive() throws InterruptedException {
    serve(held.patience(Duration.ofSeconds(2)));
    CompletableFuture<Client.Result> whole = client.start("/generate", Client.HELLO);
    model.entered.acquire();
    Iterator<String> lines = client.lines("/generate/full", Client.HELLO);
    for (int comments = 0; comments < 3; ) {
      comments += lines.next().startsWith(":") ? 1 : 0;
    }
    model.release.countDown();
    assertThat(lines).toIterable().contains("data: {\"value\":\"one two\"}");
    assertThat(whole.join().at("/value")).isEqualTo("one two");
  }

  @Test
  void closingCancelsWhatOutlastsTheGracePeriodAndSaysSo() throws InterruptedException {
    serve(held.shutdownGrace(Duration.ZERO));
    CompletableFuture<Client.Result> run = client.start("/generate/full", Client.HELLO);
    model.entered.acquire();
    server.close();
    assertThat(run.join().body()).contains("event: error", "CANCELLED");
  }
}
