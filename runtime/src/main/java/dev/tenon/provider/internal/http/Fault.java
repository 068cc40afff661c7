package dev.tenon.provider.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A failure on its way to becoming a {@link ModelException}. The server's words are kept apart, so
 * that keys are taken out of them in one place.
 */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Kind kind;
  private String serverSaid = "";
  private String advice = "";
  private boolean mayPass;
  private boolean blamesBody;
  private @Nullable Duration serverDelay;
  private transient Usage usage = Usage.NONE;
  private int attempts = 1;

  /** What happened is a clause, such as "the reply was cut off". */
  public Fault(Kind kind, String happened) {
    this(kind, happened, null);
  }

  Fault(Kind kind, String happened, @Nullable IOException cause) {
    super(happened, cause, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    this.kind = kind;
  }

  public static Fault cutOff() {
    return new Fault(Kind.CUT_OFF, "the reply was cut off at the limit on output");
  }

  public static Fault refusal(String reason) {
    return new Fault(Kind.REFUSAL, "the model or a content filter declined").quoting(reason);
  }

  public static Fault malformedCall(String reason) {
    return new Fault(Kind.MALFORMED_CALL, "the server rejected what the model wrote")
        .quoting(reason);
  }

  public static Fault endedEarly() {
    return new Fault(Kind.BAD_REPLY, "the stream ended before the reply did")
        .advising("Try again, and check any proxy for a limit on long responses.")
        .mayPass(true);
  }

  /** The server gave up part way, with only a finish reason to say so. */
  public static Fault stopped(String reason) {
    return new Fault(Kind.UNAVAILABLE, "the server stopped the reply")
        .quoting(reason)
        .mayPass(true);
  }

  /** Valid JSON, but not what this API answers with. */
  public static Fault notAReply(JsonNode body) {
    return new Fault(Kind.BAD_REPLY, "what came back is not a reply").quoting(Json.write(body));
  }

  static Fault cancelled() {
    return new Fault(Kind.CANCELLED, "the request was cancelled");
  }

  /** Adds the server's own words. */
  public Fault quoting(String serverSaid) {
    this.serverSaid = serverSaid;
    return this;
  }

  /** Says what to do, in place of the advice for its kind. */
  public Fault advising(String advice) {
    this.advice = advice;
    return this;
  }

  Fault mayPass(boolean mayPass) {
    this.mayPass = mayPass;
    return this;
  }

  boolean mayPass() {
    return mayPass;
  }

  Fault blamesBody(boolean blamesBody) {
    this.blamesBody = blamesBody;
    return this;
  }

  /** Whether the server might take the request with another body, and none of a reply was seen. */
  public boolean blamesBody() {
    return blamesBody;
  }

  Fault after(@Nullable Duration serverDelay) {
    this.serverDelay = serverDelay;
    return this;
  }

  /** Records what all the attempts came to. */
  public Fault withUsage(Usage usage, int attempts) {
    this.usage = usage;
    this.attempts = attempts;
    return this;
  }

  /** Adds what a part of the reply cost. With that part passed on, no other body can be tried. */
  public Fault following(Usage earlier) {
    return withUsage(earlier.plus(usage), attempts).blamesBody(false);
  }

  Kind kind() {
    return kind;
  }

  public String serverSaid() {
    return serverSaid;
  }

  String advice() {
    return advice;
  }

  @Nullable Duration serverDelay() {
    return serverDelay;
  }

  Usage usage() {
    return usage;
  }

  int attempts() {
    return attempts;
  }
}
