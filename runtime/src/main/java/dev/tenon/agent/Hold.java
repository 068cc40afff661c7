package dev.tenon.agent;

import dev.tenon.internal.Texts;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Influence;
import dev.tenon.tool.Question;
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
    EFFECT_UNKNOWN,
    /** It has a {@link Hold#question} for the user, and runs again once that is answered. */
    QUESTION
  }

  /** How a wait ended. More may be added. */
  enum Decision {
    /** The call may run or, if its effect was unknown, run again. */
    APPROVED,
    /** It may not, or the user declined or dismissed its question. */
    DENIED,
    /** Its effect was unknown, and a person found that it had happened. */
    CONFIRMED,
    /** No one decided in time, which counts as a denial. */
    EXPIRED,
    /** Its question was answered. */
    ANSWERED
  }

  /** Names this hold in its journal. A call that is held again gets another. */
  String id();

  /** The step's path. */
  String path();

  /** Why it waits. */
  Reason reason();

  /** The call, with the exact arguments that an approval is for. */
  ToolCall call();

  /** What it asks the user, if that is why it waits. */
  Optional<Question> question();

  /** What the tool is told in reply to its {@link #question}, once that is settled. */
  Optional<Answer> answer();

  /** The call that was approved in place of {@link #call}, if the approver changed it. */
  Optional<ToolCall> edited();

  /** How untrusted text reached the call. Empty if none did. */
  List<Influence> influences();

  /** To show beside the call: its {@link #influences} in words, and why an edit was refused. */
  String why();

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
   * The call, or its question, on one line for a person, with every character that could hide or
   * reorder text spelt out.
   */
  default String display() {
    String what = question().map(asked -> "asks: " + asked.text()).orElse(call().arguments());
    return Texts.speltOut(call().name() + " " + what);
  }
}
