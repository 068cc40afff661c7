package dev.tenon.tool.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads one value by a {@link CompiledSchema}, as generated code would, into its canonical form.
 */
final class SchemaReader {
  private static final JsonNode NOTHING = NullNode.getInstance();

  private record Attempt(JsonNode read, Faults faults) {}

  /** Without this, alternatives nested in alternatives would take exponential time. */
  private final IdentityHashMap<Object, Map<CompiledSchema, Attempt>> attempts =
      new IdentityHashMap<>();

  JsonNode readObject(Value value, CompiledSchema schema) {
    Set<String> names = new LinkedHashSet<>(schema.properties.keySet());
    names.addAll(schema.required);
    String[] known = names.toArray(new String[0]);
    Set<String> notMeant = new HashSet<>();
    if (!schema.closed && value.structure() instanceof Members members) {
      for (int i = 0; i < members.size(); i++) {
        int alike = Names.find(members.name(i), known);
        if (alike < 0) {
          names.add(members.name(i));
        } else if (standsAsWritten(members.name(i), known[alike], schema)) {
          names.add(members.name(i));
          notMeant.add(known[alike]);
        }
      }
    }
    ObjectNode object = Json.object();
    if (schema.closed ? value.object(known) : value.openObject(known)) {
      for (String name : known) {
        if (!notMeant.contains(name)) {
          readProperty(value.get(name), schema, object);
        }
      }
      if (names.size() > known.length) {
        readOthers(value, schema, Set.of(known), names, object);
      }
    }
    return object;
  }

  /** Where other names have a schema, one that is spelt like an optional name is such another. */
  private static boolean standsAsWritten(String written, String alike, CompiledSchema schema) {
    return schema.otherProperties != null
        && !written.equals(alike)
        && !schema.required.contains(alike);
  }

  private void readOthers(
      Value value, CompiledSchema schema, Set<String> known, Set<String> all, ObjectNode object) {
    for (Value entry : value.entries()) {
      String name = requireNonNull(entry.name);
      if (all.contains(name) && !known.contains(name)) {
        object.set(name, read(entry, schema.property(name)));
      }
    }
  }

  private void readProperty(Value value, CompiledSchema owner, ObjectNode object) {
    String name = requireNonNull(value.name);
    CompiledSchema schema = owner.property(name);
    boolean given =
        value.raw == Token.NULL
            ? schema.admits("null")
            : schema.takesText() ? value.isGivenText() : value.isGiven();
    if (given || owner.required.contains(name)) {
      object.set(name, read(value, schema));
    }
  }

  JsonNode read(Value value, CompiledSchema schema) {
    if (value.raw == Token.SKIPPED || (value.raw == Token.NULL && schema.admits("null"))) {
      return NOTHING;
    }
    if (schema.impossible) {
      value.mismatch("no value");
      return NOTHING;
    }
    JsonNode read;
    if (!schema.constants.isEmpty()) {
      read = readConstant(value, schema);
    } else if (schema.target != null) {
      read = read(value, schema.target);
    } else if (schema.isChoiceOfTypes()) {
      read = readAlternative(value, schema.alternatives);
    } else {
      read = readAs(typeOf(value, schema), value, schema);
    }
    checkBounds(value, schema, read);
    return read;
  }

  private JsonNode readAs(String type, Value value, CompiledSchema schema) {
    return switch (type) {
      case "object" -> readObject(value, schema);
      case "array" ->
          readArray(value, schema.items == null ? CompiledSchema.ANYTHING : schema.items);
      case "string" -> value.asString() == null ? NOTHING : TextNode.valueOf(value.text());
      case "boolean" -> BooleanNode.valueOf(value.asBoolean());
      case "integer" -> {
        BigInteger whole = Numbers.bigInteger(value);
        yield whole == null ? NOTHING : BigIntegerNode.valueOf(whole);
      }
      case "number" ->
          Numbers.bigDecimal(value) == null ? NOTHING : Json.parse(value.raw.toString());
      default -> {
        value.mismatch(type);
        yield NOTHING;
      }
    };
  }

  private JsonNode readArray(Value value, CompiledSchema items) {
    ArrayNode array = Json.array();
    for (Value item : value.items()) {
      array.add(read(item, items));
    }
    return array;
  }

  private static JsonNode readConstant(Value value, CompiledSchema schema) {
    JsonNode written = Trees.read(new Value(value, value.faults.scratch()));
    if (value.raw != Token.MISSING && schema.constants.contains(written)) {
      return written;
    }
    JsonNode found = schema.choices.find(value);
    if (found == null) {
      Choices.refuse(value, schema.constants.stream().map(Json::display).toList());
    }
    return found == null ? NOTHING : found;
  }

