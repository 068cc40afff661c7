package dev.tenon.workflow;

import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.client.McpConnectionException;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.mcp.client.McpToolsBuilder;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import dev.tenon.workflow.internal.config.Reference;
import dev.tenon.workflow.internal.config.Section;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** The group {@code mcp_client}: the tools of an MCP server. Only this class needs tenon-mcp. */
final class McpGroup {
  private static final List<String> TRANSPORTS = List.of("stdio", "streamable-http", "sse");

  private final Declaration group;
  private final Section options;
  private final String prefix;
  private final Map<String, UnaryOperator<ToolSpec>> overrides = new LinkedHashMap<>();

  McpGroup(Declaration group) {
    this.group = group;
    options = group.options();
    prefix = group.name() + Declaration.MEMBER_SEPARATOR;
  }

  Optional<Part> make() {
    McpToolsBuilder client = clientOf(options.section("server"));
    readOptions(client);
    readOverrides(options.section("tool_overrides"));
    Connections connections = group.assembly().around().connections();
    if (!connections.areAllowed() || group.assembly().problems().errorCount() > 0) {
      return standIns(connections);
    }
    try {
      McpTools remote = client.connect();
      connections.onClose(remote::close);
      remote.warnings().forEach(options::warn);
      return group.included(overridden(remote));
    } catch (McpConnectionException e) {
      options.error("server", Texts.messageOf(e));
      return standIns(connections);
    }
  }

  private static McpToolsBuilder clientOf(Section server) {
    String transport =
        server.text("transport").orElse(server.has("command") ? "stdio" : "streamable-http");
    if (!TRANSPORTS.contains(transport)) {
      throw new IllegalArgumentException(Names.unknown("transport", transport, TRANSPORTS));
    }
    String place = transport.equals("stdio") ? "command" : "url";
    String target =
        server
            .text(place)
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "server." + place + " is missing for " + transport + "."));
    List<String> command = new ArrayList<>(List.of(target));
    command.addAll(server.texts("args"));
    McpToolsBuilder client =
        switch (transport) {
          case "stdio" -> McpTools.command(command);
          case "sse" -> McpTools.sseUrl(target);
          default -> McpTools.url(target);
        };
    for (String key : place.equals("url") ? List.of("command", "args") : List.of("url")) {
      if (server.has(key)) {
        server.error(key, "does not go with the transport " + transport + ".");
      }
    }
    readMap(server.section("env"), client::env);
    readMap(server.section("custom_headers"), client::header);
    server.unsupported("auth_provider", "Send a token in custom_headers.");
    server.warnOfUnknownKeys();
    return client;
  }

  private static void readMap(Section map, BiConsumer<String, String> setter) {
    for (String name : map.keys()) {
      map.attempt(name, () -> setter.accept(name, map.text(name).orElse("")));
    }
  }

  private void readOptions(McpToolsBuilder client) {
    client.prefix(prefix);
    options.attempt(
        "tool_call_timeout", () -> seconds("tool_call_timeout").ifPresent(client::callTimeout));
    options.attempt(
        "connect_timeout", () -> seconds("connect_timeout").ifPresent(client::connectTimeout));
    if (options.flag("trust_hints").orElse(false)) {
      client.trustHints();
    }

    int attempts = options.integer("reconnect_max_attempts", 0).orElse(2);
    boolean reconnects = options.flag("reconnect_enabled").orElse(true);
    Duration first = seconds("reconnect_initial_backoff").orElse(Duration.ofMillis(500));
    Duration longest = seconds("reconnect_max_backoff").orElse(Duration.ofSeconds(50));
    options.attempt(
        "reconnect_initial_backoff",
        () -> client.reconnects(reconnects ? attempts : 0, first, longest));
    for (String key : List.of("auth_flow_timeout", "max_sessions", "session_idle_timeout")) {
      options.unsupported(key, "");
    }
    options.unsupportedIf("session_aware_tools", true, "All callers share one connection.");
  }

  /** A number of seconds, or an ISO 8601 duration such as PT2M. */
  private Optional<Duration> seconds(String key) {
    Optional<String> text = options.text(key);
    if (text.isEmpty()) {
      return Optional.empty();
    } else if (text.get().startsWith("P")) {
      try {
        return Optional.of(Duration.parse(text.get()));
      } catch (DateTimeParseException e) {
        options.error(key, "is no duration. Write a number of seconds, or one such as PT2M.");
        return Optional.empty();
      }
    }
    return options.number(key).map(seconds -> Duration.ofMillis(Math.round(seconds * 1000)));
  }

  private void readOverrides(Section all) {
    for (String tool : all.keys()) {
      Section one = all.section(tool);
      Optional<String> alias = one.text("alias");
      Optional<String> description = one.text("description");
      boolean requiresApproval = one.flag("requires_approval").orElse(false);
      UnaryOperator<ToolSpec> marks = Declaration.marksIn(one);
      one.attempt(
          "alias", () -> alias.ifPresent(name -> ToolSpec.builder(name).name(prefix + name)));
      one.warnOfUnknownKeys();
      overrides.put(
          tool,
          spec ->
              marks.apply(spec).toBuilder()
                  .name(alias.orElse(spec.name()))
                  .description(description.orElse(spec.description()))
                  .requiresApproval(requiresApproval)
                  .build());
    }
  }

  /** The tools under their names within the group. */
  private Toolset overridden(McpTools remote) {
    Toolset tools =
        group
            .marked(remote.toolset())
            .mapSpecs(spec -> spec.toBuilder().name(bare(spec.name())).build());
    List<String> names = tools.specs().stream().map(ToolSpec::name).toList();
    Map<String, UnaryOperator<ToolSpec>> byName = new HashMap<>();
    overrides.forEach(
        (tool, change) -> {
          String name = remote.nameOf(tool).map(this::bare).orElse(tool);
          byName.put(name, change);
          // Not a warning: the tool that was meant might then run without its approval.
          if (!names.contains(name)) {
            options.section("tool_overrides").error(tool, Names.unknown("tool", tool, names));
          }
        });
    return tools.mapSpecs(
        spec -> byName.getOrDefault(spec.name(), UnaryOperator.identity()).apply(spec));
  }

  private String bare(String name) {
    return name.substring(prefix.length());
  }

  private Optional<Part> standIns(Connections connections) {
    List<String> included =
        options.references("include").stream().map(Reference::name).distinct().toList();
    if (included.isEmpty()) {
      options.references("exclude");
      connections.markUnlisted(group.name());
      return Optional.of(Part.of(group.marked(Connections.standIn(prefix + "tools"))));
    }
    return group.members(
        Toolset.join(included.stream().map(Connections::standIn).toArray(Toolset[]::new)));
  }
}
