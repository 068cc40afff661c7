package dev.tenon.provider;

import static dev.tenon.provider.Stub.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The liberties that servers take with the formats that they copy. */
class CompatibleServersTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  @AutoClose private final Stub stub = new Stub();
  private final ChatModel model = stub.builder("compatible:m").attempts(1).build();
  private final List<String> pieces = new ArrayList<>();

  private Message stream(String... deltas) {
    Stream<String> events = Stream.of(deltas).map(delta -> "{'choices':[{'delta':" + delta + "}]}");
    stub.send(Stub.events(Stream.concat(events, Stream.of("[DONE]")).toArray(String[]::new)));
    Message message = model.chat(HELLO, Stub.into(pieces)).message();
    stub.request();
    return message;
  }

  private JsonNode sentBack(Message message) {
    stub.send(Wire.CHAT.hi());
    model.chat(HELLO.followedBy(List.of(message)));
    return stub.body().at("/messages/1");
  }

  @Test
  void interleavedCallsAreJoinedByIndex() {
    Message message =
        stream(
            "{'tool_calls':[{'index':0,'id':'x','function':{'name':'a','arguments':'{`n`:'}}]}",
            "{'tool_calls':[{'index':1,'id':'y','function':{'name':'b'}}]}",
            "{'tool_calls':[{'index':0,'id':'x','function':{'name':'a','arguments':'{}}'}}]}");

    assertThat(message.toolCalls())
        .containsExactly(ToolCall.of("x", "a", "{\"n\":{}}"), ToolCall.of("y", "b", "{}"));
  }

  @Test
  void callsWithOneIndexOrNoneAreToldApart() {
    String call = "{'tool_calls':[{'function':{'name':'a','arguments':{'n':1.50}}}]}";

    assertThat(stream(call, call).toolCalls())
        .containsExactly(ToolCall.of("a", "{\"n\":1.50}"), ToolCall.of("a", "{\"n\":1.50}"));
  }

  @Test
  void anthropicBlocksWithOneIndexAreAllKeptAndNoCallTwice() {
    String start = "{'type':'content_block_start','index':0,'content_block':{%s}}";
    String delta = "{'type':'content_block_delta','index':0,'delta':{%s}}";
    stub.send(
        Stub.events(
            start.formatted("'type':'text'"),
            delta.formatted("'text':'Paying.'"),
            start.formatted("'type':'tool_use','id':'x','name':'a'"),
            start.formatted("'type':'tool_use','id':'x','name':'a'"),
            delta.formatted("'partial_json':'{`n`:1}'"),
            start.formatted("'type':'tool_use','id':'y','name':'b'"),
            "{'type':'message_stop'}"));

    Message message = stub.model("anthropic:m").chat(HELLO, Stub.into(pieces)).message();

    assertThat(message.text()).isEqualTo("Paying.").isEqualTo(String.join("", pieces));
    assertThat(message.toolCalls())
        .containsExactly(ToolCall.of("x", "a", "{\"n\":1}"), ToolCall.of("y", "b", "{}"));
  }

  @Test
  void aCallsOwnFieldsGoBackUnchanged() {
    Message message = stream("{'tool_calls':[{'id':'x','sig':'zz9','function':{'name':'a'}}]}");

    assertThat(sentBack(message).at("/tool_calls/0/sig").asText()).isEqualTo("zz9");
  }

  @Test
  void reasoningGoesBackWholeAndIsNeverText() {
    Message message =
        stream(
            "{'reasoning':'a','reasoning_details':[{'type':'t','index':0,'text':'a','signature':null}]}",
            "{'reasoning':'b','reasoning_details':[{'type':'t','index':0,'text':'b','signature':'s'}]}",
            "{'reasoning_details':[{'type':'e','index':0,'data':'d'}]}",
            "{'content':[{'type':'thinking','thinking':[{'text':'c'}]},{'type':'text','text':'Hi'}]}");

    assertThat(pieces).containsExactly("Hi");
    assertThat(sentBack(message))
        .isEqualTo(
            tree(
                """
            {'role':'assistant','reasoning':'ab',
             'reasoning_details':[{'type':'t','index':0,'text':'ab','signature':'s'},
                                  {'type':'e','index':0,'data':'d'}],
             'content':[{'type':'thinking','thinking':[{'type':'text','text':'c'}]},
                        {'type':'text','text':'Hi'}]}"""));
  }

  @ParameterizedTest
  @CsvSource({
    "' <think>a<b</think>  Hi', Hi",
    "<thought>2 and 2</thought>It is 4., It is 4.",
    "[THINK]a[/THINK] <reasoning>b</reasoning>Hi, Hi",
    "<think>never closed, ''",
    "<thin, <thin",
    "' <b>Hi', ' <b>Hi'",
    "A <think>b</think>, A <think>b</think>"
  })
  void aLeadingThinkBlockIsNotTextHoweverItIsSplit(String content, String text) {
    for (int cut = 0; cut <= content.length(); cut++) {
      pieces.clear();
      Message message =
          stream(
              "{'content':'" + content.substring(0, cut) + "'}",
              "{'content':'" + content.substring(cut) + "'}");

      assertThat(message.text()).isEqualTo(text).isEqualTo(String.join("", pieces));
    }
  }

  @Test
  void aPromptWithTagsGetsTheThoughtThatItMayHaveAskedFor() {
    stub.send(Stub.json(200, "{'choices':[{'message':{'content':'<think>a</think><thought>b'}}]}"));

    ChatRequest tagged = ChatRequest.of(Message.system("Use <tool>."), Message.user("Hello"));

    assertThat(model.chat(tagged).text()).isEqualTo("<thought>b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void eventsMayBeWrittenInAnyLegalWay(String lineEnd) {
    String events =
        """
        \uFEFF: hello

        retry: 5
        event: ping
        data: not json

        data:

        id: 1
        data:{'choices':[{'delta':
        data: {'content':'é😀'}}]}

        data: {'choices':[{'delta':{},'finish_reason':'stop'}]}""";
    stub.send(
        Stub.raw(200, "text/plain", "").chunkedBody(Stub.quoted(events).replace("\n", lineEnd), 1));

    assertThat(model.chat(HELLO, Stub.into(pieces)).text()).isEqualTo("é😀");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "event: error\ndata: Out of memory",
        "error: {'message':'Out of memory'}",
        "{'error':'Out of memory'}",
        "data: Out of memory"
      })
  void soMayErrors(String event) {
    stub.send(
        Stub.raw(
            200, "text/event-stream", Stub.quoted(": hello\n\n" + event + "\n\ndata: [DONE]\n\n")));

    assertThat(Stub.failure(() -> model.chat(HELLO, Stub.into(pieces))))
        .hasMessageContaining("Out of memory");
  }
}
