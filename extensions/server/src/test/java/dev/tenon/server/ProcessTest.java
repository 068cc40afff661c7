package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.journal.JournalStore;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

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
  void aPaymentThatAKillCutShortWaitsUntilSomeoneDecides(@TempDir Path folder) throws Exception {
    try (ServerProcess killed = new ServerProcess(Programs.Paying.class, folder.toString())) {
      CompletableFuture<?> unused = new Client(killed.uri).start("/generate", Client.HELLO);
      killed.awaitLine("Paying");
      killed.process.destroyForcibly().waitFor();
    }
    Till till = new Till();
    try (AgentServer server =
        AgentServer.builder(till.agentWithoutApproval())
            .journals(JournalStore.folder(folder))
            .approverToken(Client.APPROVER_TOKEN)
            .port(0)
            .start()) {
      Client approver = new Client(server.uri(), Client.APPROVER);
      Client.Result listed = approver.get("/v1/runs");
      assertThat(listed.at("/runs/0/status")).isEqualTo("waiting");
      assertThat(listed.at("/runs/0/holds/0/reason")).isEqualTo("effect_unknown");
      assertThat(listed.at("/runs/0/effects/0/tool")).isEqualTo("refund");
      String run = "/v1/runs/" + listed.at("/runs/0/id");
      assertThat(approver.post(run + "/resume", "{}").at("/status")).isEqualTo("waiting");

      String found = "{'hold':'" + listed.at("/runs/0/holds/0/id") + "','by':'eve','result':'ok'}";
      assertThat(approver.post(run + "/confirm", found).at("/value")).isEqualTo("Heard: ok");
      assertThat(till.paid).isEmpty();
    }
  }

  @Test
  void thirtyResultsOfTenMegabytesAtOnceFitIn512(@TempDir Path folder) throws Exception {
    List<String> paths = List.of("/generate/stream", "/generate/full", "/v1/chat/completions");
    try (ServerProcess server = new ServerProcess(Programs.Dumping.class, folder.toString())) {
      Client client = new Client(server.uri);
      assertThat(atOnce(n -> client.start(paths.get(n % 3), Client.CHAT_STREAM)))
          .map(Client.Result::streamed)
          .containsOnly("A lot.");
      assertThat(atOnce(n -> client.start("/generate", Client.HELLO)))
          .map(stored -> stored.at("/run/status"))
          .containsOnly("waiting");
      assertThat(atOnce(n -> client.lengthOfReply("/v1/tools/dump", "{}")))
          .allMatch(length -> length > 10_000_000);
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

  private static <T> List<T> atOnce(IntFunction<CompletableFuture<T>> request) {
    List<CompletableFuture<T>> sent =
        IntStream.range(0, Programs.Dumping.RUNS).mapToObj(request).toList();
    return sent.stream().map(CompletableFuture::join).toList();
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
