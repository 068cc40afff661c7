package dev.tenon.provider;

import static dev.tenon.provider.Stub.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** History that another provider wrote, that a model got wrong, or that someone trimmed. */
class HistoryTest {
  private static final ToolCall FIRST = ToolCall.of("functions.pay:0", "pay", "{\"n\":1}");
  private static final ToolCall BROKEN = ToolCall.of("", "no such", "{n:");
  private static final ChatRequest FOREIGN =
      ChatRequest.of(
          Message.user("One"),
          Message.assistant(""),
          Message.user("Two"),
          Message.assistant("Paying", List.of(FIRST, BROKEN))
              .withProviderData(ProviderData.of("another", "[{\"sig\":\"zz9\"}]")),
          Message.toolResult(BROKEN, "bad", true),
          Message.toolResult(FIRST, "", false),
          Message.system("Hurry"));

  @AutoClose private final Stub stub = new Stub();

  private JsonNode sent(Wire wire, String model, ChatRequest request) {
    stub.send(wire.hi());
    stub.builder(model).bodyField("cache_control", null).build().chat(request);
    return stub.body();
  }

  @Test
  void chatCompletionsTakesIt() {
    assertThat(sent(Wire.CHAT, "vllm:m", FOREIGN).path("messages"))
        .isEqualTo(
            tree(
                """
            [{'role':'user','content':'One\\n\\nTwo'},
             {'role':'assistant','content':'Paying','tool_calls':[
               {'id':'functions.pay:0','type':'function','function':{'name':'pay','arguments':'{`n`:1}'}},
               {'id':'c10000001','type':'function',
                'function':{'name':'no_such','arguments':'{`raw_arguments`:`{n:`}'}}]},
             {'role':'tool','tool_call_id':'functions.pay:0','content':'(empty)'},
             {'role':'tool','tool_call_id':'c10000001','content':'bad'},
             {'role':'user','content':'Hurry'}]"""));
  }

  @Test
  void responsesTakesIt() {
    assertThat(sent(Wire.RESPONSES, "openai-responses:m", FOREIGN).path("input"))
        .isEqualTo(
            tree(
                """
            [{'role':'user','content':'One\\n\\nTwo'},
             {'role':'assistant','content':'Paying'},
             {'type':'function_call','call_id':'c10000000','name':'pay','arguments':'{`n`:1}'},
             {'type':'function_call','call_id':'c10000001','name':'no_such',
              'arguments':'{`raw_arguments`:`{n:`}'},
             {'type':'function_call_output','call_id':'c10000000','output':''},
             {'type':'function_call_output','call_id':'c10000001','output':'bad'},
             {'role':'user','content':'Hurry'}]"""));
  }

  @Test
  void anthropicTakesIt() {
    assertThat(sent(Wire.ANTHROPIC, "anthropic:m", FOREIGN).path("messages"))
        .isEqualTo(
            tree(
                """
            [{'role':'user','content':[{'type':'text','text':'One'},{'type':'text','text':'Two'}]},
             {'role':'assistant','content':[
               {'type':'text','text':'Paying'},
               {'type':'tool_use','id':'c10000000','name':'pay','input':{'n':1}},
               {'type':'tool_use','id':'c10000001','name':'no_such','input':{'raw_arguments':'{n:'}}]},
             {'role':'user','content':[
               {'type':'tool_result','tool_use_id':'c10000000','content':'(empty)'},
               {'type':'tool_result','tool_use_id':'c10000001','content':'bad','is_error':true},
               {'type':'text','text':'Hurry'}]}]"""));
  }

  @Test
  void geminiTakesIt() {
    assertThat(sent(Wire.GEMINI, "gemini:m", FOREIGN).path("contents"))
        .isEqualTo(
            tree(
                """
            [{'role':'user','parts':[{'text':'One\\n\\nTwo'}]},
             {'role':'model','parts':[
               {'text':'Paying'},
               {'functionCall':{'id':'functions.pay:0','name':'pay','args':{'n':1}},
                'thoughtSignature':'skip_thought_signature_validator'},
               {'functionCall':{'id':'c10000001','name':'no_such','args':{'raw_arguments':'{n:'}}}]},
             {'role':'user','parts':[
               {'functionResponse':{'id':'functions.pay:0','name':'pay','response':{'output':''}}},
               {'functionResponse':{'id':'c10000001','name':'no_such','response':{'error':'bad'}}}]},
             {'role':'user','parts':[{'text':'Hurry'}]}]"""));
  }

  @Test
  void mistralGetsNineCharacterIdsAndAWordBetweenToolAndUser() {
    JsonNode messages = sent(Wire.CHAT, "mistral:m", FOREIGN).path("messages");

    assertThat(messages.findValuesAsText("id"))
        .containsExactly("c10000000", "c10000001")
        .isEqualTo(messages.findValuesAsText("tool_call_id"));
    assertThat(messages.findValuesAsText("role"))
        .containsExactly("user", "assistant", "tool", "tool", "assistant", "user");
  }

