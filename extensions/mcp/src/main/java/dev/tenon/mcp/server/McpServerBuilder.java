package dev.tenon.mcp.server;

import static dev.tenon.internal.Checks.require;
import static java.util.Objects.requireNonNull;

import dev.tenon.agent.Agent;
import dev.tenon.server.internal.Access;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes an MCP server. The options from {@link #host} on matter only over HTTP. */
public final class McpServerBuilder {
  private final List<Agent> agents = new ArrayList<>();
  private final Set<String> hosts = new HashSet<>();
  private final Set<String> origins = new HashSet<>();
  private String name = "tenon";
  private Toolset tools = Toolset.join();
  private ToolContext context = ToolContext.empty();
  private String host = "localhost";
  private int port = 9901;
  private String path = "/mcp";
  private @Nullable String token;
  private boolean mayGoWithoutToken;

  McpServerBuilder() {}

  /** The name that clients are told: {@code tenon} by default. */
  public McpServerBuilder name(String name) {
    require(!name.isBlank(), "The server's name must not be blank");
    this.name = name;
    return this;
  }

  /** Adds tools. A call that needs approval is put to the client's user, or refused. */
  public McpServerBuilder tools(Toolset more) {
    tools = Toolset.join(tools, more);
    return this;
  }

  /**
   * Adds an agent, as a tool that takes an {@code input} and perhaps {@code attachments}. Unlike
   * one that is added through {@link Agent#asTool}, it can pause while the client's user approves
   * one of its calls.
   */
  public McpServerBuilder agent(Agent agent) {
    agents.add(requireNonNull(agent));
    return this;
  }

  /** The context of every call, whoever makes it. */
  public McpServerBuilder context(ToolContext context) {
    this.context = requireNonNull(context);
    return this;
  }

  /** The address to listen on, {@code localhost} unless set. Beyond loopback it needs a token. */
  public McpServerBuilder host(String host) {
    require(!host.isBlank(), "The host must not be blank");
    this.host = host.strip();
    return this;
  }

  /** The port, 9901 unless set. 0 takes any free one. */
  public McpServerBuilder port(int port) {
    require(port >= 0 && port <= 65535, "The port must be from 0 to 65535, but is " + port);
    this.port = port;
    return this;
  }

  /** The endpoint's path, {@code /mcp} unless set. */
  public McpServerBuilder path(String path) {
    require(path.matches("(?:/[\\w~-][\\w.~-]*+)++"), "A path looks like /api/mcp, not " + path);
    this.path = path;
    return this;
  }

  /** The bearer token that every request must carry, of 16 characters or more. */
  public McpServerBuilder token(String token) {
    this.token = Access.checkedToken(token);
    return this;
  }

  /** Goes without a token even beyond loopback, so that whoever reaches the port may call tools. */
  public McpServerBuilder allowNoToken() {
    mayGoWithoutToken = true;
    return this;
  }

  /** Adds a name that the {@code Host} header may have. */
  public McpServerBuilder allowHost(String name) {
    hosts.add(Access.checkedHost(name));
    return this;
  }

  /** Adds a site, such as {@code http://localhost:6274}, whose pages may be clients. */
  public McpServerBuilder allowOrigin(String origin) {
    origins.add(Access.checkedOrigin(origin));
    return this;
  }

  /**
   * Serves the client that started this process, until it closes standard input. Meanwhile {@code
   * System.out} leads to standard error and {@code System.in} is empty, so that no tool can disturb
   * the messages.
   */
  public void serveStdio() {
    InputStream in = System.in;
    PrintStream out = System.out;
    System.setIn(InputStream.nullInputStream());
    System.setOut(System.err);
    try {
      serve(in, out);
    } finally {
      System.setIn(in);
      System.setOut(out);
    }
  }

  /** Serves one client on these streams, until the input ends. It closes neither. */
  public void serve(InputStream in, OutputStream out) {
    try {
      new StdioConnection(offer(), out).serve(in);
    } catch (IOException e) {
      throw new UncheckedIOException("The MCP client's messages cannot be read", e);
    }
  }

  /**
   * Starts to listen for streamable HTTP.
   *
   * @throws IllegalArgumentException if the host is unknown, or needs a token and has none
   * @throws UncheckedIOException if the port cannot be taken
   */
  public McpToolServer startHttp() {
    InetSocketAddress address = new InetSocketAddress(host, port);
    require(!address.isUnresolved(), "The host " + host + " has no address");
    Access access = Access.of(host, address.getAddress(), token, mayGoWithoutToken, hosts, origins);
    return new McpToolServer(offer(), address, path, access);
  }

  private Offer offer() {
    return new Offer(name, tools, agents, context);
  }
}
