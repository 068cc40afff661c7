package dev.tenon.langchain4j;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.peers.PeerModel;
import java.time.Duration;

/**
 * LangChain4j's models as Tenon's. A model keeps its own settings, retries and listeners. A chat
 * model's replies are held to a schema if it declares {@code
 * Capability.RESPONSE_FORMAT_JSON_SCHEMA}.
 */
public final class LangChain4jModels {
  private static final Duration SILENCE = Duration.ofMinutes(5);

  private LangChain4jModels() {}

  /** A model that gives each reply whole. */
  public static ChatModel of(dev.langchain4j.model.chat.ChatModel model) {
    return new PeerModel(new ModelPeer(requireNonNull(model), null, SILENCE));
  }

  /** A model that uses the second of these for the calls that stream, and otherwise the first. */
  public static ChatModel of(
      dev.langchain4j.model.chat.ChatModel model, StreamingChatModel streaming) {
    return of(model, streaming, SILENCE);
  }

  /** The same, where a stream may be silent for this long in place of five minutes. */
  public static ChatModel of(
      dev.langchain4j.model.chat.ChatModel model,
      StreamingChatModel streaming,
      Duration stallTimeout) {
    if (stallTimeout.isNegative() || stallTimeout.isZero()) {
      throw new IllegalArgumentException("The silence must be positive, but was " + stallTimeout);
    }
    return new PeerModel(
        new ModelPeer(requireNonNull(model), requireNonNull(streaming), stallTimeout));
  }

  /** A model that streams every reply. */
  public static ChatModel streaming(StreamingChatModel model) {
    return new PeerModel(new ModelPeer(null, requireNonNull(model), SILENCE));
  }

  /**
   * The embedding model as an embedder, with its own settings and retries.
   *
   * @param name what its vectors are kept under on disk. Give another whenever they would differ:
   *     for another model, server or number of dimensions.
   */
  public static Embedder embedder(EmbeddingModel model, String name) {
    return new EmbeddingPeer(requireNonNull(model), name);
  }
}
