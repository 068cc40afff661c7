package dev.tenon.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import dev.tenon.server.internal.Access;
import dev.tenon.tool.ToolSpec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Takes each request past the guards to its route. */
final class Routes extends Handler.Abstract {
  private static final String ANY_RUN = ApprovalRoutes.PATH + "/ID";
  private static final Pattern RUN_ID = Pattern.compile("(?<=" + ApprovalRoutes.PATH + "/)[^/]+");

  private final Settings settings;
  private final Map<String, Route> routes = new LinkedHashMap<>();

  private record Route(String method, boolean needsToken, Consumer<Exchange> action) {}

  Routes(Settings settings, Runs runs, @Nullable Journals journals) {
    this.settings = settings;
    RunRoutes agent = new RunRoutes(settings, runs, journals);
    ToolRoutes tools = new ToolRoutes(settings, runs);
    post("/v1/workflow", "/generate", agent::generate);
    post("/v1/workflow/stream", "/generate/stream", agent::generateStream);
    post("/v1/workflow/full", "/generate/full", agent::generateFull);
    post("/v1/chat", "/chat", agent::chat);
    post("/v1/chat/stream", "/chat/stream", agent::chatStream);
    post("/v1/chat/completions", agent::chatCompletions);
    routes.put("/v1/models", new Route("GET", true, agent::models));
    routes.put("/v1/models/" + settings.agent().name(), new Route("GET", true, agent::model));
    routes.put(ToolRoutes.PATH, new Route("GET", true, tools::list));
    for (ToolSpec tool : settings.tools().specs()) {
      post(ToolRoutes.PATH + "/" + tool.name(), exchange -> tools.call(tool.name(), exchange));
    }
    if (journals == null) {
      JsonNode none = Json.object().set("runs", Json.array());
      routes.put(ApprovalRoutes.PATH, new Route("GET", true, exchange -> exchange.send(none)));
    } else {
      addApprovals(new ApprovalRoutes(settings, journals, runs));
    }
    routes.put("/health", new Route("GET", false, exchange -> health(runs, exchange)));
    Page.files().forEach((path, file) -> routes.put(path, new Route("GET", false, file::sendTo)));
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    Exchange exchange = new Exchange(request, response, settings.patience());
    try {
      dispatch(exchange);
    } catch (HttpError e) {
      exchange.fail(e);
    } catch (Access.Denied e) {
      exchange.fail(new HttpError(e.status, e.code, Texts.messageOf(e)));
    } catch (JournalException e) {
      exchange.fail(HttpError.of(e));
    } catch (RuntimeException | Error e) {
      Log.error("A request failed", e);
      exchange.fail(new HttpError(500, "internal_error", Failure.OF_THE_SERVER));
    }
    exchange.endStream();
    exchange.release();
    callback.succeeded();
    return true;
  }

  /** Answers what Jetty refuses by itself in the same form, rather than with a page of HTML. */
  static boolean refuseMalformed(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    HttpError error = new HttpError(status, "http_error", HttpStatus.getMessage(status));
    response.getHeaders().put("Content-Type", "application/json");
    Content.Sink.write(response, true, Json.write(error.toJson()), callback);
    return true;
  }

  private void dispatch(Exchange exchange) {
    exchange.header("Content-Security-Policy", Page.POLICY);
    exchange.header("X-Content-Type-Options", "nosniff");
    exchange.header("Cache-Control", "no-store");
    Access access = settings.access();
    access.checkSite(exchange.headers()::first);
    Optional<String> invited = access.invitedOrigin(exchange.headers()::first);
    invited.ifPresent(origin -> exchange.header("Access-Control-Allow-Origin", origin));
    if (invited.isPresent() && exchange.method().equals("OPTIONS")) {
      allowPreflight(exchange);
      return;
    }
    String path = belowRoot(exchange.path());
    if (path.isEmpty()) {
      // The page's links are relative, so its address must end in a slash.
      exchange.header("Location", settings.rootPath() + "/");
      exchange.send(308, "text/plain", "");
      return;
    }
    Route route = routes.get(keyOf(path));
    if ((route == null || route.needsToken()) && !settings.hasApproverToken(exchange.headers())) {
      access.checkToken(exchange.headers()::first);
    }
    if (route == null) {
      throw notFound(path);
    }
    if (!route.method().equals(exchange.method().equals("HEAD") ? "GET" : exchange.method())) {
      exchange.header("Allow", route.method());
      throw new HttpError(405, "wrong_method", path + " takes " + route.method() + ".");
    }
    route.action().accept(exchange);
  }

  private void addApprovals(ApprovalRoutes saved) {
    routes.put(ApprovalRoutes.PATH, new Route("GET", true, saved::list));
    routes.put(ANY_RUN, new Route("GET", true, exchange -> saved.show(runId(exchange), exchange)));
    post(ANY_RUN + "/resume", exchange -> saved.resume(runId(exchange), exchange));
    post(ANY_RUN + "/answer", exchange -> saved.answer(runId(exchange), exchange));
    for (String verb : Decisions.FIELDS.keySet()) {
      post(ANY_RUN + "/" + verb, exchange -> saved.decide(runId(exchange), verb, exchange));
    }
  }

  private String runId(Exchange exchange) {
    return RUN_ID.matcher(belowRoot(exchange.path())).results().findFirst().orElseThrow().group();
  }

  private static String keyOf(String path) {
    return RUN_ID.matcher(path).replaceFirst("ID").replaceFirst("(?<=.)/$", "");
  }

  private String belowRoot(String path) {
    String root = settings.rootPath();
    boolean prefixed = !routes.containsKey(keyOf(path)) && (path + "/").startsWith(root + "/");
    return prefixed ? path.substring(root.length()) : path;
  }

  private HttpError notFound(String path) {
    String shown = Texts.shorten(path, 100);
    String hint =
        Names.nearest(shown, routes.keySet()).map(near -> " Did you mean " + near + "?").orElse("");
    if (path.startsWith(ToolRoutes.PATH + "/")) {
      hint += " Clients may call only the tools that GET " + ToolRoutes.PATH + " lists.";
    }
    return new HttpError(404, "not_found", "There is nothing at " + shown + "." + hint);
  }

  private void post(String path, String legacyPath, Consumer<Exchange> action) {
    post(path, action);
    if (settings.legacyRoutes()) {
      post(legacyPath, action);
    }
  }

  private void post(String path, Consumer<Exchange> action) {
    routes.put(path, new Route("POST", true, action));
  }

  private static void allowPreflight(Exchange exchange) {
    exchange.header("Access-Control-Allow-Methods", "GET, POST");
    exchange
        .headers()
        .first("Access-Control-Request-Headers")
        .ifPresent(names -> exchange.header("Access-Control-Allow-Headers", names));
    exchange.send(204, "text/plain", "");
  }

  private static void health(Runs runs, Exchange exchange) {
    runs.checkOpen();
    exchange.send(Json.object().put("status", "healthy"));
  }
}
