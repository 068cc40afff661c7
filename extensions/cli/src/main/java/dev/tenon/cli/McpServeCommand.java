package dev.tenon.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Agent;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.server.McpServerBuilder;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.Workflow;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Serves tools to MCP clients. No signature here names a class of tenon-mcp, since picocli would
 * load it at the start of every command.
 */
@Command(
    name = "serve",
    description =
        "Serve the tools of --tools or of a file. A file's agent, or that of --agent, is served as one more tool.",
    footer = "%nOver HTTP, if TENON_TOKEN is set, clients must send it as a bearer token.",
    sortOptions = false)
final class McpServeCommand implements Callable<Integer> {
  private static final List<String> TRANSPORTS = List.of("stdio", "streamable-http");

  @Mixin WorkflowOptions options = new WorkflowOptions();

  @Option(
      names = "--transport",
      paramLabel = "stdio|streamable-http",
      description = "The default is stdio, unless --host or --port is given.")
  @Nullable String transport;

  @Option(names = "--name", paramLabel = "NAME", description = "The name that clients are told.")
  String name = "tenon";

  @Option(
      names = {"--tool_names", "--tool-names"},
      paramLabel = "NAME",
      split = ",",
      description = "Serve only these tools, groups and agents.")
  List<String> only = new ArrayList<>();

  @Option(names = "--host", paramLabel = "HOST", description = "The default is localhost.")
  @Nullable String host;

  @Option(names = "--port", paramLabel = "PORT", description = "The default is 9901. 0 takes any.")
  @Nullable Integer port;

  @Option(
      names = {"--base_path", "--base-path"},
      paramLabel = "PATH",
      description = "What goes before /mcp in the address.")
  String basePath = "";

  @Option(
      names = {"--allow_no_token", "--allow-no-token"},
      description = "Need no token beyond loopback either.")
  boolean allowNoToken;

  @Option(
      names = {"--allow_host", "--allow-host"},
      paramLabel = "NAME",
      description = "Another name that the Host header may have.")
  List<String> hosts = new ArrayList<>();

  @Option(
      names = {"--allow_origin", "--allow-origin"},
      paramLabel = "ORIGIN",
      description = "Another site whose pages may be clients.")
  List<String> origins = new ArrayList<>();

  @Override
  public Integer call() {
    boolean hasAddress = host != null || port != null;
    String chosen = requireNonNullElse(transport, TRANSPORTS.get(hasAddress ? 1 : 0));
    if (!TRANSPORTS.contains(chosen)) {
      throw new UsageException(Names.unknown("transport", chosen, TRANSPORTS));
    }
    if (chosen.equals("stdio") && hasAddress) {
      throw new UsageException("--host and --port need --transport streamable-http.");
    }
    try {
      return chosen.equals("stdio") ? new Serving().overStdio() : new Serving().overHttp();
    } catch (IllegalArgumentException e) {
      String message = Texts.messageOf(e);
      String hint = message.contains("token") ? " (The token is read from TENON_TOKEN.)" : "";
      throw new UsageException(message + hint, e);
    } catch (UncheckedIOException e) {
      options.terminal().error(Texts.messageOf(e));
      return Exit.FAILED;
    }
  }

  private Toolset offered() {
    if (!options.hasFile() && options.agent == null && options.model == null) {
      return ToolChoice.listed(options);
    }
    Workflow workflow = options.loadWithoutSteps();
    Toolset agent = workflow.agent().asTool();
    // A workflow that is only a function has that function's name.
    return Toolset.join(workflow.tools().filter(spec -> agent.spec(spec.name()).isEmpty()), agent);
  }

  private Toolset chosenOf(Toolset all) {
    List<String> names = all.specs().stream().map(ToolSpec::name).toList();
    for (String wanted : only) {
      if (names.stream().noneMatch(tool -> covers(wanted, tool))) {
        throw new UsageException("--tool_names: " + Names.unknown("tool", wanted, names));
      }
    }
    return all.filter(
        spec -> only.isEmpty() || only.stream().anyMatch(wanted -> covers(wanted, spec.name())));
  }

  private static boolean covers(String toolOrGroup, String tool) {
    return tool.equals(toolOrGroup) || tool.startsWith(toolOrGroup + "__");
  }

  private final class Serving {
    private final Terminal terminal = options.terminal();
    private final McpServerBuilder server = McpToolServer.builder().name(name);

    int overStdio() {
      InputStream messages = System.in;
      // A tool that read standard input would take the client's messages.
      System.setIn(InputStream.nullInputStream());
      try {
        String served = addTools();
        tell("Serving " + served + " over standard input and output.");
        server.serve(terminal.in(), terminal.out());
        return Exit.DONE;
      } finally {
        System.setIn(messages);
      }
    }

    int overHttp() {
      server.path(basePath.replaceFirst("/$", "") + "/mcp");
      Optional.ofNullable(host).ifPresent(server::host);
      Optional.ofNullable(port).ifPresent(server::port);
      Optional.ofNullable(terminal.variable("TENON_TOKEN")).ifPresent(server::token);
      hosts.forEach(server::allowHost);
      origins.forEach(server::allowOrigin);
      if (allowNoToken) {
        server.allowNoToken();
      }
      String served = addTools();
      McpToolServer running = server.startHttp();
      tell("Serving " + served + ".");
      running.serveUntilSignalled(() -> terminal.result("Listening on " + running.uri()));
      return Exit.DONE;
    }

    /** Gives the names of what it added. */
    private String addTools() {
      Toolset tools = chosenOf(offered());
      server.tools(tools.filter(spec -> spec.tag(Agent.class).isEmpty()));
      tools.specs().forEach(spec -> spec.tag(Agent.class).ifPresent(server::agent));
      return Names.list(tools.specs().stream().map(ToolSpec::name).toList());
    }

    private void tell(String news) {
      if (!options.quiet && terminal.shows(Terminal.Level.INFO)) {
        terminal.err().println(news);
      }
    }
  }
}
