package dev.tenon.eval;

import static java.util.stream.Collectors.joining;

import dev.tenon.eval.Routing.Confusion;
import dev.tenon.eval.Routing.Share;
import dev.tenon.internal.Texts;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Draws a router's results as bars, on a page that has no script and loads nothing. */
final class RoutingPage {
  static final String FILE = "routing_report.html";
  private static final int MOST_PAIRS = 25;
  private static final int MOST_REQUESTS = 3;
  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width">
      <title>Routing</title>
      <style>
      :root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
      body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
      table { width: 100%; table-layout: fixed; border-collapse: collapse; }
      th, td { padding: .3rem .5rem; border-top: 1px solid #8884; vertical-align: top; }
      th { width: 48%; text-align: left; font-weight: 500; overflow-wrap: anywhere; }
      td:last-child { width: 22%; text-align: right; font-variant-numeric: tabular-nums; }
      small { display: block; font-weight: 400; opacity: .75; }
      svg { width: 100%; height: 1em; vertical-align: middle; background: #8882; fill: #3b82c4; }
      .wrong svg { background: none; fill: #d9662b; }
      </style>
      <h1>Routing</h1>
      """;

  private final StringBuilder page = new StringBuilder(HEAD);

  private RoutingPage() {}

  static String of(Routing routing) {
    RoutingPage drawing = new RoutingPage();
    drawing.shares(routing.shares().entrySet());
    routing.notes().forEach(note -> drawing.text("p", note));
    drawing.confusions(routing.confusions());
    if (routing.accuracy().isPresent()) {
      drawing.text("h2", "Accuracy by expected branch, worst first");
      drawing.shares(routing.byBranch());
    }
    return drawing.page.toString();
  }

  private void shares(Collection<Map.Entry<String, Share>> shares) {
    page.append("<table>\n");
    shares.forEach(
        row -> bar(escaped(row.getKey()), row.getValue().value(), row.getValue().toString()));
    page.append("</table>\n");
  }

  private void confusions(List<Confusion> all) {
    if (all.isEmpty()) {
      return;
    }
    text("h2", "Most often confused: expected → chosen");
    page.append("<table class=\"wrong\">\n");
    double most = all.get(0).items().size();
    for (Confusion pair : all.stream().limit(MOST_PAIRS).toList()) {
      String requests =
          pair.items().stream()
              .limit(MOST_REQUESTS)
              .map(item -> "<small>" + escaped(Texts.shorten(item.question(), 200)) + "</small>")
              .collect(joining());
      int count = pair.items().size();
      bar(
          escaped(pair.expected() + " → " + pair.chosen()) + requests,
          count / most,
          Integer.toString(count));
    }
    page.append("</table>\n");
    if (all.size() > MOST_PAIRS) {
      text("p", "All " + all.size() + " pairs are in " + OutputFolder.ROUTING + ".");
    }
  }

  private void bar(String labelHtml, double share, String figure) {
    page.append(
        "<tr><th>%s</th><td><svg aria-hidden=\"true\"><rect width=\"%s%%\" height=\"100%%\"/></svg></td><td>%s</td></tr>\n"
            .formatted(labelHtml, Math.round(share * 1000) / 10.0, figure));
  }

  private void text(String tag, String text) {
    page.append("<%s>%s</%s>\n".formatted(tag, escaped(text), tag));
  }

  private static String escaped(String text) {
    return Texts.speltOut(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
