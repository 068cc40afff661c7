package dev.tenon.springai;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ProviderData;
import dev.tenon.peers.Attributes;
import dev.tenon.peers.Peer;
import dev.tenon.peers.Vendor;
import dev.tenon.provider.spi.Calls;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.Transcript;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeType;

/**
 * Messages in both directions. A reply's metadata, such as signatures, travels as provider data.
 */
final class Messages {
  static final String FORMAT = "spring-ai";

  private static final Attributes ATTRIBUTES = new Attributes(ModelPeer.OWN_PACKAGE);
  private static final Set<String> NEVER_SENT_BACK =
      Set.of("id", "role", "finishReason", "refusal", "annotations", "isThought");

  private final Vendor vendor;

  /** Some providers keep reasoning in a subclass's fields. It lasts as long as Tenon's message. */
  private final Map<ProviderData, AssistantMessage> originals =
      Collections.synchronizedMap(new WeakHashMap<>());

  Messages(Vendor vendor) {
    this.vendor = vendor;
  }

  List<Message> toPeer(Peer.Question question) {
    List<Message> messages = new ArrayList<>();
    if (!question.system().isBlank()) {
      messages.add(new SystemMessage(question.system()));
    }
    for (Transcript.Turn turn : question.turns()) {
      if (turn instanceof Transcript.ModelTurn own) {
        messages.add(toPeer(own));
      } else if (turn instanceof Transcript.UserTurn user) {
        if (!user.results().isEmpty()) {
          List<ToolResponse> responses = user.results().stream().map(this::toPeer).toList();
          messages.add(ToolResponseMessage.builder().responses(responses).build());
        }
        if (!user.texts().isEmpty()) {
          List<Media> media = user.media().stream().map(this::toPeer).toList();
          messages.add(UserMessage.builder().text(user.text()).media(media).build());
        }
      }
    }
    return messages;
  }

  private Media toPeer(dev.tenon.tool.Media file) {
    Media.Builder media =
        Media.builder().mimeType(MimeType.valueOf(vendor.typeOf(file))).data(file.bytes());
    // OpenAI goes by a file's extension, and Bedrock refuses a name that has one.
    boolean named = vendor == Vendor.OPENAI && file.kind() == dev.tenon.tool.Media.Kind.PDF;
    return (named ? media.name(MediaSupport.pdfName(file)) : media).build();
  }

  private AssistantMessage toPeer(Transcript.ModelTurn turn) {
    AssistantMessage original = originals.get(ProviderData.of(FORMAT, Json.write(turn.data())));
    AssistantMessage.Builder<?> message =
        original == null ? AssistantMessage.builder() : original.mutate();
    return message
        .content(turn.text())
        .properties(ATTRIBUTES.read(turn.data().path("metadata")))
        .toolCalls(
            turn.calls().stream()
                .map(
                    call ->
                        new AssistantMessage.ToolCall(
                            call.id(), "function", call.name(), call.arguments()))
                .toList())
        .build();
  }

  private ToolResponse toPeer(Transcript.Result result) {
    // The Gemini client throws on a result that is not JSON.
    boolean quoted = vendor == Vendor.GEMINI && Json.tryParse(result.text()).isEmpty();
    return new ToolResponse(
        result.call().id(),
        result.call().name(),
        quoted ? Json.quote(result.text()) : result.text());
  }

  dev.tenon.model.Message fromPeer(
      String text,
      List<AssistantMessage.ToolCall> calls,
      Map<String, Object> metadata,
      AssistantMessage original) {
    ObjectNode kept = ATTRIBUTES.write(metadata).remove(NEVER_SENT_BACK);
    kept.removeIf(value -> "".equals(value.textValue()));
    ObjectNode written = Json.object().set("metadata", kept);
    ProviderData data = null;
    if (original.getClass() != AssistantMessage.class) {
      data = ProviderData.of(FORMAT, Json.write(written.put("key", UUID.randomUUID().toString())));
      originals.put(data, original);
    } else if (!kept.isEmpty()) {
      data = ProviderData.of(FORMAT, Json.write(written));
    }
    return dev.tenon.model.Message.assistant(text, calls.stream().map(Messages::fromPeer).toList())
        .withProviderData(data);
  }

  private static ToolCall fromPeer(AssistantMessage.ToolCall call) {
    return Calls.of(
        requireNonNullElse(call.id(), ""), call.name(), requireNonNullElse(call.arguments(), ""));
  }
}
