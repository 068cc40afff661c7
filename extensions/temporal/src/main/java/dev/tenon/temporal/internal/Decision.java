package dev.tenon.temporal.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.SavedRun;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.tool.ToolResult;
import java.util.UUID;

/**
 * The payload of a signal. Anyone may have written it, so it is checked when it is applied.
 *
 * @param json has {@code hold}, {@code by} and {@code decision}, and perhaps {@code reason}, {@code
 *     result}, and an {@code id} to ask for the verdict by
 */
public record Decision(JsonNode json) {
  public static Decision approve(String hold, String by) {
    return new Decision(of(hold, by, "approve"));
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
    try {
      switch (json.path("decision").asText()) {
        case "approve" -> run.approve(hold(), by);
        case "run_again" -> run.runAgain(hold(), by);
        case "deny" -> run.deny(hold(), by, json.path("reason").asText(""));
        case "confirm" -> run.confirm(hold(), by, result());
        default ->
            throw new IllegalArgumentException(
                "decision must be approve, deny, confirm or run_again");
      }
      return Verdict.ACCEPTED;
    } catch (JournalException e) {
      return new Verdict(e.kind(), Texts.messageOf(e));
    } catch (IllegalArgumentException e) {
      return new Verdict(JournalException.Kind.MISMATCH, Texts.messageOf(e));
    }
  }

  /** JSON comes inside a string, so that its numbers keep every digit on the way. */
  private ToolResult result() {
    JsonNode given = json.path("result");
    if (json.has("failure")) {
      return ToolResult.error(
          ToolResult.Failure.valueOf(json.get("failure").asText()), given.asText());
    }
    if (!given.isTextual()) {
      throw new IllegalArgumentException("result must be a string, of text or JSON");
    }
    return ToolResult.parse(given.asText());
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
