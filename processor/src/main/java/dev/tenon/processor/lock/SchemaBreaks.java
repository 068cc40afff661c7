package dev.tenon.processor.lock;

import static java.util.stream.Collectors.joining;

import dev.tenon.processor.lock.Schema.Form;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.JsonText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Compares two versions of a schema. An input must take all that it took, and a result must give
 * all that it gave, in the same form.
 */
final class SchemaBreaks {
  /** What has changed at a path, such as {@code .lines[].count}. */
  record Break(String path, String change) {}

  /** A type that many others hold would else be reported by every way that leads to it. */
  private static final int MOST = 100;

  private static final List<String> FORMS = List.of("const", "format", "contentEncoding");
  private static final List<String> RULES = List.of("pattern", "allOf", "uniqueItems", "checks");

  private final boolean isInput;
  private final IdentityHashMap<Object, IdentityHashMap<Object, List<Break>>> compared =
      new IdentityHashMap<>();

  SchemaBreaks(Direction direction) {
    this.isInput = direction == Direction.INPUT;
  }

  List<Break> between(Schema old, Schema now) {
    List<Break> breaks = new ArrayList<>();
    for (Form given : (isInput ? old : now).forms()) {
      (isInput ? now : old)
          .forms().stream()
              .filter(taker -> takes(taker.type(), given.type()))
              .map(taker -> isInput ? inForm(given, taker) : inForm(taker, given))
              .min(Comparator.comparing(SchemaBreaks::isOtherVariant).thenComparing(List::size))
              .ifPresentOrElse(
                  breaks::addAll,
                  () -> breaks.add(here("was " + typesOf(old) + ", and is now " + typesOf(now))));
    }
    Object fallback = old.get("default");
    if (fallback != null && !fallback.equals(now.get("default"))) {
      breaks.add(here("no longer defaults to " + JsonText.write(fallback)));
    }
    return breaks.stream().distinct().limit(MOST).toList();
  }

  private static boolean takes(String taker, String given) {
    return taker.equals(given)
        || taker.equals("any")
        || (taker.equals("number") && given.equals("integer"));
  }

  /** Variants are told apart by a constant, so one whose constant differs is the worst match. */
  private static boolean isOtherVariant(List<Break> breaks) {
    return breaks.stream()
        .anyMatch(one -> one.path().matches("\\.[^.\\[]*") && one.change().contains(" const "));
  }

  private List<Break> inForm(Form oldForm, Form newForm) {
    if ((isInput ? oldForm : newForm).type().equals("null")
        || (isInput ? newForm : oldForm).schema().keywords().isEmpty()) {
      return List.of();
    }
    Schema old = oldForm.schema();
    Schema now = newForm.schema();
    IdentityHashMap<Object, List<Break>> known =
        compared.computeIfAbsent(old.keywords(), unused -> new IdentityHashMap<>());
    // A type that holds itself meets this empty list.
    List<Break> earlier = known.putIfAbsent(now.keywords(), List.of());
    if (earlier != null) {
      return earlier;
    }
    List<Break> breaks = new ArrayList<>();
    addValues(old, now, breaks);
    if (isInput) {
      addBounds(old, now, breaks);
    }
    addProperties(old, now, breaks);
    addParts(old, now, breaks);
    known.put(now.keywords(), breaks);
    return breaks;
  }

  private void addValues(Schema old, Schema now, List<Break> breaks) {
    if (old.get("enum") != null && now.get("enum") != null) {
      old.list("enum").stream()
          .filter(
              constant -> !constant.equals(JsonText.NULL) && !now.list("enum").contains(constant))
          .forEach(constant -> breaks.add(here("lost the constant " + JsonText.write(constant))));
    } else if ((isInput ? now : old).get("enum") != null) {
      breaks.add(here(isInput ? "now takes only listed constants" : "is no longer an enum"));
    }
    for (String keyword :
        Stream.concat(FORMS.stream(), isInput ? RULES.stream() : Stream.empty()).toList()) {
      for (Object rule : (isInput ? now : old).list(keyword)) {
        if (!(isInput ? old : now).list(keyword).contains(rule)) {
          String verb = isInput ? "now has " : "no longer has ";
          breaks.add(here(verb + keyword + " " + JsonText.write(rule)));
        }
      }
    }
  }

  private static void addBounds(Schema old, Schema now, List<Break> breaks) {
    for (String size : List.of("Length", "Items", "Properties")) {
      addBound("min" + size, "", 1, old, now, breaks);
      addBound("max" + size, "", -1, old, now, breaks);
    }
    addBound("minimum", "exclusiveMinimum", 1, old, now, breaks);
    addBound("maximum", "exclusiveMaximum", -1, old, now, breaks);
  }

  /** The sign is 1 where a greater number is the narrower. */
  private static void addBound(
      String inclusive, String exclusive, int sign, Schema old, Schema now, List<Break> breaks) {
    for (String keyword : List.of(inclusive, exclusive)) {
      Optional<BigDecimal> bound = now.number(keyword);
      if (bound.isPresent()) {
        int margin = keyword.equals(exclusive) ? 1 : 0;
        boolean heldBefore =
            old.number(exclusive).filter(was -> sign * was.compareTo(bound.get()) >= 0).isPresent()
                || old.number(inclusive)
                    .filter(was -> sign * was.compareTo(bound.get()) >= margin)
                    .isPresent();
        if (!heldBefore) {
          breaks.add(
              here("is narrower: it now has " + keyword + " " + JsonText.write(bound.get())));
        }
      }
    }
  }

  private void addProperties(Schema old, Schema now, List<Break> breaks) {
    old.properties()
        .forEach(
            (name, before) -> {
              Object after = now.properties().get(name);
              if (after == null) {
                breaks.add(new Break("." + name, "is gone"));
              } else {
                addUnder("." + name, old.part(before), now.part(after), breaks);
              }
            });
    for (Object name : (isInput ? now : old).list("required")) {
      if (!(isInput ? old : now).list("required").contains(name)
          && now.properties().containsKey(name)) {
        breaks.add(new Break("." + name, isInput ? "is now required" : "may now be missing"));
      }
    }
  }

  private void addParts(Schema old, Schema now, List<Break> breaks) {
    if (old.get("items") != null || now.get("items") != null) {
      addUnder("[]", old.part(old.get("items")), now.part(now.get("items")), breaks);
    }
    if (old.get("propertyNames") != null || now.get("propertyNames") != null) {
      addUnder(
          "{key}", old.part(old.get("propertyNames")), now.part(now.get("propertyNames")), breaks);
    }
    Object before = old.get("additionalProperties");
    Object after = now.get("additionalProperties");
    boolean wasClosed = before instanceof Boolean allowed && !allowed;
    boolean isClosed = after instanceof Boolean allowed && !allowed;
    if (!wasClosed && isClosed && (isInput || before instanceof Map)) {
      breaks.add(here("now has fixed properties"));
    } else if (!wasClosed && (before instanceof Map || after instanceof Map)) {
      addUnder(".*", old.part(before), now.part(after), breaks);
    }
  }

  private void addUnder(String step, Schema old, Schema now, List<Break> breaks) {
    between(old, now).forEach(one -> breaks.add(new Break(step + one.path(), one.change())));
  }

  private static Break here(String change) {
    return new Break("", change);
  }

  private static String typesOf(Schema schema) {
    return schema.forms().stream().map(Form::type).distinct().collect(joining(" or "));
  }
}
