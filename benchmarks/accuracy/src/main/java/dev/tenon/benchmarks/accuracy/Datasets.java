package dev.tenon.benchmarks.accuracy;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Converts the published files to datasets. Each is shuffled by a fixed seed and split into {@code
 * NAME-tuning.jsonl} and {@code NAME-reported.jsonl}, so that the first rows of either are a random
 * sample.
 */
public final class Datasets {
  private static final long SEED = 9;
  private static final int EXAMPLES_OF_AN_INTENT = 10;

  private Datasets() {}

  /** Takes the folder of the published files, and the folder to write to. */
  public static void main(String[] arguments) throws IOException {
    Path from = Path.of(arguments[0]);
    Path to = Files.createDirectories(Path.of(arguments[1]));
    List<JsonNode> hotpot = read(from.resolve("qa/hotpotqa_dev_200.jsonl"));
    split(bfcl(from.resolve("bfcl")), to, "bfcl");
    split(gsm8k(read(from.resolve("qa/gsm8k_test_300.jsonl"))), to, "gsm8k");
    split(hotpot.stream().map(Datasets::hotpotRow).toList(), to, "hotpotqa");
    split(clinc(from.resolve("qa")), to, "clinc150");
    intents(Json.parse(Files.readString(from.resolve("qa/clinc150_data_small.json"))), to);
    Files.write(to.resolve("paragraphs.txt"), paragraphs(hotpot));
  }

  /** A third is for tuning. */
  static void split(List<ObjectNode> rows, Path folder, String name) throws IOException {
    List<String> lines = shuffled(rows);
    int third = lines.size() / 3;
    Files.write(folder.resolve(name + "-tuning.jsonl"), lines.subList(0, third));
    Files.write(folder.resolve(name + "-reported.jsonl"), lines.subList(third, lines.size()));
  }

  private static List<String> shuffled(List<ObjectNode> rows) {
    List<String> lines = new ArrayList<>(rows.stream().map(Json::write).toList());
    Collections.shuffle(lines, new Random(SEED));
    return lines;
  }

  static List<JsonNode> read(Path file) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> !line.isBlank())
        .map(Json::parse)
        .toList();
  }

  /** The two categories that expect one call, with types that JSON has. */
  private static List<ObjectNode> bfcl(Path folder) throws IOException {
    List<ObjectNode> rows = new ArrayList<>();
    for (String file : List.of("BFCL_v4_simple_python.json", "BFCL_v4_multiple.json")) {
      Map<String, JsonNode> truths = new HashMap<>();
      for (JsonNode answer : read(folder.resolve("possible_answer").resolve(file))) {
        truths.put(answer.required("id").asText(), answer.requiredAt("/ground_truth/0"));
      }
      for (JsonNode item : read(folder.resolve(file))) {
        String id = item.required("id").asText();
        ObjectNode row = Json.object().put("id", id).put("question", id);
        row.set("request", item.requiredAt("/question/0/0/content"));
        row.set("functions", item.required("function"));
        rows.add(row.set("truth", truths.get(id)));
      }
    }
    return rows;
  }

  private static List<ObjectNode> gsm8k(List<JsonNode> items) {
    List<ObjectNode> rows = new ArrayList<>();
    for (JsonNode item : items) {
      String working = item.required("answer").asText();
      String result = working.substring(working.lastIndexOf('#') + 1).strip();
      rows.add(row("line" + (rows.size() + 1), item.required("question").asText(), result));
    }
    return rows;
  }

  private static ObjectNode hotpotRow(JsonNode item) {
    return row(
        item.required("question_id").asText(),
        item.required("question_text").asText(),
        item.requiredAt("/answers_objects/0/spans/0").asText());
  }

  private static List<String> paragraphs(List<JsonNode> hotpot) {
    return hotpot.stream()
        .flatMap(item -> item.required("contexts").valueStream())
        .map(one -> oneLine(one.required("title")) + "\t" + oneLine(one.required("paragraph_text")))
        .distinct()
        .sorted()
        .toList();
  }

  private static List<ObjectNode> clinc(Path folder) throws IOException {
    Map<String, String> domains = new HashMap<>();
    Json.parse(Files.readString(folder.resolve("clinc150_domains.json")))
        .forEachEntry((domain, intents) -> intents.forEach(i -> domains.put(i.asText(), domain)));
    List<ObjectNode> rows = new ArrayList<>();
    JsonNode all = Json.parse(Files.readString(folder.resolve("clinc150_data_small.json")));
    for (JsonNode pair : all.required("test")) {
      String domain = requireNonNull(domains.get(pair.required(1).asText()));
      rows.add(row("test" + (rows.size() + 1), pair.required(0).asText(), domain));
    }
    return rows;
  }

  /** Keeps CLINC's own split. The examples are each intent's first rows of {@code train}. */
  private static void intents(JsonNode clinc, Path to) throws IOException {
    Map<JsonNode, Integer> seen = new HashMap<>();
    List<String> examples = new ArrayList<>();
    for (ObjectNode row : intentRows(clinc, "train")) {
      if (seen.merge(row.required("answer"), 1, Integer::sum) <= EXAMPLES_OF_AN_INTENT) {
        examples.add(Json.write(row));
      }
    }
    Files.write(to.resolve("intents-examples.jsonl"), examples);
    Files.write(to.resolve("intents-tuning.jsonl"), shuffled(intentRows(clinc, "val", "oos_val")));
    Files.write(
        to.resolve("intents-reported.jsonl"), shuffled(intentRows(clinc, "test", "oos_test")));
  }

  private static List<ObjectNode> intentRows(JsonNode clinc, String... parts) {
    List<ObjectNode> rows = new ArrayList<>();
    for (String part : parts) {
      for (JsonNode pair : clinc.required(part)) {
        String intent = pair.required(1).asText();
        String branch = intent.equals("oos") ? IntentRouters.OUT_OF_SCOPE : intent;
        rows.add(row(part + (rows.size() + 1), pair.required(0).asText(), branch));
      }
    }
    return rows;
  }

  private static String oneLine(JsonNode text) {
    return text.asText().replaceAll("\\s+", " ").strip();
  }

  private static ObjectNode row(String id, String question, String answer) {
    return Json.object().put("id", id).put("question", question).put("answer", answer);
  }
}
