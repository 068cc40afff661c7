package dev.tenon.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalStore;
import dev.tenon.server.AgentServer;
import dev.tenon.server.AgentServerBuilder;
import dev.tenon.server.RequestHeaders;
import dev.tenon.server.ToolAccess;
import dev.tenon.tool.ToolContext;
import dev.tenon.workflow.Workflow;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Serves a workflow over HTTP. A flag wins over the file's {@code general.front_end}. */
@Command(
    name = "serve",
    description = "Serve an agent over HTTP, with a page to watch it work.",
    footer =
        "%nIf TENON_TOKEN is set, clients must send it as a bearer token.%nOnly those who send TENON_APPROVER_TOKEN may list and decide on runs. If it is not set, a token is made and printed in a link.",
    sortOptions = false)
final class ServeCommand implements Callable<Integer> {
  private static final String TOKEN = "TENON_TOKEN";
  private static final String APPROVER_TOKEN = "TENON_APPROVER_TOKEN";
  // The command knows no users. All that it keeps of a requester is the time zone, after an @.
  private static final String REQUESTER = "anonymous";
  private static final Set<String> FRONT_END =
      Set.of("_type", "type", "host", "port", "root_path", "disable_legacy_routes", "cors");

  @Mixin WorkflowOptions options = new WorkflowOptions();

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Where to listen. The default is localhost.")
  @Nullable String host;

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The default is 8000, and 0 takes any free one.")
  @Nullable Integer port;

  @Option(
      names = {"--root_path", "--root-path"},
      paramLabel = "PATH",
      description = "A prefix for the routes, behind a proxy.")
  @Nullable String rootPath;

  @Option(
      names = {"--disable_legacy_routes", "--disable-legacy-routes"},
      arity = "0..1",
      paramLabel = "true|false",
      description = "Leave out /generate and /chat, keeping their /v1 twins.")
  @Nullable Boolean noLegacyRoutes;

  @Option(
      names = {"--tool_routes", "--tool-routes"},
      paramLabel = "read_only|all|none",
      description =
          "The tools that clients may call directly. The default is the agent's read-only ones.")
  ToolAccess toolRoutes = ToolAccess.READ_ONLY;

  @Option(
      names = {"--disable_tool_routes", "--disable-tool-routes"},
      description = "The same as --tool_routes none.")
  boolean noToolRoutes;

  @Option(
      names = {"--trust_client_system_messages", "--trust-client-system-messages"},
      description = "Join a client's system messages to the agent's own instructions.")
  boolean trustSystemMessages;

  @Option(
      names = {"--allow_no_token", "--allow-no-token"},
      description = "Listen beyond loopback with no token.")
  boolean allowNoToken;

  @Option(
      names = {"--allow_host", "--allow-host"},
      paramLabel = "NAME",
      description = "One more name to accept in the Host header. May be repeated.")
  List<String> hosts = new ArrayList<>();

  @Option(
      names = {"--allow_origin", "--allow-origin"},
      paramLabel = "ORIGIN",
      description = "Another site whose pages may use the server. May be repeated.")
  List<String> origins = new ArrayList<>();

  @Option(
      names = {"--max_concurrent_runs", "--max-concurrent-runs"},
      paramLabel = "N",
      description = "More get status 429. The default is 1024.")
  @Nullable Integer maxRuns;

  @Option(
      names = {"--max_body_bytes", "--max-body-bytes"},
      paramLabel = "N",
      description =
          "A larger body gets status 413. By default, 1 MiB besides media and 32 MiB in all.")
  @Nullable Integer maxBodyBytes;

  @Option(
      names = {"--shutdown_grace", "--shutdown-grace"},
      paramLabel = "TIME",
      converter = Durations.OrZero.class,
      description = "How long runs may go on after SIGTERM. The default is 2m.")
  @Nullable Duration grace;

  @Option(
      names = "--journals",
      paramLabel = "DIR",
      description = "Keep runs in this folder, so that those that wait or fail can be resumed.")
  @Nullable Path journals;

  @Option(
      names = {"--approval_timeout", "--approval-timeout"},
      paramLabel = "TIME",
      converter = Durations.class,
      description = "After this, a call that waits for approval is denied. The default is 7d.")
  @Nullable Duration approvalTimeout;

  @Option(
      names = {"--keep_finished", "--keep-finished"},
      paramLabel = "TIME",
      converter = Durations.class,
      description = "How long a saved run is kept after its end. The default is 7d.")
  @Nullable Duration keepFinished;

  /** The original's flags for Python's servers and job queue. */
  @Option(
      names = {
        "--workers",
        "--reload",
        "--use_gunicorn",
        "--runner_class",
        "--max_running_async_jobs",
        "--scheduler_address",
        "--db_url",
        "--object_store",
        "--dask_workers",
        "--dask_log_level",
        "--dask_worker_memory_limit",
        "--dask_threads_per_worker"
      },
      arity = "0..1",
      hidden = true)
  List<String> ignored = new ArrayList<>();

  @Spec @Nullable CommandSpec command;

