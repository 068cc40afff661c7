package dev.tenon.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.Event;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds a saved run for a client, and gives as much of it as that client may see. */
final class RunAccess {
  private final Agent agent;
  private final Journals journals;
  private final Roles roles;

  RunAccess(Agent agent, Journals journals, Roles roles) {
    this.agent = agent;
    this.journals = journals;
    this.roles = roles;
  }

  /** To anyone who may not read it, a run does not exist. */
  StoredRun find(String id, Exchange exchange) {
    return journals
        .current(id)
        .filter(run -> roles.mayRead(exchange.headers(), run))
        .orElseThrow(() -> noRun(id));
  }

  /** False for someone who has only the link to a later turn, whose requests quote earlier ones. */
  boolean seesHistory(StoredRun run, Exchange exchange) {
    return run.turn()
        .map(turn -> turn.number() == 0 || roles.ownsOrApproves(exchange.headers(), turn))
        .orElse(true);
  }

  boolean seesPrompts(Exchange exchange) {
    return roles.isApprover(exchange.headers()) || roles.areAllAlike();
  }

  /** Its files are only named. */
  ObjectNode jsonOf(StoredRun run, Exchange exchange) {
    ObjectNode json = run.toJson();
    run.turn()
        .filter(turn -> roles.ownsOrApproves(exchange.headers(), turn))
        .ifPresent(turn -> json.put("conversation", turn.conversation()));
    if (List.of(RunStatus.FAILED, RunStatus.UNFINISHED).contains(run.status())
        && journals.canResume(run)) {
      json.put("resumable", true);
    }
    List<Hold> holds = run.saved().holds();
    for (int i = 0; i < holds.size(); i++) {
      Hold hold = holds.get(i);
      if (hold.reason() == Hold.Reason.APPROVAL
          && run.saved().waiting().contains(hold)
          && json.path("holds").get(i) instanceof ObjectNode shown) {
        toolOf(hold, run)
            .ifPresent(tool -> shown.set("parameters", Json.parse(tool.inputSchema())));
      }
    }
    return json;
  }

  /** The run once work on it has ended here. Its journal may be gone, or lack that end. */
  ObjectNode jsonAfter(
      ObjectNode before, Optional<StoredRun> now, Optional<Outcome> end, Exchange exchange) {
    if (now.isEmpty()) {
      RunJson.ended(before, end.orElseThrow(() -> noRun(before.path("id").asText())));
      return before;
    }
    ObjectNode json = jsonOf(now.get(), exchange);
    end.filter(outcome -> !now.get().running() && mayBeUnrecorded(outcome))
        .ifPresent(outcome -> RunJson.failed(json, Failure.of(outcome)));
    return json;
  }

  /** If another request or replica got to the run first, that is no failure. */
  private static boolean mayBeUnrecorded(Outcome outcome) {
    return outcome.status() == Outcome.Status.JOURNAL_FAILED
        && !(outcome.cause().orElse(null) instanceof JournalException e
            && (e.kind() == JournalException.Kind.IN_USE
                || e.kind() == JournalException.Kind.NOT_EMPTY));
  }

  /** The tool of that name in the innermost agent above the call. */
  private Optional<ToolSpec> toolOf(Hold hold, StoredRun run) {
    String caller = "";
    for (Event event : run.saved().events()) {
      if (event instanceof Event.RunStarted start && hold.path().startsWith(start.path() + "/")) {
        caller = start.agent();
      }
    }
    List<Agent> all = new ArrayList<>(List.of(agent));
    for (int i = 0; i < all.size(); i++) {
      Optional<ToolSpec> tool = all.get(i).spec().tools().all().spec(hold.call().name());
      if (all.get(i).name().equals(caller) && tool.isPresent()) {
        return tool;
      }
      all.get(i).spec().nestedAgents().stream().filter(it -> !all.contains(it)).forEach(all::add);
    }
    return Optional.empty();
  }

  private static HttpError noRun(String id) {
    return new HttpError(
        404,
        "not_found",
        "There is no run "
            + Json.quote(Texts.shorten(id, 40))
            + " that you may read. One that has ended is kept only for a time.");
  }
}
