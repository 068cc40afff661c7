package dev.tenon.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AttachTest extends CommandFixture {
  private static final String PNG = "data:image/png;base64,SU1H";

  @AutoClose final ScriptedServer server = new ScriptedServer();

  @BeforeEach
  void writeFiles() throws IOException {
    environment.put("OPENAI_BASE_URL", server.url() + "/v1");
    configure("");
    write("my screen, 1.PNG", "IMG");
    write("bill.pdf", "PDF");
  }

  private void configure(String more) throws IOException {
    write(
        "a.yml",
        "llms: {m: {_type: openai, model: m" + more + "}}\nworkflow: {_type: chat_completion}");
  }

  private Result run(String... more) {
    return tenon(
        Stream.concat(
                Stream.of("run", "--config_file", "a.yml", "--attach", "my screen, 1.PNG"),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private List<List<String>> images() {
    return server.requests.stream().map(request -> request.findValuesAsText("url")).toList();
  }

  @Test
  void eachInputGetsEveryFile() {
    assertThat(run("--attach", "bill.pdf", "--input", "a", "--input", "b").status()).isZero();

    assertThat(images()).containsExactly(List.of(PNG), List.of(PNG));
    assertThat(server.requests.get(0).findValuesAsText("filename")).containsExactly("bill.pdf");
  }

  @Test
  void aFileNeedsNoText() {
    assertThat(run("--input", "").status()).isZero();
    assertThat(images()).containsExactly(List.of(PNG));
  }

  @Test
  void aConversationGetsThemInItsFirstTurnAndKeepsThem() {
    run("--input", "a", "--input", "b", "--conversation_id", "c");
    input = "a\nb\n";
    run();

    assertThat(images()).hasSize(4).containsOnly(List.of(PNG));
  }

  @Test
  void aBadFileIsRefusedBeforeAnyRequest() throws IOException {
    write("empty.png", "");
    write("notes.txt", "Hi");
    Files.createDirectory(folder.resolve("shots.png"));
    try (RandomAccessFile large =
        new RandomAccessFile(folder.resolve("large.wav").toFile(), "rw")) {
      large.setLength(21 << 20);
    }

    assertRefused(run("--input", "a", "--attach", "gone.png"), "no file", "gone.png");
    assertRefused(run("--input", "a", "--attach", "shots.png"), "shots.png is a folder");
    assertRefused(run("--input", "a", "--attach", "empty.png"), "empty.png is empty");
    assertRefused(run("--input", "a", "--attach", "large.wav"), "large.wav", "20 MiB");
    assertRefused(run("--input", "a", "--attach", "notes.txt"), "notes.txt", "image/png");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void aFileCanSayWhatItsModelLacks() throws IOException {
    configure(", without: [audio, IMAGES]");
    Result result = run("--input", "a");
    assertThat(result.err()).contains("openai:m", "image/png");
    assertThat(result.status()).isEqualTo(1);

    configure(", without: [imagse]");
    assertRefused(run("--input", "a"), "without", "imagse", "images");
    assertThat(server.requests).isEmpty();
  }

  @Test
  void aCallSaysWhatMediaItsResultHas() throws IOException {
    write(
        "Copier.java",
        """
        import dev.tenon.annotations.Tool;
        import dev.tenon.tool.Media;
        public class Copier {
          @Tool(value = "Copies.", readOnly = true)
          public Media copy(Media page) {
            return page.withName("copy.png");
          }
        }
        """);

    Result result = tenon("call", "copy", "{\"page\":\"" + PNG + "\"}", "--tools", "Copier.java");

    assertThat(result.out()).startsWith("media:image/png/").doesNotContain("SU1H");
    assertThat(result.err()).contains("media: copy.png (image/png, 3 bytes)");
  }
}
