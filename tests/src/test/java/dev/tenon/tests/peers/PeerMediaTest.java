package dev.tenon.tests.peers;

import static dev.tenon.tests.peers.ScriptedApi.Turn.calls;
import static dev.tenon.tests.peers.ScriptedApi.Turn.says;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.service.AiServices;
import dev.tenon.langchain4j.LangChain4jModels;
import dev.tenon.langchain4j.LangChain4jTools;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.springai.SpringAiModels;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Media through the peers' real clients. */
class PeerMediaTest {
  private static final Media PNG = Media.ofBase64("SU1H", "image/png");
  private static final Media PDF = Media.ofBase64("UERG", "application/pdf");
  private static final Media MP3 = Media.ofBase64("TVAz", "audio/mpeg");
  private static final Toolset CAMERA =
      Toolset.of(
          ToolSpec.builder("snap").description("Snaps.").build(),
          (arguments, context) -> ToolResult.of(PNG).withMedia(PDF));

  private static ChatModel model(String peer, ScriptedApi server) {
    return peer.equals("spring-ai")
        ? SpringAiModels.of(Clients.springAi(server))
        : LangChain4jModels.of(Clients.langChain4j(server));
  }

  @ParameterizedTest
  @ValueSource(strings = {"langchain4j", "spring-ai"})
  void openAiGetsEachKindAfterTheResults(String peer) {
    ToolCall call = ToolCall.of("a", "snap", "{}");
    try (ScriptedApi server = new ScriptedApi(Api.OPENAI)) {
      server.plays(says("Seen"));

      model(peer, server)
          .chat(
              ChatRequest.of(
                  Message.user("Go"),
                  Message.assistant("", List.of(call)),
                  Message.toolResult(call, "Here", false).withMedia(PNG, PDF, MP3)));

      JsonNode parts = server.requests.get(0).at("/messages/3/content");
      assertThat(parts.at("/1/image_url/url").asText()).isEqualTo("data:image/png;base64,SU1H");
      assertThat(parts.at("/1/image_url/detail").asText()).isNotEqualTo("low");
      assertThat(parts.at("/2/file/file_data").asText())
          .isEqualTo("data:application/pdf;base64,UERG");
      assertThat(parts.at("/3/input_audio/data").asText()).isEqualTo("TVAz");
      assertThat(parts.at("/3/input_audio/format").asText()).isEqualTo("mp3");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"langchain4j", "spring-ai"})
  void anthropicGetsImagesAndPdfsAndAudioIsRefusedByName(String peer) {
    try (ScriptedApi server = new ScriptedApi(Api.ANTHROPIC)) {
      ChatModel model = model(peer, server);
      server.plays(says("Seen"));

      model.chat(ChatRequest.of(Message.user("").withMedia(PNG, PDF)));

      assertThat(server.requests.get(0).findValuesAsText("data")).containsExactly("SU1H", "UERG");
      assertThat(model.supports(ChatModel.Feature.PDFS)).isTrue();
      assertThat(model.supports(ChatModel.Feature.AUDIO)).isFalse();
      assertThatThrownBy(() -> model.chat(ChatRequest.of(Message.user("Hear").withMedia(MP3))))
          .isInstanceOf(ModelException.class)
          .hasMessageContainingAll(peer + ":scripted", "AUDIO", "audio/mpeg");
      assertThat(server.requests).hasSize(1);
    }
  }

  @Test
  void langChain4jShowsAToolsImageWhereItsClientCan() {
    try (ScriptedApi server = new ScriptedApi(Api.ANTHROPIC)) {
      server.plays(calls("snap {}"), says("Seen"));

      AiServices.builder(Route.Assistant.class)
          .chatModel(Clients.langChain4j(server))
          .toolProvider(LangChain4jTools.of(CAMERA))
          .build()
          .chat("Go");

      JsonNode result = server.requests.get(1).at("/messages/2/content/0/content");
      assertThat(result.at("/0/text").asText()).contains("Not shown").endsWith("[" + PDF + "]");
      assertThat(result.at("/1/source/data").asText()).isEqualTo("SU1H");
    }
  }

  @Test
  void elsewhereTheModelIsToldWhatItIsNotShown() throws Exception {
    try (Route one = Route.langChain4j(CAMERA);
        Route other = Route.springAi(CAMERA)) {
      for (Route route : List.of(one, other)) {
        assertThat(route.call("snap", "{}"))
            .contains("Not shown")
            .endsWith(List.of(PNG, PDF).toString())
            .doesNotContain("SU1H");
      }
    }
  }
}
