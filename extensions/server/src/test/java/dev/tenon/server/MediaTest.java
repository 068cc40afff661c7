package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.internal.Json;
import dev.tenon.internal.References;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MediaTest extends ServerTest {
  private static final Media PNG = Media.ofBase64("SU1H", "image/png");
  private static final Media PDF = Media.ofBase64("UERG", "application/pdf").withName("a b.pdf");
  private static final Media MP3 = Media.ofBase64("TVAz", "audio/mpeg");

  private final ScriptedModel model = ScriptedModel.answering(request -> Message.assistant("Seen"));

  private static String saying(String parts) {
    return "{'messages':[{'role':'user','content':[" + parts + "]}]}";
  }

  private static String image(int bytes) {
    String data = Base64.getEncoder().encodeToString(new byte[bytes]);
    return "{'type':'image_url','image_url':{'url':'data:image/png;base64," + data + "'}}";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/generate",
        "/generate/stream",
        "/generate/full",
        "/chat",
        "/chat/stream",
        "/v1/chat/completions"
      })
  void everyRouteShowsTheModelTheFilesOfEveryMessage(String path) {
    serve(Agents.react(model));

    Client.Result result =
        client.post(
            path,
            """
        {'messages':[
         {'role':'user','content':[{'type':'image_url','image_url':{'url':'data:image/png;base64,SU1H','detail':'low'}}]},
         {'role':'assistant','content':'A cat'},
         {'role':'user','content':[{'type':'text','text':'And these?'},
          {'type':'file','file':{'filename':'a b.pdf','file_data':'data:application/pdf;base64,UERG'}},
          {'type':'input_audio','input_audio':{'data':'TVAz','format':'mp3'}}]}]}""");

    assertThat(result.body()).contains("Se").doesNotContain("SU1H", "UERG");
    assertThat(result.status()).isEqualTo(200);
    assertThat(model.requests().get(0).messages())
        .map(Message::media)
        .endsWith(List.of(PNG), List.of(), List.of(PDF, MP3));
    assertThat(model.prompt(0)).contains("And these?").doesNotContain("SU1H", "UERG", "TVAz");
  }

  @Test
  void otherClientsPartsAreReadTooAndNeedNoText() {
    serve(Agents.react(model));

    client.post(
        "/chat",
        saying(
            """
        {'type':'input_image','image_url':'data:image/png;base64,SU1H'},
        {'type':'input_file','filename':'a b.pdf','file_data':'UERG'},
        {'type':'audio_url','audio_url':{'url':'data:audio/mp3;base64,TVAz'}}"""));

    assertThat(model.media(0)).containsExactly(PNG, PDF, MP3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'type':'image_url','image_url':{'url':'SELF/health'}}                  | 400 | fetches no URL
      {'type':'image_url','image_url':'file:cat.png'}                         | 400 | fetches no URL
      {'type':'input_audio','input_audio':{'data':'SELF/a.wav'}}              | 400 | fetches no URL
      {'type':'input_file','file_url':'SELF/a.pdf'}                           | 400 | fetches no URL
      {'type':'file','file':{'file_id':'file-1'}}                             | 400 | keeps no uploads
      {'type':'image_url','image_url':{'url':'data:image/png;base64,!!'}}     | 400 | not base64
      {'type':'image_url','image_url':{'url':'data:image/png;base64,'}}       | 400 | empty
      {'type':'image_url','image_url':{'url':'data:image/svg+xml;base64,AA'}} | 400 | image/svg+xml
      {'type':'image_url','image_url':{'url':'data:audio/wav;base64,AA'}}     | 400 | cannot hold audio/wav
      {'type':'file','file':{'filename':'a.docx','file_data':'AA'}}           | 400 | other than a PDF
      {'type':'input_audio','input_audio':{'data':'AA','format':'midi'}}      | 400 | audio/midi
      {'type':'input_audio','input_audio':{'data':'AA'}}                      | 422 | format
      {'type':'video_url'}                                                    | 422 | video_url
      7                                                                       | 422 | must be text
      """)
  void aBadPartIsRefusedByItsPlace(String part, int status, String cause) {
    serve(Agents.react(model));

    Client.Result result =
        client.post("/chat", saying(part.replace("SELF", server.uri().toString())));

    assertThat(result.status()).isEqualTo(status);
    assertThat(result.at("/message")).contains("messages[0].content[0]", cause);
    assertThat(model.requests()).isEmpty();
  }

  @Test
  void onlyAUserShowsFiles() {
    serve(Agents.react(model));

    Client.Result result = client.post("/chat", saying(image(3)).replace("user", "assistant"));

    assertThat(result.at("/message")).contains("only a user's message");
  }

  @Test
  void mediaIsCountedApartUnlessALimitIsSet() throws IOException {
    serve(Agents.react(model));
    String text = "{'type':'text','text':'%s'}";

    assertThat(client.post("/chat", saying(image(Media.MAX_BYTES))).status()).isEqualTo(200);
    Client.Result tooLarge = client.post("/chat", saying(image(Media.MAX_BYTES + 1)));
    assertThat(tooLarge.status()).isEqualTo(413);
    assertThat(tooLarge.at("/message")).contains("20 MiB");
    for (String part :
        List.of(
            text.formatted("a".repeat(1 << 20)),
            text.formatted(";base64," + "a".repeat(1 << 20)))) {
      assertThat(client.post("/chat", saying(part)).status()).isEqualTo(413);
    }
    assertThat(
            client.raw(
                "POST /chat HTTP/1.1\r\nHost: localhost\r\nContent-Length: 33554433\r\n\r\n"))
        .startsWith("HTTP/1.1 413");
    assertThat(
            client.post("/chat", saying((image(3) + ",").repeat(1000) + image(3))).at("/message"))
        .contains("1000 files");
    assertThat(model.requests()).hasSize(1);

    serve(AgentServer.builder(Agents.react(model)).maxBodyBytes(1000));
    assertThat(client.post("/chat", saying(image(1000))).status()).isEqualTo(413);
  }

  @Test
  void aBodyThatTheServerHasNoRoomForIsTurnedAwayAndRoomIsGivenBack() {
    Semaphore room = new Semaphore(2000);
    serve(AgentServer.builder(Agents.react(model)).bodyLimits(new BodyLimits(200, 9000, room)));

    assertThat(client.post("/chat", saying(image(1000))).status()).isEqualTo(200);
    assertThat(client.post("/chat", saying(image(2000))).status()).isEqualTo(429);

    await(() -> room.availablePermits() == 2000);
  }

  /** Its tool answers with the last page, named by the note. */
  private static Agent studio(ScriptedModel model, boolean needsApproval) {
    String schema =
        "{'type':'object','properties':{'note':{'type':'string'},'pages':{'type':'array','items':{'type':'string','format':'media'}}}}";
    ToolSpec spec =
        ToolSpec.builder("last")
            .inputSchema(schema.replace('\'', '"'))
            .readOnly(!needsApproval)
            .requiresApproval(needsApproval)
            .returnDirect(true)
            .build();
    Toolset tools =
        Toolset.of(
            spec,
            (arguments, context) -> {
              JsonNode given = Json.parse(arguments);
              List<Media> pages = References.in(Json.write(given.path("pages")), context.media());
              return ToolResult.of(
                  pages.get(pages.size() - 1).withName(given.path("note").asText()));
            });
    return ReActAgent.builder(model).tools(tools).build();
  }

  @Test
  void aToolRouteTakesDataUrlsAndReturnsFiles() {
    serve(AgentServer.builder(studio(model, false)).toolRoutes(ToolAccess.READ_ONLY));
    Media large = Media.of(new byte[2 << 20], "image/gif");
    String note = "data:image/png;base64,SU1H";

    Client.Result result =
        client.post(
            "/v1/tools/last",
            "{'note':'%s','pages':['%s','data:image/gif;base64,%s']}"
                .formatted(note, note, large.base64()));

    assertThat(result.at("/value")).isEqualTo(result.at("/media/0/reference")).contains(large.id());
    assertThat(result.at("/media/0/media_type")).isEqualTo("image/gif");
    assertThat(result.at("/media/0/name")).isEqualTo(note);
    assertThat(result.at("/media/0/data")).isEqualTo(large.base64());
    assertThat(
            client
                .post("/v1/tools/last", "{'note':'','pages':['" + server.uri() + "']}")
                .at("/message"))
        .contains("arguments.pages[0]", "fetches no URL");
  }

  @Test
  void anAnswerComesWithTheFilesThatItRefersTo() {
    String arguments = "{\"note\":\"\",\"pages\":[\"" + PNG + "\"]}";
    String body = saying("{'type':'image_url','image_url':'data:image/png;base64,SU1H'}");
    for (String path : List.of("/generate", "/generate/stream", "/chat", "/chat/stream")) {
      serve(studio(ScriptedModel.calling("last", arguments), false));

      assertThat(client.post(path, body).body()).as(path).containsOnlyOnce("\"data\":\"SU1H\"");
    }
  }

  @Test
  void aRunThatWaitedHasItsFilesToo() {
    ScriptedModel caller =
        ScriptedModel.calling("last", "{\"note\":\"\",\"pages\":[\"" + PNG + "\"]}");
    serve(
        AgentServer.builder(studio(caller, true))
            .journals(JournalStore.inMemory())
            .approverToken(Client.APPROVER_TOKEN));
    Client.Result waiting =
        client.post(
            "/chat", saying("{'type':'image_url','image_url':'data:image/png;base64,SU1H'}"));
    String run = "/v1/runs/" + waiting.at("/error/run_id");

    Client.Result decided =
        client.post(
            run + "/approve",
            "{'hold':'" + waiting.at("/run/holds/0/id") + "','by':'Eve'}",
            Client.APPROVER);

    assertThat(decided.at("/media/0/data")).isEqualTo("SU1H");
    assertThat(client.get(run).at("/media/0/data")).isEqualTo("SU1H");
  }
}
