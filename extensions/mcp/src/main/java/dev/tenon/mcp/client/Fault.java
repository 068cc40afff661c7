package dev.tenon.mcp.client;

import dev.tenon.internal.Disclosure;
import dev.tenon.internal.Texts;
import io.modelcontextprotocol.client.transport.McpHttpClientTransportAuthorizationException;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.client.transport.McpHttpStatusException;
import io.modelcontextprotocol.spec.McpTransportSessionNotFoundException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Why a request has no result, sorted by what can be known of its effect. */
final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1;

  // For most statuses the SDK's session transports give nothing but a message.
  private static final Pattern STATUS =
      Pattern.compile("(?i)(?:status code|code):? ?([345]\\d\\d)");

  enum Kind {
    /** The server never had the request, so it is safe to send again. */
    NOT_SENT,
    /** The server answered with an error. */
    REFUSED,
    /** The request may have been carried out. */
    LOST
  }

  final Kind kind;

  Fault(Kind kind, String message) {
    this(kind, message, null);
  }

  Fault(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  static Fault of(Throwable thrown) {
    for (Throwable link = thrown; link != null; link = link.getCause()) {
      Fault known = recognize(link);
      if (known != null) {
        return known;
      }
    }
    return new Fault(Kind.LOST, Texts.shorten(Texts.messageOf(thrown), 300), thrown);
  }

  /** Fit for a model: with neither a library's own words nor a child process's last output. */
  String summary() {
    String words = Disclosure.of(this, "A request to an MCP server");
    return words.lines().findFirst().orElse("");
  }

  private static @Nullable Fault recognize(Throwable thrown) {
    if (thrown instanceof Fault fault) {
      return fault;
    } else if (thrown instanceof McpException) {
      return new Fault(Kind.REFUSED, Texts.shorten(Texts.messageOf(thrown), 4000), thrown);
    } else if (thrown instanceof ConnectException
        || thrown instanceof HttpConnectTimeoutException) {
      return new Fault(Kind.NOT_SENT, "Nothing answers at that address.", thrown);
    } else if (thrown instanceof SSLHandshakeException) {
      return new Fault(Kind.NOT_SENT, "TLS failed: " + Texts.messageOf(thrown), thrown);
    } else if (thrown instanceof McpTransportSessionNotFoundException) {
      return new Fault(Kind.NOT_SENT, "It no longer knows the session.", thrown);
    } else if (thrown instanceof TimeoutException) {
      return new Fault(Kind.LOST, "It did not answer in time.", thrown);
    } else if (thrown instanceof McpHttpStatusException http) {
      return ofStatus(http.statusCode(), thrown);
    } else if (thrown instanceof McpHttpClientTransportAuthorizationException http) {
      return ofStatus(http.getResponseInfo().statusCode(), thrown);
    }
    Matcher status = STATUS.matcher(Texts.head(Texts.messageOf(thrown), 80));
    return status.find() ? ofStatus(Integer.parseInt(status.group(1)), thrown) : null;
  }

  // The SDK's own words would quote the address, whose query may hold a key.
  private static Fault ofStatus(int status, Throwable cause) {
    String hint = status == 401 || status == 403 ? " Check the credentials among the headers." : "";
    return new Fault(
        status < 500 ? Kind.REFUSED : Kind.LOST,
        "It gave HTTP status " + status + "." + hint,
        cause);
  }
}