  @Test
  void llama3GetsOneCallInAMessage() {
    JsonNode messages =
        sent(Wire.CHAT, "nim:meta/llama-3.1-70b-instruct", FOREIGN).path("messages");

    assertThat(messages.findValuesAsText("role"))
        .containsExactly("user", "assistant", "tool", "assistant", "tool", "user");
    assertThat(messages.findValuesAsText("id"))
        .hasSize(2)
        .isEqualTo(messages.findValuesAsText("tool_call_id"));
  }

  @Test
  void deepSeekGetsEmptyReasoningForAnothersCalls() {
    assertThat(sent(Wire.CHAT, "deepseek:m", FOREIGN).findValuesAsText("reasoning_content"))
        .containsExactly("");
  }

  @Test
  void aResultWithNoCallBecomesTextAndACallWithNoResultGetsOne() {
    ChatRequest trimmed =
        ChatRequest.of(
            Message.toolResult(FIRST, "paid", false),
            Message.assistant("", List.of(FIRST)),
            Message.user("Well?"));

    assertThat(sent(Wire.CHAT, "vllm:m", trimmed).findValuesAsText("content"))
        .containsExactly("The tool pay gave: paid", "", "This call has no result.", "Well?");
  }

  @Test
  void identicalCallsKeepTheirOwnResults() {
    ChatRequest twice =
        ChatRequest.of(
            Message.user("Go"),
            Message.assistant("", List.of(FIRST, FIRST)),
            Message.toolResult(FIRST, "a", false),
            Message.toolResult(FIRST, "b", false));

    JsonNode body = sent(Wire.GEMINI, "gemini:m", twice);

    assertThat(body.findValuesAsText("output")).containsExactly("a", "b");
    assertThat(body.findValuesAsText("id"))
        .containsExactly(FIRST.id(), "c10000001", FIRST.id(), "c10000001");
  }

  @ParameterizedTest
  @EnumSource
  void idsAreTakenFromTheMessageRatherThanFromItsProviderData(Wire wire) {
    stub.send(wire.call("{}", Wire.Ending.WHOLE));
    ToolCall renamed = ToolCall.of("new_id", "pay", "{}");
    Message reply =
        stub.model(wire.model)
            .chat(ChatRequest.of(Message.user("Go")))
            .message()
            .withToolCalls(List.of(renamed));
    stub.request();

    JsonNode body =
        sent(
            wire,
            wire.model,
            ChatRequest.of(Message.user("Go"), reply, Message.toolResult(renamed, "ok", false)));

    assertThat(
            Stream.of("id", "call_id", "tool_call_id", "tool_use_id")
                .flatMap(field -> body.findValuesAsText(field).stream()))
        .containsExactly("new_id", "new_id");
  }

  @Test
  void thinkingThatIsBoundToAnotherConversationIsLeftOut() {
    stub.send(
        Stub.json(
            200,
            "{'content':[{'type':'thinking','thinking':'','signature':'s'},{'type':'redacted_thinking','data':'d'},{'type':'text','text':'Hi'}]}"),
        Stub.json(400, "{'error':{'message':'The block is bound to a different conversation'}}"),
        Wire.ANTHROPIC.hi());
    ChatModel model = stub.model("anthropic:m");

    Message reply = model.chat(ChatRequest.of(Message.user("A"))).message();
    model.chat(ChatRequest.of(Message.user("Changed"), reply, Message.user("B")));

    stub.request();
    assertThat(stub.body().at("/messages/1/content").findValuesAsText("type"))
        .containsExactly("thinking", "redacted_thinking", "text");
    assertThat(stub.body().at("/messages/1/content"))
        .isEqualTo(tree("[{'type':'text','text':'Hi'}]"));
  }

  @Test
  void responsesReasoningGoesBackOnlyWithItsContentAndItsItem() {
    String message = "{'type':'message','id':'m','role':'assistant','content':[{'text':'Hi'}]}";
    Function<String, JsonNode> replayed =
        items -> {
          Message reply =
              Message.assistant("Hi")
                  .withProviderData(ProviderData.of("openai-responses", Stub.quoted(items)));
          return sent(Wire.RESPONSES, "openai-responses:m", ChatRequest.of(reply)).path("input");
        };

    assertThat(replayed.apply("[" + message + ",{'type':'reasoning','encrypted_content':'e'}]"))
        .containsExactly(tree(message));
    assertThat(replayed.apply("[{'type':'reasoning','id':'r'}," + message + "]"))
        .containsExactly(tree(message.replace("'id':'m',", "")));
  }
}
