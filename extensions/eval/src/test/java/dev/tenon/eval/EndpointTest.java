package dev.tenon.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest extends Fixture {
  private final MockWebServer server = new MockWebServer();

  @BeforeEach
  void start() throws IOException {
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/generate", "/generate/full/"})
  void valuesAreJoinedAndStepsKeptAfterWaitingOutA429(String path) throws InterruptedException {
    String payload = Json.quote("{\"event_type\":\"TOOL_END\",\"name\":\"add\"}");
    reply(429, "");
    reply(
        200,
        "intermediate_data: {\"payload\":"
            + payload
            + "}\n\n: alive\n\ndata: {\"value\":\"Let me see.\"}\n\n"
            + "data: {\"value\":\"\",\"remark\":true}\n\ndata: {\"value\":\"4\"}\n\ndata: {\"value\":\" 2\"}\n\n");
    Attempt attempt = ask(path);
    assertThat(attempt.answer()).isEqualTo("4 2");
    assertThat(Steps.callsIn(attempt.steps())).map(ToolCall::name).containsExactly("add");
    RecordedRequest request = server.takeRequest();
    assertThat(request.getTarget()).isEqualTo("/generate/full");
    assertThat(request.getHeaders().get("Authorization")).isEqualTo("Bearer sesame");
    assertThat(request.getBody().utf8()).isEqualTo("{\"input_message\":\"Sum?\"}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | data: {"value":"half"}~~event: error~data: {"message":"Broke."} | Broke.
          200 | data: {"value":"half"}~~{"code":"workflow_error","message":"Broke."} | Broke.
          200 | <html>             | The endpoint sent no value.
          500 | {"message":"Down."} | The endpoint answered 500: Down.
          401 | {"message":"Who is sesame?"} | The endpoint answered 401: Who is ***?
          """)
  void anErrorIsNoAnswerAndIsNotAskedAgain(int status, String body, String error)
      throws InterruptedException {
    reply(status, body.replace('~', '\n'));
    assertThat(ask("/")).isEqualTo(Attempt.failed(error, List.of()));
    assertThat(server.getRequestCount()).isOne();
  }

  @ParameterizedTest
  @CsvSource({"200, 1", "422, 1", "428, 1", "500, 1", "503, 1", "504, 1", "401, 2", "404, 2"})
  void resumingSendsAgainOnlyWhatTheServerNeverBegan(int status, int requests) throws Exception {
    reply(status, "");
    reply(200, "data: {\"value\":\"Paid\"}");
    remote(server.url("/").toString()).run();
    Report report = remote(server.url("/").toString()).resume().run();
    assertThat(server.getRequestCount()).isEqualTo(requests);
    assertThat(report.leftOut()).hasSize(2 - requests);
  }

  @Test
  void aRequestWhoseReplyIsLostIsNotSentAgain() throws Exception {
    server.enqueue(
        new MockResponse.Builder().onResponseStart(new SocketEffect.CloseSocket()).build());
    remote(server.url("/").toString()).run();
    assertThat(remote(server.url("/").toString()).resume().run().leftOut()).hasSize(1);
    assertThat(server.getRequestCount()).isOne();
  }

  @Test
  void aServerThatWasDownIsAskedOnResuming() throws Exception {
    // Bound and not listening, so that the port is refused and no one else can take it.
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      assertThat(
              remote(server.url("/").newBuilder().port(deaf.getLocalPort()).toString())
                  .run()
                  .items()
                  .get(0)
                  .error())
          .contains("connect");
    }
    reply(200, "data: {\"value\":\"Paid\"}");
    assertThat(remote(server.url("/").toString()).resume().run().items())
        .map(Item::answer)
        .containsExactly("Paid");
  }

  private Evaluation remote(String url) throws IOException {
    return evaluation(shouting, write("d.csv", "question\nPay Ada"))
        .endpoint(url, Duration.ofMinutes(1), null);
  }

  private void reply(int status, String body) {
    server.enqueue(
        new MockResponse.Builder().code(status).addHeader("Retry-After", 0).body(body).build());
  }

  private Attempt ask(String path) throws InterruptedException {
    return new Endpoint(server.url(path).toString(), Duration.ofMinutes(1), "sesame")
        .ask("Sum?", new Effects(begun -> {}));
  }
}
