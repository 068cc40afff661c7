package dev.tenon.agent.internal.window;

import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Observation;
import dev.tenon.internal.Texts;
import dev.tenon.model.Message;
import dev.tenon.model.Message.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The texts of one request that can give way to a stub, and be read back by an id: {@code r1} is
 * the run's first result, and {@code m1} a message. It has only what the loop put in this request,
 * so a model cannot read a result that its loop keeps from it.
 */
final class Shelf {
  /** How much of a text its stub shows. */
  static final int STUB = 80;

  /** A file is shown to the model where its reference is. */
  static final Pattern FILE =
      Pattern.compile("media:\\w++/[\\w.+-]++/(\\p{XDigit}++)(/[\\p{L}\\p{N}._-]++)?");

  /** A cut that saves less is not worth its notice. */
  private static final int LEAST_SAVING = 120;

  /** A message's characters from start to end, which show a result's from {@code from} on. */
  private record Place(int start, int end, String id, int from) {}

  private final List<Message> messages;
  private final int task;
  private final Material material;
  private final int maxChars;
  private final Reader reader;
  private final Map<String, String> results = new HashMap<>();
  private final Map<Integer, List<Place>> places = new HashMap<>();
  private int lastFound;

  Shelf(List<Message> messages, int task, Material material, int maxChars, Reader reader) {
    this.messages = messages;
    this.task = task;
    this.material = material;
    this.maxChars = maxChars;
    this.reader = reader;
    this.lastFound = task;
    Map<Integer, String> reworded = new TreeMap<>();
    for (int n = 0; n < material.results().size(); n++) {
      String text = material.results().get(n).result().text();
      String head = Texts.head(text, maxChars);
      int rest = text.length() - head.length();
      String notice = rest == 0 ? "" : "\n(cut: " + rest + " more characters)";
      if ((rest > 0 || head.length() > STUB + LEAST_SAVING)
          && !find(head + notice, n, 0)
          && rest > 0) {
        reworded.put(n, notice);
      }
    }
    // A loop may have escaped the text, and its notice still leads to the rest.
    reworded.forEach((n, notice) -> find(notice, n, maxChars));
  }

  /** For a loop that quotes the history, and so writes the task's message anew as that shrinks. */
  Shelf withTask(Message message) {
    if (message.equals(messages.get(task))) {
      return this;
    }
    List<Message> others = new ArrayList<>(messages);
    others.set(task, message);
    return new Shelf(others, task, material, maxChars, reader);
  }

  boolean hasResultOverLimit() {
    return results.values().stream().anyMatch(text -> text.length() > maxChars);
  }

  /**
   * The message with each result cut to one limit. If it is still over the other, which allows for
   * the notices, it loses its middle in their place, and its files.
   */
  Message cut(int index, int resultChars, int messageChars) {
    Message message = messages.get(index);
    String whole = message.text();
    StringBuilder text = new StringBuilder(whole);
    for (Place place : places.getOrDefault(index, List.of())) {
      String result = results.getOrDefault(place.id, "");
      int shown = Math.min(maxChars, result.length());
      int kept =
          Texts.head(result, shown - LEAST_SAVING > resultChars ? resultChars : shown).length();
      String head = place.from > 0 ? "" : result.substring(0, kept);
      int next = place.from > 0 ? place.from : kept;
      text.replace(place.start, place.end, head + notice(place.id, next, result.length()));
    }
    if (messageChars == Cuts.ALL) {
      return message.withText(text.toString());
    }
    int[] span = index == task ? spanOfResults(whole) : new int[] {0, whole.length()};
    int from = Texts.head(whole, span[0] + messageChars / 2).length();
    int to = Texts.head(whole, Math.max(0, span[1] - messageChars / 2)).length();
    String cut =
        to > from && text.length() - (whole.length() - (to - from)) > 2 * LEAST_SAVING
            ? whole.substring(0, from) + notice("m" + index, from, to) + "\n" + whole.substring(to)
            : text.toString();
    if (index == task) {
      return message.withText(withoutFiles(cut, material.input()));
    }
    String unnamed =
        message.media().stream()
            .filter(file -> !whole.contains(file.reference()))
            .map(file -> "\n" + file.reference())
            .collect(joining());
    return message.withText(withoutFiles(cut + unnamed, "")).withMedia();
  }

