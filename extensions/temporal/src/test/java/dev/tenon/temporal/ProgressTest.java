package dev.tenon.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import io.temporal.api.workflow.v1.PendingActivityInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProgressTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  @Test
  @Timeout(value = 2, unit = TimeUnit.MINUTES)
  void theLatestReportIsInTheHeartbeat() throws InterruptedException {
    CountDownLatch seen = new CountDownLatch(1);
    Toolset scan =
        Toolset.of(
            ToolSpec.builder("scan").description("Scans.").readOnly(true).build(),
            (arguments, context) -> {
              context.progress(1, 2, "rows");
              seen.await();
              return ToolResult.done();
            });
    ScriptedModel model = ScriptedModel.calling("scan", "{}").thenSays("Done.");
    Agent agent = ReActAgent.builder(model).name("desk").tools(scan).build();
    TemporalRun run =
        cluster.start(
            TemporalAgents.builder(agent).heartbeatTimeout(Duration.ofSeconds(4)), Task.of("q"));

    String details = "";
    while (details.isEmpty()) {
      Thread.sleep(50);
      details = heartbeatOf(run);
    }
    seen.countDown();

    assertThat(details).isEqualTo("\"1/2 rows\"");
  }

  @Test
  void listenersHearReportsBetweenTheStartOfTheCallAndItsEnd() throws InterruptedException {
    Toolset scan =
        Toolset.of(
            ToolSpec.builder("scan").readOnly(true).build(),
            (arguments, context) -> {
              IntStream.rangeClosed(1, 500).forEach(n -> context.progress(n, 500, "rows"));
              return ToolResult.done();
            });
    BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    ScriptedModel model = ScriptedModel.calling("scan", "{}").thenSays("Done.");

    cluster.start(ReActAgent.builder(model).name("desk").tools(scan).listener(events::add).build());

    List<String> reports = new ArrayList<>();
    for (Event next = events.take(); !(next instanceof Event.ToolEnded); next = events.take()) {
      if (next instanceof Event.ToolProgress report) {
        reports.add(report.progress().toString());
      }
    }
    assertThat(reports).startsWith("1/500 rows").endsWith("500/500 rows").hasSizeLessThan(500);
  }

  private static String heartbeatOf(TemporalRun run) {
    return cluster
        .client()
        .newUntypedWorkflowStub(run.id())
        .describe()
        .getRawDescription()
        .getPendingActivitiesList()
        .stream()
        .map(PendingActivityInfo::getHeartbeatDetails)
        .flatMap(details -> details.getPayloadsList().stream())
        .map(payload -> payload.getData().toStringUtf8())
        .findFirst()
        .orElse("");
  }
}
