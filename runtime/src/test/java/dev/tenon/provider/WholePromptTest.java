package dev.tenon.provider;

import static dev.tenon.provider.Stub.json;
import static dev.tenon.provider.Stub.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.provider.internal.guard.Software;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Self-hosted servers that drop the tools, or the start of a prompt, and still answer. */
class WholePromptTest {
  private static final String NO_TOOLS = "{'chat_template_caps':{'supports_tools':false}}";
  private static final String TOO_LONG = "{'error':'the input length exceeds the context length'}";
  private static final ToolSpec ADD =
      ToolSpec.builder("add")
          .description("Adds two numbers. ".repeat(150))
          .inputSchema("{\"type\":\"object\"}")
          .build();
  private static final ChatRequest WITH_TOOLS =
      ChatRequest.of(Message.user("What is 2 and 2?")).withTools(List.of(ADD));
  private static final ChatRequest LONG = ChatRequest.of(Message.user("word ".repeat(3000)));

  @AutoClose private final Stub stub = new Stub();

  private static MockResponse.Builder answer(String fingerprint, int read, int written) {
    return json(
        200,
        """
        {'system_fingerprint':'%s','choices':[{'message':{'content':'4'}}],
         'usage':{'prompt_tokens':%d,'completion_tokens':%d}}"""
            .formatted(fingerprint, read, written));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          200 | {'chat_template_caps':{'supports_tools':true,'supports_tool_calls':true}}    | true
          200 | {'chat_template_caps':{'supports_tools':false,'supports_tool_calls':true}}   | false
          200 | {'chat_template_caps':{'supports_tools':true,'supports_tool_calls':false}}   | false
          200 | {'chat_template_caps':{'supports_tools':false},'chat_template_tool_use':'t'} | true
          200 | {'chat_template':'from a build that adds the tools itself'}                  | true
          404 | <html>                                                                       | true
          """)
  void llamaServerIsAskedOnceAndOnlyWhenItMatters(int status, String props, boolean takesTools) {
    stub.send(json(status, props));
    ChatModel model = stub.builder("llama-server:a/b").baseUrl(stub.url("/llm/v1")).build();
    assertThat(model.supports(Feature.REPLY_SCHEMAS)).isTrue();
    assertThat(stub.requestCount()).isZero();

    assertThat(model.supports(Feature.TOOL_CALLS)).isEqualTo(takesTools);
    assertThat(model.supports(Feature.TOOL_CALLS)).isEqualTo(takesTools);

    assertThat(stub.requestCount()).isOne();
    RecordedRequest asked = stub.request();
    assertThat(asked.getTarget()).isEqualTo("/llm/props?model=a%2Fb");
    assertThat(asked.getHeaders().get("Authorization")).endsWith(Stub.KEY);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'id':'x.gguf','meta':{'n_params':134515008}}                                 | false | false
          {'id':'x.gguf','meta':{'n_params':2533539840}}                                | false | true
          {'id':'x.gguf','meta':{'n_params':8030261248}}                                | true  | true
          {'id':'x','meta':{'n_params':100}}, {'id':'m','meta':{'n_params':2533539840}} | false | true
          {'id':'x','meta':{'n_params':100}}, {'id':'m'}                                | true  | true
          """)
  void aModelGetsTheHelpThatItsSizeCallsFor(String served, boolean zeroShot, boolean instructions) {
    stub.send(json(200, "{'model_path':'x.gguf'}"), json(200, "{'data':[" + served + "]}"));
    ChatModel model = stub.model("llama-server:m");

    assertThat(model.supports(Feature.ZERO_SHOT)).isEqualTo(zeroShot);
    assertThat(model.supports(Feature.INSTRUCTIONS)).isEqualTo(instructions);
    assertThat(stub.requestCount()).isEqualTo(2);
  }