  @Override
  public Integer call() {
    Terminal terminal = options.terminal();
    warnOfIgnoredFlags();
    Workflow workflow = options.load();
    Optional<JournalStore> store = storeFor(workflow);
    Optional<String> madeToken =
        store.isPresent() && terminal.variable(APPROVER_TOKEN) == null
            ? Optional.of(UUID.randomUUID().toString())
            : Optional.empty();
    AgentServer server;
    try {
      AgentServerBuilder builder = builder(workflow);
      store.ifPresent(builder::journals);
      madeToken.ifPresent(builder::approverToken);
      server = builder.start();
    } catch (IllegalArgumentException e) {
      boolean aboutToken = Texts.messageOf(e).contains("Set a token");
      String hint = aboutToken ? " That is: set " + TOKEN + ", or give --allow_no_token." : "";
      throw new UsageException(Texts.messageOf(e) + hint, e);
    } catch (UncheckedIOException e) {
      terminal.error(Texts.messageOf(e) + ". Choose another with --port or --host.");
      return Exit.FAILED;
    }
    server.serveUntilSignalled(
        () -> {
          terminal.result("Listening on " + server.uri());
          // With the result, since standard error is the log.
          madeToken.ifPresent(
              token -> terminal.result("Approve calls at " + server.uri() + "#token=" + token));
          terminal
              .err()
              .println("Ctrl-C stops it once its runs have finished, and a second cancels them.");
        });
    return Exit.DONE;
  }

  private AgentServerBuilder builder(Workflow workflow) {
    AgentServerBuilder builder =
        AgentServer.builder(workflow.agent())
            .context(ServeCommand::requesterOf, ServeCommand::contextOf)
            .shareRunsById()
            .tools(workflow.tools())
            .toolRoutes(noToolRoutes ? ToolAccess.NONE : toolRoutes);
    Optional.ofNullable(approvalTimeout).ifPresent(builder::approvalTimeout);
    Optional.ofNullable(keepFinished).ifPresent(builder::keepFinished);
    readFrontEnd(Json.parse(workflow.section("general.front_end")), builder);
    Optional.ofNullable(host).ifPresent(builder::host);
    Optional.ofNullable(port).ifPresent(builder::port);
    Optional.ofNullable(rootPath).ifPresent(builder::rootPath);
    Optional.ofNullable(maxRuns).ifPresent(builder::maxConcurrentRuns);
    Optional.ofNullable(maxBodyBytes).ifPresent(builder::maxBodyBytes);
    Optional.ofNullable(grace).ifPresent(builder::shutdownGrace);
    hosts.forEach(builder::allowHost);
    origins.forEach(builder::allowOrigin);
    readToken(TOKEN, builder::token);
    readToken(APPROVER_TOKEN, builder::approverToken);
    if (allowNoToken) {
      builder.allowNoToken();
    }
    return trustSystemMessages ? builder.trustClientSystemMessages() : builder;
  }

  private void readToken(String variable, Consumer<String> use) {
    String token = options.terminal().variable(variable);
    try {
      Optional.ofNullable(token).ifPresent(use);
    } catch (IllegalArgumentException e) {
      throw new UsageException(variable + ": " + Texts.messageOf(e), e);
    }
  }

  private Optional<JournalStore> storeFor(Workflow workflow) {
    if (journals != null) {
      Path folder = options.terminal().resolve(journals);
      if (Files.isRegularFile(folder)) {
        throw new UsageException("--journals takes a folder, but " + journals + " is a file.");
      }
      return Optional.of(JournalStore.folder(folder));
    }
    if (!Runner.mayPause(workflow)) {
      return Optional.empty();
    }
    options
        .terminal()
        .warn(
            "Runs that wait for approval are lost when the server stops. To keep them, give --journals DIR.");
    return Optional.of(JournalStore.inMemory());
  }

  private void readFrontEnd(JsonNode frontEnd, AgentServerBuilder builder) {
    textOf(frontEnd.path("host")).ifPresent(builder::host);
    textOf(frontEnd.path("port")).ifPresent(text -> builder.port(new BigDecimal(text).intValue()));
    textOf(frontEnd.path("root_path")).ifPresent(builder::rootPath);
    boolean inFile = frontEnd.path("disable_legacy_routes").asText().matches("(?i)true|yes|on");
    if (requireNonNullElse(noLegacyRoutes, inFile)) {
      builder.withoutLegacyRoutes();
    }
    JsonNode cors = frontEnd.path("cors");
    JsonNode allowed = cors.path("allow_origins");
    for (JsonNode origin : allowed.isTextual() ? List.of(allowed) : allowed) {
      if (origin.asText().equals("*")) {
        options
            .terminal()
            .warn(
                "general.front_end.cors.allow_origins: * is left out, since any site could then run the tools. Name each origin.");
      } else {
        builder.allowOrigin(origin.asText());
      }
    }
    if (cors.hasNonNull("allow_origin_regex")) {
      warnOfIgnored("general.front_end.cors.allow_origin_regex");
    }
    frontEnd.properties().stream()
        .map(Map.Entry::getKey)
        .filter(key -> !FRONT_END.contains(key))
        .forEach(key -> warnOfIgnored("general.front_end." + key));
  }

  private void warnOfIgnoredFlags() {
    CommandSpec spec = requireNonNull(command);
    List<String> flags = List.of(spec.findOption("--workers").names());
    spec.commandLine().getParseResult().originalArgs().stream()
        .map(argument -> argument.split("=", 2)[0])
        .filter(flags::contains)
        .forEach(this::warnOfIgnored);
  }

  private void warnOfIgnored(String option) {
    options.terminal().warn(option + " is not supported, and has no effect.");
  }

  private static Optional<String> textOf(JsonNode value) {
    return Optional.of(value.asText("").strip()).filter(text -> !text.isEmpty());
  }

  private static String requesterOf(RequestHeaders headers) {
    String zone = headers.first("x-timezone").orElse("");
    return zone.isEmpty() ? REQUESTER : REQUESTER + "@" + zone;
  }

  private static ToolContext contextOf(String requester) {
    String zone = requester.contains("@") ? requester.substring(requester.indexOf('@') + 1) : "";
    try {
      return zone.isEmpty() ? ToolContext.empty() : ToolContext.of(ZoneId.class, ZoneId.of(zone));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("x-timezone must be a zone such as Europe/Oslo.");
    }
  }
}
