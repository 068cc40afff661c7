package dev.tenon.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The settings in a sentence-transformers folder. Any that would change the vectors, and that is
 * not followed here, is refused.
 */
final class EncoderLayout {
  private static final String MODULES = "modules.json";
  private static final String CONFIG = "config.json";
  private static final String POOLING = "1_Pooling/config.json";
  private static final String TOKENIZER = "tokenizer.json";
  private static final String TOKENIZER_SETTINGS = "tokenizer_config.json";
  private static final String MODULE_SETTINGS = "sentence_bert_config.json";
  private static final String PROMPTS = "config_sentence_transformers.json";
  private static final List<String> NEEDED = List.of(MODULES, CONFIG, POOLING, TOKENIZER);
  private static final List<String> OPTIONAL =
      List.of(TOKENIZER_SETTINGS, MODULE_SETTINGS, PROMPTS);

  /** Transformers lets these keys of its settings overrule the normalizer's. */
  private static final Map<String, String> OVERRULING =
      Map.of(
          "do_lower_case", "lowercase",
          "strip_accents", "strip_accents",
          "tokenize_chinese_chars", "handle_chinese_chars");

  private static final int LARGEST_SIZE = 1 << 20;

  private final Path folder;
  final JsonNode config;
  final boolean poolsByMean;

  /** The content of {@code tokenizer.json}, with what the other files say of it written in. */
  final JsonNode tokenizer;

  EncoderLayout(Path folder) throws IOException {
    this.folder = folder;
    config = read(CONFIG);
    expect("architecture", config.path("model_type").asText("unnamed"), "bert");
    expect("activation", config.path("hidden_act").asText("gelu"), "gelu");
    expect(
        "kind of position", config.path("position_embedding_type").asText("absolute"), "absolute");
    refuseIfSet(config, "is_decoder", "quantization_config");
    refuseIfSet(read(PROMPTS), "default_prompt_name", "truncate_dim");
    if (size("hidden_size") % size("num_attention_heads") != 0) {
      throw new IOException("its attention heads do not divide its hidden size evenly");
    }
    expect("list of modules", modules(), "Transformer+Pooling", "Transformer+Pooling+Normalize");
    poolsByMean = expect("pooling", pooling(), "mean", "cls").equals("mean");
    tokenizer = read(TOKENIZER);
    checkTokenizer();
    applySettings();
  }

  /** Those of a model's files that are read, with the weights last. */
  static List<String> files(Collection<String> present) throws IOException {
    for (String name : NEEDED) {
      if (!present.contains(name)) {
        throw new IOException("it is not a sentence-transformers model, since it has no " + name);
      }
    }
    List<String> weights = ModelFiles.weights(present);
    if (weights.isEmpty()) {
      throw new IOException("it has no model.safetensors");
    }
    return Stream.of(NEEDED, OPTIONAL, weights)
        .flatMap(List::stream)
        .filter(present::contains)
        .toList();
  }

  static List<String> filesIn(Path folder) throws IOException {
    List<String> present = new ArrayList<>(ModelFiles.in(folder));
    if (Files.exists(folder.resolve(POOLING))) {
      present.add(POOLING);
    }
    return files(present);
  }

  int size(String key) throws IOException {
    long value = config.path(key).asLong();
    if (value < 1 || value > LARGEST_SIZE) {
      throw new IOException("config.json needs " + key + ", from 1 to " + LARGEST_SIZE);
    }
    return (int) value;
  }

  int unknownToken() throws IOException {
    return id(tokenizer.at("/model/vocab").path(tokenizer.at("/model/unk_token").asText()));
  }

  int openingToken() throws IOException {
    return framingToken("cls", 0);
  }

  int closingToken() throws IOException {
    return framingToken("sep", 2);
  }

  /** A tokenizer frames a text either by BERT's own rule or by a template. */
  private int framingToken(String role, int place) throws IOException {
    JsonNode frame = tokenizer.path("post_processor");
    if (frame.has(role)) {
      return id(frame.path(role).path(1));
    }
    JsonNode template = frame.path("single");
    if (template.size() != 3
        || template.findValues("type_id").stream().anyMatch(type -> type.asInt() != 0)) {
      throw new IOException("its tokenizer does not put a text between [CLS] and [SEP]");
    }
    String name = template.path(place).at("/SpecialToken/id").asText();
    return id(frame.path("special_tokens").path(name).at("/ids/0"));
  }

