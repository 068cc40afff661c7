package dev.tenon.springai;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.peers.PeerEmbedder;
import java.util.List;
import java.util.concurrent.Callable;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;

/** One of Spring AI's embedding models. */
final class EmbeddingPeer extends PeerEmbedder {
  private final EmbeddingModel model;

  EmbeddingPeer(EmbeddingModel model, String name) {
    super(name);
    this.model = model;
  }

  @Override
  public String framework() {
    return Messages.FORMAT;
  }

  /** The model's own {@code embed} would keep the order in which a server listed the vectors. */
  @Override
  protected List<float[]> ask(List<String> texts) {
    return model.embedForResponse(texts).getResults().stream()
        .sorted(comparingInt(result -> requireNonNullElse(result.getIndex(), 0)))
        .map(Embedding::getOutput)
        .toList();
  }

  @Override
  public <T> Callable<T> carry(Callable<T> work) {
    return ModelPeer.SNAPSHOTS.captureAll().wrap(work);
  }
}
