package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.server.Client.Result;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;

/** Talks to a server as its page does. */
abstract class Chats extends ServerTest {
  static final String ALL = "/v1/conversations";
  static final String[] ME = {"X-Tenon-Client", "my-own-random-key"};
  static final String[] OTHER = {"X-Tenon-Client", "another-random-key"};

  /** The conversation that {@link #send} adds to. */
  String chat = "";

  /** Starts a turn, and gives its run's path. */
  String send(String text) {
    return sendBody("{'content':'" + text + "'}");
  }

  String sendBody(String body) {
    Result started = client.post(chat.isEmpty() ? ALL : chat + "/turns", body, ME);
    assertThat(started.status()).as(started.body()).isEqualTo(202);
    chat = ALL + "/" + started.at("/conversation");
    return "/v1/runs/" + started.at("/run/id");
  }

  /** The run, once nobody works on it. */
  JsonNode end(String run) {
    List<JsonNode> frames = client.get(run + "/events", ME).frames("data");
    return frames.get(frames.size() - 1).path("run");
  }

  JsonNode ask(String text) {
    return end(send(text));
  }

  /** A run's frames as they come. */
  Iterator<JsonNode> listen(String run, String... headers) {
    return HttpClient.newHttpClient()
        .sendAsync(
            client.request(run + "/events", headers).build(), HttpResponse.BodyHandlers.ofLines())
        .join()
        .body()
        .filter(line -> line.startsWith("data: "))
        .map(line -> Json.parse(line.substring(6)))
        .iterator();
  }

  static JsonNode until(Iterator<JsonNode> frames, Predicate<JsonNode> wanted) {
    JsonNode frame = frames.next();
    while (!wanted.test(frame)) {
      frame = frames.next();
    }
    return frame;
  }

  static JsonNode lastRun(Iterator<JsonNode> frames) {
    JsonNode last =
        until(frames, it -> it.has("run") && !it.at("/run/status").asText().equals("running"));
    assertThat(frames.hasNext()).isFalse();
    return last.path("run");
  }

  static String pathOf(JsonNode run) {
    return "/v1/runs/" + run.path("id").asText();
  }

  Result delete(String... headers) {
    return client.send(client.request(chat, headers).DELETE()).join();
  }

  Result decide(JsonNode run, String verb) {
    String body = "{'by':'eve','hold':'" + run.at("/holds/0/id").asText() + "'}";
    return client.post(pathOf(run) + "/" + verb, body, Client.APPROVER);
  }

  static List<String> wordsOf(ChatRequest request) {
    return request.messages().stream()
        .filter(message -> message.role() != Message.Role.SYSTEM && message.toolCalls().isEmpty())
        .map(Message::text)
        .toList();
  }
}
