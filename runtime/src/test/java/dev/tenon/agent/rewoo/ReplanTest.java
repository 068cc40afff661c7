package dev.tenon.agent.rewoo;

import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.fixtures.Fixtures.plan;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.OnToolError;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.fixtures.Account;
import dev.tenon.fixtures.Fixtures;
import dev.tenon.journal.Journal;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A new plan has no effect twice, and takes nothing for current that an effect has outdated. */
class ReplanTest {
  private static final String READ_PAY_FAIL =
      plan("balance", "words {'it':'#E1'}", "pay {'it':'#E2'}", "broken {'it':'#E3'}");

  private final Account account = new Account();

  private static Agent agent(ScriptedModel model, Toolset tools) {
    return ReWooAgent.builder(model).tools(tools).onToolError(OnToolError.REPLAN).build();
  }

  /** A plan from steps of the form {@code 5 tool {input}}, with semicolons between them. */
  private static String steps(String steps) {
    return Stream.of(steps.split("; ", -1))
        .map(step -> Fixtures.step(Integer.parseInt(step.substring(0, 1)), step.substring(2)))
        .collect(joining(",", "[", "]"));
  }

  private static void approve(Journal journal) {
    SavedRun saved = SavedRun.read(journal);
    saved.approve(saved.waiting().get(0).id(), "ann");
  }

  private String afterTheFailure() {
    return String.join(
        ", ", account.log.subList(account.log.indexOf("broken paid") + 1, account.log.size()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          5 mail {'it':'#E1'}                                    | balance, mail 70
          1 balance; 5 mail {'it':'#E1'}                         | balance, mail 70
          5 mail {'it':'#E2'}                                    | balance, words 70, mail EUR 70
          5 mail {'it':'#E1'}; 6 mail {'it':'#E1 #E5'}           | balance, mail 70, mail 70 sent
          5 mail {'it':'#E2'}; 1 balance {},'after':['E5']       | balance, words 70, mail EUR 70
          5 mail {'it':'#E3'},'after':['E1']                     | mail paid
          5 pay {'it':'x'}; 6 mail {'it':'#E1'},'after':['E5']   | pay x, balance, mail 40
          3 pay {'it':'#E2'}                                     | ``
          5 pay {'it':'#E2'}                                     | ``
          2 words {'it':'#E1'}; 5 pay {'it':'#E2'}               | balance, words 70
          """)
  void anOutdatedReadIsMadeAgainAndNoEffectIs(String replan, String calls) {
    ScriptedModel model = ScriptedModel.saying(READ_PAY_FAIL, steps(replan), "done");

    assertThatRun(agent(model, account.tools).run("q")).answered("done");
    assertThat(afterTheFailure()).isEqualTo(calls);
  }

  @Test
  void aReadThatCameAfterTheEffectsIsKept() {
    String first = plan("pay", "balance {},'after':['E1']", "broken {'it':'#E1'},'after':['E2']");
    ScriptedModel model =
        ScriptedModel.saying(first, steps("2 balance; 4 mail {'it':'#E2'}"), "ok");

    assertThatRun(agent(model, account.tools).run("q")).answered("ok");
    assertThat(afterTheFailure()).isEqualTo("mail 70");
  }

  @Test
  void theSolverIsToldWhatIsOldAndWhatAnEffectWasGiven() {
    ScriptedModel model = ScriptedModel.saying(READ_PAY_FAIL, steps("1 balance"), "done");

    agent(model, account.tools).run("q");

    assertThat(lastText(model.requests().get(1))).contains("may have changed it.) 100");
    assertThat(model.prompt(2))
        .contains("Result: 70", "words {\"it\":\"100\"}", "may have changed it.) EUR 100")
        .doesNotContain("Result: 100", "Result: EUR 100");
  }

  @Test
  void theOldValueDoesNotStandInForAReadThatFails() {
    account.readsThatWork = 1;
    String mail = steps("5 mail {'it':'#E1'}");
    ScriptedModel model = ScriptedModel.saying(READ_PAY_FAIL, mail, mail);

    assertThatRun(agent(model, account.tools).run("q")).ended(Status.TOOL_FAILED, "closed");
    assertThat(afterTheFailure()).isEqualTo("balance, balance");
  }

  @Test
  void norForOneThatAPersonDenies() {
    Journal journal = Journal.inMemory();
    ScriptedModel model = ScriptedModel.saying(READ_PAY_FAIL, steps("5 mail {'it':'#E1'}"), "no");
    Agent agent = agent(model, account.guarding("balance"));
    agent.run(Task.of("q").withJournal(journal));
    approve(journal);
    agent.resume(journal);
    SavedRun saved = SavedRun.read(journal);
    saved.deny(saved.waiting().get(0).id(), "ann", "once is enough");

    assertThatRun(agent.resume(journal)).answered("no");
    assertThat(afterTheFailure()).isEmpty();
  }

  static final class Bank {
    int payments;

    @Tool("Pays.")
    String transfer(@Param("The order.") UUID order, @Param("When.") Instant at) {
      payments++;
      return "paid";
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aPaymentInOtherWordsIsNotMadeAgainUnderAnyId(int id) {
    Bank bank = new Bank();
    String first =
        "transfer {'order':'123e4567-e89b-12d3-a456-426614174000','at':'2030-01-01T10:00:00Z'}";
    String again = first.replace("e89b", "E89B").replace("10:00:00Z", "11:00:00+01:00");
    ScriptedModel model =
        ScriptedModel.saying(plan(first, "broken {'it':'#E1'}"), steps(id + " " + again), "done");
    Toolset tools = Toolset.join(account.tools, ReplanTest_BankToolset.of(bank));

    assertThatRun(agent(model, tools).run("q")).answered("done");
    assertThat(bank.payments).isEqualTo(1);
  }

  @Test
  void aRunThatWaitsAfterReadingAgainResumes() {
    Journal journal = Journal.inMemory();
    ScriptedModel model = ScriptedModel.saying(READ_PAY_FAIL, steps("5 mail {'it':'#E2'}"), "done");
    Agent agent = agent(model, account.guarding("mail"));
    assertThat(agent.run(Task.of("q").withJournal(journal)).status()).isEqualTo(Status.WAITING);
    approve(journal);

    assertThatRun(agent.resume(journal)).answered("done");
    assertThat(afterTheFailure()).isEqualTo("balance, words 70, mail EUR 70");
  }

  /** Each waits for a call that today's rules would not ask for. A person approves just that. */
  @ParameterizedTest
  @CsvSource({"stale, mail, mail 100", "respelt, pay, pay 1"})
  void aRunThatRelease010LeftWaitingResumes(
      String name, String guarded, String call, @TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.jsonl");
    try (InputStream stored = getClass().getResourceAsStream("0.1.0-" + name + ".jsonl")) {
      Files.copy(stored, file);
    }
    Journal journal = Journal.file(file);
    approve(journal);

    Outcome outcome =
        agent(ScriptedModel.saying("done"), account.guarding(guarded)).resume(journal);

    assertThatRun(outcome).answered("done");
    assertThat(account.log).containsExactly(call);
  }
}
