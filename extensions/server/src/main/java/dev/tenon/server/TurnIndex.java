package dev.tenon.server;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.tool.Media;
import java.lang.ref.SoftReference;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What clients are shown of each turn that has been read, so that it need not be read again. The
 * journals hold the truth: a conversation that is not here can still be found by its id.
 */
final class TurnIndex {
  private static final int MOST_TURNS = 50_000;
  private static final int LONGEST_TITLE = 80;

  private final Map<String, NavigableMap<Integer, Entry>> conversations = new HashMap<>();
  private final Map<String, Entry> byRun = new HashMap<>();

  /**
   * One turn.
   *
   * @param answered the JSON of a run with an answer, which never changes, while the heap has room
   */
  record Entry(
      String runId,
      Turn turn,
      String title,
      RunStatus status,
      Instant updated,
      List<String> effects,
      @Nullable SoftReference<String> answered) {
    static Entry of(Turn turn, StoredRun run) {
      List<String> tools =
          Effect.allOf(run.saved()).stream().map(it -> it.call().name()).distinct().toList();
      RunStatus status = run.status();
      return new Entry(
          run.id(),
          turn,
          titleOf(run),
          status == RunStatus.FAILED && RunJson.wasStopped(run.saved())
              ? RunStatus.STOPPED
              : status,
          RunJson.updated(run.saved()),
          tools,
          status == RunStatus.ANSWERED ? new SoftReference<>(Json.write(run.toJson())) : null);
    }
  }

  /** From the journal, which has only what guardrails passed. */
  private static String titleOf(StoredRun run) {
    String words = Texts.head(run.saved().input().strip(), 1000).replaceAll("\\s+", " ");
    String file = run.saved().media().stream().findFirst().flatMap(Media::name).orElse("");
    return Texts.shorten(words.isEmpty() ? file : words, LONGEST_TITLE);
  }

  synchronized void note(Entry entry) {
    // A slow reader must not put an earlier state back.
    Entry latest =
        byRun.merge(
            entry.runId(),
            entry,
            (old, fresh) -> fresh.updated().isBefore(old.updated()) ? old : fresh);
    conversations
        .computeIfAbsent(entry.turn().conversation(), id -> new TreeMap<>())
        .put(entry.turn().number(), latest);
    // Many at once, since it takes a sort.
    if (byRun.size() > MOST_TURNS + 1000) {
      lastTurns().stream()
          .sorted(comparing(Entry::updated))
          .takeWhile(last -> byRun.size() > MOST_TURNS)
          .forEach(last -> forget(last.turn().conversation()));
    }
  }

  synchronized void forget(String conversation) {
    turnsOf(conversation).forEach(entry -> byRun.remove(entry.runId()));
    conversations.remove(conversation);
  }

  synchronized Optional<Entry> find(String runId) {
    return Optional.ofNullable(byRun.get(runId));
  }

  /** An answered turn as clients get it. Its journal also holds the files of the turns before. */
  Optional<ObjectNode> answered(String runId) {
    return find(runId)
        .map(Entry::answered)
        .map(SoftReference::get)
        .map(json -> (ObjectNode) Json.parse(json));
  }

  /** Whether the run is an answered turn that has a successor, or that ended after this time. */
  boolean isSettled(String runId, Instant time) {
    return find(runId)
        .filter(entry -> entry.status() == RunStatus.ANSWERED)
        .filter(
            entry ->
                entry.updated().isAfter(time)
                    || entry.turn().number() < lastNumber(entry.turn().conversation()))
        .isPresent();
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
