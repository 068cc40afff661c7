package dev.tenon.agent.internal.durable;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Hold;
import dev.tenon.agent.spi.QuestionJson;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How far one tool call had come, by its journal. */
final class RecordedCall {
  private enum Stage {
    BEGUN,
    HELD,
    DECIDED,
    SETTLED
  }

  private Stage stage = Stage.BEGUN;
  private ToolCall call = ToolCall.of("", "");
  private String signature = "";
  private String returns = "{}";
  private boolean risky;
  private @Nullable Hold hold;
  private @Nullable ToolCall approved;
  private @Nullable ToolResult given;
  private @Nullable ToolCall beforeEdits;
  private final List<Question.Answered> answers = new ArrayList<>();

  void began(JsonNode record) {
    stage = Stage.BEGUN;
    call = ValueJson.readCall(record.path("call"));
    signature = record.path("signature").asText();
    returns = record.path("returns").asText("{}");
    risky = record.path("risky").asBoolean();
  }

  void ended(JsonNode record) {
    stage = record.path("settled").asBoolean() ? Stage.SETTLED : stage;
  }

  void held(Hold latest) {
    stage = Stage.HELD;
    hold = latest;
  }

  void decided(JsonNode record) {
    stage = Stage.DECIDED;
    Hold answered = requireNonNull(hold);
    if (record.has("result")) {
      given = ValueJson.readResult(record.get("result"));
    } else if (record.has("answer")) {
      answers.add(
          new Question.Answered(
              answered.question().orElseThrow(), QuestionJson.readAnswer(record.get("answer"))));
    } else if (answered.reason() == Hold.Reason.APPROVAL) {
      approved = answered.call();
    }
  }

  void edited(JsonNode record) {
    stage = Stage.DECIDED;
    beforeEdits = asked();
    call = ToolCall.of(call.id(), call.name(), record.path("arguments").asText());
    approved = call;
  }

  /** The call as the loop made it. */
  ToolCall asked() {
    return beforeEdits == null ? call : beforeEdits;
  }

  boolean isEdited() {
    return beforeEdits != null;
  }

  List<Question.Answered> answers() {
    return List.copyOf(answers);
  }

  ToolCall call() {
    return call;
  }

  /** The tool's signature when the call began. */
  String signature() {
    return signature;
  }

  /** The tool's output schema then, if a person may have to give its result. */
  String returns() {
    return returns;
  }

  /** Whether it began, has no result, and cannot safely be made again. */
  boolean isInDoubt() {
    return stage == Stage.BEGUN && risky && given == null;
  }

  boolean isHeld() {
    return stage == Stage.HELD;
  }

  /** The call that a person approved. That holds for every attempt of this step. */
  Optional<ToolCall> approved() {
    return Optional.ofNullable(approved);
  }

  /**
   * The result that a person gave in the tool's place: a denial, or what they found had happened.
   */
  Optional<ToolResult> given() {
    return Optional.ofNullable(given);
  }
}
