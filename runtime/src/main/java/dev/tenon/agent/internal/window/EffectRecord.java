package dev.tenon.agent.internal.window;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Observation;
import dev.tenon.internal.Texts;
import java.util.List;
import java.util.TreeMap;

/**
 * The calls with side effects that a run has made, written by the engine and never by a model.
 *
 * @param withholds whether to leave out arguments and results, which may hold untrusted text
 */
record EffectRecord(List<Observation> calls, boolean withholds) {
  /** The newest calls that fit in about this many characters, and a count of the others. */
  String within(long chars, Reader reader) {
    int first = calls.size();
    for (long used = 0; first > 0 && !withholds; first--) {
      used += line(calls.get(first - 1), 200).length();
      if (used > chars) {
        break;
      }
    }
    String counts =
        calls.subList(0, first).stream()
            .collect(groupingBy(EffectRecord::kindOf, TreeMap::new, counting()))
            .entrySet()
            .stream()
            .map(count -> "- " + count.getKey() + ": " + count.getValue() + " earlier calls\n")
            .collect(joining());
    return calls.isEmpty()
        ? ""
        : "These calls with side effects have been made. To read them all: %s\n%s%s"
            .formatted(reader.call("effects", 0), counts, lines(first, 200));
  }

  String whole() {
    return lines(0, 2000);
  }

  private String lines(int first, int chars) {
    return calls.stream().skip(first).map(seen -> line(seen, chars)).collect(joining());
  }

  private String line(Observation seen, int chars) {
    String details =
        " %s -> %s"
            .formatted(
                Texts.shorten(seen.call().arguments(), chars),
                Texts.shorten(seen.result().text(), chars / 4));
    // One line each, so that no result can pass for a call.
    return "- " + kindOf(seen) + (withholds ? "" : details.replaceAll("\\R", " ")) + "\n";
  }

  private static String kindOf(Observation seen) {
    return seen.call().name() + (seen.result().isError() ? " (failed)" : "");
  }
}
