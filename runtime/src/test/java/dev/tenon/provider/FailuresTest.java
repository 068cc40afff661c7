package dev.tenon.provider;

import static dev.tenon.provider.Stub.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import okio.Buffer;
import okio.BufferedSink;
import okio.GzipSink;
import okio.Okio;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The bodies here follow the vendors' documentation, since few failures were recorded. */
class FailuresTest {
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  @AutoClose private final Stub stub = new Stub();
  private final List<String> pieces = new ArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          401 | {'error':{'code':'invalid_api_key','message':'Wrong'}}                  | KEY            | 1 | Wrong. Check the key
          400 | {'error':{'code':400,'message':'API key not valid.'}}                   | KEY            | 1 | not valid. Check
          429 | {'error':{'code':'insufficient_quota','message':'Pay'}}                 | QUOTA          | 1 | Add credit
          400 | {'error':{'message':'Your credit balance is too low'}}                  | QUOTA          | 1 | Add credit
          402 | {'error':{'message':'Insufficient Balance'}}                            | QUOTA          | 1 | Insufficient Balance
          429 | {'error':{'message':'Quota','details':[{'quotaId':'RequestsPerDay'}]}}  | QUOTA          | 1 | Quota
          429 | [{'error':{'message':'Quota','status':'RESOURCE_EXHAUSTED'}}]           | RATE           | 2 | after 2 attempts: Quota
          429 | {'status':429,'title':'Too Many Requests'}                              | RATE           | 2 | Too Many Requests
          400 | {'error':{'code':'context_length_exceeded','message':'Long'}}           | CONTEXT_LENGTH | 1 | Shorten
          400 | {'error':{'message':'prompt is too long: 9 tokens > 8 maximum'}}        | CONTEXT_LENGTH | 1 | 9 tokens
          400 | {'object':'error','message':'The maximum context length is 8'}          | CONTEXT_LENGTH | 1 | is 8
          400 | {'error':{'code':'content_filter','message':'Filtered'}}                | REFUSAL        | 1 | Reword
          400 | {'error':{'message':'Unknown field rate_limit'}}                        | BAD_REQUEST    | 1 | rate_limit
          422 | {'detail':[{'msg':'Extra inputs'}]}                                     | BAD_REQUEST    | 1 | Extra inputs
          404 | page not found                                                          | BAD_REQUEST    | 1 | page not found. Check the model
          529 | {'type':'error','error':{'type':'overloaded_error','message':'Busy'}}   | UNAVAILABLE    | 2 | HTTP 529
          500 | ""                                                                      | UNAVAILABLE    | 2 | /v1/chat/completions is up
          502 | <html><title>Bad Gateway</title></html>                                 | UNAVAILABLE    | 2 | Bad Gateway
          403 | <html><title>Blocked</title></html>                                     | BAD_REPLY      | 1 | web page
          200 | <!DOCTYPE html><title>Sign in</title>                                   | BAD_REPLY      | 1 | Sign in
          200 | {'error':'No model is loaded'}                                          | UNAVAILABLE    | 2 | No model is loaded
          200 | {'choices':[{'message':{'content':'H                                    | BAD_REPLY      | 2 | not valid JSON
          200 | OK                                                                      | BAD_REPLY      | 1 | not valid JSON: OK
          200 | ""                                                                      | BAD_REPLY      | 2 | empty
          """)
  void anErrorHasAKindAndAdviceAndIsRetriedIfItMayPass(
      int status, String body, Kind kind, int requests, String words) {
    stub.send(Stub.json(status, body), Stub.json(status, body));

    ModelException failure = failure(() -> stub.builder("vllm:m").attempts(2).build().chat(HELLO));

    assertThat(failure.kind()).isEqualTo(kind);
    assertThat(failure).hasMessageStartingWith("vllm:m: ").hasMessageContaining(words);
    assertThat(stub.requestCount()).isEqualTo(requests);
  }

  @ParameterizedTest
  @EnumSource
  void aCallThatWasCutOffOrRefusedIsNotReturnedButIsPaidFor(Wire wire) {
    stub.send(wire.call("{}", Wire.Ending.CUT_OFF), wire.call("{}", Wire.Ending.REFUSED));

    for (Kind kind : List.of(Kind.CUT_OFF, Kind.REFUSAL)) {
      ModelException failure = failure(() -> stub.model(wire.model).chat(HELLO));
      assertThat(failure.kind()).isEqualTo(kind);
      assertThat(failure.usage()).isEqualTo(wire.callUsage());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          GEMINI    | {'candidates':[{'finishReason':'MALFORMED_FUNCTION_CALL'}]}               | MALFORMED_CALL
          GEMINI    | {'promptFeedback':{'blockReason':'OTHER'}}                                | REFUSAL
          RESPONSES | {'output':[{'type':'message','content':[{'type':'refusal','refusal':'No'}]}]} | REFUSAL
          ANTHROPIC | {'content':[],'stop_reason':'model_context_window_exceeded'}              | CONTEXT_LENGTH
          CHAT      | {'choices':[{'message':{},'finish_reason':'error'}]}                      | UNAVAILABLE
          CHAT      | {'choices':[]}                                                            | BAD_REPLY
          RESPONSES | {'hello':1}                                                               | BAD_REPLY
          ANTHROPIC | {'hello':1}                                                               | BAD_REPLY
          GEMINI    | [1]                                                                       | BAD_REPLY
          """)
  void aSuccessMayHoldAFailure(Wire wire, String body, Kind kind) {
    stub.send(Stub.json(200, body));

    assertThat(failure(() -> stub.builder(wire.model).attempts(1).build().chat(HELLO)).kind())
        .isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          CHAT      | {'choices':[{'message':{'content':null},'finish_reason':'stop'}]}
          RESPONSES | {'status':'completed','output':[]}
          ANTHROPIC | {'content':[],'stop_reason':'end_turn'}
          GEMINI    | {'candidates':[{'content':{},'finishReason':'STOP'}]}
          """)
  void anEmptyReplyIsAReply(Wire wire, String body) {
    stub.send(Stub.json(200, body));

    assertThat(stub.model(wire.model).chat(HELLO).text()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aStreamIsRetriedWhileTheCallerHasSeenNothing(Wire wire) {
    stub.send(wire.streamThenFail(1), wire.streamHi());

    assertThat(stub.model(wire.model).chat(HELLO, Stub.into(pieces)).text()).isEqualTo("Hi");
    assertThat(pieces).containsExactly("Hi");
  }

  @ParameterizedTest
  @EnumSource
  void aStreamIsNotRetriedOnceTheCallerHasText(Wire wire) {
    stub.send(wire.streamThenFail(2), wire.streamOnly(2));
    ChatModel model = stub.model(wire.model);

    assertThat(failure(() -> model.chat(HELLO, Stub.into(pieces))))
        .hasMessageContaining("Overloaded");
    assertThat(failure(() -> model.chat(HELLO, Stub.into(pieces))))
        .hasMessageContaining("ended before");
    assertThat(pieces).containsExactly("Hi", "Hi");
    assertThat(stub.requestCount()).isEqualTo(2);
  }

  @Test
  void norIsItAskedAgainWithoutItsSchema() {
    stub.send(
        Stub.events(
            "{'choices':[{'delta':{'content':'Hi'}}]}", "{'error':{'code':400,'message':'Bad'}}"));

    failure(
        () -> stub.model("vllm:m").chat(HELLO.withReplySchemas(List.of("{}")), Stub.into(pieces)));

    assertThat(stub.requestCount()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void aServerThatStreamsOrNotAgainstTheRequestIsUnderstood(Wire wire) {
    stub.send(wire.hi(), wire.streamHi());

    assertThat(stub.model(wire.model).chat(HELLO, Stub.into(pieces)).text()).isEqualTo("Hi");
    assertThat(stub.model(wire.model).chat(HELLO).text()).isEqualTo("Hi");
    assertThat(pieces).containsExactly("Hi");
  }

  @Test
  void theServersWordOnRetryingIsObeyed() {
    stub.send(
        Stub.json(500, "{}").addHeader("x-should-retry", "false"),
        Stub.json(429, "{}").removeHeader("retry-after-ms").addHeader("Retry-After", "3600"),
        Stub.json(503, "{}")
            .removeHeader("retry-after-ms")
            .addHeader("Retry-After", "99999999999"));
    ChatModel model = stub.model("vllm:m");

    failure(() -> model.chat(HELLO));
    assertThat(failure(() -> model.chat(HELLO))).hasMessageContaining("a wait of 3600 s");
    assertThat(failure(() -> model.chat(HELLO)).kind()).isEqualTo(Kind.UNAVAILABLE);

    assertThat(stub.requestCount()).isEqualTo(3);
  }

  @Test
  void attemptsAreCountedExactly() {
    stub.send(Stub.json(408, "{}"), Stub.json(503, "{}").addHeader("Retry-After", "0"));
    ChatModel model = stub.builder("vllm:m").attempts(1).build();

    assertThat(failure(() -> model.chat(HELLO)).kind()).isEqualTo(Kind.TIMEOUT);
    assertThat(failure(() -> model.chat(HELLO)).kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(stub.requestCount()).isEqualTo(2);
  }

  @Test
  void aReplyIsLimitedByItsSizeWhenUnpacked() throws IOException {
    Buffer packed = new Buffer();
    try (BufferedSink gzip = Okio.buffer(new GzipSink(packed))) {
      gzip.writeUtf8("{\"a\":\"" + "x".repeat(1 << 20) + "\"}");
    }
    stub.send(
        Stub.json(200, "").addHeader("Content-Encoding", "gzip").body(packed),
        Stub.raw(200, "text/event-stream", ": more\n\n".repeat(10_000)));
    ChatModel model = stub.builder("vllm:m").maxReplyBytes(50_000).build();

    assertThat(failure(() -> model.chat(HELLO))).hasMessageContaining("larger than 50000 bytes");
    assertThat(failure(() -> model.chat(HELLO, Stub.into(pieces))))
        .hasMessageContaining("larger than 50000 bytes");
  }

  @Test
  void aServersTextIsOneShortLine() {
    stub.send(Stub.json(400, "{'message':'a\\n\\u001b[2Jb" + "c".repeat(5000) + "'}"));

    assertThat(failure(() -> stub.model("vllm:m").chat(HELLO)).getMessage())
        .contains("a [2Jb")
        .hasSizeLessThan(800);
  }

  @Test
  void theCallersOwnExceptionIsNotTakenForTheModels() {
    stub.send(Wire.CHAT.streamHi());
    RuntimeException own = new IllegalArgumentException();
    ChatCall call =
        ChatCall.streaming(
            new Cancellation(),
            piece -> {
              throw own;
            });

    assertThatThrownBy(() -> stub.model("vllm:m").chat(HELLO, call)).isSameAs(own);
  }
}
