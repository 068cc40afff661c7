package dev.tenon.agent.durable;

import static dev.tenon.agent.durable.ResumeTest.EFFECTS;
import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.JournalStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes that are killed, or cannot write. */
class CrashTest {
  @TempDir Path folder;

  /** Starts or resumes a desk whose effects go to a file, and hangs at one moment. */
  static final class Victim {
    private final Path folder;
    private final String hangAt;

    Victim(Path folder, String hangAt) {
      this.folder = folder;
      this.hangAt = hangAt;
    }

    public static void main(String[] arguments) {
      System.out.println(new Victim(Path.of(arguments[0]), arguments[2]).finish(arguments[1]));
    }

    Outcome finish(String kind) {
      Desk desk = new Desk(this::perform);
      desk.beforeReply = () -> reach("asking after " + effects().size());
      Agent agent = desk.agent(kind);
      Journal journal = JournalStore.folder(folder).journal("run");
      if (!Files.exists(folder.resolve("run.jsonl"))) {
        Outcome first = agent.run(Task.of("q").withJournal(journal));
        if (first.status() != Status.WAITING) {
          return first;
        }
      }
      return Desk.finish(agent, journal, this::effects);
    }

    List<String> effects() {
      try {
        Path log = folder.resolve("effects");
        return Files.exists(log) ? Files.readAllLines(log) : List.of();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private void perform(String effect) {
      reach("before " + effect);
      try {
        Files.writeString(
            folder.resolve("effects"),
            effect + "\n",
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      reach("after " + effect);
    }

    private void reach(String moment) {
      if (moment.equals(hangAt)) {
        System.out.println("hanging");
        try {
          // Its input ends only if the test has died, and then it must not stay behind.
          System.in.readAllBytes();
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }

  private Process start(String kind, String hangAt, String... wrapper) throws IOException {
    List<String> command = new ArrayList<>(List.of(wrapper));
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-cp",
            System.getProperty("java.class.path"),
            Victim.class.getName(),
            folder.toString(),
            kind,
            hangAt));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  private void assertFinishes(String kind) {
    Victim survivor = new Victim(folder, "never");
    assertThatRun(survivor.finish(kind)).answered("done");
    assertThat(survivor.effects()).isEqualTo(EFFECTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"react", "rewoo", "router"})
  void killedBeforeAnEffectAfterOneAndInAModelCallItRepeatsNothing(String kind) throws Exception {
    JournalStore store = JournalStore.folder(folder);
    for (String moment : List.of("before send a", "after refund 19.90", "asking after 3")) {
      Process victim = start(kind, moment);
      try {
        assertThat(victim.inputReader().lines().anyMatch("hanging"::equals)).as(moment).isTrue();
        assertThat(store.abandoned()).isEmpty();
        StoreTest.assertRefused(Kind.IN_USE, () -> store.journal("run").open());
      } finally {
        // Through its handle, which does not close its input first.
        victim.toHandle().destroyForcibly();
        victim.waitFor();
      }
      assertThat(store.abandoned()).containsExactly("run");
    }

    assertFinishes(kind);
    assertThat(SavedRun.read(store.journal("run")).holds())
        .extracting(
            hold -> hold.call().name() + " " + hold.reason() + " " + hold.decision().orElseThrow())
        .containsExactly(
            "send EFFECT_UNKNOWN APPROVED",
            "refund APPROVAL APPROVED",
            "refund EFFECT_UNKNOWN CONFIRMED");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFileThatCannotGrowStopsTheRunAndNothingIsLost(@TempDir Path trial) throws Exception {
    new Victim(trial, "never").finish("react");
    String whole = Files.readString(trial.resolve("run.jsonl"));
    // Room for the first effect, and not for the request for approval. A block has 512 bytes.
    int blocks = whole.indexOf("\"type\":\"held\"") / 512 - 1;

    Process victim =
        start("react", "never", "sh", "-c", "ulimit -f " + blocks + " && exec \"$@\"", "sh");
    String said = new String(victim.getInputStream().readAllBytes(), UTF_8);
    victim.waitFor();

    assertThat(said).contains("JOURNAL_FAILED", "cannot be written");
    assertThat(folder.resolve("run.jsonl")).hasSize(blocks * 512L);
    assertThat(new Victim(folder, "never").effects()).containsExactly("send a");
    assertFinishes("react");
  }
}
