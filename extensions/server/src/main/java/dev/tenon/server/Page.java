package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The files of the page at {@code /}. They are the same for every server, and hold no secret. */
final class Page {
  /** No inline code, no other site, no framing, and no turning of strings into markup. */
  static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;"
          + " media-src blob:; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  /** The scripts that draw a run, for this page and for a {@link TracePage}. */
  static final List<String> VIEWS =
      List.of(
          "dom.js",
          "plan.js",
          "timeline.js",
          "tree.js",
          "clock.js",
          "steps.js",
          "detail.js",
          "graph.js",
          "files.js",
          "outcome.js",
          "spans.js",
          "markdown.js",
          "exact.js",
          "schema.js",
          "inputs.js",
          "fields.js",
          "form.js",
          "call.js",
          "decide.js",
          "holds.js",
          "run.js");

  static final List<String> STYLES = List.of("style.css", "run.css", "forms.css");

  private static final List<String> OWN_SCRIPTS =
      List.of(
          "address.js",
          "api.js",
          "app.js",
          "attachments.js",
          "composer.js",
          "controls.js",
          "conversations.js",
          "desk.js",
          "focus.js",
          "inbox.js",
          "list.js",
          "screen.js",
          "state.js",
          "storage.js",
          "tokens.js",
          "tools.js",
          "transcript.js",
          "turn.js",
          "unlock.js");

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
    STYLES.forEach(name -> files.put("/page/" + name, read("text/css", name)));
    files.put("/page/app.css", read("text/css", "app.css"));
    files.put("/page/icon.svg", read("image/svg+xml", "icon.svg"));
    Stream.concat(VIEWS.stream(), OWN_SCRIPTS.stream())
        .forEach(name -> files.put("/page/" + name, read("text/javascript", name)));
    return files;
  }

  private static Asset read(String contentType, String name) {
    return new Asset(contentType, text(name));
  }

  /** With the line ends that a browser would make of it, since a trace hashes its scripts. */
  static String text(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream("page/" + name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
