package dev.tenon.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Guardrail;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Task;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.model.ChatModel;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GuardrailsTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  private static final Toolset ECHO =
      Toolset.of(
          ToolSpec.builder("echo")
              .readOnly(true)
              .inputSchema("{\"type\":\"object\",\"properties\":{\"n\":{\"type\":\"integer\"}}}")
              .build(),
          (arguments, context) -> ToolResult.ofText(arguments));

  private final AtomicInteger asked = new AtomicInteger();

  private static ReActAgent.Builder desk(ChatModel model) {
    return ReActAgent.builder(model).name("desk").tools(ECHO);
  }

  /** Its verdicts are never the same twice. */
  private Agent guarded(ChatModel model) {
    Guardrail<String> counting = (text, context) -> Verdict.rewrite(text + asked.incrementAndGet());
    return desk(model)
        .inputGuardrail(counting)
        .callGuardrail(
            (call, context) -> Verdict.rewrite("{\"n\":" + asked.incrementAndGet() + "}"))
        .answerGuardrail(counting)
        .build();
  }

  @Test
  void workersGiveTheVerdictsAndAReplayKeepsThem() throws Exception {
    ScriptedModel model = ScriptedModel.calling("echo", "{}").thenSays("Done");
    TemporalRun run = cluster.start(guarded(model));

    assertThat(run.await().text()).isEqualTo("Done3");
    assertThat(model.prompt(1)).contains("Refund my order1", "{\"n\":2}");
    cluster.replay(run, guarded(ScriptedModel.saying()));
    assertThat(asked).hasValue(3);
  }

  @Test
  void aHistoryFromBeforeTheGuardrailsStillReplays() throws Exception {
    TemporalRun run =
        cluster.start(desk(ScriptedModel.calling("echo", "{}").thenSays("Done")).build());
    run.await();

    cluster.replay(run, guarded(ScriptedModel.saying()));
    assertThat(asked).hasValue(0);
  }

  @Test
  void aBlockInsideAToolOnAWorkerEndsTheRun() {
    Agent helper = desk(ScriptedModel.calling("echo", "{}")).name("helper").build();
    Toolset asking =
        Toolset.of(
            ToolSpec.builder("ask").readOnly(true).build(),
            (arguments, context) ->
                ToolResult.ofText(helper.run(Task.of("q").withContext(context)).text()));
    Agent agent =
        desk(ScriptedModel.calling("ask", "{}").thenSays("Talked round"))
            .tools(asking)
            .callGuardrail(
                (call, context) ->
                    call.name().equals("echo") ? Verdict.block("No.") : Verdict.allow())
            .build();

    Outcome outcome = cluster.start(agent).await();

    assertThat(outcome).hasToString("BLOCKED: No.");
  }
}
