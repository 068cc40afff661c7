package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TelemetryTest extends CommandFixture {
  private OtlpReceiver receiver;

  @BeforeEach
  void start() throws IOException {
    receiver = new OtlpReceiver();
    environment.put("OTEL_EXPORTER_OTLP_ENDPOINT", receiver.url());
    write("d.csv", "question,answer\n6*7,42\n1+1,2\n");
    write(
        "config.yml",
        """
        functions: {sum: {_type: calculate}}
        workflow: {_type: sequential_executor, tool_list: [sum]}
        """);
  }

  @AfterEach
  void stop() {
    receiver.close();
  }

  @Test
  void aRunIsOneTraceThatHasArrivedWhenTheCommandEnds() throws IOException {
    write("Greeter.java", GREETER);
    try (ScriptedServer scripted = new ScriptedServer()) {
      environment.put("OPENAI_BASE_URL", scripted.url() + "/v1");

      assertThat(
              tenon("run", "--tools=Greeter.java", "--model=openai:scripted", "--input=Greet her")
                  .status())
          .isZero();
    }

    List<Span> spans = receiver.spans();
    assertThat(spans)
        .extracting(Span::getName)
        .containsExactly(
            "chat scripted", "execute_tool greet", "chat scripted", "invoke_agent react");
    assertThat(spans).extracting(Span::getTraceId).containsOnly(spans.get(3).getTraceId());
    assertThat(spans.subList(0, 3))
        .extracting(Span::getParentSpanId)
        .containsOnly(spans.get(3).getSpanId());
    assertThat(receiver.traces.toString())
        .contains("string_value: \"tenon\"")
        .doesNotContain("Greet her", "Hola");
    assertThat(receiver.metrics)
        .extracting(Metric::getName)
        .contains(
            "gen_ai.client.token.usage", "gen_ai.client.operation.duration", "tenon.tool.duration");
  }

  @Test
  void aDotEnvFileCanAskForTracesAloneWithAKeyAndContent() throws IOException {
    environment.remove("OTEL_EXPORTER_OTLP_ENDPOINT");
    write(
        ".env",
        """
        OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=%s/otel/v1/traces
        OTEL_EXPORTER_OTLP_HEADERS=x-api-key=k1,Langsmith-Project=shop
        OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=true
        """
            .formatted(receiver.url()));

    assertThat(sum().err()).doesNotContain("OpenTelemetry");

    assertThat(receiver.traces.toString()).contains("6*7");
    assertThat(receiver.requests)
        .isNotEmpty()
        .allSatisfy(
            request -> {
              assertThat(request.getTarget()).isEqualTo("/otel/v1/traces");
              assertThat(request.getHeaders().get("x-api-key")).isEqualTo("k1");
            });
  }

  @Test
  void eachEntryOfAnEvaluationIsATrace() {
    tenon("eval", "--config_file=config.yml", "--dataset=d.csv");

    assertThat(receiver.spans().stream().map(Span::getTraceId).distinct()).hasSize(2);
  }

  @Test
  void aResumedRunIsExportedToo() throws IOException {
    write("Till.java", DurableCommandsTest.TILL);
    write(
        "till.yml",
        "functions: {pay: {_type: refund}}\nworkflow: {_type: sequential_executor, tool_list: [pay]}");
    System.setProperty("till.folder", folder.toString());
    tenon(
        "run", "--config_file=till.yml", "--tools=Till.java", "--input=o1", "--journal=run.jsonl");
    assertThat(receiver.traces.toString()).contains("WAITING");
    receiver.traces.clear();

    assertThat(tenon("resume", "run.jsonl", "--approve").status()).isZero();

    assertThat(receiver.traces.toString())
        .contains("tenon.run.resumed", "execute_tool pay")
        .doesNotContain("WAITING");
  }

  @Test
  void aRefusedExportIsAWarning() {
    receiver.status = 401;

    Result result = sum();

    assertThat(result.err()).contains("warning: OpenTelemetry: ", "401").doesNotContain("\tat ");
    assertThat(result.out()).isEqualToIgnoringNewLines("42");
    assertThat(result.status()).isZero();
  }

  @Test
  void aWrongVariableIsRefusedAndNoKeyIsShown() {
    environment.put("OTEL_EXPORTER_OTLP_HEADERS", "x-api-key: secret");

    Result result = sum();

    assertRefused(result, "An OTEL_ variable is wrong", "headers");
    assertThat(result.err()).doesNotContain("secret");
  }

  @Test
  void aKeyThatNoHeaderCanHoldIsNotShown() {
    environment.put("OTEL_EXPORTER_OTLP_HEADERS", "team=shop,x-api-key=\u201csecret\u201d");

    Result result = sum();

    assertThat(result.err()).doesNotContain("secret");
    assertRefused(result, "OTEL_EXPORTER_OTLP_HEADERS", "ASCII");
  }

  @Test
  void itCanBeSwitchedOff() {
    environment.put("OTEL_SDK_DISABLED", "true");

    assertThat(sum().status()).isZero();
    assertThat(receiver.requests).isEmpty();
  }

  @Test
  void withoutTheVariablesNoneOfItsClassesIsLoaded() throws Exception {
    environment.keySet().removeIf(name -> name.startsWith("OTEL_"));

    Result loaded =
        tenonApart(List.of("-verbose:class"), "run", "--config_file=config.yml", "--input=6*7");

    assertThat(loaded.status()).isZero();
    assertThat(loaded.out())
        .contains("dev.tenon.cli.Telemetry ")
        .doesNotContain(" io.opentelemetry.", " dev.tenon.otel.");
  }

  private Result sum() {
    return tenon("run", "--config_file=config.yml", "--input=6*7");
  }
}
