package dev.tenon.agent.internal.run;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Handoffs;
import dev.tenon.agent.Observation;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.spi.Stop;
import dev.tenon.internal.Names;
import dev.tenon.internal.Sources;
import dev.tenon.internal.Texts;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Message;
import dev.tenon.model.spi.History;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who speaks for one run: its own loop, or an agent that the conversation was handed off to.
 *
 * <p>The first agent to hand off is the host. It runs each later one as its guest, one after the
 * other, so its hooks hold for them all and theirs for no other. A guest that hands on ends with no
 * speaker, and with the next agent as its holder. So does a host that hands back to a run above it.
 *
 * <p>A holder is the way from a run down to the agent that has the conversation, such as {@code
 * billing/refunds} from a router. Only the loop's thread uses this.
 */
final class Floor {
  private static final int MOST_HANDOFFS = 5;

  private final ActiveRun run;
  private final Scope scope;
  private final Agent agent;
  private final Handoffs handoffs;
  private final Map<String, Agent> team;
  private final @Nullable Floor above;
  private final Cue cue;
  private final List<Briefing.Note> briefings;
  private final Map<StartedStep<Observation>, Optional<String>> targetsOfCalls =
      new LinkedHashMap<>();
  private String holder;
  private String nextHolder = "";
  private @Nullable Cue next;

  /**
   * What a run is told by the one that it speaks for, with the agents that have handed the turn
   * off.
   */
  private record Cue(
      boolean isGuest,
      String holder,
      List<String> handedOff,
      List<Briefing.Note> briefings,
      List<Event.ToolEnded> effects) {
    int handoffs() {
      return handedOff.size();
    }
  }

  /** Unwinds a loop whose turn goes to another agent. */
  private static final class Leaving extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String target;
    final boolean isOwnWish;

