package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.await;
import static dev.tenon.fixtures.Fixtures.inBackground;
import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.fixtures.Fixtures.tool;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.fixtures.Shop;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.testing.RunAssert;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class HooksTest {
  private static final ThreadLocal<String> USER = new InheritableThreadLocal<>();

  private final Shop shop = new Shop();

  private static ChatModel relaying(String tool) {
    return ScriptedModel.answering(
        request ->
            request.messages().size() == 2
                ? Message.assistant("", Fixtures.calls(tool))
                : Message.assistant(lastText(request)));
  }

  @Test
  void interceptorsChangeCallsInOrderAndReachNestedAgents() {
    ScriptedModel model = ScriptedModel.saying("inner").thenCalls("echo", "\"x\"").thenSays("done");
    Agent inner =
        ReActAgent.builder(model)
            .name("inner")
            .description("d")
            .tools(shop.tools)
            .toolInterceptor(chain -> ToolResult.ofText("inner(" + chain.proceed().text() + ")"))
            .build();
    Agent router =
        RouterAgent.builder(model)
            .branch(inner)
            .toolInterceptor(
                chain ->
                    ToolResult.ofText(
                        "outer(" + chain.proceed("\"y\"", chain.context()).text() + ")"))
            .modelInterceptor(
                chain ->
                    chain.proceed(
                        chain.request().followedBy(List.of(Message.user("PS"))), chain.call()))
            .modelInterceptor(
                chain -> {
                  assertThat(chain.request().messages()).endsWith(Message.user("PS"));
                  assertThat(chain.model()).isInstanceOf(ScriptedModel.class);
                  return chain.proceed();
                })
            .build();

    assertThatRun(router.run("q")).answered("done");
    assertThat(model.prompt(2)).endsWith("outer(inner(y))\nPS");
  }

  @Test
  void oneHookDecidesWhatTheModelSeesOfAnException() {
    ScriptedModel model = ScriptedModel.calling("broken", "\"password=1\"").thenSays("done");

    ReActAgent.builder(model)
        .tools(shop.tools)
        .errorWording((tool, thrown) -> "Try later.")
        .build()
        .run("q");

    assertThat(lastText(model.requests().get(1))).isEqualTo("Try later.");
  }

  @Test
  void aListenerHasSeenEveryEventInOrderWhenTheRunReturns() {
    List<String> seen = new CopyOnWriteArrayList<>();

    ReActAgent.builder(relaying("now"))
        .tools(shop.tools)
        .build()
        .run(Task.of("q").withListener(event -> seen.add(event.toString())));

    assertThat(seen)
        .containsExactly(
            "RunStarted react",
            "ModelStarted react/model-1",
            "ModelEnded react/model-1",
            "ToolStarted react/now-1",
            "ToolEnded react/now-1",
            "ModelStarted react/model-2",
            "ModelEnded react/model-2",
            "RunEnded react");
  }

  @Test
  void aListenerThatThrowsOrStallsDoesNoHarm() {
    CountDownLatch release = new CountDownLatch(1);
    CountDownLatch caughtUp = new CountDownLatch(1);
    Listener stalling =
        event -> {
          await(release);
          if (event instanceof Event.RunEnded) {
            caughtUp.countDown();
          }
        };
    Listener throwing =
        event -> {
          if (event instanceof Event.RunStarted) {
            throw new IllegalStateException("thrown on purpose by a test");
          }
        };

    assertThatRun(
            ReActAgent.builder(relaying("now"))
                .tools(shop.tools)
                .listener(stalling)
                .listener(throwing)
                .build()
                .run("q"))
        .answered("noon");
    release.countDown();
    await(caughtUp);
  }

  @Test
  void twoCallersNeverSeeEachOthersState() throws Exception {
    Toolset who =
        Toolset.of(
            reading("who").timeout(Duration.ofMinutes(1)).build(),
            (arguments, context) ->
                ToolResult.ofText(USER.get() + " " + context.find(Integer.class).orElse(-1)));
    Agent carrying =
        ReActAgent.builder(relaying("who"))
            .tools(who)
            .threadCarrier(ThreadCarrier.of(USER))
            .build();
    Agent plain = ReActAgent.builder(relaying("who")).tools(who).build();
    List<Future<String>> answers = new ArrayList<>();
    for (int i = 0; i < 60; i++) {
      int id = i;
      answers.add(
          inBackground(
              () -> {
                USER.set("user" + id);
                return carrying
                        .run(Task.of("q").withContext(ToolContext.of(Integer.class, id)))
                        .text()
                    + ", "
                    + plain.run("q").text();
              }));
    }

    for (int i = 0; i < answers.size(); i++) {
      assertThat(answers.get(i).get()).isEqualTo("user" + i + " " + i + ", null -1");
    }
  }

  @Test
  void threadsAreDaemonsAndVirtualWhereTheJdkHasThem() {
    Toolset where =
        tool(
            reading("where"),
            () ->
                Thread.currentThread().isDaemon()
                    + " "
                    + Thread.currentThread().toString().startsWith("Virtual"));

    assertThatRun(ReActAgent.builder(relaying("where")).tools(where).build().run("q"))
        .answered("true " + (Runtime.version().feature() >= 21));
  }

  @Test
  void theLogShortensTextAndCannotBeSteered() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ScriptedModel model =
        ScriptedModel.saying(
            Fixtures.plan("echo {'text':'\\u001b[2J\\n[fake] " + "x".repeat(99) + "'}"), "done");

    Outcome outcome = ReWooAgent.builder(model).tools(shop.tools).build().run("q");
    outcome
        .events()
        .forEach(StepLog.to(new PrintStream(out, true, UTF_8)).withMaxChars(20)::onEvent);

    assertThat(out.toString(UTF_8))
        .contains(
            "#E1 = echo",
            "10 tokens in, 5 out",
            "[rewoo/plan-1/E1] result: \\u001b[2J\n    [fake] xxxxxxxx...")
        .doesNotContain("\u001b");
  }

  @Test
  void assertionsOnARunFailWithItsSteps() {
    Outcome outcome = ReActAgent.builder(relaying("now")).tools(shop.tools).build().run("q");
    List<Consumer<RunAssert>> wrong =
        List.of(
            run -> run.answered("dusk"),
            run -> run.ended(Status.CANCELLED),
            run -> run.ended(Status.ANSWERED, "dusk"),
            run -> run.calledInOrder("now", "now"),
            run -> run.calledInAnyOrder(),
            run -> run.called("now", "{\"a\":1}"),
            run -> run.neverCalled("now"),
            run -> run.askedModel(1));

    assertThatRun(outcome).called("now", "{ }");
    for (Consumer<RunAssert> claim : wrong) {
      assertThatThrownBy(() -> claim.accept(assertThatRun(outcome)))
          .isInstanceOf(AssertionError.class)
          .hasMessageContaining("result: noon");
    }
  }

  @Test
  void aLibrarysMessageStaysOutOfTheReasonAndTheJournal() {
    Agent crashing =
        Agent.builder(ScriptedModel.saying(), run -> "" + Long.parseLong("s3cret")).build();
    Agent failing =
        ReActAgent.builder(
                ScriptedModel.answering(
                    request -> Message.assistant("" + Long.parseLong("s3cret"))))
            .build();

    for (Agent agent : List.of(crashing, failing)) {
      Journal journal = Journal.inMemory();
      Outcome outcome = agent.run(Task.of("q").withJournal(journal));

      assertThat(outcome.reason())
          .contains("NumberFormatException", "log")
          .doesNotContain("s3cret");
      assertThat(journal.read()).noneMatch(record -> record.contains("s3cret"));
    }
  }

  @Test
  void aRunHasTheToolsThatAreListedWhenItStarts() {
    Toolset first = Fixtures.tool(Fixtures.reading("first"), () -> "1");
    AtomicReference<Toolset> listed = new AtomicReference<>(first);
    Agent agent =
        ReActAgent.builder(ScriptedModel.calling("second", "{}").thenSays("done"))
            .tools(Toolset.changing(listed::get))
            .build();
    listed.set(Toolset.join(first, Fixtures.tool(Fixtures.writing("second"), () -> "2")));

    assertThat(agent.run("q").effects()).extracting(ToolCall::name).containsExactly("second");
    assertThat(agent.asTool().specs().get(0).readOnly()).isFalse();
  }
}