  /** The first that fits as written, else the first that fits, else the faults of the nearest. */
  private JsonNode readAlternative(Value value, List<CompiledSchema> alternatives) {
    if (refusesTag(value, alternatives)) {
      return NOTHING;
    }
    String written = writtenType(value.raw);
    List<CompiledSchema> ordered = new ArrayList<>(alternatives);
    ordered.sort(
        (a, b) -> Integer.compare(distance(a, value, written), distance(b, value, written)));
    int nearest = distance(ordered.get(0), value, written);
    Attempt best = attempt(value, ordered.get(0));
    for (CompiledSchema alternative : ordered.subList(1, ordered.size())) {
      if (best.faults().isEmpty()) {
        break;
      }
      Attempt next = attempt(value, alternative);
      boolean asNear = distance(alternative, value, written) == nearest;
      if (next.faults().isEmpty() || (asNear && next.faults().size() < best.faults().size())) {
        best = next;
      }
    }
    value.faults.addAll(best.faults());
    return best.read();
  }

  /** Reports a tag that no variant has, and passes over an object whose tag is not known yet. */
  private static boolean refusesTag(Value value, List<CompiledSchema> alternatives) {
    List<CompiledSchema> variants =
        alternatives.stream()
            .map(CompiledSchema::resolved)
            .filter(one -> !one.types.equals(Set.of("null")))
            .toList();
    for (String name : variants.isEmpty() ? Set.<String>of() : variants.get(0).required) {
      if (variants.stream().allMatch(one -> one.tag(name) != null)) {
        String[] tags = variants.stream().map(one -> one.tag(name)).toArray(String[]::new);
        return variants.size() > 1 && new Value(value, value.faults).tag(name, tags) < 0;
      }
    }
    return false;
  }

  private static int distance(CompiledSchema alternative, Value value, String written) {
    CompiledSchema schema = alternative.resolved();
    if (value.raw instanceof Members members) {
      for (int i = 0; i < members.size(); i++) {
        String tag = schema.tag(members.name(i));
        if (tag != null && !Names.alike(tag, members.value(i).toString())) {
          return 2;
        }
      }
    }
    if (alternative.admits(written)
        || (written.equals("integer") && alternative.admits("number"))) {
      return 0;
    }
    return schema.types.equals(Set.of("null")) ? 3 : 1;
  }

  private Attempt attempt(Value value, CompiledSchema schema) {
    boolean structure = value.raw instanceof Members || value.raw instanceof List;
    Map<CompiledSchema, Attempt> made =
        (structure || (value.raw instanceof String text && text.length() > 1))
            ? attempts.computeIfAbsent(value.raw, unused -> new HashMap<>(2))
            : new HashMap<>(2);
    Attempt attempt = made.get(schema);
    if (attempt == null) {
      Faults faults = value.faults.scratch();
      attempt = new Attempt(read(new Value(value, faults), schema), faults);
      made.put(schema, attempt);
    }
    return attempt;
  }

  private static void checkBounds(Value value, CompiledSchema schema, JsonNode read) {
    schema.bounds.forEach(
        (rule, bound) -> {
          boolean applies =
              switch (rule) {
                case MIN_LENGTH, MAX_LENGTH -> read.isTextual();
                case MIN_ITEMS, MAX_ITEMS -> read.isArray();
                case MIN_PROPERTIES, MAX_PROPERTIES -> read.isObject();
                default -> read.isNumber();
              };
          if (applies) {
            value.require(rule, bound);
          }
        });
    if (schema.pattern != null && read.isTextual()) {
      Patterns.check(value, read.textValue(), schema.pattern, false);
    }
  }

  /** The type as written if that is allowed, else the first allowed one that the value can mean. */
  private static String typeOf(Value value, CompiledSchema schema) {
    String written = writtenType(value.raw);
    if (schema.types.isEmpty()) {
      boolean number = written.equals("integer");
      return value.raw == Token.MISSING ? "a JSON value" : number ? "number" : written;
    }
    if (written.equals("integer") && schema.types.contains("number")) {
      return "number";
    }
    if (schema.types.contains(written) && !written.equals("null")) {
      return written;
    }
    String first = null;
    for (String type : schema.types) {
      if (canMean(value, type)) {
        return type;
      }
      first = first == null || first.equals("null") ? type : first;
    }
    return requireNonNull(first);
  }

  private static boolean canMean(Value value, String type) {
    return switch (type) {
      case "integer", "number" -> Numbers.isNumeric(value.raw);
      case "boolean" -> value.truth() != null;
      case "string" -> value.text() != null;
      case "object" -> value.structure() instanceof Members;
      case "array" -> value.structure() instanceof List;
      default -> false;
    };
  }

  private static String writtenType(Object raw) {
    if (raw instanceof Long || raw instanceof Numeral) {
      BigDecimal number = Numbers.peek(raw);
      return number != null && Numbers.isWhole(number) ? "integer" : "number";
    } else if (raw instanceof Members) {
      return "object";
    } else if (raw instanceof List) {
      return "array";
    } else if (raw instanceof Boolean) {
      return "boolean";
    }
    return raw instanceof String ? "string" : "null";
  }
}
