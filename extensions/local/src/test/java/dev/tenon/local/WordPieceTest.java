package dev.tenon.local;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WordPieceTest {
  @TempDir Path folder;
  private final TinyEncoder model = new TinyEncoder(1);

  private String split(String text) throws IOException {
    WordPiece words = new WordPiece(new EncoderLayout(model.saveIn(folder)).tokenizer);
    return words.tokens(text).stream().map(TinyEncoder.WORDS::get).collect(joining(" "));
  }

  private static String between(int character) {
    return "a" + Character.toString(character) + "b";
  }

  static Stream<Arguments> texts() {
    return Stream.of(
        arguments(" \t\n", ""),
        arguments("ABAB aba", "ab ##ab ab ##a"),
        arguments("abx b", "[UNK] b"),
        arguments("aaaaaaaaa b", "[UNK] b"),
        arguments("Café, $11", "cafe , $ 1 ##1"),
        arguments("a≠b", "a = b"),
        arguments("a包裹b", "a 包 [UNK] b"),
        arguments("한", "ᄒ ##ᅡ ##ᆫ"),
        arguments("ΟΣ", "ο ##σ"),
        arguments("a 😍 b", "a [UNK] b"),
        arguments("a[SEP]b [sep]", "a [SEP] b [UNK] [UNK] [UNK]"),
        arguments(between(0x301), "ab"),
        arguments(between(0), "ab"),
        arguments(between(0x85), "ab"),
        arguments(between(0x200B), "ab"),
        arguments(between(0xD800), "ab"),
        arguments(between(0xA0), "a b"),
        arguments(between(0x9FE), "[UNK]"),
        arguments(between(0x2E43), "[UNK]"),
        arguments(between(0x166D), "a [UNK] b"));
  }

  @ParameterizedTest(name = "{index}: {1}")
  @MethodSource("texts")
  void splitsAsBertDoes(String text, String tokens) throws IOException {
    assertThat(split(text)).isEqualTo(tokens);
  }

  @Test
  void theSettingsOverruleTheNormalizer() throws IOException {
    model.put("tokenizer_config.json", "{\"do_lower_case\":false}");
    assertThat(split("A café")).isEqualTo("A café");
    model.put("sentence_bert_config.json", "{\"do_lower_case\":true}");
    assertThat(split("A café")).isEqualTo("a café");
  }

  @Test
  void cutsWhereSentenceTransformersDoes() throws IOException {
    assertThat(split("a ".repeat(1_000_000))).isEqualTo("a ".repeat(TinyEncoder.LENGTH - 2).trim());
    model.put("tokenizer_config.json", "{\"model_max_length\":6}");
    assertThat(split("a b a abab")).isEqualTo("a b a ab");
    model.put("sentence_bert_config.json", "{\"max_seq_length\":5}");
    assertThat(split("a b [SEP] [SEP] a")).isEqualTo("a b [SEP]");
  }
}
