package dev.tenon.local;

import dev.tenon.model.Cancellation;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Keeps models from spoiling each other's arithmetic. This llama.cpp multiplies matrices of each
 * float type with one counter for the whole process, so two models that use a type at the same time
 * skip parts of their work. Whoever needs both locks takes {@link #HALF} first.
 */
final class Kernels {
  /** For 16 bits, which every chat model uses in its attention. */
  static final Lock HALF = new ReentrantLock(true);

  /** For 32 bits, which is all that an embedder uses. Few chat models do. */
  static final Lock FULL = new ReentrantLock(true);

  private Kernels() {}

  /** Runs native work when its turn comes at each lock. */
  static <T> T holding(List<Lock> locks, Cancellation stop, Supplier<T> work) {
    if (locks.isEmpty()) {
      return JvmExit.delayedBy(work);
    }
    Lock first = locks.get(0);
    Waiting.lock(first, stop);
    try {
      return holding(locks.subList(1, locks.size()), stop, work);
    } finally {
      first.unlock();
    }
  }
}
