package dev.tenon.springai;

import static java.util.Objects.requireNonNull;

import dev.tenon.model.ChatModel;
import dev.tenon.model.Embedder;
import dev.tenon.peers.PeerModel;
import org.springframework.ai.embedding.EmbeddingModel;

/** Spring AI's models as Tenon's. */
public final class SpringAiModels {
  private SpringAiModels() {}

  /**
   * The model, with its own options, retries and observations. It calls tools if its options are
   * {@code ToolCallingChatOptions}, and is held to a schema if they are {@code
   * StructuredOutputChatOptions}. Tools among those options are not offered.
   */
  public static ChatModel of(org.springframework.ai.chat.model.ChatModel model) {
    return new PeerModel(new ModelPeer(requireNonNull(model)));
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
