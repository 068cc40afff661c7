package dev.tenon.provider.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.provider.spi.SchemaDialect;
import dev.tenon.provider.spi.SchemaDialect.DerivedSchema;
import dev.tenon.tool.ToolSpec;
import java.util.Optional;
import java.util.function.Predicate;

/** Schemas as both of OpenAI's APIs take them. */
public final class OpenAiSchemas {
  private OpenAiSchemas() {}

  /** A tool's parameters: strict if they may be and can be. */
  public static DerivedSchema parameters(ToolSpec tool, Predicate<ToolSpec> mayBeStrict) {
    JsonNode neutral = Json.parse(tool.inputSchema());
    return mayBeStrict.test(tool)
        ? SchemaDialect.OPENAI_STRICT.deriveOrKeep(neutral)
        : new DerivedSchema(neutral, false);
  }

  /** A reply's schema. Strict or not, its root must be a plain object. */
  public static Optional<DerivedSchema> reply(JsonNode neutral) {
    DerivedSchema schema = SchemaDialect.OPENAI_STRICT.deriveOrKeep(neutral);
    return SchemaDialect.isPlainObject(schema.json()) ? Optional.of(schema) : Optional.empty();
  }
}
