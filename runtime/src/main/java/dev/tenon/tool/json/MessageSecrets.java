package dev.tenon.tool.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Foreign;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a protobuf message's JSON what its tool hides, and secrets that it does not show.
 */
record MessageSecrets(Secrecy secrecy) {
  private static final Pattern WORD_START = Pattern.compile("_+(.?)|(?<=[0-9])[a-z]");

  void remove(Object message, JsonNode json) {
    if (Foreign.is(message, "com.google.protobuf.Any")) {
      removeByName(json);
    } else if (json instanceof ObjectNode object && !MessageSchemas.isWellKnown(message)) {
      Map<?, ?> fields = Foreign.get(message, "getAllFields");
      fields.forEach((field, value) -> remove(message, field, value, object));
    }
  }

  private void remove(Object message, Object field, Object value, ObjectNode object) {
    String name = Foreign.get(field, "getJsonName");
    String kind = Foreign.get(field, "getJavaType").toString();
    String javaName = javaName(Foreign.get(field, "getName"));
    boolean isHarmless =
        kind.matches("BOOLEAN|ENUM")
            || Foreign.is(value, "com.google.protobuf.Timestamp")
            || Foreign.is(value, "com.google.protobuf.Duration");
    Class<?> owner = classOf(message);
    String type = Foreign.get(Foreign.get(message, "getDescriptorForType"), "getName");
    if (secrecy.hides(owner, name, javaName)
        || (!isHarmless
            && isKeptSecret(type, owner, name, javaName, kind.matches("INT|LONG|FLOAT|DOUBLE")))) {
      object.remove(name);
    } else if (kind.equals("MESSAGE") && value instanceof List<?> items) {
      // A map is a list of entries here, in the order in which they were written.
      Iterator<JsonNode> written = object.path(name).elements();
      boolean isMap = Foreign.get(field, "isMapField");
      for (Object item : items) {
        Object inner = isMap ? valueOf(item) : item;
        remove(inner, written.next());
      }
    } else if (kind.equals("MESSAGE")) {
      remove(value, object.path(name));
    }
  }

  /** A builder goes by the class of its message. A dynamic message has none of its own. */
  private static @Nullable Class<?> classOf(Object message) {
    Object empty = Foreign.get(message, "getDefaultInstanceForType");
    return Foreign.is(empty, "com.google.protobuf.DynamicMessage") ? null : empty.getClass();
  }

  private static Object valueOf(Object entry) {
    List<?> keyAndValue = Foreign.get(Foreign.get(entry, "getDescriptorForType"), "getFields");
    return Foreign.get(entry, "getField", keyAndValue.get(1));
  }

  /** What an {@code Any} holds has no class, so only names tell. */
  private void removeByName(JsonNode json) {
    if (json instanceof ObjectNode object) {
      object
          .properties()
          .removeIf(
              one ->
                  secrecy.hides(null, one.getKey(), one.getKey())
                      || (!one.getValue().isBoolean()
                          && isKeptSecret(
                              "", null, one.getKey(), one.getKey(), one.getValue().isNumber())));
    }
    json.forEach(this::removeByName);
  }

  private boolean isKeptSecret(
      String type, @Nullable Class<?> owner, String name, String javaName, boolean isNumber) {
    return (SecretNames.isSecret(type, name, isNumber)
            || SecretNames.isSecret(type, javaName, isNumber))
        && !secrecy.letsThrough(owner, name, javaName);
  }

  /** As the field's getter has it. */
  private static String javaName(String name) {
    String camel =
        WORD_START
            .matcher(name)
            .replaceAll(start -> start.group().replace("_", "").toUpperCase(Locale.ROOT));
    return Character.toLowerCase(camel.charAt(0)) + camel.substring(1);
  }
}
