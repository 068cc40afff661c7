package dev.tenon.local;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Carries a byte-level BPE tokenizer and its chat template over to GGUF. */
final class VocabularyConverter {
  private static final String QWEN2_SPLIT =
      "(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\\r\\n\\p{L}\\p{N}]?\\p{L}+|\\p{N}|"
          + " ?[^\\s\\p{L}\\p{N}]+[\\r\\n]*|\\s*[\\r\\n]+|\\s+(?!\\S)|\\s+";

  private final Path folder;
  private final JsonNode tokenizer;
  private final JsonNode settings;

  VocabularyConverter(Path folder) throws IOException {
    this.folder = folder;
    tokenizer = Converter.json(folder.resolve("tokenizer.json"));
    settings = Converter.json(folder.resolve("tokenizer_config.json"));
  }

  void write(int size, GgufWriter out) throws IOException {
    out.put("tokenizer.ggml.model", "gpt2");
    out.put("tokenizer.ggml.pre", splitter());
    out.put("tokenizer.chat_template", template());

    // A model may have more rows than its tokenizer has tokens.
    String[] tokens =
        IntStream.range(0, size).mapToObj(id -> "[PAD" + id + "]").toArray(String[]::new);
    int[] types = new int[size];
    Arrays.fill(types, Gguf.UNUSED_TOKEN);
    for (Map.Entry<String, JsonNode> token : tokenizer.at("/model/vocab").properties()) {
      int id = id(token.getValue(), size);
      tokens[id] = token.getKey();
      types[id] = Gguf.NORMAL_TOKEN;
    }
    for (JsonNode added : tokenizer.path("added_tokens")) {
      int id = id(added.path("id"), size);
      tokens[id] = added.path("content").asText();
      types[id] = added.path("special").asBoolean() ? Gguf.CONTROL_TOKEN : Gguf.ADDED_TOKEN;
    }
    List<String> vocabulary = Arrays.asList(tokens);
    out.put("tokenizer.ggml.tokens", vocabulary);
    out.put("tokenizer.ggml.token_type", types);
    out.put("tokenizer.ggml.merges", merges());

    int end = vocabulary.indexOf(named("eos_token"));
    int start = vocabulary.indexOf(named("bos_token"));
    if (end < 0) {
      throw new IOException("tokenizer_config.json names no eos_token that the tokenizer has");
    }
    out.put("tokenizer.ggml.eos_token_id", end);
    out.put("tokenizer.ggml.bos_token_id", start < 0 ? end : start);
    out.put("tokenizer.ggml.add_bos_token", settings.path("add_bos_token").asBoolean());
  }

  /** llama.cpp knows the ways of splitting text into words by name. */
  private String splitter() throws IOException {
    JsonNode steps = tokenizer.at("/pre_tokenizer/pretokenizers");
    JsonNode last = steps.size() == 2 ? steps.path(1) : tokenizer.path("pre_tokenizer");
    boolean byteLevel =
        tokenizer.at("/model/type").asText().equals("BPE")
            && last.path("type").asText().equals("ByteLevel")
            && !last.path("add_prefix_space").asBoolean();
    if (byteLevel && steps.isMissingNode() && last.path("use_regex").asBoolean(true)) {
      return "gpt-2";
    }
    boolean smol = steps.at("/0/individual_digits").asBoolean();
    boolean qwen = steps.at("/0/pattern/Regex").asText().equals(QWEN2_SPLIT);
    Converter.refuseUnless(
        byteLevel && (smol || qwen),
        "only tokenizers like GPT-2's, SmolLM's and Qwen2's are converted");
    return smol ? "smollm" : "qwen2";
  }

  private String template() throws IOException {
    Path own = folder.resolve("chat_template.jinja");
    String template =
        Files.exists(own) ? Converter.text(own) : settings.path("chat_template").asText("");
    if (template.isBlank()) {
      throw new IOException("it has no chat template. Choose an instruction-tuned model");
    }
    return template;
  }

  private List<String> merges() {
    List<String> merges = new ArrayList<>();
    for (JsonNode merge : tokenizer.at("/model/merges")) {
      merges.add(
          merge.isArray() ? merge.path(0).asText() + " " + merge.path(1).asText() : merge.asText());
    }
    return merges;
  }

  private String named(String role) {
    JsonNode token = settings.path(role);
    return token.isObject() ? token.path("content").asText() : token.asText("");
  }

  private static int id(JsonNode id, int size) throws IOException {
    if (id.asLong(-1) < 0 || id.asLong() >= size) {
      throw new IOException("tokenizer.json has a token outside the vocab_size of config.json");
    }
    return id.asInt();
  }
}
