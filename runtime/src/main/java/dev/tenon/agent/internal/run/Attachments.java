package dev.tenon.agent.internal.run;

import dev.tenon.agent.Event;
import dev.tenon.agent.Task;
import dev.tenon.internal.References;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.spi.OldMedia;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The media that a run and those nested in it hold. Loops pass only text about, and a file follows
 * its reference: to a model, a tool, another agent, the answer and the stored conversation.
 */
final class Attachments {
  private static final int MAX_FILES = 1000;
  private static final String HISTORY = "(history)";
  private static final String TASK = "(task)";

  private final int maxBytes;

  /** Where each file came from: the history, a task, and the paths of the calls that gave it. */
  private final Map<Media, Set<String>> origins = new LinkedHashMap<>();

  Attachments(int maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** The input as a loop gets it, with the reference of each of the task's files. */
  static String inputOf(Task task) {
    return References.listedAfter(task.input(), task.media());
  }

  /**
   * The messages with the reference of each file, and only the newest files that a run may have.
   */
  static List<Message> withinLimit(List<Message> history) {
    return new OldMedia(Media.MAX_BYTES_OF_RUN).drop(history);
  }

  synchronized List<Media> all() {
    return origins.isEmpty() ? List.of() : List.copyOf(origins.keySet());
  }

  List<Media> in(String text) {
    return References.in(text, all());
  }

  /** How often the file came into the run. Any further mention of it is an echo. */
  synchronized int arrivals(Media file) {
    return origins.getOrDefault(file, Set.of()).size();
  }

  synchronized boolean isOnlyOfHistory(Media file) {
    return origins.getOrDefault(file, Set.of()).equals(Set.of(HISTORY));
  }

  void holdTask(List<Media> files) {
    hold(files, TASK);
  }

  /** Holds what a loop has put on its messages itself. */
  void holdOwn(ChatRequest request) {
    if (request.hasMedia()) {
      request.messages().forEach(message -> holdIfNew(message.media()));
    }
  }

  void holdHistory(List<Message> history) {
    history.forEach(message -> hold(message.media(), HISTORY));
  }

  /** Holds the files of steps that a resumed run does not take again. */
  void holdPast(List<Event> past) {
    for (Event event : past) {
      if (event instanceof Event.ToolEnded ended) {
        hold(ended.result().media(), ended.path());
      } else if (event instanceof Event.ModelStarted started) {
        holdOwn(started.request());
      } else if (event instanceof Event.RunEnded ended) {
        holdIfNew(ended.outcome().media());
      }
    }
  }

  /** The result, whose files are now held, or an error if the run has no room for them. */
  ToolResult admit(ToolResult result, String path) {
    return result.media().isEmpty() || holdIfRoom(result.media(), path)
        ? result
        : ToolResult.error(
                ToolResult.Failure.UNWRITABLE_RESULT,
                "The tool did run, but its media would take the run past its limit of %d bytes in %d files."
                    .formatted(maxBytes, MAX_FILES))
            .withUntrustedSources(result.untrustedSources());
  }

  /** A turn to store. Each file that the conversation lacks goes with its first mention. */
  List<Message> withFiles(List<Message> turn) {
    List<Media> unstored = new ArrayList<>(all());
    unstored.removeIf(this::isOnlyOfHistory);
    List<Message> whole = new ArrayList<>();
    for (Message message : turn) {
      List<Media> files =
          Stream.concat(
                  message.media().stream(), in(message.text()).stream().filter(unstored::contains))
              .distinct()
              .toList();
      unstored.removeAll(files);
      whole.add(message.role() == Message.Role.SYSTEM ? message : message.withMedia(files));
    }
    return List.copyOf(whole);
  }

  private synchronized boolean holdIfRoom(List<Media> files, String path) {
    Set<Media> after = new HashSet<>(origins.keySet());
    after.removeIf(this::isOnlyOfHistory);
    after.addAll(files);
    boolean hasRoom =
        after.size() <= MAX_FILES && after.stream().mapToLong(Media::size).sum() <= maxBytes;
    if (hasRoom) {
      hold(files, path);
    }
    return hasRoom;
  }

  private void holdIfNew(List<Media> files) {
    hold(files.stream().filter(file -> arrivals(file) == 0).toList(), TASK);
  }

  private synchronized void hold(List<Media> files, String origin) {
    files.forEach(file -> origins.computeIfAbsent(file, unused -> new HashSet<>()).add(origin));
  }
}