  private String modules() throws IOException {
    List<String> names = new ArrayList<>();
    for (JsonNode module : read(MODULES)) {
      names.add(module.path("type").asText().replaceFirst("^sentence_transformers\\..*\\.", ""));
    }
    return String.join("+", names);
  }

  /** Older files have a flag for each mode, and newer ones a name or a list. */
  private String pooling() throws IOException {
    JsonNode pooling = read(POOLING);
    JsonNode named = pooling.path("pooling_mode");
    if (named.isTextual()) {
      return named.asText();
    }
    List<String> modes = new ArrayList<>();
    named.forEach(mode -> modes.add(mode.asText()));
    for (Map.Entry<String, JsonNode> flag : pooling.properties()) {
      if (flag.getKey().startsWith("pooling_mode_") && flag.getValue().asBoolean()) {
        modes.add(flag.getKey().replaceAll("^pooling_mode_|_tokens?$", ""));
      }
    }
    return String.join("+", modes);
  }

  private void checkTokenizer() throws IOException {
    expect("tokenizer", tokenizer.at("/model/type").asText("unnamed"), "WordPiece");
    expect("normalizer", tokenizer.at("/normalizer/type").asText("none"), "BertNormalizer");
    expect("clean_text", tokenizer.at("/normalizer/clean_text").asText("true"), "true");
    expect("pre-tokenizer", tokenizer.at("/pre_tokenizer/type").asText("none"), "BertPreTokenizer");
    for (JsonNode id : tokenizer.at("/model/vocab")) {
      id(id);
    }
    for (JsonNode added : tokenizer.path("added_tokens")) {
      id(added.path("id"));
      String content = added.path("content").asText();
      if (content.isEmpty()
          || isSet(added.path("normalized"))
          || isSet(added.path("single_word"))) {
        throw new IOException(
            "its tokenizer has the added word " + quoted(content) + ", which is not supported");
      }
    }
    unknownToken();
    openingToken();
    closingToken();
  }

  private void applySettings() throws IOException {
    JsonNode settings = read(TOKENIZER_SETTINGS);
    JsonNode module = read(MODULE_SETTINGS);
    refuseIfSet(module, "processing_kwargs", "tokenizer_args", "model_args");
    expect("truncation_side", settings.path("truncation_side").asText("right"), "right");
    ObjectNode normalizer = tokenizer.withObject("/normalizer");
    OVERRULING.forEach(
        (key, own) -> {
          if (settings.has(key)) {
            normalizer.set(own, settings.path(key));
          }
        });
    if (module.path("do_lower_case").asBoolean()) {
      boolean lowercases = normalizer.path("lowercase").asBoolean(true);
      normalizer.put("strip_accents", normalizer.path("strip_accents").asBoolean(lowercases));
      normalizer.put("lowercase", true);
    }
    // A tokenizer with no limit states one that is too large for a long.
    double stated =
        module.path("max_seq_length").asDouble(settings.path("model_max_length").asDouble(1e30));
    int length = (int) Math.min(stated, size("max_position_embeddings"));
    if (length < 3) {
      throw new IOException("its max_seq_length of " + length + " leaves no room for text");
    }
    ((ObjectNode) tokenizer).putObject("truncation").put("max_length", length);
  }

  private int id(JsonNode id) throws IOException {
    if (id.asLong(-1) < 0 || id.asLong() >= size("vocab_size")) {
      throw new IOException("tokenizer.json has a token outside the vocab_size of config.json");
    }
    return id.asInt();
  }

  private JsonNode read(String name) throws IOException {
    Path file = folder.resolve(name);
    return OPTIONAL.contains(name) && !Files.exists(file) ? Json.object() : Converter.json(file);
  }

  private static String expect(String what, String found, String... supported) throws IOException {
    if (!List.of(supported).contains(found)) {
      throw new IOException(
          "its %s is %s, and only %s is supported"
              .formatted(what, quoted(found), String.join(" or ", supported)));
    }
    return found;
  }

  private static void refuseIfSet(JsonNode settings, String... keys) throws IOException {
    for (String key : keys) {
      if (isSet(settings.path(key))) {
        throw new IOException("it sets " + key + ", which is not supported");
      }
    }
  }

  private static boolean isSet(JsonNode value) {
    return value.asBoolean() || value.isTextual() || !value.isEmpty();
  }

  private static String quoted(String text) {
    return Json.quote(Texts.shorten(text, 100));
  }
}
