package dev.tenon.tests.peers;

import static dev.tenon.tests.peers.ScriptedApi.Turn.calls;
import static dev.tenon.tests.peers.ScriptedApi.Turn.says;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.internal.Json;
import dev.tenon.langchain4j.LangChain4jModels;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatReply;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.springai.SpringAiModels;
import dev.tenon.tests.peers.ScriptedApi.Ending;
import dev.tenon.tool.Toolset;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** The peers' real clients as Tenon's models, streamed and not. */
@ParameterizedClass
@CsvSource({
  "langchain4j, OPENAI, false",
  "langchain4j, OPENAI, true",
  "langchain4j, ANTHROPIC, false",
  "langchain4j, ANTHROPIC, true",
  "spring-ai, OPENAI, false",
  "spring-ai, OPENAI, true",
  "spring-ai, ANTHROPIC, false",
  "spring-ai, ANTHROPIC, true"
})
class PeerModelsTest {
  private static final String PLAN =
      """
      {'steps':[{'id':'E1','plan':'Find','tool':'branch','input':{'town':'York'}},
                {'id':'E2','plan':'Again','tool':'branch','input':{'town':'#E1'}}]}""";
  private static final ChatRequest HELLO = ChatRequest.of(Message.user("Hello"));

  @AutoClose private final ScriptedApi server;
  private final String peer;
  private final boolean streaming;
  private final ChatModel model;
  private final Bank bank = new Bank();
  private final Toolset tools = BankToolset.of(bank);
  private final List<String> streamed = new CopyOnWriteArrayList<>();
  private final CountDownLatch spoke = new CountDownLatch(1);
  private final Cancellation cancellation = new Cancellation();

  PeerModelsTest(String peer, Api api, boolean streaming) {
    this.server = new ScriptedApi(api);
    this.peer = peer;
    this.streaming = streaming;
    this.model = newModel();
  }

  private ChatModel newModel() {
    return peer.equals("spring-ai")
        ? SpringAiModels.of(Clients.springAi(server))
        : LangChain4jModels.of(Clients.langChain4j(server), Clients.langChain4jStreaming(server));
  }

  private Outcome run(Agent agent) {
    return agent.run(streaming ? Task.of("Go").withAnswerStream(streamed::add) : Task.of("Go"));
  }

  private ChatCall call() {
    return streaming
        ? ChatCall.streaming(
            cancellation,
            piece -> {
              streamed.add(piece);
              spoke.countDown();
            })
        : ChatCall.whole(cancellation);
  }

  private ModelException failure() {
    return catchThrowableOfType(ModelException.class, () -> model.chat(HELLO, call()));
  }

  private String request(int index) {
    return Json.write(server.requests.get(index));
  }

  @Test
  void aReplyHasItsTextAndUsageAndNoneOfItsThinking() {
    server.plays(says("Good day to you"));

    ChatReply reply = model.chat(HELLO, call());

    assertThat(reply.text()).isEqualTo("Good day to you");
    assertThat(streamed).isEqualTo(streaming ? List.of("Good ", "day ", "to ", "you") : List.of());
    assertThat(reply.usage().inputTokens()).isEqualTo(10);
    assertThat(reply.usage().cachedTokens()).isEqualTo(4);
    assertThat(reply.usage().cacheWriteTokens()).isEqualTo(1);
    assertThat(reply.usage().outputTokens()).isEqualTo(2);
    assertThat(reply.usage().reasoningTokens()).isEqualTo(server.api == Api.OPENAI ? 1 : 0);
    assertThat(model.name()).isEqualTo(peer + ":scripted");
  }

  @Test
  void reActRunsParallelCallsOnceAndSendsBackTheirResultsAndSignatures() {
    server.plays(
        calls("branch {'town':'York'}", "branch {'town':'Leeds'}"),
        calls("statement {'month':13}"),
        says("It is near."));

    Outcome outcome = run(ReActAgent.builder(model).tools(tools).build());

    assertThat(outcome.text()).isEqualTo("It is near.");
    assertThat(bank.ran).containsExactly("branch", "branch");
    assertThat(request(2))
        .containsSubsequence(
            "signed-1", "Street, York", "Street, Leeds", "signed-2", "statement did not run");
    assertThat(Json.write(server.api.toolSchema(server.requests.get(0), 0)))
        .contains("\"maximum\":30", "[A-Z]{2}[0-9]+", "How long it may take")
        .doesNotContain("$ref");
  }

  @Test
  void argumentsKeepEveryDigit() {
    server.plays(calls("quote {'amount':12345678901234567.89,'days':2.50}"));

    ChatReply reply = model.chat(HELLO.withTools(tools.specs()), call());

    assertThat(reply.message().toolCalls().get(0).arguments())
        .isEqualTo("{\"amount\":12345678901234567.89,\"days\":2.50}");
  }

