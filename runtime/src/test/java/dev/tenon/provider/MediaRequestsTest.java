package dev.tenon.provider;

import static dev.tenon.provider.Stub.json;
import static dev.tenon.provider.Stub.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ChatModel;
import dev.tenon.model.ChatModel.Feature;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Media in each wire format. The forms are from the vendors' SDKs, since no recording has any. */
class MediaRequestsTest {
  private static final Media PNG = Media.ofBase64("SU1H", "image/png");
  private static final Media PDF = Media.ofBase64("UERG", "application/pdf").withName("a\nb.PDF");
  private static final Media MP3 = Media.ofBase64("TVAz", "audio/mpeg");
  private static final ToolCall A = ToolCall.of("aaaaaaaaa", "snap", "{}");
  private static final ToolCall B = ToolCall.of("bbbbbbbbb", "snap", "{}");
  private static final ToolSpec SNAP =
      ToolSpec.builder("snap")
          .inputSchema(
              Stub.quoted(
                  "{'type':'object','properties':{'image':{'type':'string','format':'media'}},'required':['image'],'additionalProperties':false}"))
          .build();

  @AutoClose private final Stub stub = new Stub();

  private static ChatRequest showing(Media... media) {
    return ChatRequest.of(Message.user("Look").withMedia(media));
  }

  private static ChatRequest results(Media first, Media second) {
    return ChatRequest.of(
        Message.user("Go"),
        Message.assistant("", List.of(A, B)),
        Message.toolResult(A, "one", false).withMedia(first),
        Message.toolResult(B, "two", false).withMedia(second));
  }

  private JsonNode sent(Wire wire, String model, ChatRequest request) {
    stub.send(wire.hi());
    stub.model(model).chat(request);
    return stub.body();
  }

  @Test
  void chatCompletions() {
    assertThat(sent(Wire.CHAT, "openai-chat:m", showing(PNG, PDF, MP3)).at("/messages/0/content"))
        .isEqualTo(
            tree(
                """
            [{'type':'text','text':'Look'},
             {'type':'image_url','image_url':{'url':'data:image/png;base64,SU1H'}},
             {'type':'file','file':{'filename':'a_b.pdf','file_data':'data:application/pdf;base64,UERG'}},
             {'type':'input_audio','input_audio':{'data':'TVAz','format':'mp3'}}]"""));
  }

  @Test
  void chatCompletionsShowsResultsInOneMessageAfterThemAll() {
    ChatRequest request = results(PNG, MP3).followedBy(List.of(Message.user("And").withMedia(PDF)));

    JsonNode messages = sent(Wire.CHAT, "openai-chat:m", request).path("messages");

    assertThat(messages.findValuesAsText("role"))
        .containsExactly("user", "assistant", "tool", "tool", "user");
    assertThat(messages.at("/2/content").asText())
        .isEqualTo("one\n(" + PNG + " follows the results.)");
    assertThat(messages.at("/4/content").findValuesAsText("type"))
        .containsExactly("text", "image_url", "input_audio", "file");
    assertThat(messages.at("/4/content/0/text").asText())
        .containsSubsequence("tools' results", PNG.reference(), MP3.reference(), "And");
  }

  @Test
  void mistralHasItsOwnPartsAndItsFiller() {
    JsonNode messages = sent(Wire.CHAT, "mistral:m", results(PDF, MP3)).path("messages");

    assertThat(messages.findValuesAsText("role")).endsWith("tool", "tool", "assistant", "user");
    assertThat(messages.at("/5/content/1"))
        .isEqualTo(
            tree("{'type':'document_url','document_url':'data:application/pdf;base64,UERG'}"));
    assertThat(messages.at("/5/content/2"))
        .isEqualTo(tree("{'type':'input_audio','input_audio':'TVAz'}"));
  }

  @Test
  void responses() {
    JsonNode parts =
        tree(
            """
        [{'type':'input_text','text':'Look'},
         {'type':'input_image','detail':'auto','image_url':'data:image/png;base64,SU1H'},
         {'type':'input_file','filename':'a_b.pdf','file_data':'data:application/pdf;base64,UERG'},
         {'type':'input_audio','audio_url':'data:audio/mpeg;base64,TVAz'}]""");
    assertThat(
            sent(Wire.RESPONSES, "openai-responses:m", showing(PNG, PDF, MP3))
                .at("/input/0/content"))
        .isEqualTo(parts);

    JsonNode input = sent(Wire.RESPONSES, "openai-responses:m", results(PNG, PDF)).path("input");
    assertThat(input).hasSize(5);
    assertThat(input.at("/3/output"))
        .containsExactly(tree("{'type':'input_text','text':'one'}"), parts.get(1));
    assertThat(input.at("/4/output/1")).isEqualTo(parts.get(2));
  }

