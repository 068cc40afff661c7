package dev.tenon.eval;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/** What is known of each row before any is asked: from the journal, and from the dataset itself. */
final class KnownRows {
  private final Map<Journal.Key, Attempt> known = new HashMap<>();
  private final Map<String, Queue<Attempt>> unclaimed = new HashMap<>();

  /**
   * A row whose id has changed, as when one above it is deleted, is still known by its question.
   *
   * @param takesGiven whether the runs that the dataset's own columns tell of count
   */
  KnownRows(List<Row> rows, Map<Journal.Key, Attempt> recorded, boolean takesGiven) {
    Map<Journal.Key, Attempt> left = new LinkedHashMap<>(recorded);
    left.values().removeIf(attempt -> !attempt.isWorthKeeping());
    for (Row row : rows) {
      Optional.ofNullable(left.remove(Journal.Key.of(row))).ifPresent(found -> put(row, found));
    }
    left.forEach(
        (key, attempt) ->
            unclaimed.computeIfAbsent(key.question(), unused -> new ArrayDeque<>()).add(attempt));
    for (Row row : rows) {
      if (of(row).isEmpty()) {
        Optional.ofNullable(unclaimed.get(row.question()))
            .map(Queue::poll)
            .ifPresent(found -> put(row, found));
      }
      if (!row.fault().isEmpty()) {
        put(row, Attempt.failed(row.fault(), List.of()));
      } else if (takesGiven) {
        Attempt given = Attempt.in(row);
        if (given.hasAnyAnswer() || of(row).isEmpty()) {
          put(row, given);
        }
      }
    }
  }

  Optional<Attempt> of(Row row) {
    return Optional.ofNullable(known.get(Journal.Key.of(row)));
  }

  void put(Row row, Attempt attempt) {
    known.put(Journal.Key.of(row), attempt);
  }

  /** Whether the row can be asked, and has no answer yet. */
  boolean isOpen(Row row) {
    return row.fault().isEmpty() && of(row).filter(Attempt::hasAnyAnswer).isEmpty();
  }

  /** What the row's last run began that may have had an effect. */
  List<String> effectsOf(Row row) {
    return of(row).map(Attempt::effects).orElse(List.of());
  }

  /** Whether the journal has answers to questions that are no longer among the rows. */
  boolean hasSpareAnswers() {
    return unclaimed.values().stream().flatMap(Queue::stream).anyMatch(Attempt::hasAnyAnswer);
  }
}