  @Test
  void aSignatureNeedsNothingButTheMessage() {
    server.plays(calls("branch {'town':'York'}"), says("Done"));
    Message asked = model.chat(HELLO.withTools(tools.specs()), call()).message();
    Message result = Message.toolResult(asked.toolCalls().get(0), "Here", false);

    newModel().chat(HELLO.followedBy(List.of(asked, result)), call());

    assertThat(request(1)).containsSubsequence("signed-1", "Here");
  }

  @Test
  void reWooPlansUnderTheToolsSchemas() {
    server.plays(says(PLAN), says("Twice."));
    Toolset branch = tools.filter(tool -> tool.name().equals("branch"));

    assertThat(run(ReWooAgent.builder(model).tools(branch).build()).text()).isEqualTo("Twice.");

    assertThat(Json.write(server.api.replySchema(server.requests.get(0))))
        .contains("steps", "town");
    assertThat(server.requests.get(0).has("tools")).isFalse();
    assertThat(server.api.replySchema(server.requests.get(1)).isMissingNode()).isTrue();
    assertThat(request(1)).contains("1 High Street, 1 High Street, York");
  }

  @Test
  void aRefusedSchemaIsGivenUpAndNotSentAgain() {
    server.fails(400, "invalid_request_error", "The schema is too complex");
    server.plays(says("{}"), says("{}"));
    ChatRequest request =
        HELLO.withReplySchemas(List.of(tools.spec("branch").orElseThrow().inputSchema()));

    model.chat(request, call());
    model.chat(request, call());

    assertThat(server.requests)
        .map(sent -> server.api.replySchema(sent).has("properties"))
        .containsExactly(true, false, false);
  }

  @Test
  void aCallThatWasCutOffNeverRuns() {
    server.plays(calls("branch {'town':'York'}").ending(Ending.CUT_OFF), says("No need."));

    Outcome outcome = run(ReActAgent.builder(model).tools(tools).build());

    assertThat(outcome.text()).isEqualTo("No need.");
    assertThat(outcome.usage().outputTokens()).isEqualTo(4);
    assertThat(bank.ran).isEmpty();
  }

  @Test
  void aFilteredReplyIsNoAnswer() {
    server.plays(says("I").ending(Ending.FILTERED));

    assertThat(failure().kind()).isEqualTo(Kind.REFUSAL);
  }

  @Test
  void aBrokenReplyIsNoAnswerEvenWhereTheClientSaysNothing() {
    server.breaksOff();
    boolean silent = streaming && peer.equals("langchain4j") && server.api == Api.ANTHROPIC;
    ChatModel asked =
        silent
            ? LangChain4jModels.of(
                Clients.langChain4j(server),
                Clients.langChain4jStreaming(server),
                Duration.ofMillis(200))
            : model;

    assertThat(catchThrowableOfType(ModelException.class, () -> asked.chat(HELLO, call())).kind())
        .isEqualTo(silent ? Kind.TIMEOUT : Kind.BAD_REPLY);
  }

  @Test
  void errorsHaveTheirKindsAndTheServersWordsButNoKey() {
    server.fails(401, "authentication_error", "Wrong key " + Clients.KEY);
    assertThat(failure())
        .returns(Kind.KEY, ModelException::kind)
        .hasMessageNotContaining(Clients.KEY);

    assertFails(429, "rate_limit_error", "Slow down", Kind.RATE);
    assertFails(429, "insufficient_quota", "Pay up", Kind.QUOTA);
    assertFails(400, "invalid_request_error", "prompt is too long", Kind.CONTEXT_LENGTH);
    assertFails(400, "tool_use_failed", "Bad call", Kind.MALFORMED_CALL);
    assertFails(404, "model_not_found", "No such model", Kind.BAD_REQUEST);
    assertFails(529, "overloaded_error", "Busy", Kind.UNAVAILABLE);
  }

  private void assertFails(int status, String code, String words, Kind kind) {
    server.fails(status, code, words);
    assertThat(failure()).returns(kind, ModelException::kind).hasMessageContaining(words);
  }

  @Test
  void cancellingEndsTheCallAndClosesAStream() throws Exception {
    server.stalls();
    CompletableFuture<ModelException> ended =
        CompletableFuture.supplyAsync(this::failure, task -> new Thread(task).start());
    assertThat((streaming ? spoke : server.stalled).await(1, MINUTES)).isTrue();

    cancellation.cancel();

    assertThat(ended.get(1, MINUTES).kind()).isEqualTo(Kind.CANCELLED);
    // Spring AI does not always hang up when it is told to. SpringAiTest checks that it is told.
    if (streaming && peer.equals("langchain4j")) {
      assertThat(server.hungUpOn.await(1, MINUTES)).isTrue();
    }
  }
}
