package dev.tenon.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaTree;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a JSON Schema into a grammar. Properties come in their declared order, with at most one
 * space between tokens. llama.cpp's own converter is not used: the binding lets its exceptions end
 * the process, and it allows runs of white space in which a small model loses itself.
 */
final class SchemaGrammar {
  private static final int DEEPEST = 200;
  private static final int LARGEST = 4 << 20;
  private static final String COMMA = " \",\" \" \"? ";
  private static final String COLON = " \":\" \" \"? ";
  private static final JsonNode ANYTHING = Json.object();
  private static final List<String> TYPES =
      List.of("object", "array", "string", "number", "boolean", "null");
  private static final List<String> NOT_TAKEN =
      List.of("allOf", "not", "if", "patternProperties", "dependentSchemas", "$dynamicRef");

  /** No escape writes half of a surrogate pair, or a control character that has no short form. */
  private static final String CHARACTER =
      "[\\x20-\\x21\\x23-\\x5B\\x5D-\\x7E\\u00A0-\\uD7FF\\uE000-\\U0003FFFF] | \"\\\\\" [\"\\\\/nrt] | "
          + UnicodeEscapes.of(0, 0x3FFFF).orElseThrow();

  private static final String DATE = "\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])";
  private static final String TIME =
      "([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,9})?(Z|[+-](0\\d|1[0-4]):[0-5]\\d)";
  private static final Map<String, String> FORMATS =
      Map.of(
          "date",
          DATE,
          "time",
          TIME,
          "date-time",
          DATE + "T" + TIME,
          "uuid",
          "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}");

  private final JsonNode root;
  private final Map<String, String> names = new HashMap<>();
  private final String start;
  private final StringBuilder rules = new StringBuilder();
  private int count;
  private int depth;

  private SchemaGrammar(JsonNode root, String start) {
    this.root = root;
    this.start = start;
    define(start + "-char", CHARACTER);
  }

  /** The rules of the first schema that has any. Their names all begin with that of the start. */
  static Optional<String> ofFirst(List<String> schemas, String start) {
    for (String schema : schemas) {
      try {
        return Optional.of(of(Json.parse(schema), start));
      } catch (IllegalArgumentException e) {
        throw new ModelException(
            Kind.BAD_REQUEST, "A reply schema is " + e.getMessage(), Usage.NONE, e);
      } catch (Gbnf.Inexpressible e) {
        // The request asks for the next one to be tried.
      }
    }
    return Optional.empty();
  }

  private static String of(JsonNode schema, String start) {
    SchemaGrammar grammar = new SchemaGrammar(schema, start);
    grammar.define(start, grammar.ruleFor(schema));
    return grammar.rules.toString();
  }

  /** Equal schemas share a rule, which also closes the loop of a recursive one. */
  private String ruleFor(JsonNode schema) {
    String key = Json.write(schema);
    String known = names.get(key);
    if (known != null) {
      return known;
    }
    require(++depth <= DEEPEST, "it nests too deeply");
    refuseLeftRecursion(schema, new HashSet<>(), new HashSet<>());
    String name = start + "-" + count++;
    names.put(key, name);
    define(name, value(schema.isBoolean() && schema.asBoolean() ? ANYTHING : schema));
    depth--;
    return name;
  }

  private String rule(String body) {
    String name = start + "-" + count++;
    define(name, body);
    return name;
  }

  private void define(String name, String body) {
    rules.append(name).append(" ::= ").append(body).append('\n');
    require(rules.length() <= LARGEST, "it is too large");
  }

  private String value(JsonNode schema) {
    require(schema.isObject() && NOT_TAKEN.stream().noneMatch(schema::has), "it is not taken");
    if (schema.has("const")) {
      return Gbnf.json(Json.write(schema.path("const")));
    }
    if (schema.has("enum")) {
      return Gbnf.anyOf(
          schema.path("enum").valueStream().map(Json::write).map(Gbnf::json).toList());
    }
    if (schema.has("$ref") || schema.has("anyOf") || schema.has("oneOf")) {
      require(!schema.has("properties") && !schema.has("items"), "it joins two schemas");
      return Gbnf.anyOf(alternatives(schema).stream().map(this::ruleFor).toList());
    }
    return Gbnf.anyOf(types(schema).stream().map(type -> typed(type, schema)).toList());
  }

  private List<JsonNode> alternatives(JsonNode schema) {
    if (!schema.has("$ref")) {
      return SchemaTree.union(schema).valueStream().toList();
    }
    require(SchemaTree.pointer(schema).isPresent(), "it refers to another document");
    return List.of(SchemaTree.target(root, schema));
  }

  /** A schema that is one of its own alternatives would send the engine round for ever. */
  private void refuseLeftRecursion(JsonNode schema, Set<JsonNode> path, Set<JsonNode> cleared) {
    if (!cleared.contains(schema)) {
      require(path.add(schema) && path.size() <= DEEPEST, "it is its own alternative");
      alternatives(schema).forEach(next -> refuseLeftRecursion(next, path, cleared));
      path.remove(schema);
      cleared.add(schema);
    }
  }

