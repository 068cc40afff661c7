package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A sentence-transformers model with random weights and a few words, for the real engine. */
final class TinyEncoder {
  static final int HIDDEN = 64;
  static final int LENGTH = 32;
  static final List<String> WORDS =
      List.of(
          "[UNK] [CLS] [SEP] a b ab ##a ##b ##ab cafe café A , $ = 包 ᄒ ##ᅡ ##ᆫ ο ##σ 1 ##1"
              .split(" ", -1));

  final Map<String, byte[]> files = new LinkedHashMap<>();

  TinyEncoder(long seed) {
    put(
        "modules.json",
        """
        [{"type":"sentence_transformers.models.Transformer"},
         {"type":"sentence_transformers.models.Pooling"}]
        """);
    put(
        "config.json",
        """
        {"model_type":"bert","hidden_act":"gelu","hidden_size":64,"intermediate_size":128,
         "num_hidden_layers":1,"num_attention_heads":4,"max_position_embeddings":32,
         "type_vocab_size":2,"vocab_size":24}
        """);
    put(
        "1_Pooling/config.json",
        "{\"pooling_mode_mean_tokens\":true,\"pooling_mode_max_tokens\":false}");
    ObjectNode tokenizer =
        (ObjectNode)
            Json.parse(
                """
                {"added_tokens":[{"id":2,"content":"[SEP]","normalized":false}],
                 "normalizer":{"type":"BertNormalizer","lowercase":true,"strip_accents":null},
                 "pre_tokenizer":{"type":"BertPreTokenizer"},
                 "post_processor":{"cls":["[CLS]",1],"sep":["[SEP]",2]},
                 "truncation":{"max_length":4},
                 "model":{"type":"WordPiece","unk_token":"[UNK]","max_input_chars_per_word":8}}
                """);
    WORDS.forEach(word -> tokenizer.withObject("/model/vocab").put(word, WORDS.indexOf(word)));
    put("tokenizer.json", Json.write(tokenizer));
    files.put("model.safetensors", TinyModel.safetensors(shapes(), seed));
  }

  TinyEncoder put(String file, String text) {
    files.put(file, text.getBytes(UTF_8));
    return this;
  }

  TinyEncoder edit(String file, String from, String to) {
    String text = new String(files.getOrDefault(file, "{}".getBytes(UTF_8)), UTF_8);
    assertThat(text).contains(from);
    return put(file, text.replace(from, to));
  }

  Path saveIn(Path folder) throws IOException {
    Files.createDirectories(folder.resolve("1_Pooling"));
    return TinyModel.folder(folder, files);
  }

  private static Map<String, int[]> shapes() {
    Map<String, int[]> shapes = new LinkedHashMap<>();
    shapes.put("embeddings.word_embeddings.weight", new int[] {24, HIDDEN});
    shapes.put("embeddings.token_type_embeddings.weight", new int[] {2, HIDDEN});
    shapes.put("embeddings.position_embeddings.weight", new int[] {LENGTH, HIDDEN});
    addWithBias(shapes, "embeddings.LayerNorm", HIDDEN);
    String layer = "encoder.layer.0.";
    for (String part : List.of("self.query", "self.key", "self.value", "output.dense")) {
      addWithBias(shapes, layer + "attention." + part, HIDDEN, HIDDEN);
    }
    addWithBias(shapes, layer + "attention.output.LayerNorm", HIDDEN);
    addWithBias(shapes, layer + "intermediate.dense", 128, HIDDEN);
    addWithBias(shapes, layer + "output.dense", HIDDEN, 128);
    addWithBias(shapes, layer + "output.LayerNorm", HIDDEN);
    return shapes;
  }

  private static void addWithBias(Map<String, int[]> shapes, String name, int... shape) {
    shapes.put(name + ".weight", shape);
    shapes.put(name + ".bias", new int[] {shape[0]});
  }
}
