package dev.tenon.springai;

import static java.util.Objects.requireNonNull;

import dev.tenon.model.ChatModel;
import dev.tenon.peers.PeerModel;

/** Spring AI's chat models as Tenon's. */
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
}
