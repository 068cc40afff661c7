package dev.tenon.tests.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.Dialect;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.ModelBuilder;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The model is too small to be right, so these tests hold the wire to account, not the answers. */
@Tag("wide")
class LlamaServerTest {
  enum Colour {
    RED,
    BLUE
  }

  static final class Paints {
    /** Gives the price of a paint. */
    @Tool(readOnly = true)
    static String price(Colour colour) {
      return "7 euros";
    }
  }

  private static final Toolset TOOLS = LlamaServerTest_PaintsToolset.of();
  private static final String QUESTION = "What is the price of red paint?";
  private static final ChatRequest ASK =
      ChatRequest.of(Message.user("What is the capital of France?"));

  private static LlamaServer server;

  /** The status of each reply, to show that no schema was refused and quietly dropped. */
  private final List<Integer> statuses = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void start() throws IOException, URISyntaxException {
    server = new LlamaServer();
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  private ModelBuilder model() {
    Interceptor watcher =
        chain -> {
          Response response = chain.proceed(chain.request());
          if (chain.request().method().equals("POST")) {
            statuses.add(response.code());
          }
          return response;
        };
    return server.model().httpClient(new OkHttpClient.Builder().addInterceptor(watcher).build());
  }

  /** Left alone this model rambles, so it is pushed to end strings, lists and replies early. */
  private ModelBuilder terse() {
    return model()
        .bodyField(
            "logit_bias",
            List.of(
                List.of("\",", 10),
                List.of("\"}", 10),
                List.of("]", 8),
                List.of("<|im_end|>", 3),
                List.of("\n", -8)));
  }

  private static Kind kindOf(ChatModel model, ChatRequest request, ChatCall call) {
    return catchThrowableOfType(ModelException.class, () -> model.chat(request, call)).kind();
  }

  @Test
  void aStreamAddsUpToTheReplyAndTheSecondRequestHitsTheCache() {
    ChatModel model = model().build();
    ChatRequest request = ASK.withReplySchemas(List.of("{\"enum\":[\"Paris, café 😀\"]}"));
    List<String> pieces = new ArrayList<>();

    ChatReply whole = model.chat(request);
    ChatReply streamed = model.chat(request, ChatCall.streaming(new Cancellation(), pieces::add));

    assertThat(whole.text()).contains("Paris, café 😀");
    assertThat(pieces).hasSizeGreaterThan(1);
    assertThat(String.join("", pieces)).contains("Paris, café 😀").isEqualTo(streamed.text());
    assertThat(streamed.usage().inputTokens()).isPositive().isEqualTo(whole.usage().inputTokens());
    assertThat(streamed.usage().cachedTokens()).isPositive();
  }

  @Test
  void failuresHaveTheirKinds() {
    ChatCall whole = ChatCall.whole(new Cancellation());
    Cancellation cancellation = new Cancellation();

    assertThat(kindOf(model().apiKey("wrong").build(), ASK, whole)).isEqualTo(Kind.KEY);
    assertThat(kindOf(model().maxOutputTokens(1).build(), ASK, whole)).isEqualTo(Kind.CUT_OFF);
    assertThat(kindOf(model().build(), ChatRequest.of(Message.user("word ".repeat(3000))), whole))
        .isEqualTo(Kind.CONTEXT_LENGTH);
    assertThat(
            kindOf(
                model().build(),
                ASK,
                ChatCall.streaming(cancellation, piece -> cancellation.cancel())))
        .isEqualTo(Kind.CANCELLED);
  }

  @Test
  void aSchemaThatTheServerRefusesGivesWayToTheNext() {
    List<String> schemas = List.of("{\"type\":\"nonsense\"}", "{\"enum\":[\"yes\"]}");

    assertThat(model().build().chat(ASK.withReplySchemas(schemas)).text().strip())
        .isEqualTo("\"yes\"");
    assertThat(statuses).hasSize(2).endsWith(200);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void reActMakesANativeCallAndTheServerTakesItsResultBack(boolean streaming) {
    // The model never calls a tool of its own accord, so it gets an example and a push.
    ChatModel forced =
        model()
            .bodyField("tool_choice", "required")
            .bodyField("parallel_tool_calls", false)
            .bodyField("logit_bias", List.of(List.of("<", 10)))
            .build();
    Agent agent =
        ReActAgent.builder(terse().build())
            .tools(TOOLS)
            .modelInterceptor(
                chain ->
                    statuses.isEmpty()
                        ? forced.chat(chain.request(), chain.call())
                        : chain.proceed())
            .build();

    ToolCall example = ToolCall.of("a", "price", "{\"colour\": \"BLUE\"}");
    Task task =
        Task.of(QUESTION)
            .withHistory(
                List.of(
                    Message.user("What is the price of blue paint?"),
                    Message.assistant("", List.of(example)),
                    Message.toolResult(example, "7 euros", false),
                    Message.assistant("7 euros.")));

    Outcome outcome = agent.run(streaming ? task.withAnswerStream(piece -> {}) : task);

    assertThat(
            outcome
                .events(Event.ModelEnded.class)
                .get(0)
                .reply()
                .orElseThrow()
                .message()
                .toolCalls())
        .hasSize(1);
    assertRanAToolAndAskedAgain(outcome);
  }

  @Test
  void reActTakesAStepUnderItsSchema() {
    Outcome outcome =
        ReActAgent.builder(terse().build())
            .tools(TOOLS)
            .dialect(Dialect.constrainedJson())
            .maxSteps(2)
            .build()
            .run(QUESTION);

    assertThat(firstReply(outcome).fieldNames())
        .toIterable()
        .containsAnyOf("Action", "FinalAnswer");
    assertThat(statuses).containsOnly(200);
  }

  @Test
  void reWooPlansUnderItsSchemaRunsThePlanAndAsksTheSolver() {
    String prompt =
        """
        {tools}
        Plan a call of {tool_names}. Reply with exactly this:
        {"steps": [{"id": "E1", "plan": "Look", "tool": "price", "input": {"colour": "RED"} }]}""";
    ChatModel model =
        model()
            .bodyField(
                "logit_bias",
                List.of(
                    List.of("\",", 8),
                    List.of("}]}", 6),
                    List.of("\n", -8),
                    List.of("<|im_end|>", 3)))
            .build();

    Outcome outcome =
        ReWooAgent.builder(model)
            .tools(TOOLS)
            .plannerPrompt(prompt)
            .maxSteps(3)
            .build()
            .run(QUESTION);

    assertThat(firstReply(outcome).at("/steps/0/id").asText()).matches("E\\d+");
    assertRanAToolAndAskedAgain(outcome);
  }

  @Test
  void theRouterChoosesUnderItsSchemaAndTheBranchAnswers() {
    ChatModel model = terse().build();
    Agent router =
        RouterAgent.builder(model)
            .branch(
                ReActAgent.builder(model).name("geography").description("Knows places.").build())
            .branch(ReActAgent.builder(model).name("cooking").description("Knows food.").build())
            .build();

    Outcome outcome = router.run("What is the capital of France?");

    assertThat(firstReply(outcome).path("branch").asText()).isIn("geography", "cooking");
    assertThat(outcome.text()).isNotBlank();
    assertThat(statuses).containsOnly(200);
  }

  private static JsonNode firstReply(Outcome outcome) {
    Event.ModelEnded first = outcome.events(Event.ModelEnded.class).get(0);
    assertThat(first.failure()).isEmpty();
    return Json.parse(first.reply().orElseThrow().text());
  }

  private void assertRanAToolAndAskedAgain(Outcome outcome) {
    assertThat(outcome.events(Event.ToolEnded.class))
        .as(outcome.toString())
        .first()
        .extracting(ended -> ended.result().text())
        .isEqualTo("7 euros");
    assertThat(statuses).hasSizeGreaterThan(1).containsOnly(200);
    assertThat(outcome.text()).isNotBlank();
  }
}
