package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Hold;
import dev.tenon.agent.spi.QuestionJson;
import dev.tenon.internal.Texts;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A hold as its records have it.
 *
 * @param outputSchema what a result must fit that a person gives in the tool's place
 * @param problem why an edited call is held again
 */
record RecordedHold(
    String id,
    String path,
    Reason reason,
    ToolCall call,
    List<Influence> influences,
    Instant since,
    Optional<Instant> expires,
    String outputSchema,
    Optional<Question> question,
    String problem,
    Optional<Answer> answer,
    Optional<ToolCall> edited,
    Optional<Decision> decision,
    Optional<String> decidedBy,
    Optional<Instant> decidedAt)
    implements Hold {

  /** Reads a record of the type {@code held}. */
  static RecordedHold of(JsonNode held, String outputSchema) {
    return new RecordedHold(
        held.path("prefix").asText() + held.path("n").asText(),
        held.path("path").asText(),
        Reason.valueOf(held.path("reason").asText()),
        ValueJson.readCall(held.path("call")),
        ValueJson.readInfluences(held),
        Instant.parse(held.path("time").asText()),
        Optional.ofNullable(held.get("expires")).map(time -> Instant.parse(time.asText())),
        outputSchema,
        Optional.ofNullable(held.get("question")).map(QuestionJson::read),
        held.path("problem").asText(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  /** This hold after a record of the type {@code decided} or {@code edited}. */
  RecordedHold after(JsonNode decided) {
    return new RecordedHold(
        id,
        path,
        reason,
        call,
        influences,
        since,
        expires,
        outputSchema,
        question,
        problem,
        Optional.ofNullable(decided.get("answer")).map(QuestionJson::readAnswer),
        Optional.ofNullable(decided.get("arguments"))
            .map(other -> ToolCall.of(call.id(), call.name(), other.asText())),
        Optional.of(decisionIn(decided)),
        Optional.of(decided.path("by").asText()),
        Optional.of(Instant.parse(decided.path("time").asText())));
  }

  /** The record of a decision, which gives this result in the tool's place, or else lets it run. */
  ObjectNode decide(String by, @Nullable ToolResult result) {
    ObjectNode record = Records.of("decided", path).put("hold", id).put("by", by);
    return result == null ? record : record.set("result", ValueJson.result(result));
  }

  ObjectNode reply(String by, Answer given) {
    return decide(by, null).set("answer", QuestionJson.write(question.orElseThrow().check(given)));
  }

  ObjectNode deny(String by, String why) {
    return question.isPresent() ? reply(by, Answer.declined(why)) : decide(by, denial(why));
  }

  ObjectNode expire() {
    return question.isPresent()
        ? reply("", Answer.cancelled("No one answered in time."))
        : deny("", "No one approved it in time.");
  }

  @Override
  public String why() {
    return Texts.speltOut(
        (Influence.describe(influences) + " " + problem.replace('\n', ' ')).strip());
  }

  private ToolResult denial(String why) {
    String what =
        reason == Reason.APPROVAL
            ? " did not run: it was denied. "
            : " was cut short, and a person chose not to run it again. ";
    return ToolResult.error(ToolResult.Failure.DENIED, (call.name() + what + why).strip());
  }

  boolean hasExpired(Instant now) {
    return expires.filter(time -> !now.isBefore(time)).isPresent();
  }

  @Override
  public String toString() {
    return reason + " " + display();
  }

  private static Decision decisionIn(JsonNode record) {
    if (record.path("by").asText().isEmpty()) {
      return Decision.EXPIRED;
    }
    if (record.has("answer")) {
      return QuestionJson.readAnswer(record.get("answer")).isAccepted()
          ? Decision.ANSWERED
          : Decision.DENIED;
    }
    if (!record.has("result")) {
      return Decision.APPROVED;
    }
    ToolResult result = ValueJson.readResult(record.path("result"));
    boolean denied = result.failure().orElse(null) == ToolResult.Failure.DENIED;
    return denied ? Decision.DENIED : Decision.CONFIRMED;
  }
}
