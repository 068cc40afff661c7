package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Hold;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.tool.Answer;
import dev.tenon.tool.MisfitException;
import dev.tenon.tool.ToolResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads a request's body as a decision, which is written when it is run. */
final class Decisions {
  /** The last part of each route that decides, with the fields that its body may have. */
  static final Map<String, List<String>> FIELDS =
      Map.of(
          "approve", List.of("hold", "by", "arguments"),
          "deny", List.of("hold", "by", "reason"),
          "run_again", List.of("hold", "by"),
          "confirm", List.of("hold", "by", "result"));

  private static final int LONGEST_NAME = 200;

  private Decisions() {}

  /**
   * The decision in an approver's request.
   *
   * @param checked gives the run with its tools at hand
   */
  static Runnable of(
      String verb,
      JsonNode body,
      SavedRun run,
      Supplier<SavedRun> checked,
      Optional<String> approver) {
    Hold hold = holdIn(body, run, verb, FIELDS.getOrDefault(verb, List.of()));
    String by = approver.orElseGet(() -> nameIn(body));
    return switch (verb) {
      case "deny" -> {
        String reason = reasonIn(body);
        yield ifItFits(() -> run.deny(hold.id(), by, reason));
      }
      case "confirm" -> {
        ToolResult result =
            ToolResult.parse(text(body, "result", "what the tool would have returned"));
        yield ifItFits(() -> run.confirm(hold.id(), by, result));
      }
      case "run_again" -> () -> run.runAgain(hold.id(), by);
      default ->
          body.has("arguments")
              ? ifItFits(
                  () -> checked.get().approve(hold.id(), by, Json.display(body.get("arguments"))))
              : () -> run.approve(hold.id(), by);
    };
  }

  /** The reply to a question. It can settle no other kind of hold. */
  static Runnable answer(JsonNode body, SavedRun run, Optional<String> name) {
    Hold hold = holdIn(body, run, "answer", List.of("hold", "by", "action", "answer", "reason"));
    String by = name.orElseGet(() -> body.has("by") ? nameIn(body) : "anonymous");
    String action = body.path("action").asText("accept");
    if (body.hasNonNull("answer") != action.equals("accept")) {
      throw HttpError.invalid("The body needs either answer, or the action decline or cancel.");
    }
    Answer answer =
        switch (action) {
          case "accept" -> Answer.of(Json.display(body.get("answer")));
          case "decline" -> Answer.declined(reasonIn(body));
          case "cancel" -> Answer.cancelled(reasonIn(body));
          default -> throw HttpError.invalid("action must be accept, decline or cancel.");
        };
    return ifItFits(() -> run.answer(hold.id(), by, answer));
  }

  private static Runnable ifItFits(Runnable decision) {
    return () -> {
      try {
        decision.run();
      } catch (MisfitException misfit) {
        throw HttpError.invalid(Texts.messageOf(misfit)).at(misfit.faults());
      } catch (IllegalArgumentException misfit) {
        throw HttpError.invalid(Texts.messageOf(misfit));
      }
    };
  }

  private static Hold holdIn(JsonNode body, SavedRun run, String verb, List<String> fields) {
    for (Map.Entry<String, JsonNode> field : body.properties()) {
      if (!fields.contains(field.getKey())) {
        throw HttpError.invalid(Names.unknown("field", field.getKey(), fields));
      }
    }
    Hold hold = holdIn(body, run);
    Hold.Reason suited =
        switch (verb) {
          case "approve" -> Hold.Reason.APPROVAL;
          case "answer" -> Hold.Reason.QUESTION;
          case "deny" -> hold.reason();
          default -> Hold.Reason.EFFECT_UNKNOWN;
        };
    if (hold.reason() != suited) {
      String advice =
          switch (hold.reason()) {
            case APPROVAL -> " has not run. Use approve or deny.";
            case EFFECT_UNKNOWN ->
                " began and may have had its effect. Check, then use run_again, confirm or deny.";
            case QUESTION -> " asks a question. Use answer.";
          };
      throw HttpError.invalid(hold.call().name() + advice);
    }
    return hold;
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

  private static String reasonIn(JsonNode body) {
    return body.hasNonNull("reason") ? text(body, "reason", "why") : "";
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
