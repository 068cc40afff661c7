package dev.tenon.agent.spi;

import dev.tenon.agent.Outcome;
import dev.tenon.internal.Texts;
import org.jspecify.annotations.Nullable;

/** Unwinds a loop whose run is over. */
public final class Stop extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Outcome.Status status;

  public Stop(Outcome.Status status, String reason, @Nullable Throwable cause) {
    super(reason, cause, false, false);
    this.status = status;
  }

  public Stop(Outcome.Status status, String reason) {
    this(status, reason, null);
  }

  public Outcome.Status status() {
    return status;
  }

  public String reason() {
    return Texts.messageOf(this);
  }
}
