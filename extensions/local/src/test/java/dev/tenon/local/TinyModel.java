package dev.tenon.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import okio.Buffer;

/** A model with random weights and a token for each byte. It writes noise, on the real engine. */
final class TinyModel {
  static final int VOCABULARY = 264;
  static final int HIDDEN = 32;

  private TinyModel() {}

  /** The files of a repository in the Transformers layout. */
  static Map<String, byte[]> files() {
    Map<String, byte[]> files = new LinkedHashMap<>();
    files.put(
        "config.json",
        """
        {"model_type":"llama","hidden_size":32,"intermediate_size":48,"num_hidden_layers":1,
         "num_attention_heads":4,"num_key_value_heads":2,"max_position_embeddings":2048,
         "vocab_size":264,"tie_word_embeddings":false,"rope_scaling":null}
        """
            .getBytes(UTF_8));
    files.put(
        "tokenizer_config.json",
        """
        {"eos_token":"<|im_end|>","chat_template":"{% for m in messages %}<|im_start|>{{ m.role }}\\n{{ m.content }}<|im_end|>\\n{% endfor %}"}
        """
            .getBytes(UTF_8));
    files.put("tokenizer.json", tokenizer().getBytes(UTF_8));
    files.put("model.safetensors", weights());
    return files;
  }

  static Path folder(Path folder) throws IOException {
    return folder(folder, files());
  }

  static Path folder(Path folder, Map<String, byte[]> files) throws IOException {
    Files.createDirectories(folder);
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
    return folder;
  }

  static Path gguf(Path folder) throws IOException {
    return convert(folder(folder.resolve("source")), "", folder.resolve("tiny.gguf"));
  }

  static Path convert(Path source, String precision, Path file) throws IOException {
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
    Converter.convert(source, precision, file, nowhere, new Cancellation());
    return file;
  }

  /** The same weights with Granite's architecture, tokenizer and template. */
  static Map<String, byte[]> graniteFiles() {
    Map<String, byte[]> files = files();
    String config = new String(files.get("config.json"), UTF_8);
    files.put(
        "config.json",
        config.replace("\"llama\"", "\"granite\",\"logits_scaling\":8.0").getBytes(UTF_8));
    ObjectNode tokenizer = (ObjectNode) Json.parse(tokenizer());
    tokenizer.putObject("pre_tokenizer").put("type", "ByteLevel");
    ObjectNode opener = tokenizer.withArrayProperty("added_tokens").addObject();
    opener.put("id", 259).put("content", "<|tool_call|>").put("special", true);
    files.put("tokenizer.json", Json.write(tokenizer).getBytes(UTF_8));
    files.put("chat_template.jinja", "<|start_of_role|> <|tool_call|>".getBytes(UTF_8));
    return files;
  }

  static void assumeEngineLoads() {
    try {
      NativeLibrary.load();
    } catch (IOException e) {
      assumeTrue(Boolean.getBoolean("wide"), e.getMessage());
      throw new AssertionError(e);
    }
  }

  private static String tokenizer() {
    ObjectNode tokenizer =
        (ObjectNode)
            Json.parse(
                """
                {"added_tokens":[{"id":0,"content":"<|im_start|>","special":true},
                                 {"id":1,"content":"<|im_end|>","special":true}],
                 "pre_tokenizer":{"pretokenizers":[{"type":"Digits","individual_digits":true},
                                                   {"type":"ByteLevel"}]},
                 "model":{"type":"BPE","merges":[["q","q"]],"vocab":{"qq":258}}}
                """);
    int unprintable = 256;
    for (int b = 0; b < 256; b++) {
      boolean printable = (b > 32 && b < 127) || (b > 160 && b != 173);
      ((ObjectNode) tokenizer.at("/model/vocab"))
          .put(Character.toString(printable ? b : unprintable++), b + 2);
    }
    return Json.write(tokenizer);
  }

  private static byte[] weights() {
    Map<String, int[]> shapes = new LinkedHashMap<>();
    shapes.put("model.embed_tokens", new int[] {VOCABULARY, HIDDEN});
    shapes.put("lm_head", new int[] {VOCABULARY, HIDDEN});
    shapes.put("model.norm", new int[] {HIDDEN});
    String layer = "model.layers.0.";
    shapes.put(layer + "input_layernorm", new int[] {HIDDEN});
    shapes.put(layer + "post_attention_layernorm", new int[] {HIDDEN});
    shapes.put(layer + "self_attn.q_proj", new int[] {HIDDEN, HIDDEN});
    shapes.put(layer + "self_attn.k_proj", new int[] {16, HIDDEN});
    shapes.put(layer + "self_attn.v_proj", new int[] {16, HIDDEN});
    shapes.put(layer + "self_attn.o_proj", new int[] {HIDDEN, HIDDEN});
    shapes.put(layer + "mlp.gate_proj", new int[] {48, HIDDEN});
    shapes.put(layer + "mlp.up_proj", new int[] {48, HIDDEN});
    shapes.put(layer + "mlp.down_proj", new int[] {HIDDEN, 48});
    Map<String, int[]> named = new LinkedHashMap<>();
    shapes.forEach((name, shape) -> named.put(name + ".weight", shape));
    return safetensors(named, 1);
  }

  static byte[] safetensors(Map<String, int[]> shapes, long seed) {
    Random random = new Random(seed);
    ObjectNode header = Json.object();
    Buffer data = new Buffer();
    shapes.forEach(
        (name, shape) -> {
          ObjectNode entry = header.putObject(name).put("dtype", "BF16");
          Arrays.stream(shape).forEach(entry.putArray("shape")::add);
          ArrayNode offsets = entry.putArray("data_offsets").add(data.size());
          for (int i = Arrays.stream(shape).reduce(1, (a, b) -> a * b); i > 0; i--) {
            data.writeShortLe(Float.floatToIntBits((float) random.nextGaussian() / 4) >> 16);
          }
          offsets.add(data.size());
        });
    String text = Json.write(header);
    Buffer file = new Buffer().writeLongLe(text.length()).writeUtf8(text);
    file.write(data, data.size());
    return file.readByteArray();
  }
}
