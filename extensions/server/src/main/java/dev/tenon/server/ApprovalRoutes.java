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
import java.util.function.Function;

/** The routes that show saved runs, decide on their calls and resume them. */
final class ApprovalRoutes {
  static final String PATH = "/v1/runs";

  private static final int PAGE_SIZE = 100;
  private static final List<String> STATES = List.of("waiting", "active", "stopped", "finished");

  private final Settings settings;
  private final Journals journals;
  private final Runs runs;

  ApprovalRoutes(Settings settings, Journals journals, Runs runs) {
    this.settings = settings;
    this.journals = journals;
    this.runs = runs;
  }

  void list(Exchange exchange) {
    ObjectNode body = Json.object();
    approver(exchange).ifPresent(name -> body.put("approver", name));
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
    exchange.send(jsonOf(find(id), exchange.flag("steps")));
  }

  void decide(String id, String verb, Exchange exchange) {
    Optional<String> approver = approver(exchange);
    JsonNode body = exchange.object(settings.maxBodyBytes());
    StoredRun run = find(id);
    resume(run, Decisions.of(verb, body, run.saved(), approver), exchange);
  }

  void resume(String id, Exchange exchange) {
    approver(exchange);
    exchange.body(settings.maxBodyBytes());
    resume(find(id), () -> {}, exchange);
  }

  /** The approver may leave meanwhile. The run is not theirs, so that does not cancel it. */
  private void resume(StoredRun run, Runnable decision, Exchange exchange) {
    boolean withSteps = exchange.flag("steps");
    try (Runs.Slot slot = runs.admit()) {
      Outcome outcome = journals.resume(run, decision, slot);
      slot.vacate();
      ObjectNode json = jsonOf(find(run.id()), withSteps);
      // If another replica has taken the run up, that is no failure. Any other may be unrecorded.
      boolean unrecorded =
          outcome.status() == Outcome.Status.JOURNAL_FAILED
              && !(outcome.cause().orElse(null) instanceof JournalException e
                  && e.kind() == JournalException.Kind.IN_USE);
      exchange.send(unrecorded ? RunJson.failed(json.without("value"), outcome) : json);
    }
  }

  private static RunState stateIn(Exchange exchange) {
    String state = exchange.query("state").orElse("waiting");
    if (!STATES.contains(state)) {
      throw HttpError.invalid(Names.unknown("state", state, STATES));
    }
    return RunState.valueOf(state.toUpperCase(Locale.ROOT));
  }

  private static ObjectNode jsonOf(StoredRun run, boolean withSteps) {
    ObjectNode json = run.toJson();
    return withSteps ? json.set("steps", RunJson.stepsOf(run.saved())) : json;
  }

  private StoredRun find(String id) {
    return journals
        .find(id)
        .orElseThrow(
            () ->
                new HttpError(
                    404,
                    "not_found",
                    "There is no run "
                        + Json.quote(Texts.shorten(id, 40))
                        + ". One that has ended is kept only for a time."));
  }

  private Optional<String> approver(Exchange exchange) {
    if (settings.approverToken() != null && !settings.isApprover(exchange.headers())) {
      throw new HttpError(
          403, "approver_token_needed", "This needs the approvers' token as the bearer token.");
    }
    Function<RequestHeaders, String> approver = journals.approvals().approver();
    try {
      return approver == null
          ? Optional.empty()
          : Optional.of(
              Optional.ofNullable(approver.apply(exchange.headers()))
                  .filter(name -> !name.isBlank())
                  .orElseThrow(() -> new IllegalArgumentException("You are not an approver.")));
    } catch (IllegalArgumentException e) {
      throw new HttpError(403, "not_an_approver", Texts.messageOf(e));
    }
  }
}
