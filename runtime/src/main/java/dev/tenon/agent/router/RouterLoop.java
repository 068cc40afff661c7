package dev.tenon.agent.router;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event.Note;
import dev.tenon.agent.Lookup;
import dev.tenon.agent.Loop;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Prompts;
import dev.tenon.agent.Route;
import dev.tenon.agent.Route.Decider;
import dev.tenon.agent.Run;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Choose a branch, and hand over to it.
 *
 * @param triage null if the model decides every request
 */
record RouterLoop(
    List<Agent> all,
    @Nullable Agent fallback,
    RouterPrompts prompts,
    Examples examples,
    @Nullable Triage triage)
    implements Loop {

  @Override
  public Optional<Lookup> lookup() {
    return Optional.ofNullable(triage);
  }

  @Override
  public boolean onlyHandsOver() {
    return true;
  }

  @Override
  public String answer(Run run) {
    if (run.input().isBlank()) {
      throw run.fail(Status.BLANK_INPUT, "The input is blank.");
    }
    List<Agent> branches = all.stream().filter(run::allows).toList();
    if (branches.isEmpty()) {
      throw run.fail(Status.DECLINED, "The task's filter on tools leaves no branch.");
    }
    Optional<Agent> holder = branches.stream().filter(run::isHeldBy).findAny();
    if (holder.isPresent()) {
      return run.handOver(holder.get(), run.input());
    }
    Route route = choose(run, branches);
    run.note(route);
    Agent branch =
        branches.stream()
            .filter(one -> one.name().equals(route.branch()))
            .findFirst()
            .orElseThrow(() -> run.fail(Status.DECLINED, "The request fits no branch."));
    return run.handOver(branch, run.input());
  }

  private Route choose(Run run, List<Agent> branches) {
    Agent rest = fallback != null && branches.contains(fallback) ? fallback : null;
    Finding finding =
        run.lookUp(() -> Question.of(run, without(branches)).write())
            .map(Finding::read)
            .orElse(null);
    if (finding == null) {
      return new Route(ask(run, Menu.plain(branches, rest), rest), Decider.MODEL, List.of());
    }
    if (finding.decider() != Decider.MODEL) {
      return finding.routeTo(
          finding.branches().stream().findFirst().orElse(rest == null ? "" : rest.name()));
    }
    if (!finding.failure().isEmpty()) {
      run.note(
          Note.Kind.CORRECTION, "The embedder failed, so the model routes. " + finding.failure());
    }
    Menu menu = Menu.after(finding, branches, rest, examples);
    String chosen = ask(run, menu, rest);
    return finding.routeTo(rest == null && chosen.equals(menu.rest()) ? "" : chosen);
  }

  private List<Agent> without(List<Agent> branches) {
    return branches.size() == all.size()
        ? List.of()
        : all.stream().filter(branch -> !branches.contains(branch)).toList();
  }

  /** The name of the option that the model takes. */
  private String ask(Run run, Menu menu, @Nullable Agent rest) {
    List<Message> corrections = new ArrayList<>();
    for (int attempt = 1; ; attempt++) {
      List<Message> soFar = List.copyOf(corrections);
      Function<List<Message>, ChatRequest> request =
          turns -> prompts.open(run, turns, menu).followedBy(soFar);
      String reply = run.await(run.startAskWithHistory("route", request)).text();
      List<String> named = menu.namedIn(reply);
      if (named.size() == 1) {
        return named.get(0);
      }
      String feedback = RouterPrompts.feedback(named, menu.names());
      if (attempt >= run.replyAttempts()) {
        if (rest != null) {
          return rest.name();
        }
        throw run.fail(Status.UNUSABLE_REPLY, "The model did not choose a branch. " + feedback);
      }
      run.note(Note.Kind.CORRECTION, feedback);
      corrections.addAll(Prompts.correction(reply, feedback));
    }
  }
}
