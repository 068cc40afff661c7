package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Outcome;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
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
  private final RunAccess access;

  ApprovalRoutes(Settings settings, Journals journals, Runs runs, Roles roles, RunAccess access) {
    this.settings = settings;
    this.journals = journals;
    this.runs = runs;
    this.roles = roles;
    this.access = access;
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
      journals
          .currentIfReadable(ids.get(at))
          .map(run -> access.jsonOf(run, exchange))
          .ifPresent(
              run ->
                  page.add(
                      run.put(
                          "input", Texts.shorten(run.path("input").asText(), Steps.LONGEST_TEXT))));
    }
    exchange.send(at < ids.size() ? body.put("next_offset", at) : body);
  }

  void show(String id, Exchange exchange) {
    StoredRun run = access.find(id, exchange);
    exchange.send(whole(access.jsonOf(run, exchange), run, exchange.flag("steps"), exchange));
  }

  void decide(String id, String verb, Exchange exchange) {
    Optional<String> approver = roles.requireApprover(exchange.headers());
    JsonNode body = exchange.object(settings.bodyLimits().withoutMedia());
    StoredRun run = access.find(id, exchange);
    resume(
        run,
        Decisions.of(verb, body, run.saved(), () -> journals.withTools(run), approver),
        exchange);
  }

  /** An answer approves nothing, so whoever may read the run may give it. */
  void answer(String id, Exchange exchange) {
    JsonNode body = exchange.object(settings.bodyLimits().withoutMedia());
    StoredRun run = access.find(id, exchange);
    resume(run, Decisions.answer(body, run.saved(), roles.nameOf(exchange.headers())), exchange);
  }

  /** Resuming decides nothing, so the requester may, unless the run waits for an approver. */
  void resume(String id, Exchange exchange) {
    exchange.body(settings.bodyLimits().withoutMedia());
    StoredRun run = access.find(id, exchange);
    if (run.saved().waiting().stream().anyMatch(hold -> hold.question().isEmpty())) {
      roles.requireApprover(exchange.headers());
    }
    resume(run, () -> {}, exchange);
  }

  /** The client may leave meanwhile. It can look the run up, so that does not cancel it. */
  private void resume(StoredRun run, Runnable decision, Exchange exchange) {
    boolean withSteps = exchange.flag("steps");
    boolean waits = exchange.flag("wait", /* otherwise= */ true);
    Runs.Slot slot = runs.admit();
    Journals.Resumption rest;
    try {
      rest = journals.resume(run, decision, slot);
    } catch (RuntimeException | Error e) {
      slot.close();
      throw e;
    }
    if (waits) {
      try (slot) {
        rest.run();
        exchange.send(jsonAfter(run, rest.live(), withSteps, exchange));
      }
    } else {
      rest.live().detach(rest.work(), slot::close);
      exchange.send(202, jsonAfter(run, rest.live(), withSteps, exchange));
    }
  }

  private ObjectNode jsonAfter(StoredRun run, LiveRun live, boolean withSteps, Exchange exchange) {
    Optional<StoredRun> now = journals.current(run.id());
    ObjectNode json = access.jsonAfter(run.toJson(), now, live.outcome(), exchange);
    return whole(json, now.orElse(run), withSteps, exchange);
  }

  private static RunState stateIn(Exchange exchange) {
    String state = exchange.query("state").orElse("waiting");
    if (!STATES.contains(state)) {
      throw HttpError.invalid(Names.unknown("state", state, STATES));
    }
    return RunState.valueOf(state.toUpperCase(Locale.ROOT));
  }

  /** With the bytes of the answer's files, and perhaps the steps. */
  private ObjectNode whole(ObjectNode json, StoredRun run, boolean withSteps, Exchange exchange) {
    if (json.has("media")) {
      MediaJson.addedTo(json, run.saved().outcome().map(Outcome::media).orElse(List.of()));
    }
    if (withSteps) {
      json.set("steps", RunJson.stepsOf(run.saved(), access.seesHistory(run, exchange)));
    }
    return json;
  }
}
