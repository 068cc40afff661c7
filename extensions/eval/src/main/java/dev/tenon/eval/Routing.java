package dev.tenon.eval;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.workflow.internal.dataset.Columns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Predicate;

/** How well a router chose its branches, whatever they then answered. */
public final class Routing {
  private static final String EXPECTED = "expected_branch";

  private final RouterMap router;
  private final List<Item> routed;
  private final List<Judged> judged = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * The requests for one branch that went to another.
   *
   * @param expected the branch that the dataset names, or {@code (declined)}
   * @param chosen the router's branch, {@code (declined)}, or {@code (failed)} if it could not
   *     choose
   * @param items in the dataset's order
   */
  public record Confusion(String expected, String chosen, List<Item> items) {}

  /** So many of so many. */
  record Share(long part, long whole) {
    static <T> Share of(List<T> all, Predicate<T> counts) {
      return new Share(all.stream().filter(counts).count(), all.size());
    }

    double value() {
      return (double) part / whole;
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%.1f%% (%,d of %,d)", 100 * value(), part, whole);
    }
  }

  private record Judged(Item item, String expected, String chosen) {
    boolean isRight() {
      return expected.equals(chosen);
    }
  }

  private Routing(RouterMap router, List<Item> routed, long unrecorded) {
    this.router = router;
    this.routed = routed;
    judgeAll();
    noteExamples();
    if (unrecorded > 0) {
      notes.add("Rows left out, since their route was not recorded: " + unrecorded + ".");
    }
  }

  /** Empty if no row's route is known. */
  static Optional<Routing> of(RouterMap router, List<Item> items) {
    List<Item> usable = items.stream().filter(item -> item.row().fault().isEmpty()).toList();
    List<Item> routed = usable.stream().filter(item -> item.routed().isPresent()).toList();
    return routed.isEmpty()
        ? Optional.empty()
        : Optional.of(new Routing(router, routed, usable.size() - routed.size()));
  }

  /**
   * The share of the rows that went where the dataset says. Empty unless most of its answers name
   * branches, or it has an {@code expected_branch} column.
   */
  public OptionalDouble accuracy() {
    return right().stream().mapToDouble(Share::value).findFirst();
  }

  /** The share of the rows that were routed or declined with no call to a model. */
  public double shareWithoutModel() {
    return withoutModel().value();
  }

  /** The mistakes, with the most frequent first. */
  public List<Confusion> confusions() {
    return judged.stream()
        .filter(row -> !row.isRight())
        .collect(
            groupingBy(
                row -> List.of(row.expected(), row.chosen()),
                LinkedHashMap::new,
                mapping(Judged::item, toList())))
        .entrySet()
        .stream()
        .map(pair -> new Confusion(pair.getKey().get(0), pair.getKey().get(1), pair.getValue()))
        .sorted(Comparator.comparingInt(confusion -> -confusion.items().size()))
        .toList();
  }

  /** The figures, by their titles. */
  Map<String, Share> shares() {
    Map<String, Share> shares = new LinkedHashMap<>();
    right().ifPresent(share -> shares.put("Accuracy", share));
    shares.put("Needed no model", withoutModel());
    Share clear = Share.of(routed, Routing::isClear);
    if (!clear.equals(withoutModel())) {
      shares.put("Needed no guess", clear);
    }
    List<Judged> alone = judged.stream().filter(row -> isClear(row.item())).toList();
    if (!alone.isEmpty() && alone.size() < judged.size()) {
      shares.put("Right among those", Share.of(alone, Judged::isRight));
    }
    return shares;
  }

  /** The accuracy on each expected branch, with the worst first. */
  List<Map.Entry<String, Share>> byBranch() {
    return judged.stream()
        .collect(groupingBy(Judged::expected, TreeMap::new, toList()))
        .entrySet()
        .stream()
        .map(rows -> Map.entry(rows.getKey(), Share.of(rows.getValue(), Judged::isRight)))
        .sorted(Comparator.comparingDouble(branch -> branch.getValue().value()))
        .toList();
  }

