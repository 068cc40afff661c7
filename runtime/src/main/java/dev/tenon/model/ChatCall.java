package dev.tenon.model;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The live side of one request: where its text goes as it comes, and what cancels it. */
public final class ChatCall {
  private final Cancellation cancellation;
  private final @Nullable Consumer<String> onText;

  private ChatCall(Cancellation cancellation, @Nullable Consumer<String> onText) {
    this.cancellation = cancellation;
    this.onText = onText;
  }

  /** A call that wants only the whole reply. */
  public static ChatCall whole(Cancellation cancellation) {
    return new ChatCall(cancellation, null);
  }

  /** A call that wants the reply's text piece by piece. */
  public static ChatCall streaming(Cancellation cancellation, Consumer<String> onText) {
    return new ChatCall(cancellation, requireNonNull(onText));
  }

  /** Whether anyone is waiting for pieces. A model that cannot stream may ignore this. */
  public boolean isStreaming() {
    return onText != null;
  }

  /** Passes on the next piece of {@link Message#text}. Reasoning data does not belong here. */
  public void emit(String piece) {
    if (onText != null && !piece.isEmpty()) {
      onText.accept(piece);
    }
  }

  /** Says when the caller no longer wants the reply. */
  public Cancellation cancellation() {
    return cancellation;
  }
}
