package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.RunState;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The routes that show saved runs, decide on their calls and resume them. */
final class ApprovalRoutes {
  static final String PATH = "/v1/runs";

  private static final int PAGE_SIZE = 100;
  private static final List<String> STATES = List.of("waiting", "active", "stopped", "finished");

  private final Settings settings;
  private final Journals journals;
  private final Runs runs;
  private final Roles roles;

  ApprovalRoutes(Settings settings, Journals journals, Runs runs) {
    this.settings = settings;
    this.journals = journals;
    this.runs = runs;
    this.roles = new Roles(settings, journals.approvals());
  }

  void list(Exchange exchange) {
    ObjectNode body = Json.object();
    roles.requireApprover(exchange.headers()).ifPresent(name -> body.put("approver", name));
    String offset = exchange.query("offset").orElse("0");
    if (!offset.matches("\\d{1,9}")) {
      throw HttpError.invalid("offset must be the next_offset of the page before.");
    }
    List<String> ids = journals.approvals().store().list(stateIn(exchange));
    ArrayNode page = body.putArray("runs");
    int at = Integer.parseInt(offset);
    for (; at < ids.size() && page.size() < PAGE_SIZE; at++) {
      journals.findIfReadable(ids.get(at)).ifPresent(run -> page.add(run.toJson()));
    }
    exchange.send(at < ids.size() ? body.put("next_offset", at) : body);
  }

  void show(String id, Exchange exchange) {
    exchange.send(jsonOf(find(id, exchange), exchange.flag("steps")));
  }

  void decide(String id, String verb, Exchange exchange) {
    Optional<String> approver = roles.requireApprover(exchange.headers());
    JsonNode body = exchange.object(settings.bodyLimits().withoutMedia());
    StoredRun run = find(id, exchange);
    resume(
        run,
        Decisions.of(verb, body, run.saved(), () -> journals.withTools(run), approver),
        exchange);
  }

  /** An answer approves nothing, so whoever may read the run may give it. */
  void answer(String id, Exchange exchange) {
    JsonNode body = exchange.object(settings.bodyLimits().withoutMedia());
    StoredRun run = find(id, exchange);
    resume(run, Decisions.answer(body, run.saved(), roles.nameOf(exchange.headers())), exchange);
  }

  /** Resuming decides nothing, so the requester may, unless the run waits for an approver. */
  void resume(String id, Exchange exchange) {
    exchange.body(settings.bodyLimits().withoutMedia());
    StoredRun run = find(id, exchange);
    if (run.saved().waiting().stream().anyMatch(hold -> hold.question().isEmpty())) {
      roles.requireApprover(exchange.headers());
    }
    resume(run, () -> {}, exchange);
  }

  /** The client may leave meanwhile. It can look the run up, so that does not cancel it. */
  private void resume(StoredRun run, Runnable decision, Exchange exchange) {
    boolean withSteps = exchange.flag("steps");
    String id = run.id();
    try (Runs.Slot slot = runs.admit()) {
      Optional<Failure> unrecorded =
          Optional.of(journals.resume(run, decision, slot))
              .filter(ApprovalRoutes::mayBeUnrecorded)
              .map(Failure::of);
      slot.vacate();
      ObjectNode json = jsonOf(journals.find(id).orElseThrow(() -> noRun(id)), withSteps);
      unrecorded.ifPresent(failure -> RunJson.failed(json, failure));
      exchange.send(json);
    }
  }

  /** If another replica has taken the run up, that is no failure. */
  private static boolean mayBeUnrecorded(Outcome outcome) {
    return outcome.status() == Outcome.Status.JOURNAL_FAILED
        && !(outcome.cause().orElse(null) instanceof JournalException e
            && e.kind() == JournalException.Kind.IN_USE);
  }

  private static RunState stateIn(Exchange exchange) {
    String state = exchange.query("state").orElse("waiting");
    if (!STATES.contains(state)) {
      throw HttpError.invalid(Names.unknown("state", state, STATES));
    }
    return RunState.valueOf(state.toUpperCase(Locale.ROOT));
  }

  private static ObjectNode jsonOf(StoredRun run, boolean withSteps) {
    ObjectNode json =
        MediaJson.addedTo(
            run.toJson(), run.saved().outcome().map(Outcome::media).orElse(List.of()));
    return withSteps ? json.set("steps", RunJson.stepsOf(run.saved(), /* whole= */ false)) : json;
  }

  /** To anyone who may not read it, a run does not exist. */
  private StoredRun find(String id, Exchange exchange) {
    return journals
        .find(id)
        .filter(run -> roles.mayRead(exchange.headers(), run))
        .orElseThrow(() -> noRun(id));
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
