package dev.tenon.model.spi;

import dev.tenon.model.Embedder;
import dev.tenon.model.ModelException;
import java.util.List;

/** Holds what an {@link Embedder} gives to its contract, before it is compared or stored. */
public final class Embeddings {
  private Embeddings() {}

  /**
   * The vectors that the named embedder gave for {@code count} texts.
   *
   * @throws ModelException unless there is one for each text, all of one length and all finite
   */
  public static List<float[]> checked(String embedder, int count, List<float[]> vectors) {
    if (vectors.size() != count) {
      throw bad(embedder, vectors.size() + " vectors for " + count + " texts");
    }
    for (float[] vector : vectors) {
      if (vector == null || vector.length == 0) {
        throw bad(embedder, "an empty vector");
      }
      int dimensions = vectors.get(0).length;
      if (vector.length != dimensions) {
        throw bad(embedder, "vectors of both " + dimensions + " and " + vector.length + " numbers");
      }
      for (float value : vector) {
        if (!Float.isFinite(value)) {
          throw bad(embedder, "a vector that holds " + value);
        }
      }
    }
    return List.copyOf(vectors);
  }

  private static ModelException bad(String embedder, String what) {
    return new ModelException(ModelException.Kind.BAD_REPLY, embedder + " gave " + what + ".");
  }
}
