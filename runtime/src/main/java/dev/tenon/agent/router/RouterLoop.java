package dev.tenon.agent.router;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event.Note;
import dev.tenon.agent.Loop;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Run;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Choose a branch, and hand over to it. */
record RouterLoop(List<Agent> all, @Nullable Agent fallback, RouterPrompts prompts)
    implements Loop {

  @Override
  public String answer(Run run) {
    Agent branch = choose(run, all.stream().filter(run::allows).toList());
    run.note(Note.Kind.ROUTE, branch.name());
    return run.handOver(branch, run.input());
  }

  private Agent choose(Run run, List<Agent> branches) {
    if (branches.isEmpty()) {
      throw run.fail(Status.DECLINED, "The task's filter on tools leaves no branch.");
    }
    List<String> names = branches.stream().map(Agent::name).toList();
    List<Message> corrections = new ArrayList<>();
    for (int attempt = 1; ; attempt++) {
      List<Message> soFar = List.copyOf(corrections);
      Function<List<Message>, ChatRequest> request =
          turns -> prompts.open(run, turns, branches, fallback).followedBy(soFar);
      String reply = run.await(run.startAskWithHistory("route", request)).text();
      List<String> named = RouteParser.namedIn(reply, names);
      if (named.size() == 1) {
        return branches.get(names.indexOf(named.get(0)));
      }
      String feedback = RouterPrompts.feedback(named, names);
      if (attempt >= run.replyAttempts()) {
        if (fallback != null && branches.contains(fallback)) {
          return fallback;
        }
        throw run.fail(Status.UNUSABLE_REPLY, "The model did not choose a branch. " + feedback);
      }
      run.note(Note.Kind.CORRECTION, feedback);
      corrections.addAll(Prompts.correction(reply, feedback));
    }
  }
}
