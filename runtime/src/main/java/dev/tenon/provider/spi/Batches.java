package dev.tenon.provider.spi;

import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.spi.Embeddings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Embeds any number of texts through an API that takes only so many. Servers' limits on texts and
 * on tokens differ, so a batch that is refused is halved until it passes or one text is to blame.
 */
public final class Batches {
  /** Under the 100 that Gemini takes, and a reply of a few megabytes at most. */
  public static final int USUAL_SIZE = 64;

  private Batches() {}

  /**
   * The vectors of all the texts, checked.
   *
   * @throws Fault if a text is blank, or {@code ask} threw one that no smaller batch would avoid
   */
  public static List<float[]> embed(
      String embedder, List<String> texts, int largest, Function<List<String>, List<float[]>> ask) {
    for (int i = 0; i < texts.size(); i++) {
      if (texts.get(i).isBlank()) {
        throw new Fault(Kind.BAD_REQUEST, place(i, texts) + " is blank").advising("Leave it out.");
      }
    }
    List<float[]> vectors = new ArrayList<>();
    int size = largest;
    while (vectors.size() < texts.size()) {
      int done = vectors.size();
      List<String> batch = texts.subList(done, done + Math.min(size, texts.size() - done));
      try {
        vectors.addAll(Embeddings.checked(embedder, batch.size(), ask.apply(batch)));
      } catch (Fault fault) {
        boolean tooLong = fault.kind() == Kind.CONTEXT_LENGTH;
        if (batch.size() == 1 || !(tooLong || fault.blamesBody())) {
          throw tooLong ? fault.advising("Shorten " + place(done, texts) + ".") : fault;
        }
        size = batch.size() / 2;
      }
    }
    return Embeddings.checked(embedder, texts.size(), vectors);
  }

  private static String place(int index, List<String> texts) {
    return texts.size() == 1 ? "the text" : "text " + (index + 1) + " of " + texts.size();
  }
}
