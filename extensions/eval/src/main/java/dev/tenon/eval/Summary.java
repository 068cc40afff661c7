package dev.tenon.eval;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.model.Usage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** A report as text. */
final class Summary {
  private static final int MOST_PAIRS = 10;

  private Summary() {}

  static String of(Report report, Collection<String> evaluators, Path folder, Duration runtime) {
    List<Item> items = report.items();
    List<Item> asked = items.stream().filter(item -> item.row().fault().isEmpty()).toList();
    List<Item> failed =
        asked.stream().filter(item -> !item.isAnswered() && !item.isDeclined()).toList();
    long declined = asked.stream().filter(Item::isDeclined).count();
    List<String> lines = new ArrayList<>(List.of("=== EVALUATION SUMMARY ==="));
    lines.add(
        format(
            "Rows:     %,d (%,d answered, %s%,d failed, %,d unusable)",
            items.size(),
            asked.stream().filter(Item::isAnswered).count(),
            declined == 0 ? "" : format("%,d declined, ", declined),
            failed.size(),
            items.size() - asked.size()));
    Usage usage = report.usage();
    lines.add(
        format(
            "Tokens:   %,d in, %,d out, %,d per row",
            usage.inputTokens(),
            usage.outputTokens(),
            usage.totalTokens() / Math.max(1, asked.size())));
    costOf(asked).ifPresent(cost -> lines.add("Cost:     " + cost));
    evaluators.stream()
        .flatMap(name -> report.scores(name).stream().map(Score::usage))
        .reduce(Usage.NONE, Usage::plus)
        .cost()
        .ifPresent(cost -> lines.add("Judging:  cost " + cost.toPlainString()));
    lines.add(
        format(
            "Calls:    %.2f to a model and %.2f to tools per row",
            asked.stream().mapToInt(Item::modelCalls).average().orElse(0),
            asked.stream().mapToInt(item -> item.toolCalls().size()).average().orElse(0)));
    lines.add("Latency:  " + latencyOf(asked));
    lines.add(format("Runtime:  %.2f s", runtime.toMillis() / 1000.0));
    lines.add("Files:    " + folder);
    if (!evaluators.isEmpty()) {
      lines.add("");
      lines.addAll(table(report, evaluators));
    }
    List<String> notes = new ArrayList<>();
    if (!evaluators.isEmpty() && report.routing().filter(Routing::usedTheAnswers).isPresent()) {
      notes.add(
          "The dataset's answers are branches, but evaluators score what a branch replied. For the choice of branch, see ROUTING.");
    }
    failed.stream().limit(1).forEach(item -> notes.add(note("First failure", item, item.error())));
    if (!report.leftOut().isEmpty()) {
      String ids = Names.list(report.leftOut().stream().map(Item::id).toList());
      notes.add("Left out, so as not to repeat an effect: id " + ids);
    }
    evaluators.forEach(name -> firstUnscored(report, name).ifPresent(notes::add));
    if (!notes.isEmpty()) {
      lines.add("");
      lines.addAll(notes);
    }
    report.routing().ifPresent(routing -> lines.addAll(routingOf(routing, folder)));
    return Texts.visible(String.join("\n", lines));
  }

  private static List<String> routingOf(Routing routing, Path folder) {
    List<String> lines = new ArrayList<>(List.of("", "=== ROUTING ==="));
    routing.shares().forEach((title, share) -> lines.add(format("%-19s%s", title + ":", share)));
    lines.add(format("%-19s%s", "Report:", folder.resolve(RoutingPage.FILE)));
    List<List<String>> rows = new ArrayList<>();
    for (Routing.Confusion pair : routing.confusions().stream().limit(MOST_PAIRS).toList()) {
      rows.add(List.of(pair.expected(), pair.chosen(), format("%,d", pair.items().size())));
    }
    if (!rows.isEmpty()) {
      rows.add(0, List.of("Expected", "Chosen", "Rows"));
      lines.addAll(List.of("", "Most often confused:"));
      lines.addAll(aligned(rows));
    }
    if (!routing.notes().isEmpty()) {
      lines.add("");
      lines.addAll(routing.notes());
    }
    return lines;
  }

