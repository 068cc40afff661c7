package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Hold;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a request's body as a decision, which is written when it is run. */
final class Decisions {
  /** The last part of each route that decides, with the fields that its body may have. */
  static final Map<String, List<String>> FIELDS =
      Map.of(
          "approve", List.of("hold", "by"),
          "deny", List.of("hold", "by", "reason"),
          "run_again", List.of("hold", "by"),
          "confirm", List.of("hold", "by", "result"));

  private static final int LONGEST_NAME = 200;

  private Decisions() {}

  static Runnable of(String verb, JsonNode body, SavedRun run, Optional<String> approver) {
    List<String> fields = FIELDS.getOrDefault(verb, List.of());
    for (Map.Entry<String, JsonNode> field : body.properties()) {
      if (!fields.contains(field.getKey())) {
        throw HttpError.invalid(Names.unknown("field", field.getKey(), fields));
      }
    }
    Hold hold = holdIn(body, run);
    String by = approver.orElseGet(() -> nameIn(body));
    boolean begun = hold.reason() == Hold.Reason.EFFECT_UNKNOWN;
    if (!verb.equals("deny") && begun == verb.equals("approve")) {
      throw HttpError.invalid(
          hold.call().name()
              + (begun
                  ? " began and may have had its effect. Check, then use run_again, confirm or deny."
                  : " has not run. Use approve or deny."));
    }
    return switch (verb) {
      case "deny" -> {
        String reason = body.hasNonNull("reason") ? text(body, "reason", "why") : "";
        yield () -> run.deny(hold.id(), by, reason);
      }
      case "confirm" -> {
        ToolResult result =
            ToolResult.parse(text(body, "result", "what the tool would have returned"));
        yield () -> confirm(run, hold, by, result);
      }
      case "run_again" -> () -> run.runAgain(hold.id(), by);
      default -> () -> run.approve(hold.id(), by);
    };
  }

  private static void confirm(SavedRun run, Hold hold, String by, ToolResult result) {
    try {
      run.confirm(hold.id(), by, result);
    } catch (IllegalArgumentException misfit) {
      throw HttpError.invalid(Texts.messageOf(misfit));
    }
  }

  // Always named, so that a request which is sent twice cannot decide on the run's next call.
  private static Hold holdIn(JsonNode body, SavedRun run) {
    JsonNode given = body.path("hold");
    String id = given.isInt() ? given.asText() : text(body, "hold", "the id of a waiting call");
    List<String> ids = run.holds().stream().map(Hold::id).toList();
    if (!ids.contains(id)) {
      throw HttpError.invalid(
          "The run has no hold " + Json.quote(Texts.shorten(id, 40)) + ". It has " + ids + ".");
    }
    return run.holds().get(ids.indexOf(id));
  }

  private static String nameIn(JsonNode body) {
    String name = text(body, "by", "the name of whoever decides").strip();
    if (name.isEmpty() || name.length() > LONGEST_NAME) {
      throw HttpError.invalid("by must be a name of 1 to " + LONGEST_NAME + " characters.");
    }
    return name;
  }

  private static String text(JsonNode body, String field, String meaning) {
    if (!body.path(field).isTextual()) {
      throw HttpError.invalid("The body needs " + field + ", a string: " + meaning + ".");
    }
    return body.path(field).asText();
  }
}
