package dev.tenon.samples.calculator;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.ModelBuilder;
import dev.tenon.provider.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The command line, and the file of requests that it names. */
record Options(Path file, Optional<String> model, Optional<Double> temperature, int steps) {
  private static final List<String> FLAGS = List.of("--model", "--temperature", "--num_steps");
  private static final int LARGEST_FILE = 1 << 20;

  static Options parse(List<String> arguments) {
    Map<String, String> given = new HashMap<>();
    for (Iterator<String> words = arguments.iterator(); words.hasNext(); ) {
      String word = words.next();
      String[] flag = word.startsWith("-") ? word.split("=", 2) : new String[] {"A file", word};
      require(FLAGS.contains(flag[0]) || !word.startsWith("-"), "There is no option " + flag[0]);
      require(flag.length == 2 || words.hasNext(), word + " needs a value");
      String value = flag.length == 2 ? flag[1] : words.next();
      require(given.put(flag[0], value) == null, flag[0] + " is given twice");
    }
    String steps = given.getOrDefault("--num_steps", "10");
    require(steps.matches("[1-9]\\d{0,5}"), "--num_steps needs a whole number from 1 to 999999");
    Optional<String> temperature = Optional.ofNullable(given.get("--temperature"));
    require(
        temperature.orElse("0").matches("\\d*\\.?\\d+"),
        "--temperature needs a number such as 0.3");
    return new Options(
        Path.of(given.getOrDefault("A file", "user_prompts.json")),
        Optional.ofNullable(given.get("--model")),
        temperature.map(Double::valueOf),
        Integer.parseInt(steps));
  }

  /** The model named, else a provider whose key is set, else the local one. */
  ChatModel chatModel() {
    String name = model.or(() -> Models.nameFromEnvironment(System::getenv)).orElse("local");
    if (name.equals("local") || name.startsWith("local:")) {
      LocalModel.Builder local = LocalModel.builder().temperature(temperature.orElse(0.0));
      return (name.equals("local") ? local : local.name(name.substring("local:".length()))).build();
    }
    ModelBuilder remote = Models.builder(name.contains(":") ? name : "openai:" + name);
    return temperature.map(remote::temperature).orElse(remote).build();
  }

  List<String> requests() {
    JsonNode requests;
    try {
      require(Files.size(file) <= LARGEST_FILE, file + " is larger than 1 MiB");
      requests =
          JsonMapper.builder()
              .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
              .build()
              .readTree(file.toFile())
              .path("user_requests");
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException(file + " does not exist", e);
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot read " + file + ": " + e.getMessage(), e);
    }
    require(
        requests.isArray()
            && !requests.isEmpty()
            && requests
                .valueStream()
                .allMatch(request -> request.isTextual() && !request.asText().isBlank()),
        file + " must hold {\"user_requests\": [\"a request\", ...]}");
    return requests.valueStream().map(JsonNode::asText).toList();
  }

  private static void require(boolean right, String otherwise) {
    if (!right) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
