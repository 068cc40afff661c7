package dev.tenon.agent;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.fixtures.Shop;
import dev.tenon.journal.Journal;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.Toolset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A scripted model that says it is small, and makes a call with effects once too often. */
class SmallModelEffectsTest {
  private final Shop shop = new Shop();

  private ReActAgent.Builder sendingTwice(boolean small) {
    ScriptedModel model =
        ScriptedModel.calling("send", "{\"body\":\"a\"}")
            .thenCalls("now", "{}")
            .thenCalls("send", "\"a\"")
            .thenSays("done");
    return ReActAgent.builder(small ? model.without(Feature.ZERO_SHOT) : model).tools(shop.tools);
  }

  /** Starts all the calls at once. */
  private static Agent atOnce(Toolset tools, String arguments, String... names) {
    Loop loop =
        run -> {
          List<Step<Observation>> steps =
              Stream.of(names).map(name -> run.startCall(ToolCall.of(name, arguments))).toList();
          return steps.stream().map(step -> run.await(step).result().text()).toList().toString();
        };
    return Agent.builder(ScriptedModel.saying().without(Feature.ZERO_SHOT), loop)
        .tools(tools)
        .build();
  }

  @ParameterizedTest
  @CsvSource({
    "true, Send a, 1",
    "true, Send a twice, 2",
    "true, Send a three times, 2",
    "true, Send a and then do it again, 2",
    "true, Send 3 times 4, 1",
    "false, Send a, 2"
  })
  void theCallIsMadeOnceUnlessTheTaskRepeatsIt(boolean small, String task, int times) {
    Outcome outcome = sendingTwice(small).build().run(task);

    assertThatRun(outcome).answered("done");
    assertThat(shop.log).hasSize(times);
    assertThat(outcome.effects()).hasSize(times);
    assertThat(outcome.events(Event.Note.class))
        .filteredOn(note -> note.text().startsWith("send was not made again"))
        .hasSize(2 - times);
  }

  @Test
  void aToolMayBeAllowedToRepeat() {
    sendingTwice(true).allowRepeats("send").build().run("Send a");

    assertThat(shop.log).hasSize(2);
  }

  @Test
  void aPlanThatStatesAStepTwiceMakesItOnce() {
    ScriptedModel model =
        ScriptedModel.saying("#E1 = send[a]\n#E2 = send[a]\n#E3 = send[a]\n#E4 = send[b]", "done");

    assertThatRun(
            ReWooAgent.builder(model.without(Feature.ZERO_SHOT)).tools(shop.tools).build().run("q"))
        .answered("done");
    assertThat(shop.log).containsExactlyInAnyOrder("send a", "send b");
  }

  @Test
  void aCallThatFailedIsMadeAgain() {
    AtomicInteger tries = new AtomicInteger();
    Toolset pay =
        Fixtures.tool(
            Fixtures.writing("pay"),
            () -> {
              if (tries.incrementAndGet() == 1) {
                throw new IllegalStateException("declined");
              }
              return "paid";
            });

    assertThat(atOnce(pay, "{}", "pay", "pay", "pay").run("q").text())
        .endsWith("declined, paid, paid]");
    assertThat(tries).hasValue(2);
  }

  @Test
  void aPersonIsAskedOnce() {
    Agent agent = atOnce(shop.tools, "\"o1\"", "refund", "refund");
    Journal journal = Journal.inMemory();
    agent.run(Task.of("q").withJournal(journal));

    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    SavedRun saved = SavedRun.read(journal);
    assertThat(saved.waiting()).hasSize(1);
    saved.approve(saved.waiting().get(0).id(), "ada");

    assertThatRun(agent.resume(journal)).answered("[paid, paid]");
    assertThat(shop.log).containsExactly("refund o1");
  }
}
