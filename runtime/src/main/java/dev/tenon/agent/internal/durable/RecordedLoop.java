package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a journal says of one agent's run, nested or not, beyond its events. */
final class RecordedLoop {
  /** The steps that the loop started, in their order. */
  final Set<String> started = new LinkedHashSet<>();

  /** The steps that it saw end, in their order. */
  final Set<String> seen = new LinkedHashSet<>();

  /** The steps that it went on from, by starting another. */
  final Set<String> actedOn = new HashSet<>();

  /** How the requests of its steps were cut, by the steps that changed that. */
  final Map<String, JsonNode> cuts = new HashMap<>();

  /** The earlier turns that it began with, if it has a conversation. */
  @Nullable List<Message> history;

  /** What its guardrails said, by question. */
  final Map<String, JsonNode> verdicts = new HashMap<>();

  /** What its lookup found. */
  @Nullable String found;

  /** What it added to the turn of the run that handed over to it. */
  @Nullable List<Message> remembered;

  /** How many turns like its own the conversation had, if the run got as far as storing that. */
  @Nullable Integer alikeWhenStoring;

  private final Set<String> seenSinceLastStart = new HashSet<>();
  private final List<JsonNode> asides = new ArrayList<>();

  /** Reads what {@link JournalSteps#keepCuts} wrote. */
  void cut(String step, JsonNode record) {
    ObjectNode state = (ObjectNode) record.path("cuts");
    asides.subList(record.path("keeps").asInt(), asides.size()).clear();
    state.path("asides").forEach(asides::add);
    state.putArray("asides").addAll(asides);
    cuts.put(step, state);
  }

  void start(String step) {
    started.add(step);
    actedOn.addAll(seenSinceLastStart);
    seenSinceLastStart.clear();
  }

  void see(String step) {
    seen.remove(step);
    seen.add(step);
    seenSinceLastStart.add(step);
  }

  /** What the loop saw of an earlier attempt at this step no longer counts. */
  void forget(String step) {
    seen.remove(step);
    seenSinceLastStart.remove(step);
  }
}
