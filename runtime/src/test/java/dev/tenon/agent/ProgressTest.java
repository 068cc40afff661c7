package dev.tenon.agent;

import static dev.tenon.fixtures.Fixtures.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.react.ReActAgent;
import dev.tenon.journal.Journal;
import dev.tenon.model.Cancellation;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Progress;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressTest {
  private final List<Event> heard = new CopyOnWriteArrayList<>();
  private final Task task = Task.of("Go").withListener(heard::add);

  private static Toolset scan(Consumer<ToolContext> work) {
    return Toolset.of(
        ToolSpec.builder("scan").description("Scans.").readOnly(true).build(),
        (arguments, context) -> {
          work.accept(context);
          return ToolResult.done();
        });
  }

  private static Agent calling(String name, Toolset tools, String arguments) {
    ScriptedModel model =
        ScriptedModel.calling(tools.specs().get(0).name(), arguments).thenSays("Done.");
    return ReActAgent.builder(model).name(name).description("Works.").tools(tools).build();
  }

  private static void count(ToolContext context, int total) {
    for (int i = 1; i <= total; i++) {
      context.progress(i, total, "rows");
    }
  }

  private List<String> reports() {
    return heard.stream()
        .filter(Event.ToolProgress.class::isInstance)
        .map(event -> ((Event.ToolProgress) event).progress().toString())
        .toList();
  }

  @Test
  void aNestedCallsReportsComeOnceBetweenItsStartAndItsEnd() {
    Agent inner = calling("inner", scan(context -> count(context, 2)), "{}");

    calling("outer", inner.asTool(), "{\"input\":\"Go\"}").run(task);

    assertThat(reports()).containsExactly("1/2 rows", "2/2 rows");
    assertThat(heard)
        .filteredOn(event -> event.path().matches("outer/.*inner.*/[^/]*scan[^/]*"))
        .map(event -> event.getClass().getSimpleName())
        .containsExactly("ToolStarted", "ToolProgress", "ToolProgress", "ToolEnded");
  }

  @Test
  void aMillionReportsAreThinnedAndKeptNowhere() {
    Journal journal = Journal.inMemory();

    Outcome outcome =
        calling("a", scan(context -> count(context, 1_000_000)), "{}")
            .run(task.withJournal(journal));

    long millis = outcome.events(Event.ToolEnded.class).get(0).duration().toMillis();
    assertThat(reports()).startsWith("1/1000000 rows").endsWith("1000000/1000000 rows");
    assertThat(reports().size()).isBetween(21, 22 + (int) (millis / 500));
    assertThat(outcome.events(Event.ToolProgress.class)).isEmpty();
    assertThat(String.join("", journal.read())).doesNotContain("rows");
  }

  @Test
  void theLatestReportOfASilentCallComesWhileItRuns() {
    CountDownLatch seen = new CountDownLatch(1);
    Toolset tools =
        scan(
            context -> {
              count(context, 50);
              await(seen);
            });

    calling("a", tools, "{}")
        .run(
            task.withListener(
                event -> {
                  if (event instanceof Event.ToolProgress report
                      && report.progress().done().orElse(0) == 50) {
                    seen.countDown();
                  }
                }));

    assertThat(reports()).endsWith("50/50 rows").doesNotHaveDuplicates();
    assertThat(heard).noneMatch(e -> e instanceof Event.ToolEnded end && end.result().isError());
  }

  @Test
  void aCallThatIsCutShortKeepsItsLastReport() {
    Cancellation signal = new Cancellation();
    Toolset tools =
        scan(
            context -> {
              count(context, 50);
              signal.cancel();
            });

    calling("a", tools, "{}").run(task.withCancellation(signal));

    assertThat(reports()).endsWith("50/50 rows");
  }

  @Test
  void otherThreadsMayReportUntilTheCallEnds() {
    AtomicReference<ToolContext> kept = new AtomicReference<>();
    Toolset tools =
        scan(
            context -> {
              kept.set(context);
              IntStream.range(0, 8).parallel().forEach(i -> context.progress("part " + i));
            });
    ScriptedModel model = ScriptedModel.calling("scan", "{}").thenSays("Done.");

    ReActAgent.builder(model)
        .tools(tools)
        .modelInterceptor(
            chain -> {
              if (kept.get() != null) {
                kept.get().progress("late");
              }
              return chain.proceed();
            })
        .build()
        .run(task);

    assertThat(reports()).hasSize(8).doesNotContain("late");
  }

  @Test
  void outsideARunOnlyReceiversHear() {
    List<Progress> got = new ArrayList<>();
    Toolset tools = scan(context -> count(context, 1));

    assertThat(tools.call("scan", "{}").isError()).isFalse();
    tools.call("scan", "{}", ToolContext.empty().withProgress(got::add).withProgress(got::add));

    assertThat(got).containsExactly(Progress.of(1, 1, "rows"), Progress.of(1, 1, "rows"));
  }

  @Test
  void whatCannotBeShownIsLeftOutOrSpelt() {
    assertThat(Progress.of(Double.NaN, 5, "a")).hasToString("a");
    assertThat(Progress.of(-1, 5, "a")).hasToString("a");
    assertThat(Progress.of(0.5, Double.POSITIVE_INFINITY, "")).hasToString("0.5");
    assertThat(Progress.of(100, 0, "a\r\nb\u001b[2J")).hasToString("100 a b\\u001b[2J");
    assertThat(Progress.of(1, 2, "\0".repeat(9999)).message()).hasSize(503);
  }
}
