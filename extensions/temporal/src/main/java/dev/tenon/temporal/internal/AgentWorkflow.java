package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.UpdateMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/** One run of an agent. The names and payloads here are in stored histories. */
@WorkflowInterface
public interface AgentWorkflow {
  String TYPE = "TenonAgent";
  String DECIDE = "decide";
  String REST = "rest";
  String WAITING = "waiting";
  String VERDICT = "verdict";
  String JOURNAL = "journal";

  /** The type of the failure of a run that could not begin. Others have an outcome's status. */
  String BAD_TASK = "BAD_TASK";

  int PAGE_CHARS = 250_000;

  /** Gives the answer, or fails. */
  @WorkflowMethod(name = TYPE)
  String run(@Nullable JsonNode order);

  /** Takes a {@link Decision}. */
  @SignalMethod(name = DECIDE)
  void decide(@Nullable JsonNode decision);

  /** Returns true once the run waits for a person, or false once it is over. */
  @UpdateMethod(name = REST)
  boolean rest();

  /** The calls that wait, each with its {@code hold}, {@code reason} and {@code call}. */
  @QueryMethod(name = WAITING)
  JsonNode waiting();

  /** What became of the decision with this id. Null until the run has taken it in. */
  @QueryMethod(name = VERDICT)
  @Nullable Verdict verdict(String decision);

  /** A page of the journal's text, from this character on. */
  @QueryMethod(name = JOURNAL)
  String journal(int from);
}
