package dev.tenon.tool.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Foreign;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import org.jspecify.annotations.Nullable;

/** Protobuf's messages in their own JSON mapping, by its {@code JsonFormat}. */
public final class Messages {
  private static final String JSON_FORMAT = "com.google.protobuf.util.JsonFormat";
  private static final int LONGEST_REASON = 200;

  private Messages() {}

  /** Reads a message of the same type as the empty one. */
  public static <T> @Nullable T read(Value in, T empty) {
    if (!MessageSchemas.isWellKnown(empty) && !(in.structure() instanceof Members)) {
      in.mismatch("an object");
    }
    JsonNode json = in.as(JsonNode.class);
    if (json == null || !in.isSound()) {
      return null;
    }
    Object builder = Foreign.get(empty, "newBuilderForType");
    try {
      Foreign.call(format(empty, "parser"), "merge", Json.write(json), builder);
    } catch (IllegalStateException refused) {
      // The parser's words are about the model's own text.
      Throwable why = refused.getCause() == null ? refused : refused.getCause();
      in.fault(Texts.shorten(Texts.messageOf(why), LONGEST_REASON));
      return null;
    }
    if (!Foreign.<Boolean>get(builder, "isInitialized")) {
      in.fault("expected " + Foreign.get(builder, "getInitializationErrorString") + " too.");
      return null;
    }
    return Foreign.get(builder, "build");
  }

  /** The message as JSON, for the result that databind is writing. */
  static JsonNode tree(Object message) {
    JsonNode json = Json.parse(Foreign.<String>get(format(message, "printer"), "print", message));
    new MessageSecrets(Databind.current().secrecy()).remove(message, json);
    return json;
  }

  /** An {@code Any} may hold a type from the message's own file, or from one that it imports. */
  private static Object format(Object message, String kind) {
    Class<?> registries = Foreign.classBeside(message, JSON_FORMAT + "$TypeRegistry");
    Object registry = Foreign.get(registries, "newBuilder");
    Foreign.call(registry, "add", Foreign.<Object>get(message, "getDescriptorForType"));
    Object format = Foreign.get(Foreign.classBeside(message, JSON_FORMAT), kind);
    return Foreign.get(format, "usingTypeRegistry", Foreign.<Object>get(registry, "build"));
  }
}
