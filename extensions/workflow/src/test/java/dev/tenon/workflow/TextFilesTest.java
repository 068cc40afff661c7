package dev.tenon.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.workflow.internal.TextFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkWinsOverTheEncodingThatIsNamed(String name) throws IOException {
    Path file = Files.write(folder.resolve("a.txt"), "\uFEFFOù\r\nест\r😀".getBytes(name));
    assertThat(TextFiles.read(file, 99, Charset.forName("windows-1252"))).isEqualTo("Où\nест\n😀");
    assertThat(TextFiles.read(file, 99, UTF_8)).isEqualTo("Où\nест\n😀");
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          c3a9 0a 61 0a ff 0a,  UTF-8,        line 3: this is not valid UTF-8.
          61 0d0a 62 0d c4e5,   UTF-8,        line 3: this is not valid UTF-8.
          efbbbf 0a e9,         windows-1252, line 2: this is not valid UTF-8.
          61 0a e282,           UTF-8,        line 2: this is not valid UTF-8.
          eda080,               UTF-8,        line 1: this is not valid UTF-8.
          fffe 6100 0a00 62,    UTF-8,        line 2: this is not valid UTF-16LE.
          61 0a 81,             windows-1252, line 2: this is not valid windows-1252.
          6100 0a00,            UTF-8,        UTF-16 with no byte order mark
          """)
  void whatIsNotInTheEncodingIsRefusedWithItsLine(String hex, String charset, String message)
      throws IOException {
    Path file = Files.write(folder.resolve("a.txt"), HexFormat.of().parseHex(hex.replace(" ", "")));
    assertThatThrownBy(() -> TextFiles.read(file, 99, Charset.forName(charset)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("a.txt, line ", message);
  }
}
