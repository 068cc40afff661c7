package dev.tenon.peers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.model.ChatCall;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatReply;
import dev.tenon.model.Usage;
import dev.tenon.provider.spi.Endings;
import dev.tenon.provider.spi.Fault;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.Transcript.Turn;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Another framework's chat model, as {@link PeerModel} needs it. */
public interface Peer extends Framework {
  /** One request, with a reply schema that is already in the vendor's dialect. */
  record Question(
      String system, List<Turn> turns, List<ToolSpec> tools, @Nullable JsonNode replySchema) {}

  /** The model's own name, if it is known. */
  @Nullable String modelName();

  Vendor vendor();

  boolean supports(Feature feature);

  default MediaSupport media() {
    return vendor().media();
  }

  /**
   * Asks, and waits. The thread is interrupted when the reply is no longer wanted.
   *
   * @throws Fault if a reply came that must not be used
   */
  ChatReply ask(Question question, ChatCall call) throws Exception;

  /** Throws if the reason for which a reply ended says that it is not whole. Frameworks do not. */
  static void checkEnding(String reason, Usage usage) {
    try {
      Endings.check(reason, reason);
    } catch (Fault fault) {
      throw fault.costing(usage);
    }
  }
}
