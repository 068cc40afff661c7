package dev.tenon.langchain4j;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.peers.PeerEmbedder;
import java.util.List;
import java.util.Optional;

/** One of LangChain4j's embedding models. */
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

  @Override
  protected List<float[]> ask(List<String> texts) {
    List<TextSegment> segments = texts.stream().map(TextSegment::from).toList();
    return model.embedAll(segments).content().stream().map(Embedding::vector).toList();
  }

  @Override
  public Optional<Kind> kindOf(Throwable failure) {
    return ModelPeer.kindOfOwn(failure);
  }
}
