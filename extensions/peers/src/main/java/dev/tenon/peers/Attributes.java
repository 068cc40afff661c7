package dev.tenon.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what a framework attaches to a reply, such as signatures, as JSON that a journal can hold.
 * Text, flags, bytes, lists, maps and the framework's own records come back as they were. An
 * attribute with anything else in it is left out.
 *
 * @param ownPackage the prefix of the only classes that stored data may name
 */
public record Attributes(String ownPackage) {
  public ObjectNode write(Map<String, ?> attributes) {
    ObjectNode written = Json.object();
    new TreeMap<>(attributes)
        .forEach(
            (key, value) -> {
              try {
                written.set(key, node(value));
              } catch (ReflectiveOperationException | RuntimeException unwritable) {
                // Images and the like are for the application, and no provider wants them back.
              }
            });
    return written;
  }

  public Map<String, Object> read(JsonNode written) {
    Map<String, Object> attributes = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : written.properties()) {
      try {
        Object value = value(entry.getValue());
        if (value != null) {
          attributes.put(entry.getKey(), value);
        }
      } catch (ReflectiveOperationException | RuntimeException unreadable) {
        // Another version of the framework wrote it. The conversation can go on without it.
      }
    }
    return attributes;
  }

  private JsonNode node(@Nullable Object value) throws ReflectiveOperationException {
    if (value == null) {
      return NullNode.getInstance();
    } else if (value instanceof String text) {
      return TextNode.valueOf(text);
    } else if (value instanceof Boolean flag) {
      return BooleanNode.valueOf(flag);
    } else if (value instanceof byte[] bytes) {
      return Json.object().put("bytes", Base64.getEncoder().encodeToString(bytes));
    } else if (value instanceof List<?> list) {
      ArrayNode items = Json.array();
      for (Object item : list) {
        items.add(node(item));
      }
      return items;
    } else if (value instanceof Map<?, ?> map) {
      ObjectNode entries = Json.object();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.set((String) entry.getKey(), node(entry.getValue()));
      }
      return Json.object().set("map", entries);
    }
    ObjectNode record = Json.object().put("record", value.getClass().getName());
    for (RecordComponent component : ownRecord(value.getClass().getName()).getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      record.withArrayProperty("values").add(node(accessor.invoke(value)));
    }
    return record;
  }

  private @Nullable Object value(JsonNode node) throws ReflectiveOperationException {
    if (node.isValueNode()) {
      return node.isBoolean() ? (Object) node.booleanValue() : node.textValue();
    } else if (node.isArray()) {
      return values(node);
    } else if (node.has("bytes")) {
      return Base64.getDecoder().decode(node.path("bytes").asText());
    } else if (node.has("map")) {
      return read(node.path("map"));
    }
    Class<?> type = ownRecord(node.path("record").asText());
    Constructor<?> canonical =
        type.getDeclaredConstructor(
            Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new));
    canonical.setAccessible(true);
    return canonical.newInstance(values(node.path("values")).toArray());
  }

  private List<@Nullable Object> values(JsonNode array) throws ReflectiveOperationException {
    List<@Nullable Object> values = new ArrayList<>();
    for (JsonNode item : array) {
      values.add(value(item));
    }
    return values;
  }

  private Class<?> ownRecord(String name) throws ClassNotFoundException {
    if (name.startsWith(ownPackage)) {
      Class<?> type = Class.forName(name, false, Attributes.class.getClassLoader());
      if (type.isRecord()) {
        return type;
      }
    }
    throw new ClassNotFoundException(name + " is not one of the framework's records");
  }
}
