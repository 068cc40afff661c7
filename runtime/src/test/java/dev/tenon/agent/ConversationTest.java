package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.await;
import static dev.tenon.fixtures.Fixtures.inBackground;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.fixtures.Shop;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConversationTest {
  private static final ToolCall CALL = ToolCall.of("c1", "now", "{}");

  private final Shop shop = new Shop();
  private final ConversationStore store = ConversationStore.inMemory();

  private ReActAgent.Builder agent(ChatModel model) {
    return ReActAgent.builder(model).tools(shop.tools).conversations(store);
  }

  private static Task turn(String input) {
    return Task.of(input).withConversation("c");
  }

  private List<Message> historySent(int maxHistory, Message... history) {
    ScriptedModel model = ScriptedModel.saying("ok");
    agent(model).maxHistory(maxHistory).build().run(Task.of("q").withHistory(List.of(history)));
    List<Message> sent = model.requests().get(0).messages();
    return sent.subList(1, sent.size() - 1);
  }

  @Test
  void reasoningDataLastsForItsRunAndCallsForTheConversation() {
    Message signed =
        Message.assistant("", List.of(CALL)).withProviderData(ProviderData.of("f", "{}"));
    ScriptedModel model =
        ScriptedModel.saying().then(signed).thenSays("Noon.").thenSays("Yes.").thenSays("Hello.");
    Agent agent = agent(model).build();

    agent.run(turn("Time?"));
    agent.run(turn("Sure?"));
    agent.run(Task.of("Hi").withConversation("other"));

    assertThat(model.requests().get(1).messages()).contains(signed);
    assertThat(model.requests().get(2).messages().subList(1, 6))
        .containsExactly(
            Message.user("Time?"),
            signed.withProviderData(null),
            Message.toolResult(CALL, "noon", false),
            Message.assistant("Noon."),
            Message.user("Sure?"));
    assertThat(model.requests().get(3).messages()).hasSize(2);
  }

  @Test
  void aWindowNeverSplitsATurnOrAPair() {
    Message[] history = {
      Message.user("u0"),
      Message.assistant("a0"),
      Message.user("u1"),
      Message.assistant("", List.of(CALL)),
      Message.toolResult(CALL, "noon", false),
      Message.assistant("a1")
    };

    assertThat(historySent(6, history)).containsExactly(history);
    assertThat(historySent(5, history))
        .extracting(Message::text)
        .containsExactly("u1", "", "noon", "a1");
    assertThat(historySent(3, history)).extracting(Message::text).containsExactly("u1", "a1");
    assertThat(historySent(1, history)).isEmpty();
  }

  @Test
  void aDanglingCallIsClosedAndAStrayResultDropped() {
    List<Message> sent =
        historySent(
            9,
            Message.user("u"),
            Message.toolResult(CALL, "stray", false),
            Message.assistant("", List.of(CALL)));

    assertThat(sent)
        .extracting(Message::role)
        .containsExactly(Message.Role.USER, Message.Role.ASSISTANT, Message.Role.TOOL);
    assertThat(sent.get(2).isError()).isTrue();
  }

  @Test
  void aCallersSystemMessageJoinsTheAgents() {
    ScriptedModel model = ScriptedModel.saying("ok");

    agent(model)
        .maxHistory(0)
        .build()
        .run(Task.of("q").withHistory(List.of(Message.system("Be brief."))));

    assertThat(model.requests().get(0).messages())
        .hasSize(2)
        .first()
        .extracting(Message::text)
        .asString()
        .endsWith("Be brief.");
  }

  @Test
  void turnsRunOneAtATime() throws Exception {
    Agent agent =
        agent(ScriptedModel.answering(request -> Message.assistant("" + request.messages().size())))
            .maxHistory(99)
            .build();
    List<Future<Outcome>> turns =
        IntStream.range(0, 20).mapToObj(i -> inBackground(() -> agent.run(turn("q")))).toList();
    for (Future<Outcome> turn : turns) {
      turn.get().text();
    }

    assertThat(
            store.load("c").stream()
                .filter(message -> message.role() == Message.Role.ASSISTANT)
                .map(Message::text))
        .containsExactlyElementsOf(IntStream.rangeClosed(1, 20).mapToObj(i -> "" + 2 * i).toList());
  }

  @Test
  void aTurnThatGivesUpWaitingLetsNoOtherJumpAhead() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch release = new CountDownLatch(1);
    ScriptedModel slow =
        ScriptedModel.answering(
            request -> {
              entered.countDown();
              return Message.assistant(await(release));
            });
    Future<Outcome> first = inBackground(() -> agent(slow).build().run(turn("first")));
    await(entered);
    Agent impatient = agent(ScriptedModel.saying()).timeLimit(Duration.ofMillis(20)).build();

    assertThatRun(impatient.run(turn("second"))).ended(Status.TIME_LIMIT).askedModel(0);
    assertThatRun(impatient.run(turn("third"))).ended(Status.TIME_LIMIT).askedModel(0);
    release.countDown();
    first.get().text();
    assertThatRun(agent(ScriptedModel.saying("ok")).build().run(turn("fourth"))).answered("ok");
    assertThat(store.load("c"))
        .extracting(Message::text)
        .containsExactly("first", "ok", "fourth", "ok");
  }

  @Test
  void aFailedTurnIsKeptOnlyIfItDidSomething() {
    agent(ScriptedModel.calling("now", "{}")).build().run(turn("read"));
    assertThat(store.load("c")).isEmpty();

    agent(ScriptedModel.calling("send", "\"the parcel\"")).build().run(turn("write"));
    assertThat(store.load("c").get(1).text())
        .contains("could not finish", "send \"the parcel\" -> sent");
  }

  @Test
  void aRouterKeepsTheCallsOfItsBranch() {
    ScriptedModel model = ScriptedModel.saying("react").thenCalls(List.of(CALL)).thenSays("Noon.");

    RouterAgent.builder(model)
        .branch(agent(model).description("d").build())
        .conversations(store)
        .build()
        .run(turn("Time?"));

    assertThat(store.load("c"))
        .extracting(Message::text)
        .containsExactly("Time?", "", "noon", "Noon.");
  }

  @Test
  void thousandsOfTurnsThatGaveUpDoNotBlockTheConversation() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch release = new CountDownLatch(1);
    Loop slow =
        run -> {
          entered.countDown();
          return await(release);
        };
    Agent agent = Agent.builder(ScriptedModel.saying(), slow).build();
    Task turn = Task.of("q").withConversation("c");
    Future<Outcome> first = inBackground(() -> agent.run(turn));
    await(entered);
    Cancellation given = new Cancellation();
    given.cancel();
    for (int i = 0; i < 5000; i++) {
      agent.run(turn.withCancellation(given));
    }
    release.countDown();

    assertThatRun(first.get()).answered("ok");
    assertThatRun(inBackground(() -> agent.run(turn)).get(30, TimeUnit.SECONDS)).answered("ok");
  }
}
