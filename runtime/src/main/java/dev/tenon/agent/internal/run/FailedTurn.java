package dev.tenon.agent.internal.run;

import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Event;
import dev.tenon.internal.Sources;
import dev.tenon.internal.Texts;
import dev.tenon.model.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** What the next turn is told of one that has no answer. */
public final class FailedTurn {
  private FailedTurn() {}

  /**
   * The words that stand in the answer's place. Empty if no call may have had an effect.
   *
   * @param sources where untrusted text that the run has read came from
   */
  public static Optional<Message> accountOf(
      String run, List<Event> events, List<String> sources, Predicate<Event.ToolEnded> hadEffect) {
    Map<String, Event.ToolEnded> byPath = new LinkedHashMap<>();
    for (Event event : events) {
      if (event instanceof Event.ToolEnded ended && event.path().startsWith(run + "/")) {
        byPath.put(event.path(), ended);
      }
    }
    List<String> guarded =
        events.stream()
            .filter(event -> event instanceof Event.RunStarted start && start.guardsAnswer())
            .map(start -> start.path() + "/")
            .toList();
    String calls =
        byPath.values().stream()
            .filter(hadEffect)
            .map(ended -> describe(ended, guarded))
            .collect(joining("\n"));
    // The loop need not have been given every result that these calls quote.
    List<String> quoted =
        byPath.values().stream()
            .map(ended -> ended.result().untrustedSources())
            .reduce(sources, Sources::union);
    String account = "I could not finish this. These calls had been made:\n" + calls;
    return calls.isEmpty()
        ? Optional.empty()
        : Optional.of(Message.assistant(account).withUntrustedSources(quoted));
  }

  /** A result may be an answer that a guardrail did not pass. */
  private static String describe(Event.ToolEnded ended, List<String> guardedRuns) {
    boolean isGuarded = guardedRuns.stream().anyMatch(ended.path()::startsWith);
    String status = ended.result().isError() ? "failed" : "done";
    return ended.call().name()
        + " "
        + Texts.shorten(ended.call().arguments(), 500)
        + " -> "
        + (isGuarded ? status : Texts.shorten(ended.result().text(), 500));
  }
}
