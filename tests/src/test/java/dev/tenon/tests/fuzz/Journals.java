package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.checkEqual;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.CRC32;

/**
 * The input says how to damage the journal of a run that waits for approval. Its first character
 * chooses the line after which the file ends. Each further line, {@code old~new}, replaces the last
 * place where {@code old} stands, and {@code $} in either is a line break.
 */
public final class Journals {
  private static final List<String> RECORDS = recorded();
  private static final int SEND_BEGAN = 17;

  private Journals() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    List<String> records = RECORDS.subList(0, 1 + Math.floorMod(input[0] - 'A', RECORDS.size()));
    String damaged = new String((String.join("\n", records) + "\n").getBytes(UTF_8), ISO_8859_1);
    for (String edit : new String(input, 1, input.length - 1, ISO_8859_1).split("\n", -1)) {
      String[] texts = edit.replace('$', '\n').split("~", 2);
      int at = damaged.lastIndexOf(texts[0]);
      if (texts.length == 2 && at >= 0) {
        damaged = damaged.substring(0, at) + texts[1] + damaged.substring(at + texts[0].length());
      }
    }
    byte[] bytes = damaged.getBytes(ISO_8859_1);
    Path file = Files.createTempFile("fuzz", ".jsonl");
    try {
      checkDamaged(Files.write(file, bytes), records);
    } finally {
      Files.delete(file);
    }
    checkResealed(new String(bytes, UTF_8));
  }

  private static void checkDamaged(Path file, List<String> written) throws IOException {
    String before = Files.readString(file, ISO_8859_1);
    Journal journal = Journal.file(file);
    List<String> read = journal.read().stream().map(String::strip).toList();
    List<String> effects = new CopyOnWriteArrayList<>();
    Outcome outcome = agent(effects).resume(journal);
    if (outcome.status() == Status.JOURNAL_FAILED) {
      checkEqual(Files.readString(file, ISO_8859_1), before, "a refused file is left as it is");
      checkEqual(effects, List.of(), "nothing runs from a refused file");
      return;
    }
    checkEqual(read, written.subList(0, read.size()), "only what was written is replayed");
    for (String lost : written.subList(read.size(), written.size())) {
      check(!before.contains(lost), "no whole record is dropped as torn", lost);
    }
    checkEqual(outcome.status(), Status.WAITING, "the run still waits");
    checkEqual(
        effects,
        read.size() < SEND_BEGAN ? List.of("send a") : List.of(),
        "an effect is had once, and none without its approval");
  }

  /** With the numbers and sums made right, the damage reaches the code behind them. */
  private static void checkResealed(String text) {
    Journal journal = Journal.inMemory();
    try (Journal.Writer writer = journal.open()) {
      List<String> lines = text.lines().toList();
      for (int i = 0; i < lines.size(); i++) {
        writer.append(sealed(lines.get(i), i + 1), /* sync= */ false);
      }
    }
    try {
      SavedRun run = SavedRun.read(journal);
      List<Object> shown = new ArrayList<>(List.of(run.agent(), run.outcome(), run.events()));
      for (Hold hold : run.holds()) {
        shown.addAll(
            List.of(hold, hold.since(), hold.expires(), hold.decision(), hold.decidedAt()));
      }
      check(!shown.toString().isEmpty(), "a run that can be read can be shown");
    } catch (JournalException refused) {
      checkEqual(
          agent(new ArrayList<>()).resume(journal).status(),
          Status.JOURNAL_FAILED,
          "what cannot be read is not resumed");
      return;
    }
    Outcome outcome = agent(new CopyOnWriteArrayList<>()).resume(journal);
    if (outcome.status() == Status.CRASHED && outcome.cause().isPresent()) {
      throw new AssertionError(outcome.reason(), outcome.cause().get());
    }
  }

  private static String sealed(String line, int number) {
    String body =
        line.replaceFirst("^\\{\"n\":\\d+,", "{\"n\":" + number + ",")
            .replaceFirst(",\"sum\":\\d+}$", "");
    CRC32 sum = new CRC32();
    sum.update(body.getBytes(UTF_8));
    return body + ",\"sum\":" + sum.getValue() + "}";
  }

  private static Agent agent(List<String> effects) {
    return new Desk(effects::add).agent("router");
  }

  private static List<String> recorded() {
    try (InputStream in = Desk.class.getResourceAsStream("/format-1.jsonl")) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
