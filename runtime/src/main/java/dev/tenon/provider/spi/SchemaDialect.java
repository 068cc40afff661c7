package dev.tenon.provider.spi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Nodes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The part of JSON Schema that a provider understands. A constraint outside it is moved into the
 * description, where the model still reads it; the tool's own reader enforces it either way.
 */
public enum SchemaDialect {
  /**
   * OpenAI's strict mode: closed objects in which an optional property is required but nullable.
   */
  OPENAI_STRICT,
  /** Anthropic's strict mode: closed objects, no recursion, and no bounds. */
  ANTHROPIC_STRICT,
  /** Gemini's JSON Schema fields. */
  GEMINI,
  /** What llama.cpp can turn into a grammar. */
  GRAMMAR,
  /** Types, properties and enums alone. */
  BARE;

  /**
   * A schema as a provider takes it.
   *
   * @param strict whether it is in the form that the provider enforces
   */
  public record DerivedSchema(JsonNode json, boolean strict) {}

  private static final Set<String> FORMATS =
      Set.of("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid");

  // Lookaround, flags, back-references, word boundaries, and what only Java's patterns have.
  private static final Pattern ADVANCED =
      Pattern.compile("\\(\\?[^:]|\\\\[1-9a-ce-mo-qux-zA-CE-RT-VX-Z]|[*+?}]\\+|&&");

  // Any escape but of punctuation with a meaning, any special group, lazy or huge repeats, and
  // anchors inside the pattern.
  private static final Pattern BEYOND_GRAMMAR =
      Pattern.compile("\\\\[^.\\[\\]()|{}*+?]|\\(\\?|[*+?}]\\?|\\d{4}[,}]|[^\\[]\\^|\\$.");

  // llama.cpp spells a repetition out, and refuses a grammar with very many.
  private static final int MOST_REPEATS = 1000;

  /** The schema in this dialect, or empty if this is a strict mode that cannot say it. */
  public Optional<JsonNode> derive(JsonNode neutral) {
    return deriveBeside(neutral, List.of());
  }

  /** As {@link #derive}, where the request's other derived schemas count against the limits too. */
  public Optional<JsonNode> deriveBeside(JsonNode neutral, List<JsonNode> others) {
    return new SchemaRewriter(this)
        .rewriteRoot(neutral)
        .filter(schema -> !isStrict() || withinLimits(schema, others));
  }

  /** The schema in this dialect if that can say it, and otherwise as it is. */
  public DerivedSchema deriveOrKeep(JsonNode neutral) {
    Optional<JsonNode> derived = derive(neutral);
    return new DerivedSchema(derived.orElse(neutral), derived.isPresent() && isStrict());
  }

  boolean isStrict() {
    return this == OPENAI_STRICT || this == ANTHROPIC_STRICT;
  }

  /** Whether a constraint or annotation can stay a keyword. */
  boolean keeps(String keyword, JsonNode value) {
    return switch (keyword) {
      case "minimum", "maximum" -> this != ANTHROPIC_STRICT && this != BARE;
      case "exclusiveMinimum", "exclusiveMaximum" -> this == OPENAI_STRICT || this == GRAMMAR;
      case "multipleOf" -> this == OPENAI_STRICT;
      case "minLength", "maxLength" -> this == GRAMMAR && value.asDouble() <= MOST_REPEATS;
      case "minItems", "maxItems" ->
          switch (this) {
            case OPENAI_STRICT, GEMINI -> true;
            case ANTHROPIC_STRICT -> keyword.equals("minItems") && value.asDouble() <= 1;
            case GRAMMAR -> value.asDouble() <= MOST_REPEATS;
            case BARE -> false;
          };
      case "pattern" -> keepsPattern(value.asText());
      case "format" ->
          ((isStrict() || this == GRAMMAR) && FORMATS.contains(value.asText()))
              || (this == ANTHROPIC_STRICT && value.asText().equals("uri"));
      case "default" -> this == ANTHROPIC_STRICT;
      default -> false;
    };
  }

  private boolean keepsPattern(String pattern) {
    if (this == GRAMMAR) {
      return pattern.startsWith("^")
          && pattern.endsWith("$")
          && !BEYOND_GRAMMAR.matcher(pattern).find()
          && !ADVANCED.matcher(pattern).find();
    }
    return isStrict() && !ADVANCED.matcher(pattern).find();
  }

  private boolean withinLimits(JsonNode schema, List<JsonNode> others) {
    SchemaSize size = new SchemaSize().add(schema);
    others.forEach(size::add);
    return this == ANTHROPIC_STRICT
        ? size.fitsAnthropic()
        : isPlainObject(schema) && size.fitsOpenAi();
  }

  /** Whether the root is as OpenAI needs it, in strict mode or not. */
  public static boolean isPlainObject(JsonNode schema) {
    return Nodes.is(schema, "object") && !schema.has("anyOf");
  }
}
