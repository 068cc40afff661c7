package dev.tenon.mcp.server;

import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.ExactJson;
import io.modelcontextprotocol.modern.JsonRpc;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Text that is no JSON-RPC message, with the protocol's code and plain words for why. */
final class Malformed extends Exception {
  static final int PARSE_ERROR = -32700;
  static final int INVALID_REQUEST = -32600;

  private static final long serialVersionUID = 1;

  final int code;
  final transient @Nullable Object id;

  private Malformed(int code, @Nullable Object id, String why) {
    super(why, null, false, false);
    this.code = code;
    this.id = id;
  }

  static JsonRpc.JSONRPCMessage read(String text) throws Malformed {
    try {
      return JsonRpc.deserializeMessage(ExactJson.REQUESTS, text);
    } catch (IOException e) {
      throw isJson(text)
          ? new Malformed(INVALID_REQUEST, null, "A message must be one JSON object.")
          : new Malformed(PARSE_ERROR, null, "The message is not JSON, or nests over 500 deep.");
    } catch (JsonRpc.InvalidMessageException e) {
      throw new Malformed(INVALID_REQUEST, e.id(), "This is not a JSON-RPC message.");
    }
  }

  String why() {
    return Texts.messageOf(this);
  }

  private static boolean isJson(String text) {
    try {
      ExactJson.plain(text);
      return true;
    } catch (UncheckedIOException e) {
      return false;
    }
  }
}
