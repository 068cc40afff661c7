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
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Takes each request past the guards to its route. */
final class Routes extends Handler.Abstract {
  private static final String ANY_RUN = ApprovalRoutes.PATH + "/ID";
  private static final String ANY_CONVERSATION = ConversationRoutes.PATH + "/ID";
  private static final Pattern ID =
      Pattern.compile("(?<=" + ApprovalRoutes.PATH + "/|" + ConversationRoutes.PATH + "/)[^/]+");

  private final Settings settings;
  private final Map<String, Map<String, Route>> routes = new LinkedHashMap<>();

  private record Route(boolean needsToken, Consumer<Exchange> action) {}

  Routes(Settings settings, Runs runs, Journals journals, Conversations conversations) {
    this.settings = settings;
    RunRoutes agent =
        new RunRoutes(settings, runs, settings.approvals().pauses() ? journals : null);
    ToolRoutes tools = new ToolRoutes(settings, runs);
    post("/v1/workflow", "/generate", agent::generate);
    post("/v1/workflow/stream", "/generate/stream", agent::generateStream);
    post("/v1/workflow/full", "/generate/full", agent::generateFull);
    post("/v1/chat", "/chat", agent::chat);
    post("/v1/chat/stream", "/chat/stream", agent::chatStream);
    post("/v1/chat/completions", agent::chatCompletions);
    get("/v1/models", agent::models);
    get("/v1/models/" + settings.agent().name(), agent::model);
    get(ToolRoutes.PATH, tools::list);
    for (ToolSpec tool : settings.tools().specs()) {
      post(ToolRoutes.PATH + "/" + tool.name(), exchange -> tools.call(tool.name(), exchange));
    }
    Roles roles = new Roles(settings, settings.approvals());
    RunAccess access = new RunAccess(settings.agent(), journals, roles);
    get("/v1/me", exchange -> exchange.send(roles.describe(exchange.headers())));
    addRuns(
        new ApprovalRoutes(settings, journals, runs, roles, access),
        new LiveRoutes(settings, journals, runs, access));
    addConversations(new ConversationRoutes(settings, journals, conversations, roles, access));
    add("GET", "/health", new Route(false, exchange -> health(runs, exchange)));
    Page.files().forEach((path, file) -> add("GET", path, new Route(false, file::sendTo)));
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
    Map<String, Route> methods = routes.getOrDefault(keyOf(path), Map.of());
    boolean needsToken = methods.values().stream().allMatch(Route::needsToken);
    if (needsToken && !settings.hasApproverToken(exchange.headers())) {
      access.checkToken(exchange.headers()::first);
    }
    if (methods.isEmpty()) {
      throw notFound(path);
    }
    Route route = methods.get(exchange.method().equals("HEAD") ? "GET" : exchange.method());
    if (route == null) {
      exchange.header("Allow", String.join(", ", methods.keySet()));
      throw new HttpError(
          405, "wrong_method", path + " takes " + String.join(" or ", methods.keySet()) + ".");
    }
    route.action().accept(exchange);
  }

  private void addRuns(ApprovalRoutes saved, LiveRoutes live) {
    get(ANY_RUN, byId(saved::show));
    get(ANY_RUN + "/events", byId(live::events));
    get(ANY_RUN + "/media", byId(live::media));
    get(ANY_RUN + "/text", byId(live::text));
    post(ANY_RUN + "/stop", byId(live::stop));
    if (!settings.approvals().pauses()) {
      JsonNode none = Json.object().set("runs", Json.array());
      get(ApprovalRoutes.PATH, exchange -> exchange.send(none));
      return;
    }
    get(ApprovalRoutes.PATH, saved::list);
    post(ANY_RUN + "/resume", byId(saved::resume));
    post(ANY_RUN + "/answer", byId(saved::answer));
    for (String verb : Decisions.FIELDS.keySet()) {
      post(ANY_RUN + "/" + verb, byId((id, exchange) -> saved.decide(id, verb, exchange)));
    }
  }

  private void addConversations(ConversationRoutes chats) {
    get(ConversationRoutes.PATH, chats::list);
    post(ConversationRoutes.PATH, chats::begin);
    get(ANY_CONVERSATION, byId(chats::show));
    add("DELETE", ANY_CONVERSATION, new Route(true, byId(chats::delete)));
    post(ANY_CONVERSATION + "/turns", byId(chats::addTurn));
  }

  private Consumer<Exchange> byId(BiConsumer<String, Exchange> action) {
    return exchange ->
        action.accept(
            ID.matcher(belowRoot(exchange.path())).results().findFirst().orElseThrow().group(),
            exchange);
  }

  private static String keyOf(String path) {
    return ID.matcher(path).replaceFirst("ID").replaceFirst("(?<=.)/$", "");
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
    add("POST", path, new Route(true, action));
  }

  private void get(String path, Consumer<Exchange> action) {
    add("GET", path, new Route(true, action));
  }

  private void add(String method, String path, Route route) {
    routes.computeIfAbsent(path, unused -> new LinkedHashMap<>()).put(method, route);
  }

  private static void allowPreflight(Exchange exchange) {
    exchange.header("Access-Control-Allow-Methods", "GET, POST, DELETE");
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
