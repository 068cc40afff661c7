package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.model.ModelException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConverterTest {
  @TempDir Path source;
  @TempDir Path cache;

  @BeforeEach
  void writeModel() throws IOException {
    TinyModel.folder(source);
  }

  private Path convert() {
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    return LocalModel.builder().path(source).cacheFolder(cache).progress(nowhere).build().file();
  }

  private void edit(String file, String from, String to) throws IOException {
    Files.writeString(
        source.resolve(file), Files.readString(source.resolve(file)).replace(from, to));
  }

  @Test
  void aHeaderIsReadOnceAndAgainWhenItsFileChanges() throws IOException {
    Path file = convert();
    ModelSource onDisk = new ModelSource.OnDisk(new ModelStore(cache, Map.of(), System.err), file);
    Gguf header = onDisk.header(FileVersion.of(file));
    assertThat(onDisk.weights()).isEqualTo(header.weights());
    assertThat(onDisk.header(FileVersion.of(file))).isSameAs(header);

    Files.writeString(file, "damaged");
    assertThatThrownBy(() -> onDisk.header(FileVersion.of(file)))
        .hasMessageContaining("not a GGUF");
  }

  @Test
  void convertsAFolderOnceAndAgainWhenItChanges() throws IOException {
    Path first = convert();
    assertThat(first).startsWith(cache).isEqualTo(convert());
    assertThat(ModelFiles.in(source)).hasSameElementsAs(TinyModel.files().keySet());
    edit("config.json", "2048", "512");
    assertThat(Gguf.read(convert()).number("llama.context_length", 0)).isEqualTo(512);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAConfigAsWindowsSavesIt(String encoding) throws IOException {
    byte[] clean = Files.readAllBytes(convert());
    Path config = source.resolve("config.json");
    Files.write(
        config, ("\uFEFF" + Files.readString(config).replace("\n", "\r\n")).getBytes(encoding));
    assertThat(convert()).hasBinaryContent(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          config.json | llama | phi3 | its architecture is phi3
          config.json | llama | qwen2 | lack model.layers.0.self_attn.q_proj.bias
          config.json | null | {} | scales its rotary positions
          config.json | :48 | :64 | is 48 by 32, but config.json makes it 64 by 32
          config.json | :264 | :100 | a token outside the vocab_size
          config.json | heads":4 | heads":0 | needs num_attention_heads
          config.json | } | , | config.json is not valid JSON
          tokenizer.json | BPE | Unigram | only tokenizers like
          tokenizer_config.json | chat_template | other | no chat template
          tokenizer_config.json | eos_token | other | no eos_token
          """)
  void saysWhyAModelCannotBeConverted(String file, String from, String to, String reason)
      throws IOException {
    edit(file, from, to);
    assertThatThrownBy(this::convert)
        .isInstanceOf(ModelException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void refusesWeightsThatAreCutShortOrOnlyAPointer() throws IOException {
    Path weights = source.resolve("model.safetensors");
    byte[] whole = Files.readAllBytes(weights);
    Files.write(weights, Arrays.copyOf(whole, whole.length - 1));
    assertThatThrownBy(this::convert).hasMessageContaining("model.safetensors is cut short");
    Files.writeString(weights, "version https://git-lfs.github.com/spec/v1\n");
    assertThatThrownBy(this::convert).hasMessageContaining("git lfs pull");
  }

  @Test
  void pairsTheTwoHalvesOfEachHead() {
    assertThat(IntStream.range(0, 12).map(row -> Converter.pairedRow(row, 6)))
        .containsExactly(0, 3, 1, 4, 2, 5, 6, 9, 7, 10, 8, 11);
  }

  @Test
  void everyFiniteHalfSurvivesARoundTrip() {
    assertThat(Halves.toFloat((short) 0xc100)).isEqualTo(-2.5f);
    assertThat(Halves.of(1 + 0x1p-11f)).isEqualTo((short) 0x3c00);
    assertThat(IntStream.range(0, 1 << 16).filter(bits -> (bits & 0x7c00) != 0x7c00))
        .allMatch(bits -> Halves.of(Halves.toFloat(bits.shortValue())) == bits.shortValue());
  }
}
