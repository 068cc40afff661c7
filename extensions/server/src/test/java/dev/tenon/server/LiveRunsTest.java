package dev.tenon.server;

import static dev.tenon.server.Client.APPROVER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Task;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Usage;
import dev.tenon.server.Client.Result;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Following and stopping runs, with scripted models. */
class LiveRunsTest extends Chats {
  private final Till till = new Till();
  private final Agents.Held held = new Agents.Held();
  private final JournalStore store = JournalStore.inMemory();

  @Test
  void aListenerThatJoinsLateGetsAllSoFarAndThenTheRest() throws InterruptedException {
    serve(Agents.react(held));
    String run = send("Count");
    held.entered.acquire();

    Iterator<JsonNode> frames = listen(run);

    assertThat(frames.next().path("reset").asBoolean()).isTrue();
    assertThat(frames.next().at("/step/payload/event_type").asText()).isEqualTo("WORKFLOW_START");
    assertThat(until(frames, it -> it.has("piece")).path("piece").asText()).startsWith("one");
    assertThat(client.get(run).at("/status")).isEqualTo("running");
    held.release.countDown();
    assertThat(until(frames, it -> it.has("piece")).path("piece").asText()).endsWith("two");
    assertThat(lastRun(frames).path("value").asText()).isEqualTo("one two");
    assertThat(client.get(run + "/events").body())
        .containsSubsequence(
            "reset", "LLM_END", "WORKFLOW_END", "\"piece\":\"one two\"", "answered");
  }

