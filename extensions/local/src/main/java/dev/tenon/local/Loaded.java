package dev.tenon.local;

import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** The binding cannot free a model, so each is loaded once and shared. */
final class Loaded<K, V> {
  // Loading sets up llama.cpp's static data, so models of every kind take turns.
  private static final Lock LOADING = new ReentrantLock();

  private final Map<K, V> models = new HashMap<>();

  V once(K key, Cancellation stop, FolderLock.Work<V> load) throws IOException {
    Waiting.lock(LOADING, stop);
    try {
      V model = models.get(key);
      if (model == null) {
        model = load.run();
        models.put(key, model);
      }
      return model;
    } finally {
      LOADING.unlock();
    }
  }

  /**
   * Runs what starts an engine. The engine gives no reason for a refusal, so the caller guesses.
   */
  static <V> V start(Supplier<V> engine, String likelyReasons) throws IOException {
    NativeLibrary.load();
    try {
      return JvmExit.delayedBy(() -> JvmExit.ignoringThreadOf(engine));
    } catch (ModelException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new IOException("llama.cpp refuses it. " + likelyReasons, e);
    }
  }
}
