package dev.tenon.provider.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import dev.tenon.provider.spi.Fault;

/** Takes what one response holds: a whole body, or a stream's events. */
public abstract class BodyReader {
  /** Takes a whole body. */
  protected abstract void body(JsonNode body);

  /** Takes an event, and says whether it was the last. */
  protected abstract boolean event(JsonNode event);

  /** Takes the {@code [DONE]} that ends some streams. */
  protected void done() {}

  /** The tokens reported so far, which a failed reply has cost all the same. */
  protected abstract Usage usage();

  /** Whether the caller has seen text, which cannot be taken back. */
  boolean wasHeard() {
    return false;
  }

  /** Valid JSON, but not what this API answers with. */
  protected static Fault notAReply(JsonNode body) {
    return new Fault(Kind.BAD_REPLY).quoting(Json.write(body));
  }
}
