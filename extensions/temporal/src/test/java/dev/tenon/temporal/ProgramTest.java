package dev.tenon.temporal;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A plan with loops, conditions, extractions and an answer, on a scripted model. */
class ProgramTest {
  @RegisterExtension static final Cluster cluster = new Cluster();

  private static final String PLAN =
      """
      {"steps": [
        {"id": "E1", "tool": "price", "input": {"order": "o1"}},
        {"id": "E2", "forEach": ["1", "2", "3"], "extract": {"type": "integer"}, "input": "#{item}"},
        {"id": "E3", "forEach": "#E2", "when": "#{item != 2}", "tool": "refund", "input": {"amount": "#{E1 * item}"}},
        {"id": "E4", "when": "#{size(E3) == 0}", "tool": "send", "input": {"body": "none"}}],
       "answer": "#{size(E3)} refunds"}""";

  private final List<String> log = new CopyOnWriteArrayList<>();

  private Agent agent() {
    ScriptedModel model =
        ScriptedModel.answering(
            request -> {
              String asked = request.messages().get(request.messages().size() - 1).text();
              return Message.assistant(asked.matches("\\d") ? asked : PLAN);
            });
    return ReWooAgent.builder(model).name("desk").tools(new Desk(log::add).tools()).build();
  }

  @Test
  void eachItemWaitsByItselfAndTheRunIsRebuiltWithoutACall() throws Exception {
    TemporalRun run = cluster.start(agent());
    assertThatRun(run.await()).ended(Status.WAITING);
    List<Hold> holds = run.waiting();
    assertThat(holds).hasSize(2);

    run.approve(holds.get(1).id(), "ada");
    run.approve(holds.get(0).id(), "ada");

    String answer = cluster.client().newUntypedWorkflowStub(run.id()).getResult(String.class);
    assertThat(answer).isEqualTo("2 refunds");
    assertThat(SavedRun.read(run.journal()).events())
        .filteredOn(
            event -> event instanceof Event.Note note && note.kind() == Event.Note.Kind.SKIPPED)
        .hasSize(2);
    cluster.replay(run, agent());
    assertThat(log).containsExactlyInAnyOrder("price o1", "refund 19.90", "refund 59.70");
  }
}
