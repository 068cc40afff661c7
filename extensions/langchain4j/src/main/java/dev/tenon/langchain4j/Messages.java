package dev.tenon.langchain4j;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.AudioContent;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.tenon.internal.Json;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.peers.Attributes;
import dev.tenon.peers.Peer;
import dev.tenon.peers.Vendor;
import dev.tenon.provider.spi.Calls;
import dev.tenon.provider.spi.Transcript;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;

/** Messages in both directions. Thinking and its signatures travel as provider data. */
final class Messages {
  static final String FORMAT = "langchain4j";

  private static final Attributes ATTRIBUTES = new Attributes("dev.langchain4j.");

  private Messages() {}

  static List<ChatMessage> toPeer(Peer.Question question, Vendor vendor) {
    List<ChatMessage> messages = new ArrayList<>();
    if (!question.system().isBlank()) {
      messages.add(SystemMessage.from(question.system()));
    }
    for (Transcript.Turn turn : question.turns()) {
      if (turn instanceof Transcript.ModelTurn own) {
        messages.add(toPeer(own));
      } else if (turn instanceof Transcript.UserTurn user) {
        user.results().forEach(result -> messages.add(toPeer(result)));
        if (!user.text().isBlank()) {
          messages.add(UserMessage.from(contents(user.text(), user.media(), vendor)));
        }
      }
    }
    return messages;
  }

  static List<Content> contents(String text, List<Media> media, Vendor vendor) {
    List<Content> contents = new ArrayList<>(List.of(TextContent.from(text)));
    for (Media file : media) {
      String type = vendor.typeOf(file);
      contents.add(
          switch (file.kind()) {
            // LangChain4j's own default is low detail, at which a screenshot cannot be read.
            case IMAGE -> ImageContent.from(file.base64(), type, ImageContent.DetailLevel.AUTO);
            case PDF -> PdfFileContent.from(file.base64(), type);
            case AUDIO -> AudioContent.from(file.base64(), type);
          });
    }
    return contents;
  }

  private static AiMessage toPeer(Transcript.ModelTurn turn) {
    return AiMessage.builder()
        .text(turn.text().isEmpty() ? null : turn.text())
        .thinking(turn.data().path("thinking").textValue())
        .attributes(ATTRIBUTES.read(turn.data().path("attributes")))
        .toolExecutionRequests(turn.calls().stream().map(Messages::toPeer).toList())
        .build();
  }

  private static ToolExecutionRequest toPeer(Transcript.Call call) {
    return ToolExecutionRequest.builder()
        .id(call.id())
        .name(call.name())
        .arguments(call.arguments())
        .build();
  }

  private static ToolExecutionResultMessage toPeer(Transcript.Result result) {
    return ToolExecutionResultMessage.builder()
        .id(result.call().id())
        .toolName(result.call().name())
        .text(result.text())
        .isError(result.isError())
        .build();
  }

  static Message fromPeer(AiMessage reply) {
    ObjectNode data = Json.object();
    if (reply.thinking() != null) {
      data.put("thinking", reply.thinking());
    }
    if (!reply.attributes().isEmpty()) {
      data.set("attributes", ATTRIBUTES.write(reply.attributes()));
    }
    List<ToolCall> calls = reply.toolExecutionRequests().stream().map(Messages::fromPeer).toList();
    return Message.assistant(requireNonNullElse(reply.text(), ""), calls)
        .withProviderData(data.isEmpty() ? null : ProviderData.of(FORMAT, Json.write(data)));
  }

  private static ToolCall fromPeer(ToolExecutionRequest call) {
    return Calls.of(
        requireNonNullElse(call.id(), ""),
        requireNonNullElse(call.name(), ""),
        requireNonNullElse(call.arguments(), ""));
  }
}