  private static List<String> table(Report report, Collection<String> evaluators) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of("Evaluator", "Avg Score", "Scored", "95% Interval", "Judge Tokens", "Output File"));
    for (String name : evaluators) {
      List<Score> scores = report.scores(name);
      OptionalDouble average = report.average(name);
      rows.add(
          List.of(
              name,
              average.isPresent() ? format("%.4f", average.getAsDouble()) : "-",
              scores.stream().filter(score -> score.value().isPresent()).count()
                  + "/"
                  + scores.size(),
              intervalOf(scores),
              format("%,d", scores.stream().mapToLong(score -> score.usage().totalTokens()).sum()),
              name + "_output.json"));
    }
    return aligned(rows);
  }

  private static List<String> aligned(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(0));
    rows.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
    return rows.stream().map(row -> padded(row, widths)).toList();
  }

  /** Wilson's interval, which holds for few rows and near 0 or 1, but only for right or wrong. */
  private static String intervalOf(List<Score> scores) {
    double[] values = scores.stream().flatMapToDouble(score -> score.value().stream()).toArray();
    if (values.length == 0 || Arrays.stream(values).anyMatch(value -> value != 0 && value != 1)) {
      return "-";
    }
    double z = 1.96;
    double right = Arrays.stream(values).sum();
    double middle = right + z * z / 2;
    double reach = z * Math.sqrt(right * (1 - right / values.length) + z * z / 4);
    double scale = values.length + z * z;
    return format("%.2f to %.2f", Math.max(0, middle - reach) / scale, (middle + reach) / scale);
  }

  private static String padded(List<String> cells, int[] widths) {
    return IntStream.range(0, widths.length)
        .mapToObj(i -> cells.get(i) + " ".repeat(widths[i] - cells.get(i).length()))
        .collect(joining(" | ", "| ", " |"));
  }

  /** Empty if no row has a cost. */
  private static Optional<String> costOf(List<Item> items) {
    List<Usage> used = items.stream().map(Item::usage).toList();
    long unknown =
        used.stream()
            .filter(one -> one.cost().isEmpty() && (one.isIncomplete() || one.totalTokens() > 0))
            .count();
    return used.stream()
        .flatMap(one -> one.cost().stream())
        .reduce(BigDecimal::add)
        .map(
            sum ->
                unknown > 0
                    ? format(
                        "at least %s, since it is not known for %,d of the rows",
                        plain(sum), unknown)
                    : format(
                        "%s, %s per row",
                        plain(sum),
                        plain(sum.divide(BigDecimal.valueOf(used.size()), new MathContext(4)))));
  }

  private static String plain(BigDecimal amount) {
    return amount.stripTrailingZeros().toPlainString();
  }

  private static String latencyOf(List<Item> items) {
    double[] seconds =
        items.stream()
            .map(item -> item.attempt().seconds())
            .filter(Objects::nonNull)
            .mapToDouble(BigDecimal::doubleValue)
            .sorted()
            .toArray();
    if (seconds.length == 0) {
      return "not measured";
    }
    return format(
        "mean %.2f s, median %.2f s, p95 %.2f s",
        Arrays.stream(seconds).sum() / seconds.length,
        percentile(seconds, 50),
        percentile(seconds, 95));
  }

  private static double percentile(double[] sorted, int percent) {
    return sorted[(sorted.length * percent + 99) / 100 - 1];
  }

  private static Optional<String> firstUnscored(Report report, String evaluator) {
    List<Score> scores = report.scores(evaluator);
    return IntStream.range(0, scores.size())
        .filter(i -> scores.get(i).value().isEmpty() && report.items().get(i).isAnswered())
        .mapToObj(
            i ->
                note(
                    "First not scored by " + evaluator,
                    report.items().get(i),
                    scores.get(i).reason()))
        .findFirst();
  }

  private static String note(String title, Item item, String text) {
    return Texts.shorten(title + " (id " + item.id() + "): " + text, 400).replace('\n', ' ');
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private static String format(String form, Object... values) {
    return String.format(Locale.ROOT, form, values);
  }
}
