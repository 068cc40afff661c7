package dev.tenon.local;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import okhttp3.ResponseBody;

/** Rewrites a Llama, Granite or Qwen2 model from the Transformers layout to GGUF. */
final class Converter {
  private static final int LARGEST_SIZE = 1 << 24;
  private static final long LARGEST_TEXT = 64 << 20;

  private final JsonNode config;
  private final String architecture;
  private Precision precision = Precision.F16;
  private final GgufWriter out = new GgufWriter();

  private Converter(Path folder) throws IOException {
    config = json(folder.resolve("config.json"));
    architecture = config.path("model_type").asText("unnamed");
    refuseUnless(
        List.of("llama", "granite", "qwen2").contains(architecture),
        "its architecture is "
            + architecture
            + ", and only llama, granite and qwen2 are converted");
    refuseUnless(
        !config.hasNonNull("rope_scaling")
            && config.at("/rope_parameters/rope_type").asText("default").equals("default"),
        "it scales its rotary positions, which is not converted");
    for (String flag : List.of("attention_bias", "mlp_bias", "use_sliding_window")) {
      refuseUnless(!config.path(flag).asBoolean(), "it sets " + flag + ", which is not converted");
    }
    refuseUnless(!config.has("quantization_config"), "its weights are already quantised");
    refuseUnless(config.path("hidden_act").asText("silu").equals("silu"), "it does not use SiLU");
    new VocabularyConverter(folder).write(size("vocab_size"), out);
  }

  /** Refuses what cannot be converted, without reading any weights. */
  static void check(Path folder) throws IOException {
    new Converter(folder).writeSizes();
  }

  /** Converts at the precision that the variant names, or else at the usual one for its size. */
  static void convert(
      Path folder, String variant, Path target, PrintStream progress, Cancellation stop)
      throws IOException {
    Converter converter = new Converter(folder);
    Safetensors weights = new Safetensors(folder);
    converter.precision = Precision.named(variant).orElse(Precision.usualFor(weights.weights()));
    converter.writeSizes();
    converter.writeWeights(weights);
    converter.out.write(target, progress, stop);
  }

  static void refuseUnless(boolean convertible, String reason) throws IOException {
    if (!convertible) {
      throw new IOException(reason + ". Use a GGUF build of this model");
    }
  }

  static JsonNode json(Path file) throws IOException {
    try {
      return Json.parse(text(file));
    } catch (IllegalArgumentException e) {
      throw new IOException(file.getFileName() + " is " + e.getMessage(), e);
    }
  }

  /** A text file, however an editor saved it. */
  static String text(Path file) throws IOException {
    if (Files.size(file) > LARGEST_TEXT) {
      throw new IOException(file.getFileName() + " is larger than 64 MiB");
    }
    // OkHttp's reader takes the encoding from a byte order mark, and drops the mark.
    return ResponseBody.create(Files.readAllBytes(file), null).string();
  }

  private void writeSizes() throws IOException {
    String prefix = architecture + ".";
    JsonNode rope = config.has("rope_theta") ? config : config.path("rope_parameters");
    refuseUnless(
        headSize() * heads() == size("hidden_size")
            && headSize() % 2 == 0
            && heads() % keyHeads() == 0,
        "its attention heads do not divide its hidden size evenly");
    out.put("general.architecture", architecture);
    out.put("general.quantization_version", 2);
    out.put(prefix + "block_count", size("num_hidden_layers"));
    out.put(prefix + "context_length", size("max_position_embeddings"));
    out.put(prefix + "embedding_length", size("hidden_size"));
    out.put(prefix + "feed_forward_length", size("intermediate_size"));
    out.put(prefix + "attention.head_count", heads());
    out.put(prefix + "attention.head_count_kv", keyHeads());
    out.put(
        prefix + "attention.layer_norm_rms_epsilon",
        (float) config.path("rms_norm_eps").asDouble(1e-6));
    out.put(prefix + "rope.freq_base", (float) rope.path("rope_theta").asDouble(10_000));
    if (architecture.equals("granite")) {
      out.put(prefix + "attention.scale", factor("attention_multiplier"));
      out.put(prefix + "embedding_scale", factor("embedding_multiplier"));
      out.put(prefix + "residual_scale", factor("residual_multiplier"));
      out.put(prefix + "logit_scale", factor("logits_scaling"));
    }
  }

