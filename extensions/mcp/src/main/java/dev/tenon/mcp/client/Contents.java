package dev.tenon.mcp.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns the content of a reply into text. What is not text is named, and left out. */
final class Contents {
  private Contents() {}

  static String textOf(JsonNode blocks) {
    return blocks.valueStream().map(Contents::textOfBlock).collect(joining("\n"));
  }

  /**
   * The text of the blocks that do not repeat the structured content. Servers repeat it whole, or
   * one property of it, or a list item by item.
   */
  static String textBeyond(JsonNode blocks, JsonNode structured) {
    Set<JsonNode> parts = new HashSet<>(List.of(structured));
    for (JsonNode part : structured) {
      parts.add(part);
      if (part.isArray()) {
        part.forEach(parts::add);
      }
    }
    return blocks
        .valueStream()
        .map(Contents::textOfBlock)
        .filter(text -> !text.isBlank() && !parts.contains(TextNode.valueOf(text)))
        .filter(text -> Json.tryParse(text).filter(parts::contains).isEmpty())
        .collect(joining("\n"));
  }

  private static String textOfBlock(JsonNode block) {
    String type = block.path("type").asText();
    JsonNode resource = block.path("resource");
    return switch (type) {
      case "text" -> block.path("text").asText("");
      case "resource_link" ->
          "[link: " + block.path("name").asText() + ", " + block.path("uri").asText() + "]";
      case "resource" ->
          resource.has("text") ? resource.get("text").asText() : leftOut(type, resource);
      default -> leftOut(type, block);
    };
  }

  private static String leftOut(String type, JsonNode content) {
    String kind = (type + " " + content.path("mimeType").asText("")).strip();
    return "[" + Texts.shorten(kind, 100) + ", not shown]";
  }
}