  /** The text with a way to see each file in place of its reference, unless the other has that. */
  String withoutFiles(String text, String spared) {
    return FILE.matcher(text)
        .replaceAll(
            file ->
                spared.contains(file.group())
                    ? "$0"
                    : "(a file$2. To see it: " + reader.call("$1", 0) + ")");
  }

  Optional<String> text(String id) {
    if (id.matches("m\\d{1,9}")) {
      int index = Integer.parseInt(id.substring(1));
      return index < messages.size() && messages.get(index).role() != Role.SYSTEM
          ? Optional.of(cut(index, Cuts.ALL, Cuts.ALL).text())
          : Optional.empty();
    }
    return Optional.ofNullable(results.get(id)).or(() -> result(id)).or(() -> file(id));
  }

  /** Says that a text goes on, unless it does not. */
  String notice(String id, int from, int end) {
    return from >= end
        ? ""
        : "\n(cut: "
            + (end - from)
            + " more characters. To read on: "
            + reader.call(id, from)
            + ")";
  }

  /** One that is too short for a stub, or that the loop has reworded. */
  private Optional<String> result(String id) {
    int n = id.matches("r[1-9]\\d{0,8}") ? Integer.parseInt(id.substring(1)) - 1 : Cuts.ALL;
    return n < material.results().size()
        ? Optional.of(material.results().get(n).result().text())
            .filter(text -> messages.stream().anyMatch(message -> message.text().contains(text)))
        : Optional.empty();
  }

  private Optional<String> file(String id) {
    return messages.stream()
        .flatMap(message -> FILE.matcher(message.text() + message.media()).results())
        .filter(file -> file.group(1).equals(id))
        .map(MatchResult::group)
        .findFirst();
  }

  /** Results mostly stand in their order, so the search goes on from the last and wraps round. */
  private boolean find(String shown, int n, int from) {
    int count = messages.size() - task;
    for (int i = 0; i < count; i++) {
      int index = task + (lastFound - task + i) % count;
      Message message = messages.get(index);
      int start = isShown(message) ? message.text().indexOf(shown) : -1;
      while (start >= 0 && isTaken(index, start, start + shown.length())) {
        start = message.text().indexOf(shown, start + 1);
      }
      if (start >= 0) {
        String id = "r" + (n + 1);
        List<Place> found = places.computeIfAbsent(index, unused -> new ArrayList<>());
        found.add(new Place(start, start + shown.length(), id, from));
        found.sort(Comparator.comparingInt(Place::start).reversed());
        results.put(id, material.results().get(n).result().text());
        lastFound = index;
        return true;
      }
    }
    return false;
  }

  static boolean isShown(Message message) {
    return message.role() == Role.USER || message.role() == Role.TOOL;
  }

  private boolean isTaken(int index, int start, int end) {
    int input = index == task ? messages.get(task).text().lastIndexOf(material.input()) : -1;
    return (input >= 0 && start >= input && end <= input + material.input().length())
        || places.getOrDefault(index, List.of()).stream()
            .anyMatch(place -> start < place.end && end > place.start);
  }

  /** The longest stretch from a result to a result, in the task's message, that spares the task. */
  private int[] spanOfResults(String text) {
    int input = text.lastIndexOf(material.input());
    int after = input < 0 ? 0 : input + material.input().length();
    boolean isBefore = input > text.length() - after;
    int offset = isBefore ? 0 : after;
    String side = isBefore ? text.substring(0, input) : text.substring(after);
    int start = side.length();
    int end = 0;
    for (Observation seen : material.results()) {
      String shown = seen.text();
      int first = side.indexOf(shown);
      if (first >= 0) {
        start = Math.min(start, first);
        end = Math.max(end, side.lastIndexOf(shown) + shown.length());
      }
    }
    return new int[] {offset + start, offset + end};
  }
}
