package dev.tenon.tests.peers;

import static dev.tenon.tests.peers.ScriptedApi.Turn.calls;
import static dev.tenon.tests.peers.ScriptedApi.Turn.says;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.internal.JsonSchemaElementUtils;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.tenon.internal.Json;
import dev.tenon.langchain4j.LangChain4jTools;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LangChain4jToolsTest {
  interface Assistant {
    String chat(String message);

    String chat(@UserMessage String message, InvocationParameters parameters);

    Result<String> withResult(String message);

    CompletableFuture<String> later(String message);

    TokenStream stream(String message);
  }

  private record Person(String name) implements Bank.Customer {}

  @AutoClose private final ScriptedApi server = new ScriptedApi(Api.OPENAI);
  private final Bank bank = new Bank();
  private final Toolset toolset = BankToolset.of(bank);
  private final LangChain4jTools tools = LangChain4jTools.of(toolset);

  private AiServices<Assistant> service(LangChain4jTools provider) {
    return AiServices.builder(Assistant.class)
        .chatModel(Clients.langChain4j(server))
        .toolProvider(provider);
  }

  @Test
  void openAiGetsConstraintsAsKeywordsAndOnlyToolsWithoutThemAreStrict() {
    server.plays(says("Hello"));

    service(tools)
        .chatModel(Clients.langChain4jOpenAi(server).strictTools(true).build())
        .build()
        .chat("Go");

    JsonNode sent = server.requests.get(0);
    JsonNode own = Json.parse(toolset.specs().get(0).inputSchema());
    JsonNode quote = Api.OPENAI.toolSchema(sent, 0);
    assertThat(quote.path("required")).isEqualTo(own.path("required"));
    assertThat(quote.at("/properties/days")).isEqualTo(own.at("/properties/days"));
    assertThat(quote.at("/properties/to")).isEqualTo(own.at("/$defs/Account"));
    assertThat(sent.at("/tools/0/function/strict").asBoolean()).isFalse();
    assertThat(sent.at("/tools/1/function/strict").asBoolean()).isTrue();
  }

  @Test
  void otherProvidersGetConstraintsInDescriptions() {
    String schema =
        """
        {"type":"object","properties":{
          "n":{"type":"integer","description":"A count","maximum":3},
          "tree":{"$ref":"#/$defs/Tree"},
          "kind":{"anyOf":[{"const":"a"},{"type":["boolean","null"]}]},
          "prices":{"type":"object","additionalProperties":{"type":"number"}}},
         "required":["n"],
         "$defs":{"Tree":{"type":"array","items":{"$ref":"#/$defs/Tree"},"maxItems":2}}}""";
    List<ToolSpecification> offered = new ArrayList<>();
    ChatModel scripted =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            offered.addAll(request.toolSpecifications());
            return ChatResponse.builder().aiMessage(AiMessage.from("Hello")).build();
          }
        };
    Toolset odd =
        Toolset.of(
            ToolSpec.builder("odd").inputSchema(schema).build(),
            (arguments, context) -> ToolResult.done());

    service(LangChain4jTools.of(odd)).chatModel(scripted).build().chat("Go");

    Map<String, Object> sent = JsonSchemaElementUtils.toMap(offered.get(0).parameters());
    assertThat(Json.parse(dev.langchain4j.internal.Json.toJson(sent)))
        .isEqualTo(
            Json.parse(
                """
                {"type":"object","properties":{
                  "n":{"type":"integer","description":"A count (maximum: 3)"},
                  "tree":{"$ref":"#/$defs/Tree"},
                  "kind":{"anyOf":[{"type":"string","enum":["a"]},
                                   {"anyOf":[{"type":"boolean"},{"type":"null"}]}]},
                  "prices":{"type":"object","properties":{},"required":[],
                            "description":"(additionalProperties: {\\"type\\":\\"number\\"})"}},
                 "required":["n"],
                 "$defs":{"Tree":{"type":"array","description":"(maxItems: 2)",
                                  "items":{"$ref":"#/$defs/Tree"}}}}"""));
  }

  @Test
  void theCallersValuesReachTheToolByType() {
    Assistant assistant = service(tools).build();
    ToolContext whole = ToolContext.of(Bank.Customer.class, new Person("Bo"));
    List<String> results = new ArrayList<>();
    for (Map<String, Object> given :
        List.<Map<String, Object>>of(
            Map.of("who", new Person("Al"), "note", "text"),
            Map.of("who", new Person("Al"), "context", whole),
            Map.of("who", new Person("Al"), "other", new Person("Cy")))) {
      server.plays(calls("greet {}"), says("Done"));
      assistant.chat("Go", InvocationParameters.from(given));
      results.addAll(server.toolResults());
    }

    assertThat(results.subList(0, 2)).containsExactly("Hello, Al", "Hello, Bo");
    assertThat(results.get(2)).contains("must put a Customer");
  }

  @Test
  void aToolSeesTheInvocationAndItsCallButNoBareString() {
    Toolset spy =
        Toolset.of(
            ToolSpec.builder("spy").build(),
            (arguments, context) ->
                ToolResult.ofText(
                    String.join(
                        " ",
                        context.callId(),
                        context.find(InvocationContext.class).orElseThrow().methodName(),
                        context.find(InvocationParameters.class).orElseThrow().<String>get("k"),
                        context.find(String.class).orElse("none"))));
    server.plays(calls("spy {}"), says("Done"));

    service(LangChain4jTools.of(spy)).build().chat("Go", InvocationParameters.from("k", "v"));

    assertThat(server.toolResults()).containsExactly("call_0 chat v none");
  }

  @Test
  void aCallThatNeedsApprovalRunsOnlyWhenItIsGiven() {
    server.plays(calls("close {'number':'A'}"), says("Done"));
    service(tools).build().chat("Go");
    assertThat(server.toolResults()).singleElement().asString().contains("needs approval");
    assertThat(bank.ran).isEmpty();

    List<ToolCall> asked = new ArrayList<>();
    server.plays(calls("close {'number':'A'}", "close {'number':'B'}", "close {}"), says("Done"));
    service(tools.withApprover((call, context) -> asked.add(call) && asked.size() == 2))
        .build()
        .chat("Go");

    assertThat(asked)
        .containsExactly(
            ToolCall.of("call_0", "close", "{\"number\":\"A\"}"),
            ToolCall.of("call_1", "close", "{\"number\":\"B\"}"));
    assertThat(server.toolResults()).startsWith("close did not run: it was not approved.", "done");
    assertThat(bank.ran).containsExactly("close");
  }

  @Test
  void aDirectResultEndsTheInvocationButADirectErrorDoesNot() {
    server.plays(calls("statement {'month':13}"), calls("statement {'month':12}"));
    Result<String> result = service(tools).build().withResult("Go");
    assertThat(result.toolExecutions().get(0).hasFailed()).isTrue();
    assertThat(result.toolExecutions().get(1).result()).isEqualTo("Statement 12");

    server.plays(calls("statement {'month':1}"));
    assertThat(service(tools).build().chat("Go")).isEqualTo("Statement 1");
    assertThat(server.requests).hasSize(3);
  }

  @Test
  void anUnknownNameAndBrokenJsonGoBackToTheModel() {
    server.plays(calls("brunch {}", "branch {'town':"), says("Done"));

    service(tools).hallucinatedToolNameStrategy(tools::unknownTool).build().chat("Go");

    assertThat(server.toolResults())
        .containsExactly(
            toolset.call("brunch", "{}").text(), toolset.call("branch", "{\"town\":").text());
  }

  @Test
  void asynchronousAndStreamingServicesCallToolsToo() throws Exception {
    Assistant assistant =
        service(tools).streamingChatModel(Clients.langChain4jStreaming(server)).build();
    server.plays(calls("branch {'town':'York'}"), says("One"));
    assertThat(assistant.later("Go").get(1, MINUTES)).isEqualTo("One");

    server.plays(calls("branch {'town':'Leeds'}"), says("Two"));
    CompletableFuture<ChatResponse> streamed = new CompletableFuture<>();
    assistant.stream("Go")
        .onCompleteResponse(streamed::complete)
        .onError(streamed::completeExceptionally)
        .start();

    assertThat(streamed.get(1, MINUTES).aiMessage().text()).isEqualTo("Two");
    assertThat(bank.ran).containsExactly("branch", "branch");
  }

  @Test
  void sequentialCallsDoNotOverlapWhereLangChain4jRunsCallsSideBySide() {
    Semaphore alone = new Semaphore(1);
    Toolset slow =
        Toolset.of(
            ToolSpec.builder("slow").sequential(true).build(),
            (arguments, context) -> {
              if (!alone.tryAcquire()) {
                return ToolResult.ofText("overlapped");
              }
              MILLISECONDS.sleep(50);
              alone.release();
              return ToolResult.done();
            });
    server.plays(calls("slow {}", "slow {}", "slow {}"), says("Done"));

    service(LangChain4jTools.of(slow)).executeToolsConcurrently().build().chat("Go");

    assertThat(server.toolResults()).containsExactly("done", "done", "done");
  }
}