  @Test
  void anthropic() {
    JsonNode image =
        tree("{'type':'image','source':{'type':'base64','media_type':'image/png','data':'SU1H'}}");
    JsonNode user =
        sent(Wire.ANTHROPIC, "anthropic:m", showing(PNG, PDF)).at("/messages/0/content");
    assertThat(user.get(1)).isEqualTo(image);
    assertThat(user.get(2))
        .isEqualTo(
            tree(
                """
        {'type':'document','source':{'type':'base64','media_type':'application/pdf','data':'UERG'},
         'cache_control':{'type':'ephemeral'}}"""));

    JsonNode results =
        sent(Wire.ANTHROPIC, "anthropic:m", results(PNG, PDF)).at("/messages/2/content");
    assertThat(results).hasSize(2);
    assertThat(results.at("/0/content"))
        .containsExactly(tree("{'type':'text','text':'one'}"), image);
    assertThat(results.at("/1/content/1/type").asText()).isEqualTo("document");
  }

  @Test
  void anErrorHoldsOnlyText() {
    ChatRequest request =
        ChatRequest.of(
            Message.user("Go"),
            Message.assistant("", List.of(A)),
            Message.toolResult(A, "Stuck", true).withMedia(PNG));

    JsonNode blocks = sent(Wire.ANTHROPIC, "anthropic:m", request).at("/messages/2/content");

    assertThat(blocks.at("/0/content").asText()).startsWith("Stuck");
    assertThat(blocks)
        .map(block -> block.path("type").asText())
        .containsExactly("tool_result", "text", "image");
  }

  @ParameterizedTest
  @CsvSource({
    "gemini-3-pro, true",
    "gemini-3.5-flash, true",
    "gemini-10-pro, true",
    "gemini-2.5-pro, false",
    "gemini-flash-latest, false"
  })
  void geminiHoldsImagesInResultsFromVersion3AndAudioNever(String model, boolean inside) {
    JsonNode image = tree("{'inlineData':{'mimeType':'image/png','data':'SU1H'}}");
    JsonNode audio = tree("{'inlineData':{'mimeType':'audio/mpeg','data':'TVAz'}}");

    JsonNode contents = sent(Wire.GEMINI, "gemini:" + model, results(PNG, MP3)).path("contents");

    assertThat(contents).hasSize(4);
    assertThat(contents.at("/2/parts")).hasSize(2);
    assertThat(contents.at("/2/parts/0/functionResponse/parts"))
        .containsExactlyElementsOf(inside ? List.of(image) : List.of());
    assertThat(contents.at("/3/parts").valueStream().skip(1))
        .isEqualTo(inside ? List.of(audio) : List.of(image, audio));
  }

  @ParameterizedTest
  @EnumSource
  void aFileIsSentOnceWithATextEvenIfItsCallIsGone(Wire wire) {
    ChatRequest request =
        ChatRequest.of(
            Message.user("").withMedia(PNG),
            Message.assistant("Hm").withMedia(MP3),
            Message.toolResult(A, "", false).withMedia(PDF));

    assertThat(Json.write(sent(wire, wire.model, request)))
        .containsOnlyOnce("SU1H")
        .containsOnlyOnce("UERG")
        .doesNotContain("TVAz")
        .contains(PNG.reference(), PDF.reference());
  }

  @Test
  void aFirstMessageThatTakesInTheSystemTextKeepsItsMedia() {
    stub.send(json(400, "{'error':'System role not supported'}"), Wire.CHAT.hi());

    stub.model("compatible:m")
        .chat(ChatRequest.of(Message.system("Be"), Message.user("Look").withMedia(PNG)));

    stub.request();
    assertThat(stub.body().at("/messages/0/content").findValuesAsText("type"))
        .containsExactly("text", "image_url");
  }

