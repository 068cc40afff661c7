package dev.tenon.mcp.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Texts;

/** Turns the content of a reply into text. What is not text is named, and left out. */
final class Contents {
  private Contents() {}

  static String textOf(JsonNode blocks) {
    return blocks.valueStream().map(Contents::textOfBlock).collect(joining("\n"));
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
