package dev.tenon.agent.rewoo.expression;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** A value with its kind, which tells a time from other text. */
record Value(Kind kind, JsonNode json) {
  /** The time that a text takes to be read as a date, in steps. */
  private static final int TIME_COST = 4;

  /** The value, which is of the given kind if it is a string. */
  static Value of(JsonNode json, Kind ifText) {
    return new Value(json.isTextual() ? ifText : Kind.of(json), json);
  }

  /**
   * The values as they are compared. Strings count as times if one is plainly a time and the others
   * can be read as such, since many schemas do not say so and PT10H is no less than PT9H.
   */
  static List<Value> forOrder(List<Value> values, Budget budget) {
    for (Kind time : List.of(Kind.TIMESTAMP, Kind.DURATION)) {
      if (values.stream().allMatch(one -> one.kind == Kind.STRING)
          && values.stream().anyMatch(one -> Times.isPlainly(one.text(), time))) {
        budget.spend((long) TIME_COST * values.size());
        if (values.stream().allMatch(one -> Times.isReadable(one.text(), time))) {
          return values.stream().map(one -> one.as(time, values.size() == 2)).toList();
        }
      }
    }
    return values;
  }

  /** A day equals all its moments, so among many it counts as the first, or there is no order. */
  private Value as(Kind time, boolean inPair) {
    boolean isDay = inPair && time == Kind.TIMESTAMP && Times.isDay(this);
    return new Value(isDay ? Kind.DATE : time, json);
  }

  String text() {
    return json.asText();
  }

  BigDecimal number() {
    return Numbers.bounded(json.decimalValue());
  }

  int comparePair(Value other, Budget budget) {
    List<Value> both = forOrder(List.of(this, other), budget);
    return both.get(0).compareTo(both.get(1), budget);
  }

  int compareTo(Value other, Budget budget) {
    budget.spend(1);
    if (json.isNumber() && other.json.isNumber()) {
      return json.decimalValue().compareTo(other.json.decimalValue());
    } else if (!json.isTextual() || !kind.meets(other.kind)) {
      throw Failure.ofType(kind + " and " + other.kind + " have no order.");
    } else if (kind == Kind.STRING && other.kind == Kind.STRING) {
      budget.read(Math.min(text().length(), other.text().length()));
      return text().compareTo(other.text());
    }
    budget.spend(TIME_COST);
    return Times.compare(this, other);
  }

  /** Numbers and times are equal by what they mean, however they are spelt. */
  boolean isEqualTo(Value other, Budget budget) {
    budget.spend(1);
    if (!kind.meets(other.kind)) {
      return false;
    } else if (json.isContainerNode()) {
      return json.size() == other.json.size() && hasThePartsOf(other.json, budget);
    } else if (json.isNumber()) {
      return compareTo(other, budget) == 0;
    } else if (json.isTextual()) {
      try {
        return comparePair(other, budget) == 0;
      } catch (Failure noFixedTime) {
        budget.spend(TIME_COST);
        budget.read(text().length());
      }
    }
    return json.equals(other.json);
  }

  private boolean hasThePartsOf(JsonNode other, Budget budget) {
    for (int i = 0; json.isArray() && i < json.size(); i++) {
      if (!areEqual(json.get(i), other.get(i), budget)) {
        return false;
      }
    }
    for (Map.Entry<String, JsonNode> part : json.properties()) {
      if (!other.has(part.getKey())
          || !areEqual(part.getValue(), other.get(part.getKey()), budget)) {
        return false;
      }
    }
    return true;
  }

  private static boolean areEqual(JsonNode one, JsonNode other, Budget budget) {
    return of(one, Kind.STRING).isEqualTo(of(other, Kind.STRING), budget);
  }
}
