package dev.tenon.mcp.client;

import static dev.tenon.internal.Checks.require;
import static java.util.Objects.requireNonNull;

import dev.tenon.internal.JacksonVersion;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.mcp.internal.Protocol;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Describes a connection to an MCP server. Nothing is started or sent before {@link #connect}. */
public final class McpToolsBuilder {
  private final List<String> command;
  private final @Nullable URI url;
  private final boolean sse;
  private final Map<String, String> variables = new HashMap<>();
  private final Map<String, String> headers = new HashMap<>();
  private @Nullable Path folder;
  private @Nullable String revision;
  private String prefix = "";
  private boolean trustHints;
  private boolean untrusted;
  private Duration callTimeout = Duration.ofSeconds(60);
  private Duration connectTimeout = Duration.ofSeconds(60);
  private Connection.Reconnects reconnects =
      new Connection.Reconnects(2, Duration.ofMillis(500), Duration.ofSeconds(50));

  private McpToolsBuilder(List<String> command, @Nullable URI url, boolean sse) {
    JacksonVersion.require();
    this.command = List.copyOf(command);
    this.url = url;
    this.sse = sse;
  }

  static McpToolsBuilder ofCommand(List<String> command) {
    require(!command.isEmpty() && !command.get(0).isBlank(), "The command must not be empty");
    return new McpToolsBuilder(command, null, false);
  }

  // The address is not quoted, since it may hold a key.
  static McpToolsBuilder ofUrl(String address, boolean sse) {
    String form = "An MCP server's address looks like http://localhost:9901/mcp";
    try {
      URI url = new URI(address.strip());
      require(url.getHost() != null && String.valueOf(url.getScheme()).matches("https?"), form);
      require(url.getUserInfo() == null, "Credentials belong in a header, not before the host");
      return new McpToolsBuilder(List.of(), url, sse);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(form + ", but this one has: " + e.getReason());
    }
  }

  /**
   * Sets a variable of the child process. Of this process's own it gets only {@code PATH}, {@code
   * HOME} and a few like them, and so no API key.
   */
  public McpToolsBuilder env(String name, String value) {
    require(url == null, "Only a server that is started by a command has an environment");
    require(
        name.matches("[^=\\x00]+") && value.indexOf(0) < 0,
        "The variable " + Texts.speltOut(name) + " has a name or value that no process can take");
    variables.put(name, value);
    return this;
  }

  /** Sets the folder that the child process starts in. The default is the current one. */
  public McpToolsBuilder workingFolder(Path folder) {
    require(url == null, "Only a server that is started by a command has a working folder");
    this.folder = requireNonNull(folder);
    return this;
  }

  /** Adds a header to every request, such as {@code Authorization}. */
  public McpToolsBuilder header(String name, String value) {
    require(url != null, "Only a server that is reached over HTTP takes headers");
    try {
      HttpRequest.newBuilder().header(name, value);
    } catch (IllegalArgumentException quotesTheValue) {
      throw new IllegalArgumentException(
          "The header " + Texts.speltOut(name) + " is reserved, or has an illegal name or value");
    }
    headers.put(name, value);
    return this;
  }

  /** Puts this before each name, such as {@code files__}. Names are shortened to leave it room. */
  public McpToolsBuilder prefix(String prefix) {
    require(
        prefix.matches("([A-Za-z_][\\w-]*)?") && prefix.length() <= ToolNames.LONGEST_PREFIX,
        "A prefix has up to 48 ASCII letters, digits, _ and -, and starts with a letter or _, unlike "
            + prefix);
    this.prefix = prefix;
    return this;
  }

  /**
   * Believes the server where it says that a tool only reads or is idempotent, so that its calls
   * may overlap and be retried. By default every tool is taken to have effects.
   */
  public McpToolsBuilder trustHints() {
    trustHints = true;
    return this;
  }

  /**
   * Marks every tool's results as outsiders' text. Without this, only a tool that the server lists
   * with {@code openWorldHint: true} is marked.
   */
  public McpToolsBuilder untrusted() {
    untrusted = true;
    return this;
  }

  /** How long a call may take before it is cancelled: 60 seconds by default. */
  public McpToolsBuilder callTimeout(Duration timeout) {
    callTimeout = positive(timeout);
    return this;
  }

  /** How long the server may take to start, and to give each page of tools: 60 s by default. */
  public McpToolsBuilder connectTimeout(Duration timeout) {
    connectTimeout = positive(timeout);
    return this;
  }

  /**
   * How often a call that finds the server gone connects anew: at once, and then after a pause that
   * doubles. The default is twice, with half a second between.
   */
  public McpToolsBuilder reconnects(int attempts, Duration firstPause, Duration longestPause) {
    require(attempts >= 0, "The number of reconnects must not be negative");
    require(
        !firstPause.isNegative() && firstPause.compareTo(longestPause) <= 0,
        "The first pause must be from zero to the longest");
    reconnects = new Connection.Reconnects(attempts, firstPause, longestPause);
    return this;
  }

  /**
   * Asks for this protocol revision. The default is {@code 2025-11-25}, and {@code 2026-07-28} for
   * a server that refuses that.
   */
  public McpToolsBuilder revision(String revision) {
    List<String> known = new ArrayList<>(Protocol.SESSION_REVISIONS);
    known.add(Protocol.STATELESS_REVISION);
    require(known.contains(revision), Names.unknown("protocol revision", revision, known));
    this.revision = revision;
    return this;
  }

  /**
   * Starts or reaches the server, and lists its tools.
   *
   * @throws McpConnectionException if that fails. No process is left running.
   */
  public McpTools connect() {
    Endpoint endpoint =
        url == null
            ? new CommandEndpoint(command, Map.copyOf(variables), folder)
            : new UrlEndpoint(url, Map.copyOf(headers), sse);
    String failed = "Cannot use the MCP server " + endpoint.label() + ". ";
    try {
      Connection connection = new Connection(endpoint, revision, connectTimeout, reconnects);
      try {
        Catalog.Options options = new Catalog.Options(prefix, callTimeout, trustHints, untrusted);
        return new McpTools(connection, new Catalog(connection, options, connectTimeout));
      } catch (RuntimeException | InterruptedException e) {
        connection.close();
        throw e;
      }
    } catch (Fault fault) {
      throw new McpConnectionException(failed + fault.getMessage(), fault);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new McpConnectionException(failed + "The wait for it was interrupted.", e);
    }
  }

  private static Duration positive(Duration timeout) {
    require(timeout.toMillis() > 0, "A timeout must be positive, but was " + timeout);
    return timeout;
  }
}
