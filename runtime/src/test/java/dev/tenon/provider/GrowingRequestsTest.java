package dev.tenon.provider;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A run's earlier turns are encoded only once, which must never show in what is sent. */
class GrowingRequestsTest {
  private static final List<ToolSpec> RENAMED =
      List.of(
          ToolSpec.builder("pay")
              .inputSchema(Stub.quoted("{'type':'object','properties':{'n[]':{}}}"))
              .build());

  @AutoClose private final Stub stub = new Stub();
  private final Random random = new Random(16);

  @ParameterizedTest
  @EnumSource
  void aRequestThatGrewIsTheSameBytesAsOneMadeWhole(Wire wire) {
    ChatModel model = stub.model(wire.model);
    List<ChatRequest> requests = new ArrayList<>(List.of(ChatRequest.of(Message.system("Pay."))));
    for (int i = 0; i < 40; i++) {
      // Now and then a request branches off an earlier one, or has other tools.
      ChatRequest before = requests.get(random.nextInt(8) == 0 ? random.nextInt(i + 1) : i);
      ChatRequest grown =
          before
              .followedBy(random.ints(random.nextInt(4), 0, 9).mapToObj(this::message).toList())
              .withTools(i % 20 < 10 ? List.of() : RENAMED);
      requests.add(grown);

      assertThat(sent(wire, model, grown))
          .isEqualTo(sent(wire, model, grown.withMessages(new ArrayList<>(grown.messages()))));
    }
  }

  private String sent(Wire wire, ChatModel model, ChatRequest request) {
    stub.send(wire.hi());
    model.chat(request);
    return stub.request().getBody().utf8();
  }

  private Media image() {
    return Media.of(new byte[1 + random.nextInt(9000)], "image/png");
  }

  private Message message(int kind) {
    ToolCall call = ToolCall.of("id" + random.nextInt(3), "pay", "{\"n[]\":1}");
    return switch (kind) {
      case 0 -> Message.system("Hurry [");
      case 1 -> Message.user("é😀 " + random.nextInt(9));
      case 2 -> Message.assistant(random.nextBoolean() ? "" : "Done ]}");
      case 3 -> Message.assistant("", List.of(call, call));
      // In Responses, this turn comes to no item at all.
      case 4 ->
          Message.assistant("Hm")
              .withProviderData(ProviderData.of("openai-responses", "[{\"type\":\"reasoning\"}]"));
      case 7 -> Message.user("").withMedia(image());
      case 8 -> Message.toolResult(call, "See", false).withMedia(image());
      default -> Message.toolResult(call, "Paid".repeat(kind == 5 ? 1 : 3000), kind == 5);
    };
  }
}
