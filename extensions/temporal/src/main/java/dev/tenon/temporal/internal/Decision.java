package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.tool.Answer;
import dev.tenon.tool.ToolResult;
import java.util.UUID;

/**
 * The payload of a signal. Anyone may have written it, so it is checked when it is applied.
 *
 * @param json has {@code hold}, {@code by} and {@code decision}, and perhaps {@code reason}, {@code
 *     result}, {@code arguments}, {@code answer}, and an {@code id} to ask for the verdict by
 */
public record Decision(JsonNode json) {
  public static Decision approve(String hold, String by) {
    return new Decision(of(hold, by, "approve"));
  }

  public static Decision approve(String hold, String by, String arguments) {
    return new Decision(of(hold, by, "approve").put("arguments", arguments));
  }

  public static Decision answer(String hold, String by, Answer answer) {
    return switch (answer.kind()) {
      case ACCEPTED -> new Decision(of(hold, by, "answer").put("answer", answer.text()));
      case DECLINED -> new Decision(of(hold, by, "decline").put("reason", answer.text()));
      case CANCELLED -> new Decision(of(hold, by, "cancel").put("reason", answer.text()));
    };
  }

  public static Decision runAgain(String hold, String by) {
    return new Decision(of(hold, by, "run_again"));
  }

  public static Decision deny(String hold, String by, String reason) {
    return new Decision(of(hold, by, "deny").put("reason", reason));
  }

  public static Decision confirm(String hold, String by, ToolResult result) {
    ObjectNode json = of(hold, by, "confirm");
    result.failure().ifPresent(failure -> json.put("failure", failure.name()));
    return new Decision(json.put("result", result.isError() ? result.text() : result.json()));
  }

  public String id() {
    return json.path("id").asText();
  }

  String hold() {
    return json.path("hold").asText();
  }

  Verdict applyTo(SavedRun run) {
    String by = json.path("by").asText("");
    String reason = json.path("reason").asText("");
    try {
      switch (json.path("decision").asText()) {
        case "approve" -> {
          if (json.has("arguments")) {
            run.approve(hold(), by, string("arguments"));
          } else {
            run.approve(hold(), by);
          }
        }
        case "answer" -> run.answer(hold(), by, Answer.of(string("answer")));
        case "decline" -> run.answer(hold(), by, Answer.declined(reason));
        case "cancel" -> run.answer(hold(), by, Answer.cancelled(reason));
        case "run_again" -> run.runAgain(hold(), by);
        case "deny" -> run.deny(hold(), by, reason);
        case "confirm" -> run.confirm(hold(), by, result());
        default ->
            throw new IllegalArgumentException(
                "decision must be approve, deny, confirm or run_again, or for a question answer, decline or cancel");
      }
      return Verdict.ACCEPTED;
    } catch (JournalException e) {
      return new Verdict(e.kind(), Texts.messageOf(e));
    } catch (IllegalArgumentException e) {
      return new Verdict(JournalException.Kind.MISMATCH, Texts.messageOf(e));
    }
  }

  private ToolResult result() {
    if (json.has("failure")) {
      return ToolResult.error(
          ToolResult.Failure.valueOf(json.get("failure").asText()), json.path("result").asText());
    }
    return ToolResult.parse(string("result"));
  }

  /** JSON comes inside a string, so that its numbers keep every digit on the way. */
  private String string(String field) {
    if (!json.path(field).isTextual()) {
      throw new IllegalArgumentException(field + " must be a string, of text or JSON");
    }
    return json.get(field).asText();
  }

  private static ObjectNode of(String hold, String by, String decision) {
    if (by.isBlank()) {
      throw new IllegalArgumentException("A decision needs the name of whoever makes it");
    }
    return Json.object()
        .put("id", UUID.randomUUID().toString())
        .put("hold", hold)
        .put("by", by)
        .put("decision", decision);
  }
}