    Leaving(String target, boolean isOwnWish) {
      super("The conversation goes to " + target, null, false, false);
      this.target = target;
      this.isOwnWish = isOwnWish;
    }
  }

  Floor(ActiveRun run, Scope scope, ToolContext context, @Nullable Floor above) {
    this.run = run;
    this.scope = scope;
    this.agent = scope.agent();
    this.handoffs = agent.spec().tools().handoffs();
    this.team = teamOf(agent);
    this.above = above;
    this.cue =
        above == null
            ? new Cue(false, scope.holder(), List.of(), List.of(), List.of())
            : requireNonNull(above.next);
    this.holder = cue.holder();
    this.briefings = InputGuard.screen(cue.briefings(), scope, context);
  }

  /** The answer, or nothing if the turn is left to a run above. */
  Optional<String> answer(Supplier<String> loop) {
    boolean goesOn = hosts(first(holder)) && run.allows(requireNonNull(team.get(first(holder))));
    String target = goesOn ? first(holder) : "";
    holder = goesOn ? rest(holder) : holder;
    for (boolean isFirst = true; ; isFirst = false) {
      try {
        boolean isOwn = target.isEmpty() || (isFirst && target.equals(agent.name()));
        String answer = isOwn ? ownAnswer(loop) : guestsAnswer(requireNonNull(team.get(target)));
        scope.setSpeaker(scope.speaker(), join(target, nextHolder));
        return Optional.of(answer);
      } catch (Leaving leaving) {
        target = leaving.target;
        holder = "";
        nextHolder = "";
        awaitCalls();
        if (leaving.isOwnWish) {
          run.note(Event.Note.Kind.HANDOFF, target);
        }
        if (!hosts(target)) {
          scope.setSpeaker("", target);
          return Optional.empty();
        }
      }
    }
  }

  /** Has a member of the loop answer, as a router does with a branch. */
  String handOver(Agent member, String input) {
    String below = isHeldBy(member) ? rest(holder) : "";
    Outcome outcome =
        speak(member, input, new Cue(false, below, cue.handedOff(), briefings, cue.effects()));
    // One that can give the conversation back keeps it until it does.
    boolean keeps =
        outcome.holder().isPresent() || teamOf(member).values().stream().anyMatch(this::isSelf);
    nextHolder = keeps ? join(member.name(), outcome.holder().orElse("")) : "";
    return run.answerOf(member, outcome);
  }

  RuntimeException handOff(String name) {
    if (!handoffs.names().contains(name)) {
      return new Stop(Status.CRASHED, "handOff: " + Names.unknown("agent", name, handoffs.names()));
    }
    return cue.handoffs() < MOST_HANDOFFS ? new Leaving(name, true) : tooMany();
  }

  boolean isHeldBy(Agent member) {
    return first(holder).equals(member.name());
  }

  /** Whether the agent is this run's, or that of a run that this one speaks for. */
  boolean speaksFor(Agent other) {
    return isSelf(other) || (above != null && above.speaksFor(other));
  }

  /** The history for the loop. Not every provider takes calls in a request that has no tools. */
  List<Message> briefed(List<Message> history) {
    if (!cue.isGuest() && briefings.isEmpty()) {
      return history;
    }
    boolean hasTools = !run.tools().isEmpty() || !agent.spec().members().isEmpty();
    List<Message> earlier = hasTools ? history : History.wordsOf(history);
    return Stream.concat(earlier.stream(), briefings.stream().map(Briefing.Note::whole)).toList();
  }

  /** The calls with effects that the agents before this one made in the turn. */
  List<Event.ToolEnded> earlierEffects() {
    return cue.effects();
  }

  /** A tool for each agent that may be handed the conversation now. */
  Toolset tools() {
    return handoffs.tools(
        target -> cue.handoffs() < MOST_HANDOFFS && run.allows(target) && !wouldBounce(target));
  }

  /** A small model takes handing back for reporting, and is then sent the request again. */
  private boolean wouldBounce(Agent target) {
    ChatModel model = agent.spec().model();
    return cue.handedOff().contains(target.name())
        && model != null
        && !model.supports(ChatModel.Feature.ZERO_SHOT);
  }

  /** Takes note of a call that the loop has started. */
  void started(StartedStep<Observation> step, String tool) {
    if (!handoffs.isEmpty()) {
      Optional<String> target = handoffs.targetOf(tool);
      if (target.isPresent() && cue.handoffs() >= MOST_HANDOFFS) {
        throw tooMany();
      }
      targetsOfCalls.put(step, target);
    }
  }

  /** Ends the loop if a call has handed off. Of several such calls, the first counts. */
  void leaveIfAsked() {
    targetsOfCalls.forEach(
        (step, target) -> {
          if (target.isPresent() && step.hasEnded() && !step.result().result().isError()) {
            throw new Leaving(target.get(), true);
          }
        });
  }

  /** Whether some agent of the team has a tool of this name, and none of them has effects by it. */
  boolean onlyReads(String tool) {
    List<ToolSpec> specs =
        team.values().stream()
            .flatMap(one -> one.spec().tools().all().spec(tool).stream())
            .toList();
    return specs.isEmpty()
        ? team.values().stream()
            .anyMatch(it -> it.spec().tools().handoffs().targetOf(tool).isPresent())
        : specs.stream().allMatch(ToolSpec::readOnly);
  }

  private String ownAnswer(Supplier<String> loop) {
    String answer = loop.get();
    leaveIfAsked();
    return answer;
  }

  private String guestsAnswer(Agent guest) {
    Briefing briefing = new Briefing(scope.events(), EditedCalls.allIn(scope));
    List<String> handedOff = Stream.concat(cue.handedOff().stream(), briefing.handedOff()).toList();
    List<Briefing.Note> notes = new ArrayList<>(briefings);
    if (briefing.handoffs() > 0) {
      int most = guest.spec().tools().maxResultChars();
      Briefing.Note note =
          briefing.toNote(most, handedOff.size() < MOST_HANDOFFS, scope.untrustedSources());
      scope.setUntrustedSources(
          Sources.union(scope.untrustedSources(), note.whole().untrustedSources()));
      notes.add(note);
    }
    run.answering().beforeNextAgent();
    List<Event.ToolEnded> effects =
        Stream.concat(cue.effects().stream(), briefing.effects()).toList();
    Outcome outcome = speak(guest, run.input(), new Cue(true, holder, handedOff, notes, effects));
    nextHolder = outcome.holder().orElse("");
    return run.answerOf(guest, outcome);
  }

  private Outcome speak(Agent speaker, String input, Cue given) {
    next = given;
    Outcome outcome = run.leaveTo(speaker, input);
    if (outcome.isAnswered() && outcome.answeredBy().isEmpty()) {
      throw new Leaving(outcome.holder().orElseThrow(), false);
    }
    scope.setSpeaker(outcome.answeredBy(), scope.holder());
    return outcome;
  }

  /** The next agent must know how every call ended, and none may be cut short. */
  private void awaitCalls() {
    targetsOfCalls.keySet().forEach(run::await);
    targetsOfCalls.clear();
  }

  private boolean hosts(String name) {
    Agent target = team.get(name);
    return target != null && !cue.isGuest() && (above == null || !above.speaksFor(target));
  }

  private boolean isSelf(Agent other) {
    return other.spec().equals(agent.spec());
  }

  private static Map<String, Agent> teamOf(Agent agent) {
    try {
      return agent.spec().tools().handoffs().isEmpty()
          ? Map.of(agent.name(), agent)
          : Handoffs.teamOf(agent);
    } catch (IllegalArgumentException mistake) {
      throw new Stop(Status.CRASHED, Texts.messageOf(mistake) + ".", mistake);
    }
  }

  private static Stop tooMany() {
    return new Stop(
        Status.STEP_LIMIT,
        "No agent answered within the limit of " + MOST_HANDOFFS + " hand-offs in a turn.");
  }

  private static String first(String way) {
    return way.split("/", 2)[0];
  }

  private static String rest(String way) {
    return way.substring(Math.min(way.length(), first(way).length() + 1));
  }

  private static String join(String name, String below) {
    return name.isEmpty() || below.isEmpty() ? name + below : name + "/" + below;
  }
}
