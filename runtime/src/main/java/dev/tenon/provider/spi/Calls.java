package dev.tenon.provider.spi;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.tool.ToolCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the calls that a reply means. Servers say a call twice, open its arguments with {@code {}},
 * send all of them so far in each piece, or run two calls together.
 */
public final class Calls {
  private static final JsonFactory FACTORY = new JsonFactory();
  private static final int MOST_BRACES = 1000;

  private Calls() {}

  /** A call, for which no arguments mean an empty object. */
  public static ToolCall of(String id, String name, String arguments) {
    return ToolCall.of(id, name, arguments.isBlank() ? "{}" : arguments);
  }

  /** A call's arguments, whether they came as a string or as a value. */
  public static String arguments(JsonNode value) {
    return value.isMissingNode() || value.isNull() ? "" : Json.display(value);
  }

  /** Each call once, given calls whose arguments are all their pieces end to end. */
  public static List<ToolCall> once(List<ToolCall> said) {
    List<ToolCall> meant = new ArrayList<>();
    said.forEach(call -> addOnce(meant, call, 1));
    return meant;
  }

  /** Adds a call from a stream, as more of the last one if it has that one's id and name. */
  public static void addPiece(List<ToolCall> said, ToolCall piece) {
    int last = said.size() - 1;
    if (last >= 0 && shareIdAndName(said.get(last), piece)) {
      String arguments = said.remove(last).arguments() + piece.arguments();
      addOnce(said, ToolCall.of(piece.id(), piece.name(), arguments), 2);
    } else {
      said.add(piece);
    }
  }

  /** Whether two calls ask for the same, however they are spaced and ordered. */
  public static boolean askTheSame(ToolCall one, ToolCall other) {
    return one.name().equals(other.name()) && areSame(one.arguments(), other.arguments());
  }

  static void addOnce(List<ToolCall> meant, ToolCall said, int timesNamed) {
    for (String arguments : argumentsIn(said, timesNamed)) {
      ToolCall call = of(said.id(), said.name(), arguments);
      if (meant.stream().noneMatch(old -> shareIdAndName(old, call) && askTheSame(old, call))) {
        meant.add(call);
      }
    }
  }

  private static boolean shareIdAndName(ToolCall one, ToolCall other) {
    return !one.id().isEmpty() && one.id().equals(other.id()) && one.name().equals(other.name());
  }

  /** Text that is none of the known forms is left as it is, for the tool to refuse. */
  private static List<String> argumentsIn(ToolCall call, int timesNamed) {
    String text = call.arguments().strip();
    List<String> objects = objectsIn(text);
    if (objects.size() < 2) {
      return List.of(objects.isEmpty() ? lastVersion(text).orElse(call.arguments()) : text);
    }
    List<String> distinct = new ArrayList<>();
    for (String object : objects) {
      if (!areSame(object, "{}") && distinct.stream().noneMatch(old -> areSame(old, object))) {
        distinct.add(object);
      }
    }
    if (distinct.size() < 2) {
      return distinct.isEmpty() ? List.of("{}") : distinct;
    } else if (distinct.size() > timesNamed) {
      return List.of(text); // Whoever ran them together may have dropped another tool's name.
    }
    List<String> latest = new ArrayList<>();
    for (String object : distinct) {
      latest.removeIf(old -> !call.id().isEmpty() && object.startsWith(unclosed(old)));
      latest.add(object);
    }
    return latest;
  }

  /** The objects of which the text consists, or none if it holds anything else. */
  private static List<String> objectsIn(String text) {
    List<String> objects = new ArrayList<>();
    try (JsonParser parser = FACTORY.createParser(text.toCharArray())) {
      for (int start = 0; parser.nextToken() == JsonToken.START_OBJECT; ) {
        int end = (int) parser.skipChildren().currentLocation().getCharOffset();
        objects.add(text.substring(start, end).strip());
        start = end;
      }
      return parser.hasCurrentToken() ? List.of() : objects;
    } catch (IOException notObjects) {
      return List.of();
    }
  }

  /** The object that ends the text, if all that comes before it is beginnings of it. */
  private static Optional<String> lastVersion(String text) {
    int start = text.length();
    for (int i = 0; i < MOST_BRACES && (start = text.lastIndexOf('{', start - 1)) > 0; i++) {
      String last = text.substring(start);
      if (Json.tryParse(last).isPresent()) {
        String before = text.substring(text.startsWith("{}") ? 2 : 0, start);
        return areBeginnings(before, last) ? Optional.of(last) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  private static boolean areBeginnings(String text, String whole) {
    int covered = 0;
    for (int at = 0; at <= covered && at < text.length(); at++) {
      int end = at;
      while (end < text.length()
          && end - at < whole.length()
          && text.charAt(end) == whole.charAt(end - at)) {
        end++;
      }
      covered = Math.max(covered, end);
    }
    return covered == text.length();
  }

  /** What a server that closes the arguments so far had before it did. */
  private static String unclosed(String object) {
    int end = object.length();
    while ("\"]} \n".indexOf(object.charAt(end - 1)) >= 0) {
      end--;
    }
    return object.substring(0, end);
  }

  private static boolean areSame(String one, String other) {
    if (one.equals(other)) {
      return true;
    }
    Optional<JsonNode> value = Json.tryParse(one);
    return value.isPresent() && value.equals(Json.tryParse(other));
  }
}
