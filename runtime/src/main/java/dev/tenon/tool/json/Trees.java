package dev.tenon.tool.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import java.util.List;
import java.util.Map;

/** Jackson's trees, in a class of their own so that other tools never load them. */
final class Trees {
  private Trees() {}

  static JsonNode read(Value value) {
    if (value.raw instanceof Members) {
      return readObject(value);
    } else if (value.raw instanceof List) {
      return readArray(value);
    } else if (value.raw instanceof String text) {
      return TextNode.valueOf(value.unmasked(text));
    } else if (value.raw instanceof Boolean truth) {
      return BooleanNode.valueOf(truth);
    }
    boolean isNumber = !(value.raw instanceof Token) && Numbers.bigDecimal(value) != null;
    return isNumber ? Json.parse(value.raw.toString()) : NullNode.getInstance();
  }

  static ObjectNode readObject(Value value) {
    ObjectNode object = Json.object();
    for (Value entry : value.entries()) {
      object.set(entry.name, read(entry));
    }
    return object;
  }

  static ArrayNode readArray(Value value) {
    ArrayNode array = Json.array();
    for (Value item : value.items()) {
      array.add(read(item));
    }
    return array;
  }

  /** Writes the value if it is a tree. */
  static boolean write(Output out, Object value) {
    if (value instanceof ObjectNode object) {
      out.beginObject(object);
      for (Map.Entry<String, JsonNode> property : object.properties()) {
        out.entry(property.getKey(), property.getValue());
      }
      out.endObject();
    } else if (value instanceof ArrayNode array) {
      out.beginArray(array);
      for (JsonNode item : array) {
        write(out, item);
      }
      out.endArray();
    } else if (value instanceof JsonNode leaf) {
      writeLeaf(out, leaf);
    }
    return value instanceof JsonNode;
  }

  private static void writeLeaf(Output out, JsonNode leaf) {
    if (leaf instanceof POJONode wrapper) {
      out.write(wrapper.getPojo());
    } else if (leaf instanceof BinaryNode binary) {
      out.write(binary.binaryValue());
    } else if (leaf.isNumber()) {
      out.write(leaf.numberValue());
    } else if (leaf.isBoolean()) {
      out.write(leaf.booleanValue());
    } else {
      out.write(leaf.textValue());
    }
  }
}
