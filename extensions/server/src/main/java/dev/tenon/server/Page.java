package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files of the page at {@code /}. They are the same for every server, and hold no secret. */
final class Page {
  /** No inline code, no other site, no framing, and no turning of strings into markup. */
  static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private static final List<String> SCRIPTS =
      List.of("app.js", "api.js", "dom.js", "run.js", "plan.js", "timeline.js", "tools.js");

  private Page() {}

  record Asset(String contentType, String text) {
    void sendTo(Exchange exchange) {
      exchange.send(200, contentType + "; charset=utf-8", text);
    }
  }

  /** The files by their paths. */
  static Map<String, Asset> files() {
    Map<String, Asset> files = new LinkedHashMap<>();
    files.put("/", read("text/html", "index.html"));
    files.put("/page/style.css", read("text/css", "style.css"));
    files.put("/page/icon.svg", read("image/svg+xml", "icon.svg"));
    SCRIPTS.forEach(name -> files.put("/page/" + name, read("text/javascript", name)));
    return files;
  }

  private static Asset read(String contentType, String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream("page/" + name), name)) {
      return new Asset(contentType, new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