  /** What a reader of the figures has to know. */
  List<String> notes() {
    return notes;
  }

  /** Whether the dataset's answers are branches, and so nothing to compare a reply with. */
  boolean usedTheAnswers() {
    return !judged.isEmpty() && !hasOwnColumn();
  }

  JsonNode toJson() {
    ObjectNode json = Json.object().put("accuracy", right().map(Share::value).orElse(null));
    json.put("scored", judged.size()).put("share_without_model", shareWithoutModel());
    ArrayNode pairs = json.putArray("confusions");
    for (Confusion confusion : confusions()) {
      ObjectNode pair = pairs.addObject();
      pair.put("expected", confusion.expected()).put("chosen", confusion.chosen());
      pair.putArray("ids").addAll(confusion.items().stream().map(item -> item.row().id()).toList());
    }
    notes.forEach(json.putArray("notes")::add);
    return json;
  }

  private Optional<Share> right() {
    return judged.isEmpty() ? Optional.empty() : Optional.of(Share.of(judged, Judged::isRight));
  }

  private Share withoutModel() {
    return Share.of(routed, Routing::needsNoModel);
  }

  private static boolean needsNoModel(Item item) {
    return item.routed().orElseThrow().byExamples();
  }

  private static boolean isClear(Item item) {
    return needsNoModel(item) && !item.routed().orElseThrow().guessed();
  }

  private boolean hasOwnColumn() {
    return routed.stream().anyMatch(item -> item.column(EXPECTED).isPresent());
  }

  private void judgeAll() {
    boolean hasOwnColumn = hasOwnColumn();
    List<String> unknown = new ArrayList<>();
    for (Item item : routed) {
      List<String> given =
          hasOwnColumn ? item.column(EXPECTED).stream().toList() : item.expectedAnswers();
      List<String> texts =
          given.stream().map(Columns::tidy).filter(text -> !text.isEmpty()).toList();
      List<String> expected = texts.stream().flatMap(text -> router.named(text).stream()).toList();
      if (!expected.isEmpty()) {
        judged.add(judge(item, expected));
      } else if (!texts.isEmpty()) {
        unknown.add(texts.get(0));
      }
    }
    int blank = routed.size() - judged.size() - unknown.size();
    // A real answer such as "yes" may happen to be a branch's name.
    if (judged.isEmpty() || (!hasOwnColumn && judged.size() <= unknown.size())) {
      notes.add(
          "Accuracy is not measured, since %s of %s rows name a branch. Name it under answer or %s."
              .formatted(judged.size(), routed.size(), EXPECTED));
      judged.clear();
      return;
    }
    if (!unknown.isEmpty()) {
      notes.add(
          "Rows left out of the accuracy, since they name a branch that is not there: %s. The first is %s.%s"
              .formatted(
                  unknown.size(),
                  Json.quote(Texts.shorten(unknown.get(0), 80)),
                  router
                      .nearest(unknown.get(0))
                      .map(near -> " Did you mean " + near + "?")
                      .orElse("")));
    }
    if (blank > 0) {
      notes.add("Rows left out of the accuracy, since they name no branch: " + blank + ".");
    }
  }

  private Judged judge(Item item, List<String> expected) {
    Routed went = item.routed().orElseThrow();
    return expected.stream()
        .filter(destination -> router.reached(destination, went))
        .findFirst()
        .map(destination -> new Judged(item, destination, destination))
        .orElseGet(() -> new Judged(item, expected.get(0), router.instead(expected.get(0), went)));
  }

  private void noteExamples() {
    long taught = routed.stream().map(Item::question).filter(router::hasExample).count();
    if (taught > 0) {
      List<Judged> fresh =
          judged.stream().filter(row -> !router.hasExample(row.item().question())).toList();
      notes.add(
          "Rows that are among the router's own examples, which flatters it: %s of %s.%s"
              .formatted(
                  taught,
                  routed.size(),
                  fresh.isEmpty()
                      ? ""
                      : " Accuracy on the others: " + Share.of(fresh, Judged::isRight) + "."));
    }
  }
}
