package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.internal.Nodes;
import dev.tenon.internal.Schema;
import dev.tenon.internal.Texts;
import dev.tenon.tool.Fault;
import dev.tenon.tool.Media;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Media in requests and replies. It is always in the body: the server fetches nothing. */
final class MediaJson {
  private static final int MOST_FILES = 1000;

  private MediaJson() {}

  static Task taskOf(String input, List<Media> files) {
    checkCount(files.size());
    try {
      return Task.of(input).withMedia(files);
    } catch (IllegalArgumentException tooMuch) {
      throw new HttpError(413, "body_too_large", Texts.messageOf(tooMuch) + ".");
    }
  }

  static void checkCount(int files) {
    if (files > MOST_FILES) {
      throw new HttpError(
          413, "body_too_large", "A body may have at most " + MOST_FILES + " files.");
    }
  }

  /** The file in a content part of OpenAI's Chat Completions or Responses, or of the toolkit. */
  static Media ofPart(JsonNode part, String where) {
    String type = Nodes.text(part, "type");
    // Chat Completions nests a part's fields under its type, and Responses does not.
    JsonNode fields = part.path(type).isObject() ? part.path(type) : part;
    if (fields.hasNonNull("file_id") || fields.hasNonNull("file_url")) {
      throw refused(
          where, "Tenon keeps no uploads and fetches no URL. Send the file as a data: URL");
    }
    return switch (type) {
      case "image_url", "input_image" ->
          ofKind(Media.Kind.IMAGE, ofUrl(textIn(fields, where, "url", "image_url"), where), where);
      case "input_audio", "audio_url" -> ofKind(Media.Kind.AUDIO, audio(fields, where), where);
      case "file", "input_file" -> file(fields, where);
      default ->
          throw HttpError.invalid(
              where
                  + " has the type "
                  + Json.quote(Texts.shorten(type, 40))
                  + ", but must be text, image_url, file or input_audio, with its content.");
    };
  }

  /** A tool's arguments with each file's reference in place of its URL. Collects the files. */
  static JsonNode lifted(
      JsonNode value, Schema schema, String where, List<Object> path, List<Media> files) {
    if (value instanceof ObjectNode object) {
      for (var field : object.properties()) {
        String at = where + "." + Texts.shorten(field.getKey(), 40);
        schema
            .property(field.getKey())
            .ifPresent(
                inner ->
                    field.setValue(
                        lifted(field.getValue(), inner, at, below(path, field.getKey()), files)));
      }
    } else if (value instanceof ArrayNode array && schema.items().isPresent()) {
      Schema item = schema.items().orElseThrow();
      for (int i = 0; i < array.size(); i++) {
        array.set(i, lifted(array.get(i), item, where + "[" + i + "]", below(path, i), files));
      }
    } else if (value.isTextual() && isMedia(schema)) {
      try {
        Media file = ofUrl(value.asText(), where);
        files.add(file);
        return TextNode.valueOf(file.reference());
      } catch (HttpError refusal) {
        String why = Texts.messageOf(refusal).replace(where + ": ", "");
        throw refusal.at(List.of(new Fault(path, why)));
      }
    }
    return value;
  }

  private static List<Object> below(List<Object> path, Object step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }

  /** The reply with the field {@code media}, if there are files. */
  static ObjectNode addedTo(ObjectNode reply, List<Media> files) {
    if (!files.isEmpty()) {
      ArrayNode media = reply.putArray("media");
      files.forEach(file -> media.add(nameOf(file).put("data", file.base64())));
    }
    return reply;
  }

  /** The files with their sizes in place of their bytes. */
  static ArrayNode named(List<Media> files) {
    ArrayNode json = Json.array();
    files.forEach(file -> json.add(nameOf(file).put("bytes", file.size())));
    return json;
  }

  private static ObjectNode nameOf(Media file) {
    ObjectNode json = Json.object();
    json.put("reference", file.reference()).put("media_type", file.mediaType());
    file.name().ifPresent(name -> json.put("name", name));
    return json;
  }

  private static boolean isMedia(Schema schema) {
    return schema.alternatives().stream()
        .anyMatch(plain -> Nodes.text(plain.node(), "format").equals("media"));
  }

  private static Media audio(JsonNode fields, String where) {
    String data = textIn(fields, where, "data", "url", "audio_url");
    if (isUrl(data)) {
      return ofUrl(data, where);
    }
    String format = textIn(fields, where, "format");
    return read(data, where, () -> Media.ofBase64(data, "audio/" + format.replace("m4a", "mp4")));
  }

  private static Media file(JsonNode fields, String where) {
    String data = textIn(fields, where, "file_data");
    String name = Nodes.text(fields, "filename");
    if (isUrl(data)) {
      return ofUrl(data, where).withName(name);
    } else if (!name.isEmpty() && !name.toLowerCase(Locale.ROOT).endsWith(".pdf")) {
      throw refused(where, "A file other than a PDF must be a data: URL, which gives its type");
    }
    return read(data, where, () -> Media.ofBase64(data, "application/pdf")).withName(name);
  }

  /** Base64 has no colon. */
  private static boolean isUrl(String data) {
    return data.contains(":");
  }

  private static Media ofUrl(String url, String where) {
    return read(url, where, () -> Media.ofDataUrl(url));
  }

  private static Media read(String given, String where, Supplier<Media> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      HttpError error = refused(where, Texts.messageOf(e));
      throw given.length() / 4 * 3 > Media.MAX_BYTES
          ? new HttpError(413, "body_too_large", Texts.messageOf(error))
          : error;
    }
  }

  private static Media ofKind(Media.Kind kind, Media file, String where) {
    if (file.kind() != kind) {
      throw refused(where, "A part of this type cannot hold " + file.mediaType());
    }
    return file;
  }

  private static String textIn(JsonNode fields, String where, String... names) {
    for (String name : names) {
      if (fields.path(name).isTextual()) {
        return fields.path(name).asText();
      }
    }
    throw HttpError.invalid(where + " needs a string as " + String.join(" or ", names) + ".");
  }

  private static HttpError refused(String where, String why) {
    return new HttpError(400, "invalid_media", where + ": " + why + (why.endsWith(".") ? "" : "."));
  }
}
