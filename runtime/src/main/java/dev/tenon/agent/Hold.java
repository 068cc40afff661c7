package dev.tenon.agent;

import dev.tenon.internal.Texts;
import dev.tenon.tool.Influence;
import dev.tenon.tool.ToolCall;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A call that waits for a person, or once did. Only Tenon implements this. */
public interface Hold {
  /** Why a call waits. More may be added. */
  enum Reason {
    /** It needs approval, and has not run. */
    APPROVAL,
    /** It began and has no result, so it may or may not have had its effect. */
    EFFECT_UNKNOWN
  }

  /** How a wait ended. More may be added. */
  enum Decision {
    /** The call may run or, if its effect was unknown, run again. */
    APPROVED,
    /** It may not. */
    DENIED,
    /** Its effect was unknown, and a person found that it had happened. */
    CONFIRMED,
    /** No one decided in time, which counts as a denial. */
    EXPIRED
  }

  /** Names this hold in its journal. A call that is held again gets another. */
  String id();

  /** The step's path. */
  String path();

  /** Why it waits. */
  Reason reason();

  /** The call, with the exact arguments that an approval is for. */
  ToolCall call();

  /** How untrusted text reached the call. Empty if none did. */
  List<Influence> influences();

  /** The {@link #influences} in words, to show beside the call. Empty if there are none. */
  default String why() {
    return Texts.speltOut(Influence.describe(influences()));
  }

  /** Since when it has waited. */
  Instant since();

  /** When it counts as denied, if no one has decided. */
  Optional<Instant> expires();

  /** What was decided, if anything has been. */
  Optional<Decision> decision();

  /** Who decided, if anyone has. It is empty text for a hold that expired. */
  Optional<String> decidedBy();

  /** When it was decided. */
  Optional<Instant> decidedAt();

  /**
   * The call on one line for a person, with every character that could hide or reorder text spelt
   * out.
   */
  default String display() {
    return Texts.speltOut(call().name() + " " + call().arguments());
  }
}