  private static Collection<String> types(JsonNode schema) {
    if (schema.has("type")) {
      return SchemaTree.types(schema);
    }
    return schema.has("properties") ? List.of("object") : TYPES;
  }

  private String typed(String type, JsonNode schema) {
    return switch (type) {
      case "object" -> "\"{\" " + members(schema) + " \"}\"";
      case "array" -> "\"[\" " + items(schema) + " \"]\"";
      case "string" -> Gbnf.QUOTE + " " + characters(schema) + " " + Gbnf.QUOTE;
      case "integer" -> NumberGrammar.integer(schema);
      case "number" -> NumberGrammar.number(schema);
      case "boolean" -> "(\"true\" | \"false\")";
      case "null" -> "\"null\"";
      default -> throw new Gbnf.Inexpressible("there is no type " + type);
    };
  }

  private String characters(JsonNode schema) {
    return Optional.ofNullable(schema.path("pattern").textValue())
        .filter(pattern -> pattern.startsWith("^") && pattern.endsWith("$"))
        .or(() -> Optional.ofNullable(FORMATS.get(schema.path("format").asText())))
        .flatMap(PatternGrammar::of)
        .orElseGet(
            () ->
                Gbnf.repeat(
                    start + "-char", least(schema, "minLength"), most(schema, "maxLength")));
  }

  private String members(JsonNode schema) {
    JsonNode others = orAnything(schema.path("additionalProperties"));
    Map<String, JsonNode> properties = new LinkedHashMap<>();
    schema.path("properties").forEachEntry(properties::put);
    Set<String> required = SchemaTree.required(schema);
    required.forEach(name -> properties.putIfAbsent(name, others));
    if (properties.isEmpty()) {
      return isFalse(others) ? "" : entries(schema, others);
    }
    // Built from the end: what may come first, and what may follow once something has come.
    String first = "";
    String following = "";
    List<Map.Entry<String, JsonNode>> backwards = new ArrayList<>(properties.entrySet());
    require(backwards.size() <= Gbnf.MOST_REPEATS, "it has too many properties");
    Collections.reverse(backwards);
    for (Map.Entry<String, JsonNode> property : backwards) {
      String member =
          Gbnf.json(Json.quote(property.getKey())) + COLON + ruleFor(property.getValue());
      if (required.contains(property.getKey())) {
        first = rule(member + " " + following);
        following = rule(COMMA + first);
      } else {
        first = rule(member + " " + following + " | " + (first.isEmpty() ? "\"\"" : first));
        following = rule("(" + COMMA + member + ")? " + following);
      }
    }
    return first;
  }

  private String entries(JsonNode schema, JsonNode values) {
    ObjectNode key = Json.object();
    schema.path("propertyNames").forEachEntry(key::set);
    String entry = rule(ruleFor(key.put("type", "string")) + COLON + ruleFor(values));
    return list(List.of(), entry, least(schema, "minProperties"), most(schema, "maxProperties"));
  }

  private String items(JsonNode schema) {
    List<String> leading = schema.path("prefixItems").valueStream().map(this::ruleFor).toList();
    JsonNode others = orAnything(schema.path("items"));
    int most =
        Math.min(most(schema, "maxItems"), isFalse(others) ? leading.size() : Gbnf.UNBOUNDED);
    String rest = most > leading.size() ? ruleFor(others) : "";
    return list(leading, rest, least(schema, "minItems"), most);
  }

  private String list(List<String> leading, String rest, int least, int most) {
    require(least <= most, "no length is allowed");
    List<String> spelledOut = leading.isEmpty() ? List.of(rest) : leading;
    int spelled = Math.min(spelledOut.size(), most);
    String tail = Gbnf.repeat(COMMA + rest, Math.max(0, least - spelled), most - spelled);
    for (int i = spelled - 1; i >= 0; i--) {
      tail =
          rule(
              "("
                  + (i == 0 ? "" : COMMA)
                  + spelledOut.get(i)
                  + " "
                  + tail
                  + (i < least ? ")" : ")?"));
    }
    return tail;
  }

  private static int least(JsonNode schema, String key) {
    return (int) Math.max(0, schema.path(key).asDouble(0));
  }

  private static int most(JsonNode schema, String key) {
    return (int) schema.path(key).asDouble(Gbnf.UNBOUNDED);
  }

  private static JsonNode orAnything(JsonNode schema) {
    return schema.isMissingNode() ? ANYTHING : schema;
  }

  private static boolean isFalse(JsonNode schema) {
    return schema.isBoolean() && !schema.asBoolean();
  }

  private static void require(boolean expressible, String otherwise) {
    if (!expressible) {
      throw new Gbnf.Inexpressible(otherwise);
    }
  }
}
