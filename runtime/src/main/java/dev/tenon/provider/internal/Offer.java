package dev.tenon.provider.internal;

import com.fasterxml.jackson.core.io.SerializedString;
import dev.tenon.provider.internal.schema.DerivedSchema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The schemas that one request carries.
 *
 * @param tools the tools as JSON, or null for none
 * @param replySchemas the first is sent; the others wait in case it is refused
 * @param givenUp what was last given up after a refusal
 */
record Offer(@Nullable SerializedString tools, List<DerivedSchema> replySchemas, GivenUp givenUp) {
  enum GivenUp {
    NOTHING,
    REPLY_SCHEMA,
    STRICT_TOOLS
  }
}
