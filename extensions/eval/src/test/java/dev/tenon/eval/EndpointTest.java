package dev.tenon.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointTest {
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
            + "}\n\n: alive\n\ndata: {\"value\":\"4\"}\n\ndata: {\"value\":\" 2\"}\n\n");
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
          """)
  void anErrorIsNoAnswerAndIsNotAskedAgain(int status, String body, String error)
      throws InterruptedException {
    reply(status, body.replace('~', '\n'));
    assertThat(ask("/")).isEqualTo(Attempt.failed(error, List.of()));
    assertThat(server.getRequestCount()).isOne();
  }

  private void reply(int status, String body) {
    server.enqueue(new MockResponse.Builder().code(status).body(body).build());
  }

  private Attempt ask(String path) throws InterruptedException {
    return new Endpoint(server.url(path).toString(), Duration.ofMinutes(1), "sesame").ask("Sum?");
  }
}
