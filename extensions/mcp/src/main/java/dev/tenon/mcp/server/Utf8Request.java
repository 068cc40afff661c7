package dev.tenon.mcp.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.mcp.internal.Protocol;
import io.modelcontextprotocol.modern.JsonRpc;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** A request whose body is UTF-8. The SDK would hand a tool U+FFFD for any byte that is not. */
final class Utf8Request extends HttpServletRequestWrapper {
  private final ByteArrayInputStream body;
  private boolean isCall;

  /**
   * Reads the body. One that is too large is left for the SDK to refuse.
   *
   * @throws CharacterCodingException if it is not UTF-8
   * @throws Malformed if it is posted and is no message, which the SDK would say in Jackson's words
   */
  Utf8Request(HttpServletRequest request) throws IOException, Malformed {
    super(request);
    byte[] bytes = request.getInputStream().readNBytes(Protocol.LARGEST_MESSAGE + 1);
    if (bytes.length <= Protocol.LARGEST_MESSAGE) {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (request.getMethod().equals("POST")) {
        isCall =
            Malformed.read(text) instanceof JsonRpc.JSONRPCRequest it
                && it.method().equals("tools/call");
      }
    }
    body = new ByteArrayInputStream(bytes);
  }

  boolean isCall() {
    return isCall;
  }

  @Override
  public String getCharacterEncoding() {
    return UTF_8.name();
  }

  @Override
  public ServletInputStream getInputStream() {
    return new ServletInputStream() {
      @Override
      public int read() {
        return body.read();
      }

      @Override
      public int read(byte[] into, int offset, int length) {
        return body.read(into, offset, length);
      }

      @Override
      public boolean isFinished() {
        return body.available() == 0;
      }

      @Override
      public boolean isReady() {
        return true;
      }

      @Override
      public void setReadListener(ReadListener listener) {
        throw new IllegalStateException("The body has been read already");
      }
    };
  }
}