  @Test
  void aSmallModelWhoseTemplateDropsToolsGetsThePlainPlanPromptWithNoWorkedExamples() {
    stub.send(
        json(200, "{'model_path':'x.gguf','chat_template_caps':{'supports_tools':false}}"),
        json(200, "{'data':[{'meta':{'n_params':2533539840}}]}"),
        json(401, "{}"));
    Toolset tools = Toolset.of(ADD, (call, context) -> ToolResult.ofText("4"));

    Outcome outcome =
        ReWooAgent.builder(stub.model("llama-server:m")).tools(tools).build().run("2 and 2?");

    assertThat(outcome.events(Event.ModelStarted.class).get(0).request().messages())
        .hasSize(2)
        .noneMatch(message -> message.text().contains("forEach"));
  }

  @Test
  void aServerThatIsDownOrLoadingIsAskedAgain() {
    stub.send(
        json(200, NO_TOOLS).onResponseStart(new SocketEffect.CloseSocket()),
        json(503, "{'error':{'message':'Loading model'}}"),
        json(200, NO_TOOLS));
    ChatModel model = stub.model("llama-server:m");

    assertThat(model.supports(Feature.TOOL_CALLS)).isTrue();
    model.supports(Feature.TOOL_CALLS);

    assertThat(model.supports(Feature.TOOL_CALLS)).isFalse();
  }

  @Test
  void toolsAreNotSentToATemplateThatDropsThem() {
    stub.send(json(200, NO_TOOLS));

    ModelException failure = Stub.failure(() -> stub.model("llama-server:m").chat(WITH_TOOLS));

    assertThat(failure).hasMessageContainingAll("chat template drops tools", "text dialect");
    assertThat(stub.requestCount()).isOne();
  }

  @Test
  void anyAddressIsKnownForLlamaServerByItsReplyBeforeTextIsPassedOn() {
    stub.send(
        Stub.events(
            "{'system_fingerprint':'b9222-9a532ae4b','choices':[{'delta':{'content':'4'}}]}",
            "[DONE]"),
        json(200, NO_TOOLS));
    ChatModel model = stub.model("openai:m");
    List<String> pieces = new ArrayList<>();
    assertThat(model.supports(Feature.TOOL_CALLS)).isTrue();

    assertThat(Stub.failure(() -> model.chat(WITH_TOOLS, Stub.into(pieces))))
        .hasMessageContaining("chat template drops tools");

    assertThat(pieces).isEmpty();
    assertThat(model.supports(Feature.TOOL_CALLS)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"compatible:SmolLM2-135M-Instruct-Q8_0.gguf", "openai:ggml-org/gemma-3-1b-it-GGUF"})
  void anAddressThatSuggestsLlamaServerIsAskedBeforeTheFirstRequest(String name) {
    stub.send(json(200, NO_TOOLS));

    assertThat(stub.model(name).supports(Feature.TOOL_CALLS)).isFalse();
  }

  @Test
  void anotherServerAtSuchAnAddressIsAskedOnceAndKeepsItsTools() {
    stub.send(json(404, "<html>"), answer("fp_1", 72, 1));
    ChatModel model = stub.model("compatible:m.gguf");

    assertThat(model.supports(Feature.TOOL_CALLS)).isTrue();
    assertThat(model.chat(WITH_TOOLS).text()).isEqualTo("4");
    assertThat(stub.requestCount()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"8080, LIKELY_LLAMA_SERVER", "9931, LIKELY_LLAMA_SERVER", "8000, UNKNOWN"})
  void itsUsualPortsSuggestItToo(int port, Software expected) {
    assertThat(Presets.COMPATIBLE.software(Address.parse("http://gpu:" + port), "m"))
        .isEqualTo(expected);
  }

  @Test
  void theWordsOfEarlierStepsStillCount() {
    stub.send(json(200, "{}"), answer("", 3000, 1), loadedWith(8192));
    stub.send(json(200, "{}"), answer("", 3000, 1));
    ChatModel model = stub.model("ollama:m");
    ChatRequest first = ChatRequest.of().followedBy(LONG.messages());
    model.chat(first);

    assertThat(Stub.failure(() -> model.chat(first.followedBy(LONG.messages()))))
        .hasMessageContaining("read only 3000 tokens");
  }

