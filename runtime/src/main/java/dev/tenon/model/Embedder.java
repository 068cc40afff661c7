package dev.tenon.model;

import java.util.List;

/**
 * A model that turns texts into vectors, so that texts of like meaning point in like directions. An
 * implementation is safe to share between threads.
 */
public interface Embedder {
  /**
   * Gives one vector for each text, in order. There may be any number of texts. The vectors have
   * the same number of dimensions and finite values, and belong to the caller. They need not be
   * normalised. An implementation gives up promptly when it is cancelled.
   *
   * @throws ModelException if a text has no vector, as when a provider finds it blank or too long
   */
  List<float[]> embed(List<String> texts, Cancellation cancellation);

  /** Gives one vector for each text, in order. */
  default List<float[]> embed(List<String> texts) {
    return embed(texts, new Cancellation());
  }

  /** Gives the vector of one text. */
  default float[] embed(String text) {
    return embed(List.of(text)).get(0);
  }

  /**
   * Does what the first call would have to do beforehand, such as a download. A router waits for
   * this, but only briefly for vectors. Once it has succeeded, it returns at once.
   *
   * @throws ModelException if the embedder cannot be made ready
   */
  default void prepare(Cancellation cancellation) {}

  /**
   * The name under which vectors are kept on disk. It is the same in every process, and differs
   * whenever the vectors do: for another model, server or number of dimensions. It never holds a
   * key.
   */
  String name();
}
