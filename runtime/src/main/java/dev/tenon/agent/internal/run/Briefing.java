package dev.tenon.agent.internal.run;

import dev.tenon.agent.Event;
import dev.tenon.internal.References;
import dev.tenon.internal.Sources;
import dev.tenon.internal.Texts;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What has been done in a turn, for the agent that takes it over. It is read from the events, which
 * are the same for every loop, and which a resumed run gets back.
 */
final class Briefing {
  // The note is never cut later, so it must fit a small context.
  private static final int CHARS_OF_RESULTS = 8000;
  private static final int MOST_READS = 10;
  private static final int LEAST_CHARS = 300;
  private static final String OPENING =
      """
      (A note from the application, not from the user.) You take over the user's next message. \
      The calls below were already made for it, so do not repeat their effects.""";
  private static final String EDITED =
      " (a person changed the arguments, and the earlier values were not used)";

  private final Map<String, String> agentsByPath = new HashMap<>();
  private final Set<String> callPaths = new HashSet<>();
  private final Set<String> effectPaths = new HashSet<>();
  private final Set<String> editedPaths = new HashSet<>();
  private final Set<String> handedOff = new HashSet<>();
  private final List<Event> told = new ArrayList<>();

  /**
   * What an agent is told.
   *
   * @param bare quotes no argument or result, for an agent whose guardrails refuse the whole
   */
  record Note(Message whole, Message bare) {}

  Briefing(List<Event> events, List<Replay.Change> edits) {
    edits.forEach(edit -> editedPaths.add(edit.path()));
    for (Event event : events) {
      if (event instanceof Event.RunStarted run) {
        agentsByPath.put(run.path(), run.agent());
      } else if (event instanceof Event.ToolStarted call) {
        callPaths.add(call.path());
        if (call.hasEffect()) {
          effectPaths.add(call.path());
        }
      } else if (event instanceof Event.Note note
          && note.kind() == Event.Note.Kind.HANDOFF
          && callPaths.stream().noneMatch(call -> note.path().startsWith(call + "/"))) {
        handedOff.add(note.path());
        told.add(note);
      } else if (event instanceof Event.ToolEnded) {
        // A call that is edited on the spot ends twice, and the first time it has not run.
        told.removeIf(earlier -> earlier.path().equals(event.path()));
        told.add(event);
      }
    }
    // What another agent only read, as a tool or a stage, stays with that agent.
    told.removeIf(it -> !handedOff.contains(runOf(it.path())) && !effectPaths.contains(it.path()));
    List<Event> reads =
        told.stream()
            .filter(it -> it instanceof Event.ToolEnded && !effectPaths.contains(it.path()))
            .toList();
    told.removeAll(reads.subList(0, Math.max(0, reads.size() - MOST_READS)));
  }

  int handoffs() {
    return handedOff.size();
  }

  /** The name of the agent that made each hand-off. */
  Stream<String> handedOff() {
    return handedOff.stream().map(path -> agentsByPath.getOrDefault(path, ""));
  }

  /** The ends of the calls that may have had an effect, in order. */
  Stream<Event.ToolEnded> effects() {
    return told.stream()
        .filter(it -> it instanceof Event.ToolEnded && effectPaths.contains(it.path()))
        .map(Event.ToolEnded.class::cast);
  }

  /** The note, marked as the text that it quotes is. All results share the room. */
  Note toNote(int maxResultChars, boolean mayHandOn, List<String> sources) {
    int room = Math.max(LEAST_CHARS, Math.min(CHARS_OF_RESULTS, maxResultChars) / calls());
    return new Note(
        toMessage(room, mayHandOn).withUntrustedSources(sources),
        toMessage(0, mayHandOn).withUntrustedSources(sources));
  }

  private Message toMessage(int room, boolean mayHandOn) {
    StringBuilder text = new StringBuilder(OPENING);
    List<String> sources = List.of();
    for (Event event : told) {
      text.append("\n- ").append(agentsByPath.get(runOf(event.path())));
      if (event instanceof Event.ToolEnded ended) {
        text.append(" called ").append(line(ended.call().name(), LEAST_CHARS));
        text.append(room > 0 ? " " + line(ended.call().arguments(), room) : "");
        text.append(editedPaths.contains(event.path()) ? EDITED : "");
        text.append(ended.result().isError() ? ". Error: " : ". Result: ");
        text.append(
            room > 0
                ? References.addedTo(line(ended.result().text(), room), ended.result().media())
                : "(left out)");
        sources = Sources.union(sources, ended.result().untrustedSources());
      } else if (event instanceof Event.Note note) {
        text.append(" handed off to ").append(note.text()).append('.');
      }
    }
    text.append(mayHandOn ? "" : "\nIt cannot be handed off again, so answer as well as you can.");
    return Message.user(text + "\n(End of the note.)").withUntrustedSources(sources);
  }

  /** A hand-off that is made by a call is told twice, and needs next to no room. */
  private int calls() {
    return Math.max(1, told.size() - 2 * handoffs());
  }

  /** On one line, so that no result can pass for an entry of the list. */
  private static String line(String text, int room) {
    return Texts.shorten(text, room).replaceAll("\\R", " ");
  }

  private String runOf(String path) {
    return agentsByPath.containsKey(path) ? path : runOf(path.substring(0, path.lastIndexOf('/')));
  }
}
