package dev.tenon.agent;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call that waits for a person, or once did. */
public final class Hold {
  /** Why a call waits. More may be added. */
  public enum Reason {
    /** It needs approval, and has not run. */
    APPROVAL,
    /** It began and has no result, so it may or may not have had its effect. */
    EFFECT_UNKNOWN
  }

  /** How a wait ended. More may be added. */
  public enum Decision {
    /** The call may run or, if its effect was unknown, run again. */
    APPROVED,
    /** It may not. */
    DENIED,
    /** Its effect was unknown, and a person found that it had happened. */
    CONFIRMED,
    /** No one decided in time, which counts as a denial. */
    EXPIRED
  }

  private final JsonNode held;
  private final @Nullable JsonNode decided;
  private final String outputSchema;
  private final Reason reason;
  private final Instant since;
  private final @Nullable Instant expires;
  private final @Nullable Instant decidedAt;

  /** Throws for records that cannot be understood, so that no accessor does. */
  Hold(JsonNode held, @Nullable JsonNode decided, String outputSchema) {
    this.outputSchema = outputSchema;
    this.held = held;
    this.decided = decided;
    this.reason = Reason.valueOf(held.path("reason").asText());
    this.since = Instant.parse(held.path("time").asText());
    this.expires = held.has("expires") ? Instant.parse(held.path("expires").asText()) : null;
    this.decidedAt = decided == null ? null : Instant.parse(decided.path("time").asText());
  }

  /** Names this hold in its journal. A call that is held again gets another. */
  public String id() {
    return held.path("prefix").asText() + held.path("n").asText();
  }

  /** The step's path. */
  public String path() {
    return held.path("path").asText();
  }

  /** Why it waits. */
  public Reason reason() {
    return reason;
  }

  /** The call, with the exact arguments that an approval is for. */
  public ToolCall call() {
    return ValueJson.readCall(held.path("call"));
  }

  /** Since when it has waited. */
  public Instant since() {
    return since;
  }

  /** When it counts as denied, if no one has decided. */
  public Optional<Instant> expires() {
    return Optional.ofNullable(expires);
  }

  /** What was decided, if anything has been. */
  public Optional<Decision> decision() {
    return Optional.ofNullable(decided).map(Hold::decisionIn);
  }

  /** Who decided, if anyone has. It is empty text for a hold that expired. */
  public Optional<String> decidedBy() {
    return Optional.ofNullable(decided).map(record -> record.path("by").asText());
  }

  /** When it was decided. */
  public Optional<Instant> decidedAt() {
    return Optional.ofNullable(decidedAt);
  }

  /**
   * The call on one line for a person, with every character that could hide or reorder text spelt
   * out.
   */
  public String display() {
    return Texts.speltOut(call().name() + " " + call().arguments());
  }

  @Override
  public String toString() {
    return reason() + " " + display();
  }

  Hold decided(JsonNode record) {
    return new Hold(held, record, outputSchema);
  }

  String outputSchema() {
    return outputSchema;
  }

  boolean hasExpired(Instant now) {
    return expires().filter(time -> !now.isBefore(time)).isPresent();
  }

  private static Decision decisionIn(JsonNode record) {
    if (!record.has("result")) {
      return Decision.APPROVED;
    }
    if (record.path("by").asText().isEmpty()) {
      return Decision.EXPIRED;
    }
    ToolResult result = ValueJson.readResult(record.path("result"));
    boolean denied = result.failure().orElse(null) == ToolResult.Failure.DENIED;
    return denied ? Decision.DENIED : Decision.CONFIRMED;
  }
}
