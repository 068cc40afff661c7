package dev.tenon.local;

import dev.tenon.internal.Json;
import dev.tenon.model.Cancellation;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rewrites a sentence-transformers model of BERT's architecture to GGUF, with its tokenizer in a
 * file beside it.
 *
 * <p>The binding embeds only text, never tokens. So each token in the GGUF file is spelled as its
 * own number, and the engine reads "7592 2088" as exactly the tokens that {@link WordPiece} chose.
 */
final class EncoderConverter implements ModelStore.Conversion {
  private static final String WORD_START = "▁";
  private static final int MEAN_POOLING = 1;
  private static final int CLS_POOLING = 2;

  static Path tokenizerBeside(Path gguf) {
    return gguf.resolveSibling("wordpiece.json");
  }

  @Override
  public List<String> files(Collection<String> present) throws IOException {
    return EncoderLayout.files(present);
  }

  @Override
  public void check(Path folder) throws IOException {
    describe(new EncoderLayout(folder), new GgufWriter());
  }

  @Override
  public void write(Path folder, Path target, PrintStream progress, Cancellation stop)
      throws IOException {
    EncoderLayout layout = new EncoderLayout(folder);
    GgufWriter out = new GgufWriter();
    describe(layout, out);
    new Weights(new Safetensors(folder), out).addAll(layout);
    out.write(target, progress, stop);
    Path part =
        Files.writeString(target.resolveSibling("words.part"), Json.write(layout.tokenizer));
    Download.commit(part, tokenizerBeside(target));
  }

  private static void describe(EncoderLayout layout, GgufWriter out) throws IOException {
    out.put("general.architecture", "bert");
    out.put("bert.block_count", layout.size("num_hidden_layers"));
    out.put("bert.context_length", layout.size("max_position_embeddings"));
    out.put("bert.embedding_length", layout.size("hidden_size"));
    out.put("bert.feed_forward_length", layout.size("intermediate_size"));
    out.put("bert.attention.head_count", layout.size("num_attention_heads"));
    out.put("bert.attention.causal", false);
    out.put(
        "bert.attention.layer_norm_epsilon",
        (float) layout.config.path("layer_norm_eps").asDouble(1e-12));
    out.put("bert.pooling_type", layout.poolsByMean ? MEAN_POOLING : CLS_POOLING);
    out.put("tokenizer.ggml.model", "bert");
    out.put(
        "tokenizer.ggml.tokens",
        IntStream.range(0, layout.size("vocab_size")).mapToObj(id -> WORD_START + id).toList());
    out.put("tokenizer.ggml.token_type_count", layout.size("type_vocab_size"));
    out.put("tokenizer.ggml.bos_token_id", layout.openingToken());
    out.put("tokenizer.ggml.seperator_token_id", layout.closingToken()); // So llama.cpp spells it.
    for (String unused : List.of("unknown", "padding", "mask")) {
      out.put("tokenizer.ggml." + unused + "_token_id", layout.unknownToken());
    }
  }

  private record Weights(Safetensors source, GgufWriter out) {
    void addAll(EncoderLayout layout) throws IOException {
      int hidden = layout.size("hidden_size");
      int inner = layout.size("intermediate_size");
      table("token_embd", "word", layout.size("vocab_size"), hidden);
      table("token_types", "token_type", layout.size("type_vocab_size"), hidden);
      table("position_embd", "position", layout.size("max_position_embeddings"), hidden);
      norm("token_embd_norm", "embeddings.LayerNorm", hidden);
      for (int layer = 0; layer < layout.size("num_hidden_layers"); layer++) {
        String to = "blk." + layer + ".";
        String from = "encoder.layer." + layer + ".";
        dense(to + "attn_q", from + "attention.self.query", hidden, hidden);
        dense(to + "attn_k", from + "attention.self.key", hidden, hidden);
        dense(to + "attn_v", from + "attention.self.value", hidden, hidden);
        dense(to + "attn_output", from + "attention.output.dense", hidden, hidden);
        norm(to + "attn_output_norm", from + "attention.output.LayerNorm", hidden);
        dense(to + "ffn_up", from + "intermediate.dense", inner, hidden);
        dense(to + "ffn_down", from + "output.dense", hidden, inner);
        norm(to + "layer_output_norm", from + "output.LayerNorm", hidden);
      }
    }

    private void table(String to, String kind, int rows, int columns) throws IOException {
      add(to + ".weight", "embeddings." + kind + "_embeddings.weight", rows, columns);
    }

    private void dense(String to, String from, int rows, int columns) throws IOException {
      add(to + ".weight", from + ".weight", rows, columns);
      add(to + ".bias", from + ".bias", 1, rows);
    }

    private void norm(String to, String from, int size) throws IOException {
      add(to + ".weight", from + ".weight", 1, size);
      add(to + ".bias", from + ".bias", 1, size);
    }

    private void add(String to, String from, int rows, int columns) throws IOException {
      String name = source.has("bert." + from) ? "bert." + from : from;
      out.add(to, source.get(name, rows, columns), TensorType.F32, row -> row);
    }
  }
}
