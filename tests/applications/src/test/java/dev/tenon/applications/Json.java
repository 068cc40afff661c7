package dev.tenon.applications;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.data.domain.Page;

/** JSON as the tests write it, and as they expect an application's objects to be written. */
final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .build();

  private Json() {}

  /** Names need no quotes, and strings may have single ones. */
  static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static ObjectNode object(String name, JsonNode value) {
    return MAPPER.createObjectNode().set(name, value);
  }

  /**
   * The properties that Jackson finds, apart from the hidden ones. Where Jackson would recurse
   * without end, an object inside itself is its id.
   */
  static JsonNode expectedOf(Object value, Set<String> hidden) {
    return parse(
        write(value, hidden, Collections.newSetFromMap(new IdentityHashMap<>())).toString());
  }

  private static JsonNode write(Object value, Set<String> hidden, Set<Object> open) {
    if (value instanceof Page<?> page) {
      return object("content", write(page.getContent(), hidden, open))
          .put("number", page.getNumber())
          .put("size", page.getSize())
          .put("totalElements", page.getTotalElements())
          .put("totalPages", page.getTotalPages())
          .put("last", page.isLast());
    } else if (value instanceof Collection<?> items) {
      return MAPPER
          .createArrayNode()
          .addAll(items.stream().map(item -> write(item, hidden, open)).toList());
    } else if (value == null || value.getClass().getName().startsWith("java.")) {
      return MAPPER.valueToTree(value);
    } else if (!open.add(value)) {
      return MAPPER.valueToTree(new BeanWrapperImpl(value).getPropertyValue("id"));
    }
    ObjectNode bean = MAPPER.createObjectNode();
    for (BeanPropertyDefinition property :
        MAPPER
            .getSerializationConfig()
            .introspect(MAPPER.constructType(value.getClass()))
            .findProperties()) {
      if (property.couldSerialize() && !hidden.contains(property.getName())) {
        bean.set(property.getName(), write(property.getAccessor().getValue(value), hidden, open));
      }
    }
    open.remove(value);
    return bean;
  }
}