  @Test
  void anApprovedCallIsLive() {
    CountDownLatch seen = new CountDownLatch(1);
    till.whilePaying = () -> Agents.await(seen);
    serve(kept(till.agent()));
    JsonNode waiting = ask("hello");

    Result decided = decide(waiting, "approve?wait=false");
    Iterator<JsonNode> frames = listen(pathOf(waiting));

    assertThat(decided.status()).isEqualTo(202);
    assertThat(decided.at("/holds/0/state")).isEqualTo("approved");
    assertThat(until(frames, it -> it.has("run")).at("/run/status").asText()).isEqualTo("running");
    assertThat(decide(waiting, "approve?wait=false").status()).isEqualTo(409);
    seen.countDown();
    String first = until(frames, it -> it.has("piece")).path("piece").asText();
    JsonNode ended = lastRun(frames);
    assertThat(ended.path("value").asText()).startsWith("Heard").startsWith(first);
    assertThat(ended.at("/effects/0/state").asText()).isEqualTo("done");
    assertThat(till.paid).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStopDuringACallLeavesItsEffectUnknown(boolean withJournals) {
    till.whilePaying = () -> Agents.await(new CountDownLatch(1));
    Agent agent = till.agentWithoutApproval();
    serve(withJournals ? kept(agent) : AgentServer.builder(agent));
    String run = send("hello");
    await(() -> !till.paid.isEmpty());

    Result stopped = client.post(run + "/stop", "", ME);

    assertThat(stopped.at("/stopped")).isEqualTo("true");
    assertThat(stopped.at("/status")).isEqualTo(withJournals ? "waiting" : "failed");
    assertThat(stopped.at("/effects/0/state")).isEqualTo("unknown");
    JsonNode call =
        until(listen(run), it -> it.at("/step/payload/event_type").asText().equals("TOOL_END"))
            .at("/step/payload");
    assertThat(call.path("event_timestamp").decimalValue())
        .isGreaterThan(call.path("span_event_timestamp").decimalValue());
    if (withJournals) {
      assertThat(decide(stopped.json(), "deny").at("/effects/0/state")).isEqualTo("unknown");
    }
    assertThat(ask("next").path("value").asText()).isEqualTo("Heard: next");
  }

  @Test
  void aRunThatAPersonStoppedIsNeverResumedByItself() throws InterruptedException {
    serve(
        kept(
            Agents.react(
                ScriptedModel.calling("refund", Till.ARGUMENTS).then(held), till.tools())));
    JsonNode waiting = ask("hello");
    decide(waiting, "approve?wait=false");
    held.entered.acquire();

    client.post(pathOf(waiting) + "/stop", "", ME);

    Journals journals = new Journals(till.agent(), approvalsOf(store));
    assertThat(journals.find(waiting.path("id").asText()).orElseThrow().isStalled()).isFalse();
    serve(kept(till.agent()));
    assertThat(client.get(ALL, ME).at("/conversations/0/status")).isEqualTo("stopped");
    assertThat(client.post(pathOf(waiting) + "/resume", "{}").at("/value"))
        .isEqualTo("Heard: paid");
    assertThat(client.post(pathOf(waiting) + "/stop", "").at("/status")).isEqualTo("answered");
  }

  @Test
  void aRunOfAnApiRouteCanBeFollowedAndStoppedAndIsStillForgotten() throws InterruptedException {
    serve(kept(Agents.react(held)));
    CompletableFuture<Result> asked = client.start("/generate", Client.HELLO);
    held.entered.acquire();
    JsonNode active = client.get("/v1/runs?state=active", APPROVER).json().at("/runs/0");
    Iterator<JsonNode> frames = listen(pathOf(active));
    until(frames, it -> it.has("run"));

    Result stopped = client.post(pathOf(active) + "/stop", "", APPROVER);

    assertThat(active.path("status").asText()).isEqualTo("running");
    assertThat(stopped.at("/stopped")).isEqualTo("true");
    assertThat(lastRun(frames).path("stopped").asBoolean()).isTrue();
    assertThat(asked.join().at("/details")).isEqualTo("CANCELLED");
    assertThat(client.get(pathOf(active)).status()).isEqualTo(404);
  }

  @Test
  void anotherReplicaSeesItRunAndAddsTheNextTurn() throws InterruptedException {
    try (AgentServer first = kept(Agents.react(held)).port(0).start()) {
      ScriptedModel model = ScriptedModel.saying("Three.");
      serve(kept(Agents.react(model)));
      Result started = new Client(first.uri()).post(ALL, "{'content':'Count'}", ME);
      chat = ALL + "/" + started.at("/conversation");
      String run = pathOf(started.json().path("run"));
      held.entered.acquire();

      Iterator<JsonNode> frames = listen(run);

      assertThat(until(frames, it -> it.has("run")).at("/run/status").asText())
          .isEqualTo("running");
      assertThat(client.get(ALL, ME).at("/conversations/0/status")).isEqualTo("running");
      assertThat(client.post(run + "/stop", "").status()).isEqualTo(409);
      assertThat(client.post(chat + "/turns", "{'content':'x'}", ME).status()).isEqualTo(409);
      held.release.countDown();
      assertThat(lastRun(frames).path("value").asText()).isEqualTo("one two");
      ask("And?");
      assertThat(wordsOf(model.requests().get(0))).containsExactly("Count", "one two", "And?");
    }
  }

  @Test
  void aShutdownCancelsATurnAndTellsItsListeners() throws InterruptedException {
    serve(kept(Agents.react(held)).shutdownGrace(Duration.ZERO));
    String run = send("Count");
    held.entered.acquire();
    Iterator<JsonNode> frames = listen(run);

    serve(kept(Agents.echoing()));

    assertThat(lastRun(frames).path("stopped").asBoolean()).isTrue();
    assertThat(client.post(run + "/resume", "{}").at("/value")).isEqualTo("You said: Count");
  }

  @Test
  void textThatTurnsOutToBeARemarkIsTakenBack() {
    CountDownLatch heard = new CountDownLatch(1);
    serve(
        Agents.react(
            ScriptedModel.saying()
                .then(
                    (request, call) -> {
                      call.emit(Agents.ANSWER + "I was about to say ");
                      Agents.await(heard);
                      return ChatReply.of(
                          Message.assistant(
                              "", List.of(ToolCall.of("multiply", "{\"a\":6,\"b\":7}"))),
                          Usage.NONE);
                    })
                .thenFails(ModelException.Kind.UNAVAILABLE, "Down.")));
    Iterator<JsonNode> frames = listen(send("Go"));
    until(frames, it -> it.has("piece"));

    heard.countDown();

    assertThat(until(frames, it -> it.has("remark")).path("remark").asBoolean()).isTrue();
    assertThat(lastRun(frames).path("message").asText()).isEqualTo("Down.");
  }

  @Test
  void listenersAreLimitedAndOneThatLeavesFreesItsPlaceAndStopsNothing() throws IOException {
    serve(kept(Agents.react(held)).maxConcurrentRuns(1));
    String run = send("Count");
    List<Socket> listeners = new ArrayList<>();
    for (int i = 0; i < 101; i++) {
      listeners.add(client.open("GET " + run + "/events HTTP/1.1\r\nHost: localhost\r\n\r\n"));
      assertThat(listeners.get(i).getInputStream().readNBytes(12)).asString().endsWith("200");
    }

    assertThat(client.get(run + "/events").at("/code")).isEqualTo("too_many_listeners");
    for (Socket listener : listeners) {
      listener.close();
    }
    await(() -> client.get("/v1/runs/none/events").status() == 404);
    held.release.countDown();
    assertThat(end(run).path("value").asText()).isEqualTo("one two");
    assertThat(ask("Again").path("value").asText()).isEqualTo("one two");
  }

  @Test
  void aReaderThatFallsBehindSkipsToWhatIsTrueNow() {
    LiveRun live = new LiveRun(new Cancellation(), List.of(), () -> {});
    Task task = live.streaming(Task.of("Talk"));
    Consumer<String> pieces = task.answerStream().orElseThrow();
    pieces.accept("Let me see.");
    LiveRun.View early = live.after(LiveRun.View.NONE, Duration.ZERO);

    task.remarkStream().orElseThrow().accept("Let me see.");
    Collections.nCopies(1000, "la").forEach(pieces);
    live.close();

    LiveRun.View late = live.after(early, Duration.ZERO);
    assertThat(late.remarks()).isGreaterThan(early.remarks());
    assertThat(late.piece()).isEqualTo("la".repeat(1000));
    assertThat(late.ended()).isTrue();
  }

  private static Approvals approvalsOf(JournalStore store) {
    Duration day = Duration.ofDays(1);
    return new Approvals(store, true, name -> ToolContext.empty(), null, null, day, day, day);
  }

  private AgentServerBuilder kept(Agent agent) {
    return AgentServer.builder(agent).journals(store).approverToken(Client.APPROVER_TOKEN);
  }
}
