package dev.tenon.otel;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.compose.ParallelAgent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.Prices;
import dev.tenon.model.Usage;
import dev.tenon.testing.ScriptedEmbedder;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolFunction;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Scope;
import io.opentelemetry.sdk.metrics.data.HistogramPointData;
import io.opentelemetry.sdk.testing.junit5.OpenTelemetryExtension;
import io.opentelemetry.sdk.trace.data.EventData;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenAiTracerTest {
  @RegisterExtension static final OpenTelemetryExtension OTEL = OpenTelemetryExtension.create();

  private GenAiTracer tracer;

  @BeforeEach
  void makeTracerOnceTheOldInstrumentsAreCleared() {
    tracer = GenAiTracer.of(OTEL.getOpenTelemetry());
  }

  @Test
  void aCallsSpanHasItsLastAmountsButNotItsWords() {
    Toolset find =
        tool(
            "find",
            (arguments, context) -> {
              context.progress(1, 2, "private");
              context.progress(2, 2, "private");
              return query();
            });

    calling("find", find).tracer(tracer).build().run("q");

    assertThat(OTEL.getSpans())
        .map(SpanData::getAttributes)
        .noneMatch(all -> all.toString().contains("private"))
        .map(all -> all.get(AttributeKey.doubleKey("tenon.progress.done")))
        .containsOnlyOnce(2.0);
  }

  @ParameterizedTest
  @CsvSource({"false,false", "true,false", "false,true", "true,true"})
  void aToolsOwnSpanNestsUnderTheCallers(boolean timed, boolean onCallerThread) {
    ReActAgent.Builder builder =
        calling("find", tool("find", (arguments, context) -> query())).tracer(tracer);
    if (timed) {
      builder.toolTimeout(Duration.ofMinutes(1));
    }
    if (onCallerThread) {
      builder.toolsOnCallerThread();
    }

    Span request = span("GET");
    try (Scope scope = request.makeCurrent()) {
      assertThat(scope).isNotNull();
      builder.build().run("Go");
      assertThat(Span.current()).isSameAs(request);
    }
    request.end();

    assertThat(lineages())
        .containsExactly(
            "GET > invoke_agent react > chat scripted",
            "GET > invoke_agent react > execute_tool find > SELECT",
            "GET > invoke_agent react > execute_tool find",
            "GET > invoke_agent react > chat scripted",
            "GET > invoke_agent react",
            "GET");
    assertSpansLieInsideTheirParents();
  }

  @Test
  void aRouteHasItsScoresAndWhoDecided(@TempDir Path cache) {
    RouterAgent.builder(ScriptedEmbedder.byWords())
        .cacheFolder(cache)
        .branch(calling("a", tool("a", (arguments, context) -> query())).name("art").build())
        .examples("art", "Go")
        .tracer(tracer)
        .build()
        .run("Go");

    assertThat(OTEL.getSpans().stream().flatMap(span -> span.getEvents().stream()))
        .filteredOn(event -> event.getName().equals("tenon.route"))
        .singleElement()
        .extracting(event -> event.getAttributes().toString())
        .asString()
        .contains("route.branch=\"art\"", "route.decider=\"examples\"", "route.score.art=");
  }

  @Test
  void aHandoffIsAnEventAndTheRunSaysWhoAnswered() {
    ReActAgent.builder(ScriptedModel.calling("transfer_to_billing", "{}"))
        .handoffs(ReActAgent.builder(ScriptedModel.saying("Paid.")).name("billing").build())
        .tracer(tracer)
        .build()
        .run("Go");

    SpanData run = OTEL.getSpans().get(OTEL.getSpans().size() - 1);
    assertThat(run.getAttributes().get(AttributeKey.stringKey("tenon.answered_by")))
        .isEqualTo("billing");
    assertThat(run.getEvents())
        .map(event -> event.getName() + " " + event.getAttributes())
        .containsExactly("tenon.handoff {tenon.handoff.to=\"billing\"}");
  }

  @Test
  void parallelStepsAndNestedAgentsAreOneTrace() {
    CyclicBarrier both = new CyclicBarrier(2);
    ToolFunction meet =
        (arguments, context) -> {
          both.await(60, SECONDS);
          return query();
        };
    Agent inner = calling("a", tool("a", meet)).name("inner").build();
    Agent left =
        ReActAgent.builder(ScriptedModel.calling("inner", "{\"input\":\"x\"}").thenSays("ok"))
            .name("left")
            .tools(inner.asTool())
            .build();
    Agent right = calling("b", tool("b", meet)).name("right").tracer(tracer).build();

    ParallelAgent.builder()
        .name("top")
        .branch(left)
        .branch(right)
        .tracer(tracer)
        .build()
        .run(Task.of("Go").withConversation("c1"));

    assertThat(lineages())
        .hasSize(15)
        .contains(
            "invoke_agent top > invoke_agent left > execute_tool inner > invoke_agent inner > execute_tool a > SELECT",
            "invoke_agent top > invoke_agent right > execute_tool b > SELECT");
    assertThat(OTEL.getSpans().stream().map(SpanData::getTraceId).distinct()).hasSize(1);
    assertThat(attribute(named("execute_tool a"), "gen_ai.conversation.id")).isEqualTo("c1");
    assertSpansLieInsideTheirParents();
  }

  @Test
  void anAgentThatAToolStartsOnItsOwnThreadStaysInTheTrace() {
    Agent inner = ReActAgent.builder(ScriptedModel.saying("ok")).name("inner").build();
    ToolFunction elsewhere =
        (arguments, context) ->
            ToolResult.ofText(
                CompletableFuture.supplyAsync(
                        () -> inner.run(Task.of("x").withContext(context)).text())
                    .get());

    calling("ask", tool("ask", elsewhere)).tracer(tracer).build().run("Go");

    assertThat(lineages())
        .contains("invoke_agent react > execute_tool ask > invoke_agent inner > chat scripted");
  }

  @Test
  void aModelCallHasTheConventionsNamesAndMetrics() {
    ChatModel scripted =
        new ChatModel() {
          @Override
          public ChatReply chat(ChatRequest request, ChatCall call) {
            return ChatReply.of(
                Message.assistant("Hi"),
                Usage.of(30, 7)
                    .withCachedTokens(20)
                    .withCacheWriteTokens(6)
                    .withReasoningTokens(4));
          }

          @Override
          public String name() {
            return "gemini:scripted:8b";
          }
        };

    Prices prices = Prices.of(100, 1000).withCachedInput(10).withCacheWrite(200);
    ReActAgent.builder(scripted.withPrices(prices)).tracer(tracer).build().run("Go");

    SpanData chat = named("chat scripted:8b");
    assertThat(List.of(chat, named("invoke_agent react")))
        .map(span -> span.getAttributes().get(AttributeKey.doubleKey("tenon.usage.cost")))
        .containsExactly(0.0088, 0.0088);
    assertThat(chat.getKind()).isEqualTo(SpanKind.CLIENT);
    assertThat(chat.getAttributes().toString())
        .contains(
            "gen_ai.operation.name=chat",
            "gen_ai.provider.name=gcp.gemini",
            "gen_ai.request.model=scripted:8b",
            "gen_ai.usage.input_tokens=30",
            "gen_ai.usage.output_tokens=7",
            "gen_ai.usage.cache_read.input_tokens=20",
            "gen_ai.usage.cache_write.input_tokens=6",
            "gen_ai.usage.reasoning.output_tokens=4");
    assertThat(
            points("gen_ai.client.token.usage").stream()
                .map(
                    point ->
                        point.getAttributes().get(AttributeKey.stringKey("gen_ai.token.type"))
                            + " "
                            + point.getSum()))
        .containsExactlyInAnyOrder("input 30.0", "output 7.0");
    assertThat(points("gen_ai.client.operation.duration"))
        .singleElement()
        .satisfies(point -> assertThat(point.getBoundaries()).startsWith(0.01).endsWith(81.92));
    assertThat(points("gen_ai.client.inference.duration")).hasSize(1);
    assertThat(points("gen_ai.client.inference.operation.output_tokens"))
        .extracting(HistogramPointData::getSum)
        .containsExactly(7.0);
    assertThat(OTEL.getMetrics())
        .filteredOn(data -> data.getName().endsWith("inference.usage.cache_write.input_tokens"))
        .flatMap(data -> data.getLongSumData().getPoints())
        .map(point -> point.getValue())
        .containsExactly(6L);
    assertThat(points("tenon.run.duration")).hasSize(1);
  }

  @Test
  void failuresAreErrorsAndNothingThatWasSaidIsRecorded() {
    failingRun(tracer);

    assertThat(attribute(named("execute_tool find"), "error.type"))
        .isEqualTo("java.lang.IllegalStateException");
    assertThat(attribute(named("invoke_agent react"), "error.type")).isEqualTo("MODEL_FAILED");
    assertThat(OTEL.getSpans().stream().map(span -> span.getStatus().getStatusCode()))
        .containsExactly(StatusCode.UNSET, StatusCode.ERROR, StatusCode.ERROR, StatusCode.ERROR);
    assertThat(named("invoke_agent react").getEvents())
        .extracting(EventData::getName)
        .containsExactly("tenon.thought");
    assertThat(OTEL.getSpans().toString() + OTEL.getMetrics()).doesNotContain("secret");
  }

  @Test
  void contentIsRecordedWhenAsked() {
    failingRun(tracer.withContent());

    assertThat(attribute(OTEL.getSpans().get(0), "gen_ai.output.messages"))
        .isEqualTo(
            """
            [{"role":"assistant","parts":[{"type":"text","content":"secret thought"},\
            {"type":"tool_call","id":"c1","name":"find","arguments":{"q":"secret"}}],\
            "finish_reason":"tool_call"}]""");
    assertThat(attribute(OTEL.getSpans().get(2), "gen_ai.input.messages"))
        .contains(
            "{\"role\":\"user\",\"parts\":[{\"type\":\"text\",\"content\":\"secret input\"}]}",
            "{\"role\":\"tool\",\"parts\":[{\"type\":\"tool_call_response\",\"id\":\"c1\"");
    assertThat(attribute(named("execute_tool find"), "gen_ai.tool.call.arguments"))
        .isEqualTo("{\"q\":\"secret\"}");
    assertThat(named("execute_tool find").getStatus().getDescription()).contains("secret error");
  }

  @Test
  void longContentIsCut() {
    Toolset tools = tool("find", (arguments, context) -> ToolResult.ofText("x".repeat(100_000)));

    calling("find", tools).tracer(tracer.withContent()).build().run("Go");

    assertThat(attribute(named("execute_tool find"), "gen_ai.tool.call.result"))
        .hasSizeBetween(31_000, 32_100);
  }

  @Test
  void madeUpToolsShareOneSeries() {
    ScriptedModel scripted =
        ScriptedModel.calling("one", "{}").thenCalls("two", "{}").thenSays("ok");

    ReActAgent.builder(scripted)
        .tools(tool("find", (arguments, context) -> query()))
        .tracer(tracer)
        .build()
        .run("Go");

    assertThat(points("tenon.tool.duration"))
        .extracting(HistogramPointData::getCount)
        .containsExactly(2L);
  }

  @Test
  void cancellingEndsEverySpanThoughTheToolGoesOn() {
    Cancellation signal = new Cancellation();
    CompletableFuture<ToolResult> release = new CompletableFuture<>();
    ToolFunction stubborn =
        (arguments, context) -> {
          signal.cancel();
          return release.join();
        };
    Agent inner = calling("slow", tool("slow", stubborn)).name("inner").build();
    Agent top = ParallelAgent.builder().name("top").branch(inner).tracer(tracer).build();

    top.run(Task.of("Go").withCancellation(signal));
    List<String> atReturn = lineages();
    release.complete(ToolResult.done());

    assertThat(atReturn)
        .containsExactly(
            "invoke_agent top > invoke_agent inner > chat scripted",
            "invoke_agent top > invoke_agent inner > execute_tool slow",
            "invoke_agent top > invoke_agent inner",
            "invoke_agent top");
    assertThat(attribute(named("invoke_agent top"), "error.type")).isEqualTo("CANCELLED");
    assertThat(Span.current().getSpanContext().isValid()).isFalse();
  }

  @Test
  void noSpanIsLeftOnPooledThreads() {
    calling("find", tool("find", (arguments, context) -> query())).tracer(tracer).build().run("Go");
    OTEL.clearSpans();

    calling("find", tool("find", (arguments, context) -> query())).build().run("Go");

    assertThat(named("SELECT").getParentSpanContext().isValid()).isFalse();
  }

  @Test
  void waitingIsNoErrorAndResumingRepeatsNoSpan() {
    Toolset tools =
        Toolset.of(
            ToolSpec.builder("pay").requiresApproval(true).build(),
            (arguments, context) -> query());
    Agent agent = calling("pay", tools).tracer(tracer).build();
    Journal journal = Journal.inMemory();

    agent.run(Task.of("Go").withJournal(journal));

    assertThat(OTEL.getSpans().stream().map(span -> attribute(span, "tenon.status")))
        .containsExactly("OK", "WAITING", "WAITING");
    assertThat(OTEL.getSpans())
        .allMatch(span -> span.getStatus().getStatusCode() == StatusCode.UNSET);
    assertThat(attribute(named("invoke_agent react"), "tenon.run.resumed")).isEqualTo("null");
    String id = attribute(named("invoke_agent react"), "tenon.run.id");
    OTEL.clearSpans();

    SavedRun saved = SavedRun.read(journal);
    saved.approve(saved.waiting().get(0).id(), "approver");
    Outcome outcome = agent.resume(journal);

    assertThat(outcome.text()).isEqualTo("ok");
    assertThat(OTEL.getSpans())
        .extracting(SpanData::getName)
        .containsExactly("SELECT", "execute_tool pay", "chat scripted", "invoke_agent react");
    assertThat(attribute(named("invoke_agent react"), "tenon.run.id")).isEqualTo(id);
    assertThat(attribute(named("invoke_agent react"), "tenon.run.resumed")).isEqualTo("true");
  }

  private static void failingRun(GenAiTracer tracer) {
    ScriptedModel scripted =
        ScriptedModel.saying()
            .then(
                Message.assistant(
                    "secret thought", List.of(ToolCall.of("c1", "find", "{\"q\":\"secret\"}"))))
            .thenFails(ModelException.Kind.RATE, "secret reason");
    ToolSpec spec = ToolSpec.builder("find").inputSchema("{\"type\":\"object\"}").build();
    Toolset tools =
        Toolset.of(
            spec,
            (arguments, context) -> {
              throw new IllegalStateException("secret error");
            });
    ReActAgent.builder(scripted).tools(tools).tracer(tracer).build().run("secret input");
  }

  private static ReActAgent.Builder calling(String name, Toolset tools) {
    return ReActAgent.builder(ScriptedModel.calling(name, "{}").thenSays("ok")).tools(tools);
  }

  private static Toolset tool(String name, ToolFunction function) {
    return Toolset.of(ToolSpec.builder(name).readOnly(true).build(), function);
  }

  private static ToolResult query() {
    span("SELECT").end();
    return ToolResult.done();
  }

  private static Span span(String name) {
    return OTEL.getOpenTelemetry().getTracer("test").spanBuilder(name).startSpan();
  }

  private static SpanData named(String name) {
    return OTEL.getSpans().stream()
        .filter(span -> span.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static String attribute(SpanData span, String name) {
    return span.getAttributes().asMap().entrySet().stream()
        .filter(entry -> entry.getKey().getKey().equals(name))
        .map(entry -> entry.getValue().toString())
        .findFirst()
        .orElse("null");
  }

  private static Collection<HistogramPointData> points(String metric) {
    return OTEL.getMetrics().stream()
        .filter(data -> data.getName().equals(metric))
        .flatMap(data -> data.getHistogramData().getPoints().stream())
        .toList();
  }

  /** Each span after its ancestors, in the order in which they ended. */
  private static List<String> lineages() {
    return OTEL.getSpans().stream().map(GenAiTracerTest::lineage).toList();
  }

  private static String lineage(SpanData span) {
    return span.getParentSpanContext().isValid()
        ? lineage(parentOf(span)) + " > " + span.getName()
        : span.getName();
  }

  private static SpanData parentOf(SpanData span) {
    return OTEL.getSpans().stream()
        .filter(other -> other.getSpanId().equals(span.getParentSpanId()))
        .findFirst()
        .orElseThrow();
  }

  private static void assertSpansLieInsideTheirParents() {
    for (SpanData span : OTEL.getSpans()) {
      if (span.getParentSpanContext().isValid()) {
        SpanData parent = parentOf(span);
        assertThat(
                List.of(
                    parent.getStartEpochNanos(),
                    span.getStartEpochNanos(),
                    span.getEndEpochNanos(),
                    parent.getEndEpochNanos()))
            .isSorted();
      }
    }
  }
}