  private void writeWeights(Safetensors weights) throws IOException {
    int hidden = size("hidden_size");
    add("token_embd.weight", weights.get("model.embed_tokens.weight", size("vocab_size"), hidden));
    add("output_norm.weight", weights.get("model.norm.weight", 1, hidden));
    if (weights.has("lm_head.weight") || !config.path("tie_word_embeddings").asBoolean()) {
      add("output.weight", weights.get("lm_head.weight", size("vocab_size"), hidden));
    }
    for (int layer = 0; layer < size("num_hidden_layers"); layer++) {
      writeLayer(weights, "model.layers." + layer + ".", "blk." + layer + ".");
    }
  }

  private void writeLayer(Safetensors weights, String from, String to) throws IOException {
    int hidden = size("hidden_size");
    int inner = size("intermediate_size");
    int head = headSize();
    add(to + "attn_norm.weight", weights.get(from + "input_layernorm.weight", 1, hidden));
    for (String part : List.of("q", "k", "v")) {
      int rows = part.equals("q") ? hidden : keyHeads() * head;
      String source = from + "self_attn." + part + "_proj.";
      boolean paired = !architecture.equals("qwen2") && !part.equals("v");
      add(
          to + "attn_" + part + ".weight",
          weights.get(source + "weight", rows, hidden),
          row -> paired ? pairedRow(row, head) : row);
      if (architecture.equals("qwen2")) {
        add(to + "attn_" + part + ".bias", weights.get(source + "bias", 1, rows));
      }
    }
    add(to + "attn_output.weight", weights.get(from + "self_attn.o_proj.weight", hidden, hidden));
    add(to + "ffn_norm.weight", weights.get(from + "post_attention_layernorm.weight", 1, hidden));
    add(to + "ffn_gate.weight", weights.get(from + "mlp.gate_proj.weight", inner, hidden));
    add(to + "ffn_up.weight", weights.get(from + "mlp.up_proj.weight", inner, hidden));
    add(to + "ffn_down.weight", weights.get(from + "mlp.down_proj.weight", hidden, inner));
  }

  /** Transformers rotates a head's two halves together; llama.cpp's Llama rotates neighbours. */
  static int pairedRow(int row, int headSize) {
    int inHead = row % headSize;
    return row - inHead + inHead / 2 + inHead % 2 * (headSize / 2);
  }

  private void add(String name, Safetensors.Tensor tensor) {
    add(name, tensor, row -> row);
  }

  private void add(String name, Safetensors.Tensor tensor, GgufWriter.RowOrder order) {
    boolean delicate = name.matches("(token_embd|output|.*attn_[kv])\\.weight");
    TensorType wanted = delicate ? precision.delicate : precision.bulk;
    TensorType type = wanted.fits(tensor.columns()) ? wanted : TensorType.F16;
    out.add(name, tensor, tensor.rows() == 1 ? TensorType.F32 : type, order);
  }

  private float factor(String key) {
    return (float) config.path(key).asDouble(1);
  }

  private int heads() throws IOException {
    return size("num_attention_heads");
  }

  private int keyHeads() throws IOException {
    return config.hasNonNull("num_key_value_heads") ? size("num_key_value_heads") : heads();
  }

  private int headSize() throws IOException {
    return config.hasNonNull("head_dim") ? size("head_dim") : size("hidden_size") / heads();
  }

  private int size(String key) throws IOException {
    long value = config.path(key).asLong();
    if (value < 1 || value > LARGEST_SIZE) {
      throw new IOException("config.json needs " + key + ", from 1 to " + LARGEST_SIZE);
    }
    return (int) value;
  }
}
