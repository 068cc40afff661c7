package dev.tenon.agent.media;

import static dev.tenon.agent.media.Studio.BACK;
import static dev.tenon.agent.media.Studio.FRONT;
import static dev.tenon.agent.media.Studio.SHOT;
import static dev.tenon.agent.media.Studio.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.tenon.agent.Task;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The type, and tools that are called outside a run. */
class MediaToolsTest {
  private final Studio studio = new Studio();
  private final Toolset tools = studio.tools();

  @Test
  void aFileIsKnownByItsTypeItsContentAndItsName(@TempDir Path folder) throws IOException {
    Media file = Media.of(Files.writeString(folder.resolve("Reçu (1).JPG"), "abc"));

    assertThat(file).hasToString("media:image/jpeg/ba7816bf8f01cfea414140de/Reçu_1_.JPG");
    assertThat(file.kind()).isEqualTo(Media.Kind.IMAGE);
    assertThat(file.withName("\"a\"\n/b").reference()).endsWith("de/_a_b");
    assertThat(file.withName("")).isEqualTo(Media.ofDataUrl("data:IMAGE/jpg;x=y;base64,YWJj"));
    file.bytes()[0] = 0;
    assertThat(file.base64()).isEqualTo("YWJj");
  }

  @Test
  void whatCannotBeMediaIsRefusedWithItsCause(@TempDir Path folder) throws IOException {
    Path huge = folder.resolve("huge.pdf");
    try (RandomAccessFile sparse = new RandomAccessFile(huge.toFile(), "rw")) {
      sparse.setLength(Media.MAX_BYTES + 1L);
    }
    Path text = Files.writeString(folder.resolve("notes"), "a");

    assertRefused(() -> Media.of(huge), "huge.pdf has 20971521 bytes, and the limit is 20 MiB");
    assertRefused(() -> Media.of(text), "by its extension, is not one of application/pdf");
    assertRefused(() -> Media.of(folder), "There is no file");
    assertRefused(() -> Media.of(new byte[0], "image/png"), "is empty");
    assertRefused(() -> Media.of(new byte[1], "image/svg+xml"), "'image/svg+xml' is not one of");
    assertRefused(() -> Media.ofBase64("!", "image/png"), "not base64");
    assertRefused(() -> Media.ofDataUrl("file:a.png"), "fetches no URL");
    assertRefused(
        () -> Task.of("").withMedia(studio.large(1), studio.large(2), studio.large(3)), "40 MiB");
  }

  @Test
  void aResultHoldsReferencesAndItsFilesGoBesideIt() {
    assertThat(tools.call("photo", "{}").text()).isEqualTo(FRONT.reference());
    assertThat(tools.call("photo", "{}").media()).containsExactly(FRONT);
    ToolResult album = tools.call("album", "{}");
    assertThat(album.text())
        .isEqualTo(
            "{\"title\":\"Trip\",\"count\":2,\"cover\":\"%s\",\"pages\":[\"%s\",\"%s\"]}"
                .formatted(FRONT, FRONT, BACK));
    assertThat(album.media()).containsExactly(FRONT, BACK);
    assertThat(tools.call("frame", "{}").media()).containsExactlyInAnyOrder(FRONT, SHOT, BACK);
    assertThat(tools.call("hidden", "{}").media()).isEmpty();
    assertThat(tools.spec("album").orElseThrow().outputSchema()).contains("\"format\":\"media\"");
  }

  @Test
  void aTextGainsTheReferencesThatItLacks() {
    Media unnamed = FRONT.withName("");
    ToolResult result = ToolResult.ofJson("[\"" + FRONT + "\"]").withMedia(FRONT, unnamed);

    assertThat(result.text()).isEqualTo(result.json() + "\n" + unnamed);
  }

  @Test
  void aCallerGivesAFileInTheContextOrAsData() {
    String parts = "{\"first\":\"%s\",\"rest\":{\"a\":\"%s\"}}".formatted(FRONT, BACK);
    ToolContext context = ToolContext.empty().withMedia(List.of(FRONT, BACK));

    ToolResult echoed = tools.call("echo", "{\"parts\":" + parts + "}", context);
    tools.call("print", "{\"file\":\"data:image/png;base64," + SHOT.base64() + "\"}");

    assertThat(echoed.text()).isEqualTo(parts);
    assertThat(echoed.media()).containsExactly(FRONT, BACK);
    assertThat(tools.call("print", given(SHOT), context).text()).contains("or a data: URL");
    assertThat(studio.taken).containsExactly(SHOT.withName(""));
  }

  private static void assertRefused(ThrowingCallable making, String why) {
    assertThatIllegalArgumentException().isThrownBy(making).withMessageContaining(why);
  }
}
