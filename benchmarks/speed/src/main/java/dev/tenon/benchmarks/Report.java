package dev.tenon.benchmarks;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.benchmarks.contenders.Entrant;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prints figures as Markdown tables, and keeps each key's ratio in a file. */
final class Report {
  private final Path file;
  private final ObjectNode ratios = Json.object();

  Report(Path file) throws IOException {
    this.file = file;
    Files.deleteIfExists(file);
  }

  static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }

  static double millisSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e6;
  }

  void table(String... columns) {
    System.out.println();
    row((Object[]) columns);
    System.out.println("|---" + "|--:".repeat(columns.length - 1) + "|");
  }

  void row(Object... cells) {
    System.out.println(Stream.of(cells).map(Report::shown).collect(joining(" | ", "| ", " |")));
  }

  /** Starts a table with a column for each contender. */
  void race(String title) {
    Stream<String> names = Stream.of(Entrant.values()).map(Entrant::title);
    table(
        Stream.of(Stream.of(title), names, Stream.of("Better peer / Tenon"))
            .flatMap(s -> s)
            .toArray(String[]::new));
  }

  /** Prints each contender's cost, and gives how many times Tenon's the lower of the peers' is. */
  double costs(String what, Function<Entrant, Double> cost) {
    double ratio =
        Math.min(cost.apply(Entrant.LANGCHAIN4J), cost.apply(Entrant.SPRING_AI))
            / cost.apply(Entrant.TENON);
    raceRow(what, cost, ratio);
    return ratio;
  }

  /** Prints a figure for each contender, with no ratio. */
  void each(String what, Function<Entrant, Double> figure) {
    raceRow(what, figure, "");
  }

  void keep(String key, double ratio) throws IOException {
    ratios.put(key, BigDecimal.valueOf(ratio).setScale(3, RoundingMode.HALF_EVEN));
    Files.writeString(file, Json.write(ratios) + "\n");
  }

  private void raceRow(String what, Function<Entrant, Double> figure, Object last) {
    List<Object> cells = new ArrayList<>(List.of(what));
    Stream.of(Entrant.values()).map(figure).forEach(cells::add);
    cells.add(last);
    row(cells.toArray());
  }

  private static String shown(Object cell) {
    return cell instanceof Double value
        ? String.format(Locale.ROOT, value >= 100 ? "%,.0f" : "%.3g", value)
        : cell.toString();
  }
}