  @Test
  void aPromptTooShortToHaveHeldTheToolsIsAFailure() {
    stub.send(answer("", 72, 1), answer("", 700, 1), answer("", 0, 0));
    ChatModel model = stub.model("vllm:m");

    ModelException failure = Stub.failure(() -> model.chat(WITH_TOOLS));

    assertThat(failure).hasMessageContaining("72 tokens, too few to have held the tools");
    assertThat(failure.usage().inputTokens()).isEqualTo(72);
    assertThat(model.chat(WITH_TOOLS).text()).isEqualTo("4");
    assertThat(model.chat(WITH_TOOLS).text()).isEqualTo("4");
  }

  @Test
  void aGatewaysCountIsNoProofAndItIsAskedNothingElse() {
    stub.send(answer("fp_1", 72, 1));

    assertThat(stub.model("compatible:m").chat(WITH_TOOLS).text()).isEqualTo("4");
    assertThat(stub.requestCount()).isOne();
  }

  @Test
  void ollamaIsAskedWhetherALongPromptFits() {
    stub.send(json(400, TOO_LONG));
    ToolCall call = ToolCall.of("a", "add", "{\"n\":1}");
    ChatRequest request =
        LONG.withTools(List.of(ADD))
            .followedBy(
                List.of(
                    Message.assistant("", List.of(call)), Message.toolResult(call, "1", false)));

    ModelException failure = Stub.failure(() -> stub.model("ollama:m").chat(request));

    assertThat(failure.kind()).isEqualTo(Kind.CONTEXT_LENGTH);
    assertThat(failure).hasMessageContaining("OLLAMA_CONTEXT_LENGTH");
    RecordedRequest asked = stub.request();
    JsonNode trial = Json.parse(asked.getBody().utf8());
    assertThat(asked.getTarget()).isEqualTo("/api/chat");
    assertThat(trial.path("truncate")).isEqualTo(tree("false"));
    assertThat(trial.at("/messages/1/tool_calls/0/function/arguments")).isEqualTo(tree("{'n':1}"));
    assertThat(trial.path("tools")).hasSize(1);
  }

  @Test
  void soIsAnAddressThatTurnsOutToBeOllama() {
    stub.send(answer("fp_ollama", 2990, 1), json(400, TOO_LONG));

    assertThat(Stub.failure(() -> stub.model("compatible:m").chat(LONG)).kind())
        .isEqualTo(Kind.CONTEXT_LENGTH);
  }

  @ParameterizedTest
  @CsvSource({"2048, 5, read only 2048 tokens", "4000, 200, to make room for the reply"})
  void aCutThatTheTrialMissesIsSeenInTheCounts(int read, int written, String said) {
    stub.send(json(200, "{}"), answer("", read, written), loadedWith(4096));

    ModelException failure = Stub.failure(() -> stub.model("ollama:m").chat(LONG));

    assertThat(failure.kind()).isEqualTo(Kind.CONTEXT_LENGTH);
    assertThat(failure).hasMessageContaining(said);
  }

  @Test
  void aPromptThatFitsIsAnsweredAndAShortOneTakesOneRequest() {
    stub.send(json(200, "{}"), answer("", 4000, 200), loadedWith(8192), answer("", 9, 1));
    ChatModel model = stub.model("ollama:m");

    assertThat(model.chat(LONG).text()).isEqualTo("4");
    assertThat(model.chat(ChatRequest.of(Message.user("Hello"))).text()).isEqualTo("4");
    assertThat(stub.requestCount()).isEqualTo(4);
  }

  private static MockResponse.Builder loadedWith(int context) {
    return json(200, "{'models':[{'name':'m:latest','context_length':" + context + "}]}");
  }

  @Test
  void llamaServerTellsItsContextSizeUnlessTheUserHas() {
    assertThat(stub.builder("llama-server:m").contextSize(999).build().contextSize()).hasValue(999);
    assertThat(stub.model("openai:m").contextSize()).isEmpty();
    assertThat(stub.requestCount()).isZero();

    stub.send(
        json(200, "{'default_generation_settings':{'n_ctx':4096}}"),
        json(200, "{'default_generation_settings':{'n_ctx':0}}"));

    assertThat(stub.model("llama-server:m").contextSize()).hasValue(4096);
    assertThat(stub.model("llama-server:m").contextSize()).isEmpty();
  }
}
