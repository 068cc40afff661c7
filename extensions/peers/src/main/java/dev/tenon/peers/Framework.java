package dev.tenon.peers;

import dev.tenon.model.ModelException.Kind;
import java.util.Optional;
import java.util.concurrent.Callable;

/** What another framework's chat models and embedding models have in common. */
public interface Framework {
  /** The framework's name, which also marks the provider data that it writes. */
  String framework();

  /** The kind that one of the framework's own exceptions stands for. */
  default Optional<Kind> kindOf(Throwable failure) {
    return Optional.empty();
  }

  /** The work, with what it needs of the current thread's state to run on another. */
  default <T> Callable<T> carry(Callable<T> work) {
    return work;
  }
}
