package dev.tenon.agent.durable;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hooks;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.TurnJson;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolInterceptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JournalFileTest {
  private final List<String> effects = new CopyOnWriteArrayList<>();
  private final Desk desk = new Desk(effects::add);
  private final Agent agent = desk.agent("router");
  private Path file;

  @BeforeEach
  void pauseARun(@TempDir Path folder) {
    file = folder.resolve("run.jsonl");
    assertThatRun(agent.run(Task.of("q \u00e9\n\u2028 \ud800").withJournal(Journal.file(file))))
        .ended(Status.WAITING);
  }

  private void edit(UnaryOperator<String> change) throws IOException {
    Files.writeString(file, change.apply(Files.readString(file)));
  }

  private void assertFinishes() {
    assertThatRun(Desk.finish(agent, Journal.file(file), () -> effects)).answered("done");
    assertThat(effects).containsExactly("send a", "refund 19.90", "send b ok");
  }

  private void assertRefused(String... mentioning) throws IOException {
    byte[] before = Files.readAllBytes(file);
    assertThatRun(agent.resume(Journal.file(file))).ended(Status.JOURNAL_FAILED, mentioning);
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void onlyItsOwnerCanReadItAndAnyTextComesBack() throws IOException {
    assertThat(SavedRun.read(Journal.file(file)).input()).isEqualTo("q \u00e9\n\u2028 \ud800");
    assumeTrue(
        file.getFileSystem().supportedFileAttributeViews().contains("posix"),
        "no POSIX permissions here");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 30, 150})
  void aTornLastLineIsSurvived(int lost) throws IOException {
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - lost));

    assertFinishes();
  }

  @Test
  void aCopyThatWindowsSavedReadsTheSame() throws IOException {
    edit(text -> "\uFEFF" + text.replace("\n", "\r\n") + "\r\n");

    assertFinishes();
  }

  @Test
  void aChangedLineIsRefused() throws IOException {
    edit(text -> text.replace("{\\\"amount\\\":19.90}", "{\\\"amount\\\":99.90}"));

    assertRefused("damaged at line");
  }

  @Test
  void aMissingLineIsRefused() throws IOException {
    edit(text -> text.replaceFirst("\\{\"n\":5,.*\n", ""));

    assertRefused("damaged at line 5");
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    edit(text -> text.replace("\"format\":2", "\"format\":3"));

    assertRefused("format 3", "newer");
  }

  @Test
  void anotherFileIsNeverWrittenOver() throws IOException {
    edit(text -> "my notes");

    assertRefused("not a journal");
    assertThatRun(agent.run(Task.of("q").withJournal(Journal.file(file))))
        .ended(Status.JOURNAL_FAILED, "not empty");
    assertThat(file).hasContent("my notes");
  }

  @Test
  void aSecondWriterIsRefusedButAReaderIsNot() throws IOException {
    try (Journal.Writer writer = Journal.file(file).open()) {
      assertThatRun(agent.resume(Journal.file(file))).ended(Status.JOURNAL_FAILED, "in use");
      assertThat(Journal.file(file).read()).isEqualTo(writer.records());
    }
    assertFinishes();
  }

  @ParameterizedTest
  @ValueSource(strings = {"format-1.jsonl", "0.1.0.jsonl"})
  void aJournalOfFormatOneIsResumed(String name) throws IOException {
    try (var fixture = JournalFileTest.class.getResourceAsStream(name)) {
      Files.writeString(file, new String(fixture.readAllBytes(), UTF_8));
    }
    int asked = desk.modelCalls.get();

    assertFinishes();
    assertThat(desk.modelCalls).as("only the solver is asked").hasValue(asked + 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void untrustedTextHoldsNoCallOfARunThatFormatOneBegan(boolean old) throws IOException {
    if (old) {
      try (var fixture = JournalFileTest.class.getResourceAsStream("0.1.0.jsonl")) {
        Files.write(file, fixture.readAllBytes());
      }
    }
    ToolInterceptor marking = chain -> chain.proceed().withUntrustedSources(List.of("bank"));
    SavedRun saved = SavedRun.read(Journal.file(file));
    saved.approve(saved.waiting().get(0).id(), "Ada");

    assertThatRun(agent.inside(Hooks.of(List.of(marking), List.of())).resume(Journal.file(file)))
        .ended(old ? Status.ANSWERED : Status.WAITING);
  }

  @Test
  void aTurnOfFormatOneIsRead() throws IOException {
    ToolCall call = ToolCall.of("c1", "refund", "{}");

    try (var fixture = JournalFileTest.class.getResourceAsStream("0.1.0-turn.json")) {
      assertThat(TurnJson.read(new String(fixture.readAllBytes(), UTF_8)))
          .containsExactly(
              Message.user("q"),
              Message.assistant("", List.of(call)).withProviderData(ProviderData.of("f", "{}")),
              Message.toolResult(call, "no", true),
              Message.assistant("denied"));
    }
  }

  @Test
  void aFileThatIsMadeDuringAReadIsMissingOrEmpty() throws Exception {
    for (int i = 0; i < 300; i++) {
      Path coming = file.resolveSibling(i + ".jsonl");
      FutureTask<Path> made = new FutureTask<>(() -> Files.createFile(coming));
      new Thread(made).start();
      do {
        try {
          assertThat(Journal.file(coming).read()).isEmpty();
        } catch (JournalException e) {
          assertThat(e.kind()).isEqualTo(JournalException.Kind.NO_SUCH_RUN);
        }
      } while (!made.isDone());
      assertThat(made.get()).exists();
    }
  }
}
