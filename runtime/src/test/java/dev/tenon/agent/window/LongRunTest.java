package dev.tenon.agent.window;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.journal.Journal;
import dev.tenon.provider.ModelBuilder;
import dev.tenon.provider.Models;
import dev.tenon.tool.ToolContext;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** 200 steps over HTTP, against a scripted server whose context holds 8,000 tokens. */
class LongRunTest {
  private static final int WINDOW = 8000;
  private static final int STEPS = 200;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itFitsResumesAndReadsAnEarlyResultBack(boolean known, @TempDir Path folder)
      throws IOException {
    try (Server paused = new Server();
        Server straight = new Server()) {
      Path file = folder.resolve("run.jsonl");
      assertThatRun(paused.agent(known).run(Task.of(Clerk.TASK).withJournal(Journal.file(file))))
          .ended(Outcome.Status.WAITING);
      SavedRun saved = SavedRun.read(Journal.file(file));
      saved.approve(saved.waiting().get(0).id(), "ada");
      Outcome outcome = paused.agent(known).resume(Journal.file(file));

      assertThat(paused.faults).isEmpty();
      assertThatRun(outcome).answered(Clerk.CODE);
      if (!known) {
        // What the run learnt from a refusal must outlast the pause too.
        ToolContext approved = ToolContext.empty().withApproval("refund", "{\"n\":100}");
        straight.agent(false).run(Task.of(Clerk.TASK).withContext(approved));
        assertThat(paused.bodies.equals(straight.bodies)).as("the same requests").isTrue();
      }
      assertThat(outcome.events(Event.ToolEnded.class)).hasSize(STEPS);
      assertThat(paused.clerk.paid).hasSize(STEPS / 5).doesNotHaveDuplicates();
      assertThat(outcome.usage().inputTokens()).isEqualTo(paused.counted);
      long cuts =
          outcome.events(Event.Note.class).stream()
              .filter(note -> note.kind() == Event.Note.Kind.CUT)
              .count();
      assertThat(cuts).isBetween(10L, STEPS / 5L);
      assertThat(paused.newStarts).as("requests that a cache would miss").isEqualTo(cuts);
      assertThat(paused.summaries).isBetween(1, 15);
      assertThat(paused.refused).isBetween(known ? 0 : 1, known ? 0 : 3);
      System.out.printf(
          "known %s: %d requests, largest %d, %d cuts, %d summaries, %d refused, %d tokens%n",
          known,
          paused.bodies.size(),
          paused.largest,
          cuts,
          paused.summaries,
          paused.refused,
          paused.counted);
    }
  }

  private static final class Server extends Dispatcher implements AutoCloseable {
    private static final Pattern TOKEN = Pattern.compile("\\p{L}{1,6}|\\d{1,3}|[^\\s\\w]{1,3}");

    final Clerk clerk = new Clerk(STEPS, n -> 600 + n * 7919 % 1200);
    final List<String> bodies = new CopyOnWriteArrayList<>();
    final List<String> faults = new CopyOnWriteArrayList<>();
    long counted;
    long largest;
    int summaries;
    int refused;
    int newStarts;
    private final MockWebServer http = new MockWebServer();
    private String lastStart = "";

    Server() throws IOException {
      http.setDispatcher(this);
      http.start(InetAddress.getLoopbackAddress(), 0);
    }

    Agent agent(boolean known) {
      ModelBuilder model =
          Models.builder("openai-chat:scripted")
              .environment(name -> null)
              .baseUrl("http://127.0.0.1:" + http.getPort())
              .apiKey("test");
      return ReActAgent.builder((known ? model.contextSize(WINDOW) : model).build())
          .instructions(Clerk.INSTRUCTIONS)
          .tools(clerk.tools())
          .maxSteps(STEPS + 30)
          .build();
    }

    @Override
    public synchronized MockResponse dispatch(RecordedRequest request) {
      String body = requireNonNull(request.getBody()).utf8();
      bodies.add(body);
      long tokens = TOKEN.matcher(body).results().count();
      if (tokens > WINDOW - 50) {
        refused++;
        return respond(400, "{\"error\":{\"code\":\"context_length_exceeded\"}}");
      }
      counted += tokens;
      largest = Math.max(largest, tokens);
      ObjectNode reply = Json.object();
      reply.putObject("usage").put("prompt_tokens", tokens).put("completion_tokens", 20);
      ObjectNode choice = reply.putArray("choices").addObject().put("finish_reason", "stop");
      try {
        answer(Json.parse(body), choice.putObject("message").put("role", "assistant"));
      } catch (AssertionError | RuntimeException e) {
        faults.add(e.toString());
      }
      return respond(200, Json.write(reply));
    }

    private void answer(JsonNode body, ObjectNode message) {
      JsonNode messages = body.path("messages");
      if (Clerk.isForSummary(messages.path(0).toString())) {
        summaries++;
        message.put("content", Clerk.NOTES);
        return;
      }
      check(body);
      Clerk.Move move =
          clerk.next(
              messages
                  .valueStream()
                  .map(
                      it ->
                          it.path("content").asText("")
                              + it.at("/tool_calls/0/function/name").asText())
                  .toList());
      if (move.tool().isEmpty()) {
        message.put("content", move.text());
      } else {
        ObjectNode call = message.putArray("tool_calls").addObject().put("type", "function");
        call.put("id", "call_" + bodies.size());
        call.putObject("function").put("name", move.tool()).put("arguments", move.text());
      }
    }

    private void check(JsonNode body) {
      JsonNode messages = body.path("messages");
      assertThat(messages.path(0).path("content").asText()).contains(Clerk.INSTRUCTIONS);
      assertThat(messages.path(1).path("content").asText()).startsWith(Clerk.TASK);
      List<String> open = new ArrayList<>();
      for (JsonNode message : messages) {
        if (message.has("tool_call_id")) {
          assertThat(open.remove(message.get("tool_call_id").asText())).isTrue();
        } else {
          assertThat(open).isEmpty();
          message.path("tool_calls").forEach(call -> open.add(call.path("id").asText()));
        }
      }
      String text = messages.toString();
      assertThat(open).isEmpty();
      assertThat(text.contains("This call has no result")).isFalse();
      assertThat(body.path("tools").toString().contains("read_result"))
          .isEqualTo(text.contains("read_result"));
      assertThat(text.contains("refund")).isEqualTo(clerk.paid.contains(100));
      newStarts += text.startsWith(lastStart) ? 0 : 1;
      lastStart = text.substring(0, text.length() - 1);
    }

    private static MockResponse respond(int status, String json) {
      return new MockResponse.Builder()
          .code(status)
          .addHeader("Content-Type", "application/json")
          .addHeader("Connection", "close")
          .body(json)
          .build();
    }

    @Override
    public void close() {
      http.close();
    }
  }
}
