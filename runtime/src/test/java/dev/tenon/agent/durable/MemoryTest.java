package dev.tenon.agent.durable;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.fixtures.Desk;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Long runs and large results on scripted models, each in a JVM with a small heap. */
class MemoryTest {
  @TempDir Path folder;

  // A copy for each step, or a second of each result, would not fit.
  @ParameterizedTest
  @CsvSource({"steps, 4000, 64m", "none, 20, 120m", "folder, 20, 120m", "memory, 20, 120m"})
  void itFits(String load, String count, String heap) throws Exception {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + heap,
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Load.class.getName(),
                load,
                count,
                "3000000",
                folder.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(jvm.getInputStream().readAllBytes(), UTF_8)).contains("all answered");
  }

  @Test
  void resumingDoesNotWriteTheHistoryAgain() {
    Agent agent = new Desk(effect -> {}).agent("react");
    Journal journal = Journal.inMemory();
    agent.run(Task.of("q").withHistory(List.of(Message.user("long ago"))).withJournal(journal));

    assertThatRun(Desk.finish(agent, journal, List::of)).answered("done");
    assertThat(journal.read())
        .filteredOn(record -> record.contains("model_started") && record.contains("long ago"))
        .hasSize(1);
    assertThat(SavedRun.read(journal).outcome().orElseThrow().events(Event.ModelStarted.class))
        .allMatch(asked -> asked.request().toString().contains("long ago"))
        .extracting(asked -> asked.request().messages().size())
        .containsExactly(3, 5, 7, 9, 11);
  }

  @Test
  void aLargeRecordComesBackFromMemory() {
    String record = "\u00e9\ud83d\ude00".repeat(1_000_000);
    Journal journal = Journal.inMemory();

    try (Journal.Writer writer = journal.open()) {
      writer.append(record, false);
    }

    assertThat(journal.read().equals(List.of(record))).isTrue();
  }

  /** Takes the load, how many steps or runs, a result's size, and a folder. */
  static final class Load {
    public static void main(String[] arguments) throws Exception {
      int count = Integer.parseInt(arguments[1]);
      JournalStore folder = JournalStore.folder(Path.of(arguments[3]));
      if (arguments[0].equals("steps")) {
        resumeAfter(count, folder.journal("run"));
      } else {
        JournalStore store = arguments[0].equals("folder") ? folder : JournalStore.inMemory();
        atOnce(count, Integer.parseInt(arguments[2]), store, !arguments[0].equals("none"));
      }
      System.out.println("all answered");
    }

    private static void resumeAfter(int steps, Journal journal) {
      ChatModel model =
          ScriptedModel.answering(
              request -> {
                int made = request.messages().size() / 2 - 1;
                return made == steps
                    ? Message.assistant("done")
                    : Message.assistant("", List.of(ToolCall.of("price", "\"o" + made + "\"")));
              });
      ReActAgent.Builder agent =
          ReActAgent.builder(model).tools(new Desk(effect -> {}).tools()).maxToolCalls(steps);

      assertThatRun(agent.maxSteps(steps).build().run(Task.of("q").withJournal(journal)))
          .ended(Status.STEP_LIMIT);
      assertThatRun(agent.maxSteps(steps + 1).build().resume(journal)).answered("done");
    }

    private static void atOnce(int runs, int chars, JournalStore store, boolean journalled)
        throws Exception {
      Phaser allHaveTheirResult = new Phaser(runs);
      ChatModel model =
          ScriptedModel.answering(
              request -> {
                if (request.messages().size() == 2) {
                  return Message.assistant("", List.of(ToolCall.of("export", "{}")));
                }
                allHaveTheirResult.arriveAndAwaitAdvance();
                return Message.assistant("done");
              });
      Toolset export =
          Toolset.of(
              ToolSpec.builder("export").readOnly(true).build(),
              (arguments, context) -> ToolResult.ofText("a \"row\",1\n".repeat(chars / 10)));
      Agent agent = ReActAgent.builder(model).tools(export).build();
      List<Callable<Outcome>> all =
          IntStream.range(0, runs)
              .mapToObj(
                  i -> journalled ? Task.of("q").withJournal(store.journal("r" + i)) : Task.of("q"))
              .<Callable<Outcome>>map(task -> () -> agent.run(task))
              .toList();
      ExecutorService threads = Executors.newFixedThreadPool(runs);
      try {
        for (Future<Outcome> outcome : threads.invokeAll(all, 2, TimeUnit.MINUTES)) {
          assertThatRun(outcome.get()).answered("done");
        }
      } finally {
        threads.shutdownNow();
      }
    }
  }
}
