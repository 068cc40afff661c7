package dev.tenon.peers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.model.Usage;
import dev.tenon.provider.spi.MediaSupport;
import dev.tenon.provider.spi.RenamedTools;
import dev.tenon.provider.spi.SchemaDialect;
import dev.tenon.provider.spi.Transcript;
import dev.tenon.tool.Media;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Whose API is behind a framework's model, where that changes what may be sent. */
public enum Vendor {
  OPENAI,
  ANTHROPIC,
  GEMINI,
  MISTRAL,
  /** Amazon Bedrock, which counts tokens and names calls as Anthropic does. */
  BEDROCK,
  /** Another of the framework's providers. */
  OTHER,
  /** A model that does not say, such as the application's own. */
  UNKNOWN;

  /** A reply's schema as the vendor takes it. The frameworks may send it as strict. */
  Optional<JsonNode> replySchema(JsonNode neutral, boolean besideTools) {
    if (besideTools && this != OPENAI && this != ANTHROPIC) {
      return Optional.empty(); // It might hold all of the output, and leave no way to call a tool.
    }
    return switch (this) {
      case OPENAI -> SchemaDialect.OPENAI_STRICT.derive(neutral);
      case ANTHROPIC, BEDROCK -> SchemaDialect.ANTHROPIC_STRICT.derive(neutral);
      case GEMINI -> SchemaDialect.GEMINI.derive(neutral);
      default -> Optional.of(neutral);
    };
  }

  @Nullable Pattern parameterNames() {
    return switch (this) {
      case ANTHROPIC, BEDROCK -> RenamedTools.PLAIN;
      case GEMINI -> RenamedTools.IDENTIFIERS;
      default -> null;
    };
  }

  /** What both frameworks' clients pass on. Some drop the rest unsaid, or send it as text. */
  MediaSupport media() {
    return switch (this) {
      case OPENAI -> MediaSupport.CHAT;
      case ANTHROPIC, BEDROCK -> MediaSupport.of("image/", "application/pdf");
      case MISTRAL, OTHER -> MediaSupport.of("image/");
      case GEMINI, UNKNOWN -> MediaSupport.of("image/", "application/pdf", "audio/");
    };
  }

  /** The file's type, spelt so that the frameworks derive the right format from it. */
  public String typeOf(Media file) {
    return this == OPENAI && file.mediaType().equals("audio/mpeg") ? "audio/mp3" : file.mediaType();
  }

  boolean takesCallId(String id) {
    return switch (this) {
      case ANTHROPIC, BEDROCK -> Transcript.PLAIN_ID.test(id);
      case MISTRAL -> Transcript.SHORT_ID.test(id);
      default -> true;
    };
  }

  /** The usage for the vendor's own counts, of which some leave the cache out of the input. */
  public Usage usage(long input, long output, long total, long cacheRead, long cacheWritten) {
    long uncounted = this == ANTHROPIC || this == BEDROCK ? cacheRead + cacheWritten : 0;
    // Gemini counts its thinking in the total alone, behind OpenAI's API too.
    long unlisted = this == GEMINI || this == OPENAI ? Math.max(0, total - input - output) : 0;
    return Usage.of(input + uncounted, output + unlisted)
        .withCachedTokens(cacheRead)
        .withCacheWriteTokens(cacheWritten);
  }
}
