package dev.tenon.mcp.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.Protocol;
import dev.tenon.tool.Media;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The content of a reply, as text and files. What is neither is named, and left out. */
final class Contents {
  private static final int MOST_FILES = 100;

  private final List<String> lines = new ArrayList<>();
  private final List<Media> files = new ArrayList<>();

  /** What stands for each block's base64. */
  private final Map<String, String> labels = new HashMap<>();

  Contents(JsonNode blocks) {
    blocks.forEach(block -> lines.add(read(block)));
  }

  boolean isEmpty() {
    return lines.isEmpty();
  }

  List<Media> files() {
    return files;
  }

  /** The blocks in order. A file is its reference, unless a text has that already. */
  String text() {
    List<String> shown = new ArrayList<>(lines);
    for (Media file : files) {
      String reference = file.reference();
      if (shown.stream().anyMatch(it -> it.contains(reference) && !it.equals(reference))) {
        shown.removeIf(reference::equals);
      }
    }
    return shown.stream().map(this::withoutBytes).collect(joining("\n"));
  }

  /**
   * The text of the blocks that do not repeat the structured content. Servers repeat it whole, or
   * one property of it, or a list item by item.
   */
  String textBeyond(JsonNode structured) {
    Set<JsonNode> parts = new HashSet<>(List.of(structured));
    for (JsonNode part : structured) {
      parts.add(part);
      if (part.isArray()) {
        part.forEach(parts::add);
      }
    }
    files.forEach(file -> parts.add(TextNode.valueOf(file.reference())));
    return lines.stream()
        .filter(text -> !text.isBlank() && !parts.contains(TextNode.valueOf(text)))
        .filter(text -> Json.tryParse(text).filter(parts::contains).isEmpty())
        .map(this::withoutBytes)
        .collect(joining("\n"));
  }

  /** Some servers repeat their blocks in the structured content, base64 and all. */
  JsonNode withoutBytes(JsonNode structured) {
    return labels.isEmpty()
        ? structured
        : withStrings(structured, it -> labels.getOrDefault(it, it));
  }

  private String withoutBytes(String text) {
    if (labels.isEmpty()) {
      return text;
    }
    JsonNode json = Json.tryParse(text).orElse(null);
    JsonNode changed = json == null ? null : withoutBytes(json);
    return changed == null || changed.equals(json)
        ? labels.getOrDefault(text, text)
        : Json.write(changed);
  }

  /** A copy of the value, with each string changed. */
  static JsonNode withStrings(JsonNode value, UnaryOperator<String> change) {
    if (value.isObject()) {
      ObjectNode copy = Json.object();
      value.properties().forEach(it -> copy.set(it.getKey(), withStrings(it.getValue(), change)));
      return copy;
    }
    if (value.isArray()) {
      return Json.array().addAll(value.valueStream().map(it -> withStrings(it, change)).toList());
    }
    return value.isTextual() ? TextNode.valueOf(change.apply(value.textValue())) : value;
  }

  private String read(JsonNode block) {
    String type = block.path("type").asText();
    JsonNode resource = block.path("resource");
    String name = block.path("_meta").path(Protocol.FILE_NAME).asText(nameIn(resource));
    return switch (type) {
      case "text" -> block.path("text").asText("");
      case "resource_link" ->
          "[link: " + block.path("name").asText() + ", " + addressIn(block) + "]";
      case "image", "audio" -> file(type, block, "data", name);
      case "resource" ->
          resource.hasNonNull("text")
              ? resource.get("text").asText()
              : file(type, resource, "blob", name);
      default -> leftOut(type, block, "");
    };
  }

  private String file(String type, JsonNode content, String field, String name) {
    String data = content.path(field).asText("");
    String label;
    try {
      if (files.size() == MOST_FILES) {
        label = leftOut(type, content, ": a result may have " + MOST_FILES + " files");
      } else {
        Media file = Media.ofBase64(data, content.path("mimeType").asText("")).withName(name);
        files.add(file);
        label = file.reference();
      }
    } catch (IllegalArgumentException e) {
      label = leftOut(type, content, ": " + Texts.messageOf(e));
    }
    if (!data.isEmpty()) {
      labels.put(data, label);
    }
    return label;
  }

  private static String nameIn(JsonNode resource) {
    String uri = addressIn(resource).split("[?#]", 2)[0];
    String last = uri.substring(uri.lastIndexOf('/') + 1);
    return last.contains(".") ? last : "";
  }

  /** An address may hold the bytes themselves. */
  private static String addressIn(JsonNode content) {
    String uri = content.path("uri").asText();
    return uri.regionMatches(true, 0, "data:", 0, 5) ? "data:" : uri;
  }

  private static String leftOut(String type, JsonNode content, String why) {
    String kind = (type + " " + content.path("mimeType").asText("")).strip();
    return "[" + Texts.shorten(kind, 100) + ", not shown" + why + "]";
  }
}
