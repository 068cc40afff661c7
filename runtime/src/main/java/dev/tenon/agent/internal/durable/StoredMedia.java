package dev.tenon.agent.internal.durable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.model.spi.ValueJson;
import dev.tenon.tool.Media;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The files of one journal. Only the first record that has a file holds its bytes, and later ones
 * give its id. This is part of the stored format.
 */
final class StoredMedia {
  private final Set<String> stored = new HashSet<>();

  /** For writing after these lines. */
  StoredMedia(List<String> lines) {
    lines.stream()
        .filter(line -> line.contains("\"media\":["))
        .flatMap(line -> Json.tryParse(line).stream())
        .forEach(record -> filesIn(record).forEach(file -> stored.add(keyOf(file))));
  }

  /** The record without the bytes that the journal has already. */
  ObjectNode pack(ObjectNode record) {
    if (filesIn(record).isEmpty()) {
      return record;
    }
    ObjectNode packed = record.deepCopy();
    for (ObjectNode file : filesIn(packed)) {
      if (!stored.add(keyOf(file))) {
        file.remove("data");
      }
    }
    return packed;
  }

  /** Gives a record its files back. All mentions of one share the bytes that were read first. */
  static JsonNode unpack(JsonNode record, Map<String, Media> readSoFar) {
    for (ObjectNode file : filesIn(record)) {
      file.putPOJO(
          "data", readSoFar.computeIfAbsent(keyOf(file), first -> ValueJson.readFile(file)));
    }
    return record;
  }

  private static String keyOf(JsonNode file) {
    return file.path("type").asText() + "/" + file.path("id").asText();
  }

  private static List<ObjectNode> filesIn(JsonNode record) {
    List<JsonNode> found = record.findValues("media");
    return found.isEmpty()
        ? List.of()
        : found.stream()
            .filter(JsonNode::isArray)
            .flatMap(JsonNode::valueStream)
            .filter(file -> file.has("type") && file.has("id"))
            .map(ObjectNode.class::cast)
            .toList();
  }
}
