package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no SIGTERM")
class ProcessTest {
  @Test
  void sigtermTakesNoNewRunsAndLetsThoseUnderWayFinish() throws Exception {
    try (ServerProcess server = new ServerProcess(2)) {
      Client client = new Client(server.uri);
      CompletableFuture<Client.Result> whole = client.start("/generate", "{'input_message':'1'}");
      CompletableFuture<Client.Result> stream =
          client.start("/generate/stream", "{'input_message':'2'}");
      server.awaitLine("All runs");
      server.terminate();
      awaitRefusal(client);
      server.releaseModel();
      assertThat(whole.join().at("/value")).isEqualTo("Three times that is 3.");
      assertThat(stream.join().streamed()).isEqualTo("Three times that is 6.");
      assertThat(server.process.waitFor()).isZero();
    }
  }

  @Test
  void aSecondSignalCancelsTheRuns() throws Exception {
    try (ServerProcess server = new ServerProcess(1)) {
      Client client = new Client(server.uri);
      CompletableFuture<Client.Result> run = client.start("/generate", "{'input_message':'1'}");
      server.awaitLine("All runs");
      server.terminate();
      awaitRefusal(client);
      server.terminate();
      assertThat(run.join().at("/details")).isEqualTo("CANCELLED");
    }
  }

  @Test
  @Tag("wide")
  void aThousandStreamsAtOnceEachGetTheirOwnAnswerIn512Megabytes() throws Exception {
    int runs = 1000;
    List<String> paths =
        List.of("/generate/stream", "/generate/full?stream_answer=true", "/v1/chat/completions");
    try (ServerProcess server = new ServerProcess(runs)) {
      Client client = new Client(server.uri);
      List<CompletableFuture<Client.Result>> results =
          IntStream.range(0, runs)
              .mapToObj(
                  n -> client.start(paths.get(n % 3), Client.CHAT_STREAM.replace("hello", "" + n)))
              .toList();
      System.out.println(server.awaitLine("All runs"));
      server.releaseModel();
      for (int n = 0; n < runs; n++) {
        Client.Result result = results.get(n).join();
        assertThat(result.streamed()).isEqualTo("Three times that is " + 3 * n + ".");
        assertThat(result.frames("data")).hasSizeGreaterThan(2);
      }
      assertThat(client.get("/health").status()).isEqualTo(200);
    }
  }

  /** An open connection gets 503, and a new one is refused. */
  private static void awaitRefusal(Client client) throws InterruptedException {
    while (client
        .send(client.request("/health"))
        .handle((result, failure) -> failure == null && result.status() == 200)
        .join()) {
      Thread.sleep(10);
    }
  }
}
