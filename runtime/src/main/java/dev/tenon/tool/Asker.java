package dev.tenon.tool;

/**
 * Puts tools' questions to the user on the spot, so that no run pauses for them. Give it with
 * {@code context.with(Asker.class, asker)}. Calls that overlap may ask at the same time.
 */
@FunctionalInterface
public interface Asker {
  /** Waits for the answer. One that fails {@link Question#check} fails the call. */
  Answer ask(Question question);
}
