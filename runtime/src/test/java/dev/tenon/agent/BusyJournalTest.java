package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.await;
import static dev.tenon.fixtures.Fixtures.beforeEachWrite;
import static dev.tenon.fixtures.Fixtures.calls;
import static dev.tenon.fixtures.Fixtures.hang;
import static dev.tenon.fixtures.Fixtures.inBackground;
import static dev.tenon.fixtures.Fixtures.reading;
import static dev.tenon.fixtures.Fixtures.tool;
import static dev.tenon.fixtures.Fixtures.writing;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.Toolset;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A stop does not wait for a journal that is slow to take a record, as on a busy database. */
class BusyJournalTest {
  private final Journal stored = Journal.inMemory();
  private final CountDownLatch writing = new CountDownLatch(1);
  private final CompletableFuture<Boolean> free = new CompletableFuture<>();
  private final Cancellation signal = new Cancellation();
  private final AtomicInteger paid = new AtomicInteger();
  private final Toolset pay = tool(writing("pay"), () -> "paid " + paid.incrementAndGet());

  @AfterEach
  void free() {
    free.complete(true);
  }

  @Test
  void aCancelInterruptsOtherCallsAtOnce() throws Exception {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch interrupted = new CountDownLatch(1);
    Loop loop =
        run -> {
          run.startCall(ToolCall.of("watch", "{}"));
          await(entered);
          return run.callAll(calls("pay")).get(0).text();
        };
    Toolset tools = Toolset.join(pay, tool(reading("watch"), () -> hang(entered, interrupted)));

    Future<Outcome> outcome = cancelledAsPayIsWritten(agent(loop, tools));

    await(interrupted);
    assertThat(outcome).isNotDone();
    free();
    assertThat(outcome.get(30, SECONDS).status()).isEqualTo(Status.CANCELLED);
    assertThat(stored.read()).last().asString().contains("run_ended");
  }

  @Test
  void aCallThatIsCancelledWhileItIsWrittenNeverBeginsAndIsNotInDoubt() throws Exception {
    Agent agent = agent(run -> run.callAll(calls("pay")).get(0).text(), pay);

    Future<Outcome> outcome = cancelledAsPayIsWritten(agent);
    free();

    assertThat(outcome.get(30, SECONDS).status()).isEqualTo(Status.CANCELLED);
    assertThat(outcome.get().unknownEffects()).isEmpty();
    assertThat(paid).hasValue(0);
    assertThat(agent.resume(stored).text()).isEqualTo("paid 1");
  }

  private static Agent agent(Loop loop, Toolset tools) {
    return Agent.builder(ScriptedModel.saying(), loop).tools(tools).build();
  }

  /** Returns once the cancel has, with the journal still busy. */
  private Future<Outcome> cancelledAsPayIsWritten(Agent agent) throws Exception {
    Journal busy = beforeEachWrite(stored, this::holdBackStartOfPay);
    Task task = Task.of("q").withJournal(busy).withCancellation(signal);
    Future<Outcome> outcome = inBackground(() -> agent.run(task));
    await(writing);
    Future<Boolean> cancelled =
        inBackground(
            () -> {
              signal.cancel();
              return true;
            });
    assertThat(cancelled.get(30, SECONDS)).isTrue();
    return outcome;
  }

  private void holdBackStartOfPay(String record) {
    if (record.contains("tool_started") && record.contains("/pay-1")) {
      writing.countDown();
      free.join();
    }
  }
}
