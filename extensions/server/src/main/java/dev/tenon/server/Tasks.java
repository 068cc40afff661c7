package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Task;
import dev.tenon.internal.Names;
import dev.tenon.model.Message;
import dev.tenon.tool.Media;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a request's body as a task. */
final class Tasks {
  private static final String INPUT = "input_message";
  private static final String MESSAGES = "messages";

  private final boolean trustsSystemMessages;

  Tasks(boolean trustsSystemMessages) {
    this.trustsSystemMessages = trustsSystemMessages;
  }

  Task ofGenerate(JsonNode body) {
    if (body.hasNonNull(MESSAGES)) {
      if (body.hasNonNull(INPUT)) {
        throw HttpError.invalid("Give input_message or messages, not both.");
      }
      return ofChat(body);
    }
    for (Map.Entry<String, JsonNode> field : body.properties()) {
      if (!field.getKey().equals(INPUT) && !field.getValue().isNull()) {
        throw HttpError.invalid(Names.unknown("field", field.getKey(), List.of(INPUT, MESSAGES)));
      }
    }
    if (!body.path(INPUT).isTextual()) {
      throw HttpError.invalid("The body needs input_message, a string, or else messages.");
    }
    return of(Message.user(body.path(INPUT).asText()), INPUT);
  }

  /** The last message is the input, and the others are its history. */
  Task ofChat(JsonNode body) {
    JsonNode given = body.path(MESSAGES);
    if (!given.isArray() || given.isEmpty()) {
      throw HttpError.invalid("The body needs messages, a list of at least one.");
    }
    if (body.hasNonNull("n") && !body.path("n").asText().equals("1")) {
      throw HttpError.invalid("n must be 1: a run has one answer.");
    }
    List<Message> history = new ArrayList<>();
    int last = -1;
    for (int i = 0; i < given.size(); i++) {
      Message message = messageOf(given.path(i), "messages[" + i + "]");
      if (message != null) {
        boolean system = message.role() == Message.Role.SYSTEM;
        last = system ? last : history.size();
        history.add(system && !trustsSystemMessages ? Message.user(message.text()) : message);
      }
    }
    MediaJson.checkCount(history.stream().mapToInt(message -> message.media().size()).sum());
    if (last < 0 || history.get(last).role() != Message.Role.USER) {
      throw HttpError.invalid("The messages must end with one from the user.");
    }
    return of(history.remove(last), "The last message").withHistory(history);
  }

  /** The body is a user's message, without its role. */
  static Task ofTurn(JsonNode body) {
    List<Media> media = new ArrayList<>();
    return of(Message.user(textOf(body, "body", media)).withMedia(media), "body.content");
  }

  static boolean flag(JsonNode object, String name) {
    JsonNode value = object.path(name);
    if (object.hasNonNull(name) && !Set.of("true", "false").contains(value.asText())) {
      throw HttpError.invalid(name + " must be true or false.");
    }
    return value.asBoolean();
  }

  private static Task of(Message input, String where) {
    if (input.text().isBlank() && input.media().isEmpty()) {
      throw HttpError.invalid(where + " is blank.");
    }
    return MediaJson.taskOf(input.text(), input.media());
  }

  /** Null for the result of one of the client's own tools, which this agent never called. */
  private static @Nullable Message messageOf(JsonNode message, String where) {
    List<Media> media = new ArrayList<>();
    Message read =
        switch (message.path("role").asText()) {
          case "system", "developer" -> Message.system(textOf(message, where, media));
          case "user" -> Message.user(textOf(message, where, media));
          case "assistant" -> Message.assistant(textOf(message, where, media));
          case "tool", "function" -> null;
          default ->
              throw HttpError.invalid(
                  where + ".role must be system, developer, user, assistant or tool.");
        };
    if (read != null && read.role() != Message.Role.USER && !media.isEmpty()) {
      throw HttpError.invalid(where + " has media, which only a user's message can have.");
    }
    return read == null ? null : read.withMedia(media);
  }

  /** Adds the parts that are not text to the media. */
  private static String textOf(JsonNode message, String where, List<Media> media) {
    JsonNode content = message.path("content");
    if (content.isTextual() || !message.hasNonNull("content")) {
      return content.asText("");
    }
    if (!content.isArray()) {
      throw HttpError.invalid(where + ".content must be a string or a list of parts.");
    }
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < content.size(); i++) {
      JsonNode part = content.get(i);
      if (part.path("text").isTextual()) {
        texts.add(part.path("text").asText());
      } else {
        media.add(MediaJson.ofPart(part, where + ".content[" + i + "]"));
      }
    }
    return String.join("\n", texts);
  }
}
