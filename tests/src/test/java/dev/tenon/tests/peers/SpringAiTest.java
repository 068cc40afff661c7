package dev.tenon.tests.peers;

import static dev.tenon.tests.peers.ScriptedApi.Turn.calls;
import static dev.tenon.tests.peers.ScriptedApi.Turn.says;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.springai.SpringAiModels;
import dev.tenon.springai.SpringAiTools;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.openai.OpenAiChatModel;
import reactor.core.publisher.Flux;

class SpringAiTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  private record Person(String name) implements Bank.Customer {}

  /** A provider's message that keeps something outside its metadata, as Bedrock's does. */
  private static final class Signed extends AssistantMessage {
    Signed(String text, Map<String, Object> metadata) {
      super(text, metadata, List.of(), List.of());
    }

    @Override
    public Builder<?> mutate() {
      return new SignedBuilder();
    }
  }

  private static final class SignedBuilder extends AssistantMessage.Builder<SignedBuilder> {
    @Override
    public AssistantMessage build() {
      return new Signed(content, properties);
    }
  }

  @AutoClose private final ScriptedApi server = new ScriptedApi(Api.OPENAI);
  private final Bank bank = new Bank();
  private final Toolset toolset = BankToolset.of(bank);
  private final SpringAiTools tools = SpringAiTools.of(toolset);
  private final List<Prompt> prompts = new ArrayList<>();

  private ChatClient.ChatClientRequestSpec prompt(SpringAiTools provider) {
    return ChatClient.create(Clients.springAi(server)).prompt("Go").tools(provider);
  }

  private ChatModel scripted(AssistantMessage reply) {
    return SpringAiModels.of(
        prompt -> {
          prompts.add(prompt);
          return new ChatResponse(List.of(new Generation(reply)));
        });
  }

  @Test
  void schemasArriveWholeWithTheirDefinitionsInPlace() {
    server.plays(says("Hello"));

    prompt(tools).call().content();

    JsonNode sent = server.requests.get(0);
    JsonNode own = Json.parse(toolset.specs().get(0).inputSchema());
    JsonNode quote = Api.OPENAI.toolSchema(sent, 0);
    assertThat(quote.at("/properties/days")).isEqualTo(own.at("/properties/days"));
    assertThat(quote.at("/properties/from")).isEqualTo(own.at("/$defs/Account"));
    assertThat(Api.OPENAI.toolSchema(sent, 1))
        .isEqualTo(Json.parse(toolset.specs().get(1).inputSchema()));
  }

  @Test
  void theCallersValuesReachTheToolAlsoInAStream() {
    server.plays(calls("greet {}"), says("Good day"));

    List<String> pieces =
        prompt(tools).toolContext(Map.of("who", new Person("Al"))).stream()
            .content()
            .collectList()
            .block();

    assertThat(pieces).containsExactly("Good ", "day");
    assertThat(server.toolResults()).containsExactly("Hello, Al");
  }

  @Test
  void aCallThatNeedsApprovalRunsOnlyWhenItIsGiven() {
    server.plays(calls("close {'number':'A'}"), says("Done"));
    prompt(tools).call().content();
    assertThat(server.toolResults()).singleElement().asString().contains("needs approval");

    server.plays(calls("close {'number':'A'}", "close {'number':'B'}"), says("Done"));
    prompt(tools.withApprover((call, context) -> call.arguments().contains("B"))).call().content();

    assertThat(server.toolResults())
        .containsExactly("close did not run: it was not approved.", "done");
    assertThat(bank.ran).containsExactly("close");
  }

  @Test
  void aDirectResultIsTheAnswerAndADirectErrorNeverIs() {
    server.plays(calls("statement {'month':12}"), calls("statement {'month':13}"));

    assertThat(prompt(tools).call().content()).isEqualTo("Statement 12");
    assertThatThrownBy(() -> prompt(tools).call().content())
        .hasMessageContainingAll("statement did not run", "SpringAiTools.forgiving");
  }

  @Test
  void theForgivingManagerLetsTheModelMendNamesAndDirectCalls() {
    ToolCallingManager manager = SpringAiTools.forgiving(ToolCallingManager.builder().build());
    server.plays(
        calls("statment {}"), calls("statement {'month':13}"), calls("statement {'month':12}"));

    String answer =
        prompt(tools)
            .advisors(ToolCallingAdvisor.builder().toolCallingManager(manager).build())
            .call()
            .content();

    assertThat(answer).isEqualTo("Statement 12");
    assertThat(server.toolResults())
        .containsExactly(
            toolset.call("statment", "{}").text(),
            toolset.call("statement", "{\"month\":13}").text());
  }

  @Test
  void resultsCanAllBeJson() {
    server.plays(calls("branch {'town':'York'}", "branch {}"), says("Done"));

    prompt(tools.withJsonResults()).call().content();

    assertThat(server.toolResults())
        .map(result -> Json.parse(result).textValue())
        .containsExactly("1 High Street, York", toolset.call("branch", "{}").text());
  }

  @Test
  void aModelKeepsItsOptionsButNotItsTools() {
    var options =
        Clients.springAiOpenAi(server).temperature(0.25).toolCallbacks(tools.getToolCallbacks());
    server.plays(says("Hello"));

    SpringAiModels.of(OpenAiChatModel.builder().options(options.build()).build()).chat(HELLO);

    assertThat(server.requests.get(0).path("temperature").asDouble()).isEqualTo(0.25);
    assertThat(server.requests.get(0).has("tools")).isFalse();
  }

  @Test
  void aPlainModelSaysWhatItLacksAndNeedNotStream() {
    ChatModel model = scripted(new AssistantMessage("Hi"));
    List<String> pieces = new ArrayList<>();

    model.chat(HELLO, ChatCall.streaming(new Cancellation(), pieces::add));

    assertThat(pieces).containsExactly("Hi");
    assertThat(model.supports(ChatModel.Feature.TOOL_CALLS)).isFalse();
    assertThat(model.supports(ChatModel.Feature.REPLY_SCHEMAS)).isFalse();
    assertThatThrownBy(() -> model.chat(HELLO.withTools(toolset.specs())))
        .hasMessageContaining("takes no tools");
  }

  @Test
  void cancellingEndsTheSubscriptionToAStream() throws InterruptedException {
    CountDownLatch unsubscribed = new CountDownLatch(1);
    ChatResponse piece = new ChatResponse(List.of(new Generation(new AssistantMessage("Hi"))));
    ChatModel model =
        SpringAiModels.of(
            new org.springframework.ai.chat.model.ChatModel() {
              @Override
              public ChatResponse call(Prompt prompt) {
                return piece;
              }

              @Override
              public Flux<ChatResponse> stream(Prompt prompt) {
                return Flux.just(piece)
                    .concatWith(Flux.never())
                    .doOnCancel(unsubscribed::countDown);
              }
            });
    Cancellation cancellation = new Cancellation();

    assertThatThrownBy(
            () ->
                model.chat(HELLO, ChatCall.streaming(cancellation, text -> cancellation.cancel())))
        .hasMessageContaining("cancelled");

    assertThat(unsubscribed.await(1, TimeUnit.MINUTES)).isTrue();
  }

  @Test
  void bytesAndAProvidersOwnMessageClassComeBack() {
    ChatModel model = scripted(new Signed("Hi", Map.of("signatures", List.of(new byte[] {1, 2}))));

    model.chat(HELLO.followedBy(List.of(model.chat(HELLO).message(), Message.user("More"))));

    var sentBack = prompts.get(1).getInstructions().get(1);
    assertThat(sentBack).isInstanceOf(Signed.class);
    assertThat((List<?>) sentBack.getMetadata().get("signatures"))
        .singleElement()
        .isEqualTo(new byte[] {1, 2});
  }

  @Test
  void storedDataCanNameNoClassOutsideSpringAi() {
    String data =
        "{'metadata':{'a':'kept','b':{'record':'%s','values':['Al']}}}"
            .replace("%s", Person.class.getName())
            .replace('\'', '"');
    Message stored = Message.assistant("Hi").withProviderData(ProviderData.of("spring-ai", data));

    scripted(new AssistantMessage("Hi")).chat(HELLO.followedBy(List.of(stored)));

    assertThat(prompts.get(0).getInstructions().get(1).getMetadata())
        .containsEntry("a", "kept")
        .doesNotContainKey("b");
  }
}