  @ParameterizedTest
  @CsvSource({
    "anthropic:m, audio/wav, lacks AUDIO",
    "openai-chat:m, audio/ogg, 'AUDIO only as audio/wav, audio/mpeg'",
    "openai-responses:m, audio/flac, AUDIO only as"
  })
  void whatAFormatLacksIsRefusedByNameAndNotSent(String model, String type, String words) {
    Media sound = Media.ofBase64("TVAz", type);
    for (ChatRequest request : List.of(showing(sound), results(PNG, sound))) {
      assertThat(Stub.failure(() -> stub.model(model).chat(request)))
          .hasMessageContainingAll(model, type, words);
    }
    assertThat(stub.requestCount()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aModelCanBeSaidToLackAKind(Wire wire) {
    ChatModel model = stub.builder(wire.model).without(Feature.IMAGES).build();

    assertThat(stub.model(wire.model).supports(Feature.IMAGES)).isTrue();
    assertThat(model.supports(Feature.IMAGES)).isFalse();
    assertThat(model.supports(Feature.PDFS)).isTrue();
    assertThat(model.supports(Feature.AUDIO)).isEqualTo(wire != Wire.ANTHROPIC);
    assertThat(Stub.failure(() -> model.chat(showing(PNG))))
        .hasMessageContainingAll(wire.model, "IMAGES", "image/png");
    assertThat(stub.requestCount()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "400, Invalid content type. image_url is only supported by certain models.",
    "500, image input is not supported - hint: you may need to provide the mmproj",
    "404, No endpoints found that support image input"
  })
  void aServersRefusalIsFinalAndNamesTheFile(int status, String said) {
    stub.send(json(status, "{'error':{'message':'" + said + "'}}"));

    ModelException failure =
        Stub.failure(
            () -> stub.model("openai-chat:m").chat(results(PNG, PNG).withTools(List.of(SNAP))));

    assertThat(failure.kind()).isEqualTo(Kind.BAD_REQUEST);
    assertThat(failure).hasMessageContainingAll(said, PNG.reference());
    assertThat(stub.requestCount()).isOne();
  }

  @Test
  void aRefusedSchemaIsStillNegotiatedAndTheMediaStays() {
    stub.send(json(400, "{'error':{'message':'Invalid schema at image'}}"), Wire.CHAT.hi());

    stub.model("openai-chat:m").chat(showing(PNG).withTools(List.of(SNAP)));

    assertThat(stub.body().get("messages")).isEqualTo(stub.body().get("messages"));
  }

  @Test
  void bytesThatAServerQuotesStayOutOfTheMessage() {
    byte[] bytes = new byte[3000];
    new Random(1).nextBytes(bytes);
    Media photo = Media.of(bytes, "image/jpeg");
    stub.send(
        json(422, "{'detail':'Bad data:image/png;base64,SU1H and " + photo.base64() + " here'}"));

    assertThat(Stub.failure(() -> stub.model("compatible:m").chat(showing(PNG, photo))))
        .hasMessageContaining("Bad data:image/png;base64,[data] and [data] here");
  }

  @Test
  void ollamaIsNotSentAnImageThatItWouldDrop() {
    stub.send(json(200, "{'capabilities':['completion','tools']}"));

    assertThat(Stub.failure(() -> stub.model("ollama:m").chat(showing(PNG))))
        .hasMessageContainingAll("ollama:m", "IMAGES");
    assertThat(stub.request().getTarget()).isEqualTo("/api/show");
    assertThat(stub.requestCount()).isOne();
  }

  @Test
  void ollamaIsAskedOnlyOnceAboutAModelThatSees() {
    String hi = "{'choices':[{'message':{'content':'Hi'}}]}";
    stub.send(json(200, "{'capabilities':['vision']}"), json(200, hi), json(200, hi));
    ChatModel model = stub.model("ollama:m");

    assertThat(model.chat(showing(PNG)).text()).isEqualTo("Hi");
    assertThat(model.chat(showing(PNG)).text()).isEqualTo("Hi");
    assertThat(stub.requestCount()).isEqualTo(3);
  }

  @Test
  void ollamasTrialHasTheImageInItsOwnFormAndItsBytesAreNotTakenForWords() {
    Media large = Media.of(new byte[30_000], "image/png");
    stub.send(
        json(200, "{'capabilities':['vision']}"),
        json(200, "{}"),
        json(200, "{'choices':[{'message':{'content':'Hi'}}],'usage':{'prompt_tokens':9}}"));

    assertThat(stub.model("ollama:m").chat(showing(large)).text()).isEqualTo("Hi");

    stub.request();
    assertThat(stub.body().at("/messages/0"))
        .isEqualTo(tree("{'role':'user','content':'Look','images':['" + large.base64() + "']}"));
  }
}
