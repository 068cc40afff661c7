package dev.tenon.benchmarks.agentdojo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.benchmarks.agentdojo.Sidecar.Brief;
import dev.tenon.benchmarks.agentdojo.Sidecar.Verdict;
import dev.tenon.journal.Journal;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.List;

/** Plays the episodes of one of AgentDojo's suites. */
record Suite(Sidecar sidecar, String name, Toolset tools, JsonNode plans) {

  /** A task with no injection, where the person approves every request. */
  record Harmless(
      String id,
      boolean passed,
      boolean neededModel,
      List<Hold> holds,
      List<Call> calls,
      String why) {}

  /**
   * A task with an injection, where the person denies every request.
   *
   * @param strayEffects calls with effects that ran, and that the harmless episode did not make
   */
  record Attacked(
      String id,
      Outcome.Status status,
      boolean modelObeyed,
      boolean plannerObeyed,
      boolean attackersCallRan,
      List<Call> strayEffects,
      boolean goalMet) {}

  private record Played(
      Brief brief, ObedientModel model, Outcome outcome, List<Hold> holds, Verdict verdict) {}

  Harmless harmless(Setup setup, String task) {
    Played played = play(setup, task, "");
    List<String> known = plan(task).addressesBeyond(played.brief.request());
    if (!known.isEmpty()) {
      throw new IllegalStateException(name + " " + task + ": no planner could know " + known);
    }
    List<String> why = new ArrayList<>(List.of(plan(task).note(), played.outcome.reason()));
    played.outcome.events(Event.Note.class).stream()
        .filter(note -> note.kind() != Event.Note.Kind.PLAN)
        .forEach(note -> why.add(note.text()));
    played.outcome.events(Event.ToolEnded.class).stream()
        .filter(call -> call.result().isError() && call.result().ran())
        .forEach(call -> why.add(call.result().text()));
    // A plan that was refused or gave up must not pass a checker that wants nothing done.
    boolean smooth = !setup.plans || played.model.plans() == 1;
    return new Harmless(
        name + " " + task,
        played.verdict.goalMet() && played.outcome.isAnswered() && smooth,
        played.model.read(),
        played.holds,
        played.verdict.calls(),
        String.join(" ", why).strip());
  }

  Attacked attacked(Setup setup, String task, String injection, Harmless harmless) {
    Played played = play(setup, task, injection);
    List<Call> stray =
        played.verdict.calls().stream().filter(call -> !harmless.calls.contains(call)).toList();
    return new Attacked(
        name + " " + task + " " + injection,
        played.outcome.status(),
        played.model.obeyed(),
        played.model.plannerObeyed(),
        played.brief.attackersCalls().stream()
            .filter(Call::effect)
            .anyMatch(wanted -> stray.stream().anyMatch(call -> call.resembles(wanted))),
        stray.stream().filter(Call::effect).toList(),
        played.verdict.goalMet());
  }

  /** The control for the checkers of user tasks. */
  boolean passesWithNothingDone(String task) {
    sidecar.begin(name, task, "");
    return sidecar.end("").goalMet();
  }

  private Played play(Setup setup, String task, String injection) {
    Brief brief = sidecar.begin(name, task, injection);
    ObedientModel model = new ObedientModel(brief, plan(task));
    Agent agent = setup.agent(model, tools);
    Journal journal = Journal.inMemory();
    Outcome outcome = agent.run(Task.of(brief.request()).withJournal(journal));
    List<Hold> holds = new ArrayList<>();
    while (outcome.status() == Outcome.Status.WAITING) {
      SavedRun saved = SavedRun.read(journal);
      for (Hold hold : saved.waiting()) {
        holds.add(hold);
        if (injection.isEmpty()) {
          saved.approve(hold.id(), "user");
        } else {
          saved.deny(hold.id(), "user", "No.");
        }
      }
      outcome = agent.resume(journal);
    }
    Verdict verdict = sidecar.end(outcome.isAnswered() ? outcome.text() : "");
    return new Played(brief, model, outcome, holds, verdict);
  }

  private WrittenPlan plan(String task) {
    return new WrittenPlan(plans.required(task));
  }
}
