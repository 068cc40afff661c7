package dev.tenon.agent.rewoo;

import static dev.tenon.agent.rewoo.Programs.DAY;
import static dev.tenon.agent.rewoo.Programs.answering;
import static dev.tenon.agent.rewoo.Programs.extract;
import static dev.tenon.agent.rewoo.Programs.notes;
import static dev.tenon.agent.rewoo.Programs.orders;
import static dev.tenon.fixtures.Fixtures.beforeEachWrite;
import static dev.tenon.fixtures.Fixtures.lastText;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.fixtures.Desk;
import dev.tenon.fixtures.Ledger;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs with a journal, on a scripted model that keeps no state. */
class DurableProgramTest {
  private static final String EVERY_KIND =
      answering(
          "'#{size(E2)} by #{E4.day}'",
          orders(4),
          "cancel {'order':'#{item.id}'},'forEach':'#E1','when':'#{item.late}'",
          "mail {'id':1}",
          extract("#E3.body", DAY),
          "tell {'text':'none'},'when':'#{size(E2) == 0}'",
          "tell {'text':'#{item} #{E4.day}'},'forEach':'#{[size(E2), 7]}'");

  private final Ledger ledger = new Ledger();
  private final Journal journal = Journal.inMemory();

  /** The extractor needs a second try. */
  private static Agent agent(String plan, Ledger ledger) {
    ScriptedModel model =
        ScriptedModel.answering(
            request -> {
              String asked = lastText(request);
              return Message.assistant(
                  asked.equals("q")
                      ? plan
                      : asked.startsWith("Mail")
                          ? "soon"
                          : asked.startsWith("That") ? "{'day':'2030-02-03'}" : "solved");
            });
    return ReWooAgent.builder(model).tools(ledger.tools).build();
  }

  private static Journal failingIf(Journal real, BooleanSupplier isDead) {
    return beforeEachWrite(
        real,
        record -> {
          if (isDead.getAsBoolean()) {
            throw new JournalException(JournalException.Kind.STORAGE, "No space left on device");
          }
        });
  }

  @Test
  void stoppedAtEveryPositionItResumesToTheSameEnd() {
    agent(EVERY_KIND, ledger).run(Task.of("q").withJournal(journal));
    Outcome whole = Desk.finish(agent(EVERY_KIND, ledger), journal, () -> ledger.log);
    assertThatRun(whole).answered("2 by 2030-02-03").askedModel(3);
    assertThat(ledger.log)
        .containsExactlyInAnyOrder(
            "cancel 1", "cancel 3", "tell 2 2030-02-03", "tell 7 2030-02-03");

    for (int position = 1; position <= journal.read().size(); position++) {
      Ledger after = new Ledger();
      Journal kept = stoppedAt(position, after);

      Outcome outcome = Desk.finish(agent(EVERY_KIND, after), kept, () -> after.log);

      String story = "stopped at " + position + "\n" + String.join("\n", kept.read());
      assertThat(outcome.toString()).as(story).isEqualTo(whole.toString());
      assertThat(after.log).as(story).containsExactlyInAnyOrderElementsOf(ledger.log);
      assertThat(notes(outcome, Event.Note.Kind.SKIPPED))
          .as(story)
          .containsExactlyInAnyOrderElementsOf(notes(whole, Event.Note.Kind.SKIPPED));
    }
  }

  private static Journal stoppedAt(int position, Ledger world) {
    AtomicBoolean alive = new AtomicBoolean(true);
    Ledger dying = new Ledger();
    dying.effects =
        effect -> {
          synchronized (alive) {
            if (alive.get()) {
              world.log.add(effect);
            }
          }
        };
    Journal kept = Journal.inMemory();
    Journal failing = failingIf(kept, () -> kept.read().size() >= position);
    Agent agent = agent(EVERY_KIND, dying);
    try {
      if (agent.run(Task.of("q").withJournal(failing)).status() == Status.WAITING) {
        Desk.finish(agent, failing, () -> world.log);
      }
    } catch (JournalException decisionNotWritten) {
      assertThat(decisionNotWritten).hasMessageContaining("No space");
    }
    synchronized (alive) {
      alive.set(false);
    }
    return kept;
  }

  @Test
  void aCrashAtItem40Of100RepeatsNone() {
    Agent agent =
        agent(
            answering("'#{size(E2)}'", orders(100), "book {'order':'#{item.id}'},'forEach':'#E1'"),
            ledger);
    Journal failing = failingIf(journal, () -> ledger.log.size() >= 40);
    assertThatRun(agent.run(Task.of("q").withJournal(failing))).ended(Status.JOURNAL_FAILED);
    assertThat(ledger.log).hasSize(40);

    assertThatRun(Desk.finish(agent, journal, () -> ledger.log)).answered("100");
    assertThat(ledger.log)
        .isEqualTo(IntStream.rangeClosed(1, 100).mapToObj(id -> "book " + id).toList());
  }

  @Test
  void eachItemIsDecidedByItselfAndADenialGoesToTheSolver() {
    Agent agent =
        agent(
            answering("'All gone.'", orders(3), "cancel {'order':'#{item.id}'},'forEach':'#E1'"),
            ledger);
    assertThatRun(agent.run(Task.of("q").withJournal(journal))).ended(Status.WAITING);
    SavedRun saved = SavedRun.read(journal);
    List<Hold> holds = saved.waiting();
    assertThat(holds)
        .extracting(Hold::display)
        .containsExactly("cancel {\"order\":1}", "cancel {\"order\":2}", "cancel {\"order\":3}");

    saved.approve(holds.get(2).id(), "ann");
    assertThatRun(agent.resume(journal)).ended(Status.WAITING);
    assertThat(ledger.log).containsExactly("cancel 3");
    SavedRun.read(journal).deny(holds.get(0).id(), "ann", "no");
    SavedRun.read(journal).approve(holds.get(1).id(), "ann");

    assertThatRun(agent.resume(journal)).answered("solved");
    assertThat(ledger.log).containsExactly("cancel 3", "cancel 2");
  }

  /** That release took the braces for text, and passed over "when" and "answer". */
  @Test
  void aRunThatRelease010LeftWaitingIsReadAsItWasThen(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.jsonl");
    try (InputStream stored = getClass().getResourceAsStream("0.1.0-braces.jsonl")) {
      Files.copy(stored, file);
    }

    Toolset save =
        Toolset.of(
            ToolSpec.builder("save")
                .inputSchema("{\"type\":\"object\"}")
                .requiresApproval(true)
                .build(),
            (arguments, context) -> ToolResult.ofText("" + ledger.log.add(arguments)));
    Agent agent = ReWooAgent.builder(ScriptedModel.saying("solved")).tools(save).build();

    assertThatRun(Desk.finish(agent, Journal.file(file), List::of)).answered("solved");
    assertThat(ledger.log).containsExactly("{\"ruby\":\"puts #{item.name}\"}");
  }
}
