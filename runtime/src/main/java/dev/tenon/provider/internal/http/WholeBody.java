package dev.tenon.provider.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tenon.model.Usage;

/** Keeps the body of an API that never streams. */
final class WholeBody extends BodyReader {
  private JsonNode body = MissingNode.getInstance();

  @Override
  protected void body(JsonNode body) {
    this.body = body;
  }

  @Override
  protected boolean event(JsonNode event) {
    throw notAReply(event);
  }

  @Override
  protected Usage usage() {
    return Usage.NONE;
  }

  JsonNode json() {
    return body;
  }
}
