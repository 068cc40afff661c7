package dev.tenon.agent.durable;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
  private final Desk desk = new Desk(effect -> {});
  private final Agent agent =
      ReActAgent.builder(desk.calling("refund 5")).tools(desk.tools()).build();
  @TempDir Path folder;

  static void assertRefused(Kind kind, ThrowingCallable action) {
    assertThatExceptionOfType(JournalException.class)
        .isThrownBy(action)
        .satisfies(e -> assertThat(e.kind()).as(e.getMessage()).isEqualTo(kind));
  }

  private JournalStore store(String kind) {
    return kind.equals("folder") ? JournalStore.folder(folder) : JournalStore.inMemory();
  }

  private void pause(JournalStore store, String id) {
    assertThatRun(agent.run(Task.of("q").withJournal(store.journal(id)))).ended(Status.WAITING);
  }

  @ParameterizedTest
  @ValueSource(strings = {"folder", "memory"})
  void aRunIsListedByWhereItStands(String kind) {
    JournalStore store = store(kind);
    List.of("c", "a", "b").forEach(id -> pause(store, id));
    assertThat(store.list(RunState.WAITING)).containsExactly("c", "a", "b");
    SavedRun saved = SavedRun.read(store.journal("a"));
    String hold = saved.waiting().get(0).id();

    assertRefused(Kind.NO_SUCH_HOLD, () -> saved.approve("0", "Ada"));
    assertRefused(Kind.MISMATCH, () -> saved.runAgain(hold, "Ada"));
    saved.approve(hold, "Ada");
    assertThat(store.list(RunState.WAITING)).containsExactly("c", "b");
    assertThat(store.abandoned()).containsExactly("a");
    try (Journal.Writer writer = store.journal("a").open()) {
      assertThat(writer.records()).isNotEmpty();
      assertThat(store.abandoned()).isEmpty();
      assertRefused(Kind.IN_USE, () -> store.delete("a"));
      assertRefused(Kind.ALREADY_DECIDED, () -> saved.deny(hold, "Bob", "no"));
    }
    assertThatRun(agent.resume(store.journal("a"))).answered("done");

    assertThat(store.list(RunState.FINISHED)).containsExactly("a");
    assertThat(store.abandoned()).isEmpty();
    assertThat(store.delete("a")).isTrue();
    assertThat(store.delete("a")).isFalse();
    assertRefused(Kind.NO_SUCH_RUN, () -> SavedRun.read(store.journal("a")));
    assertThat(store.list(RunState.FINISHED)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "..", "../a", "a/b", "a\\b", "/a", ".a", "a\0", "a\n", "\u00e9", "c:"})
  void anIdThatIsNoPlainNameIsRefused(String id) {
    for (JournalStore store : List.of(store("folder"), store("memory"))) {
      assertRefused(Kind.BAD_ID, () -> store.journal(id));
      assertRefused(Kind.BAD_ID, () -> store.delete(id));
    }
  }

  @Test
  void askingForARunThatDoesNotExistLeavesNoFile() {
    assertThatRun(agent.resume(store("folder").journal("typo"))).ended(Status.JOURNAL_FAILED);

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aNewFolderAndAnEmptyFileAreKeptToTheirOwner() throws IOException {
    Path runs = folder.resolve("runs");
    JournalStore store = JournalStore.folder(runs);
    Path file = Files.createFile(runs.resolve("a.jsonl"));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    pause(store, "a");

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(runs)))
        .isEqualTo("rwx------");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void aFileThatIsCutAnywhereIsListedAsItsWholeLinesSay() throws IOException {
    JournalStore store = store("folder");
    agent.run(Task.of("long ".repeat(500)).withJournal(store.journal("a")));
    Desk.finish(agent, store.journal("a"), List::of);
    Files.writeString(folder.resolve("notes.jsonl"), "not a journal\n");
    byte[] whole = Files.readAllBytes(folder.resolve("a.jsonl"));

    for (int length = whole.length; length > 0; length -= 37) {
      Files.write(folder.resolve("a.jsonl"), Arrays.copyOf(whole, length));
      List<String> records = store.journal("a").read();
      for (RunState state : RunState.values()) {
        boolean is = !records.isEmpty() && RunState.after(records.get(records.size() - 1)) == state;
        assertThat(store.list(state))
            .as("cut at " + length)
            .isEqualTo(is ? List.of("a") : List.of());
      }
    }
  }

  @Test
  void aFullStoreInMemoryForgetsWhatHasEndedAndNeverWhatWaits() {
    JournalStore store = store("memory");
    pause(store, "over");
    List<String> waiting = store.journal("over").read();
    Desk.finish(agent, store.journal("over"), List::of);
    for (int i = 0; i < 10_000; i++) {
      try (Journal.Writer writer = store.journal("r" + i).open()) {
        waiting.forEach(record -> writer.append(record, false));
      }
    }

    assertThat(store.list(RunState.FINISHED)).isEmpty();
    assertThatRun(agent.run(Task.of("q").withJournal(store.journal("more"))))
        .ended(Status.JOURNAL_FAILED, "full");
    assertThat(store.list(RunState.WAITING)).hasSize(10_000);
  }
}
