package dev.tenon.server;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.tenon.internal.Texts;
import dev.tenon.tool.Media;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a list shows of each turn that has been read, so that it need not read them again. The
 * journals hold the truth: a conversation that is not here can still be found by its id.
 */
final class TurnIndex {
  private static final int MOST_TURNS = 50_000;
  private static final int LONGEST_TITLE = 80;

  private final Map<String, NavigableMap<Integer, Entry>> conversations = new HashMap<>();
  private int size;

  record Entry(Turn turn, String title, String status, Instant updated, List<String> effects) {
    static Entry of(Turn turn, StoredRun run) {
      List<String> tools =
          Effect.allOf(run.saved()).stream().map(it -> it.call().name()).distinct().toList();
      String status = run.status();
      return new Entry(
          turn,
          titleOf(run),
          status.equals("failed") && RunJson.wasStopped(run.saved()) ? "stopped" : status,
          RunJson.updated(run.saved()),
          tools);
    }
  }

  /** From the journal, which has only what guardrails passed. */
  static String titleOf(StoredRun run) {
    String words = Texts.head(run.saved().input().strip(), 1000).replaceAll("\\s+", " ");
    String file = run.saved().media().stream().findFirst().flatMap(Media::name).orElse("");
    return Texts.shorten(words.isEmpty() ? file : words, LONGEST_TITLE);
  }

  synchronized void note(Entry entry) {
    NavigableMap<Integer, Entry> turns =
        conversations.computeIfAbsent(entry.turn().conversation(), id -> new TreeMap<>());
    size += turns.containsKey(entry.turn().number()) ? 0 : 1;
    // A slow reader must not put an earlier state back.
    turns.merge(
        entry.turn().number(),
        entry,
        (old, fresh) -> fresh.updated().isBefore(old.updated()) ? old : fresh);
    // Many at once, since it takes a sort.
    if (size > MOST_TURNS + 1000) {
      lastTurns().stream()
          .sorted(comparing(Entry::updated))
          .takeWhile(last -> size > MOST_TURNS)
          .forEach(last -> forget(last.turn().conversation()));
    }
  }

  synchronized void forget(String conversation) {
    size -= turnsOf(conversation).size();
    conversations.remove(conversation);
  }

  /** The answered runs, which never change, of the conversations that were used after this time. */
  Set<String> answeredAndUsedAfter(Instant time) {
    return lastTurns().stream()
        .filter(last -> last.updated().isAfter(time))
        .flatMap(last -> turnsOf(last.turn().conversation()).stream())
        .filter(entry -> entry.status().equals("answered"))
        .map(entry -> entry.turn().runId())
        .collect(toSet());
  }

  /** The known turns, oldest first. */
  synchronized List<Entry> turnsOf(String conversation) {
    return List.copyOf(
        conversations.getOrDefault(conversation, Collections.emptyNavigableMap()).values());
  }

  /** The number of the last known turn, or -1. */
  synchronized int lastNumber(String conversation) {
    return Optional.ofNullable(conversations.get(conversation))
        .map(NavigableMap::lastKey)
        .orElse(-1);
  }

  /** The last turn of each conversation. */
  synchronized List<Entry> lastTurns() {
    return conversations.values().stream().map(turns -> turns.lastEntry().getValue()).toList();
  }
}
