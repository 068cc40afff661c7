package dev.tenon.server;

import static dev.tenon.internal.Checks.require;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tenon.agent.Agent;
import dev.tenon.internal.Disclosure;
import dev.tenon.journal.JournalStore;
import dev.tenon.server.internal.Access;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.Toolset;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Describes an {@link AgentServer}. */
public final class AgentServerBuilder {
  private static final Pattern ROOT_PATH = Pattern.compile("(?:/[\\w~-][\\w.~-]*+)*+");

  private final Agent agent;
  private final Set<String> hosts = new HashSet<>();
  private final Set<String> origins = new HashSet<>();
  private @Nullable Toolset tools;
  private @Nullable ToolAccess toolAccess;
  private boolean trustsSystemMessages;
  private Function<RequestHeaders, Requester> requester =
      headers -> new Requester("", ToolContext.empty());
  private @Nullable Function<String, ToolContext> contextAgain = name -> ToolContext.empty();
  private @Nullable Function<RequestHeaders, String> user;
  private boolean sharesRunsById;
  private @Nullable JournalStore journals;
  private @Nullable Function<RequestHeaders, String> approver;
  private Duration approvalTimeout = Duration.ofDays(7);
  private Duration retention = Duration.ofDays(7);
  private @Nullable Duration sweepPause;
  private String host = "localhost";
  private int port = 8000;
  private @Nullable String token;
  private @Nullable String approverToken;
  private boolean mayGoWithoutToken;
  private String rootPath = "";
  private boolean legacyRoutes = true;
  private int maxRuns = 1024;
  private BodyLimits bodyLimits = BodyLimits.usual();
  private Duration shutdownGrace = Duration.ofMinutes(2);
  private Duration patience = Duration.ofSeconds(30);

  AgentServerBuilder(Agent agent) {
    this.agent = requireNonNull(agent);
  }

  /**
   * Offers tools for clients to list and call directly, on the page too. Of these, clients get the
   * ones that {@link #toolRoutes} allows. Such a call passes the agent's interceptors.
   */
  public AgentServerBuilder tools(Toolset tools) {
    this.tools = Toolset.join(requireNonNullElse(this.tools, Toolset.join()), tools);
    return this;
  }

  /**
   * Which tools clients get: of those given to {@link #tools}, or else of the agent's own. The
   * default is {@code READ_ONLY} if tools were given, and otherwise {@code NONE}.
   */
  public AgentServerBuilder toolRoutes(ToolAccess access) {
    toolAccess = requireNonNull(access);
    return this;
  }

  /**
   * Joins a client's system and developer messages to the agent's own instructions. By default they
   * reach the model as the user's words.
   */
  public AgentServerBuilder trustClientSystemMessages() {
    trustsSystemMessages = true;
    return this;
  }

  /**
   * Makes the tools' context for each request. An {@link IllegalArgumentException} refuses the
   * request, with status 400 and, unless the JDK or a library threw it, its message.
   */
  public AgentServerBuilder context(Function<RequestHeaders, ToolContext> context) {
    requester = discreet(context).andThen(made -> new Requester("", made));
    contextAgain = null;
    return this;
  }

  /**
   * Makes the context in two steps, so that it can be made again when a run is resumed. A server
   * with {@link #journals} needs this form.
   *
   * @param name says whom a request is from, such as a user's id. The run's journal keeps this and
   *     approvers see it, so it must be no secret. Only they and that user may read the run
   * @param context makes the context from that name alone
   */
  public AgentServerBuilder context(
      Function<RequestHeaders, String> name, Function<String, ToolContext> context) {
    Function<String, ToolContext> ofName = discreet(context);
    user = discreet(name);
    requester = user.andThen(named -> new Requester(named, ofName.apply(named)));
    contextAgain = ofName;
    return this;
  }

  /**
   * Lets whoever has a run's id read and resume it, as on a server with no {@link
   * #context(Function, Function) names}. It is for names that stand for no user.
   */
  public AgentServerBuilder shareRunsById() {
    sharesRunsById = true;
    return this;
  }

  /**
   * Where runs are written down. A call that needs approval then pauses its run, and an approver
   * can decide on it under {@code /v1/runs} or on the page. Without a store, such a call is
   * refused. A run that fails after an effect is kept too, and can be resumed. Conversations are
   * kept here as well, or else in memory.
   */
  public AgentServerBuilder journals(JournalStore store) {
    journals = requireNonNull(store);
    return this;
  }

  /**
   * Names whoever lists runs or decides on one. An {@link IllegalArgumentException} refuses them,
   * with status 403. With neither this nor an {@link #approverToken}, no one may.
   */
  public AgentServerBuilder approver(Function<RequestHeaders, String> name) {
    approver = discreet(name);
    return this;
  }

  /**
   * A second bearer token, without which no one may list runs or decide on one. It also opens all
   * that {@link #token} does, and must differ from that.
   */
  public AgentServerBuilder approverToken(String token) {
    approverToken = Access.checkedToken(token);
    return this;
  }

  /** How long a call waits for approval before it counts as denied: seven days by default. */
  public AgentServerBuilder approvalTimeout(Duration timeout) {
    approvalTimeout = checked(timeout, "approval timeout");
    return this;
  }

  /** How long a run or conversation can be read after it has ended: seven days by default. */
  public AgentServerBuilder keepFinished(Duration time) {
    retention = checked(time, "time to keep finished runs");
    return this;
  }

  /** Where to listen: {@code localhost} by default. Anything but loopback needs a token. */
  public AgentServerBuilder host(String host) {
    require(!host.isBlank(), "The host must not be blank");
    this.host = host.strip();
    return this;
  }

  /** The port: 8000 by default, and 0 for any free one. */
  public AgentServerBuilder port(int port) {
    require(port >= 0 && port <= 65535, "The port must be from 0 to 65535, but is " + port);
    this.port = port;
    return this;
  }

  /** A secret of at least 16 characters, which clients must send as a bearer token. */
  public AgentServerBuilder token(String token) {
    this.token = Access.checkedToken(token);
    return this;
  }

  /**
   * Lets the server listen beyond loopback with no token, so that whoever reaches it may use it.
   */
  public AgentServerBuilder allowNoToken() {
    mayGoWithoutToken = true;
    return this;
  }

  /** Accepts one more name in the {@code Host} header, such as a proxy's. */
  public AgentServerBuilder allowHost(String name) {
    hosts.add(Access.checkedHost(name));
    return this;
  }

  /** Lets pages from one more origin, such as {@code http://localhost:3000}, use the server. */
  public AgentServerBuilder allowOrigin(String origin) {
    origins.add(Access.checkedOrigin(origin));
    return this;
  }

  /** A prefix such as {@code /agents/desk}, under which every route is served as well. */
  public AgentServerBuilder rootPath(String prefix) {
    String path = prefix.endsWith("/") ? prefix.substring(0, prefix.length() - 1) : prefix;
    require(
        ROOT_PATH.matcher(path).matches(), "A root path looks like /agents/desk, not " + prefix);
    rootPath = path;
    return this;
  }

  /** Leaves out {@code /generate} and {@code /chat}, keeping their twins under {@code /v1}. */
  public AgentServerBuilder withoutLegacyRoutes() {
    legacyRoutes = false;
    return this;
  }

  /** How many runs and direct tool calls may be under way: 1,024 by default. More get 429. */
  public AgentServerBuilder maxConcurrentRuns(int runs) {
    require(
        runs >= 1 && runs <= 100_000,
        "The limit on concurrent runs must be from 1 to 100000, but is " + runs);
    maxRuns = runs;
    return this;
  }

  /**
   * The size of the largest request body, media included. A larger one gets 413. By default a body
   * may have 1 MiB besides its media, and 32 MiB in all.
   */
  public AgentServerBuilder maxBodyBytes(int bytes) {
    require(bytes >= 1, "The limit on a body's size must be positive, but is " + bytes);
    return bodyLimits(BodyLimits.of(bytes));
  }

  /** How long closing waits for runs before it cancels them: two minutes by default. */
  public AgentServerBuilder shutdownGrace(Duration grace) {
    require(!grace.isNegative(), "The grace period must not be negative");
    shutdownGrace = grace;
    return this;
  }

  /**
   * Starts to listen.
   *
   * @throws IllegalArgumentException if the host is unknown, or needs a token and has none, or a
   *     resumed run could not get its context again
   * @throws java.io.UncheckedIOException if the port cannot be taken
   * @throws dev.tenon.journal.JournalException if the store cannot be written
   */
  public AgentServer start() {
    require(
        token == null || !token.equals(approverToken),
        "The approvers' token must differ from the one that every client has");
    InetAddress address = resolve(host);
    ToolAccess byDefault = tools == null ? ToolAccess.NONE : ToolAccess.READ_ONLY;
    return new AgentServer(
        new Settings(
            agent,
            ToolRoutes.offered(agent, tools, requireNonNullElse(toolAccess, byDefault)),
            trustsSystemMessages,
            requester,
            approvals(),
            host,
            address,
            port,
            Access.of(host, address, token, mayGoWithoutToken, hosts, origins),
            approverToken,
            rootPath,
            legacyRoutes,
            maxRuns,
            bodyLimits,
            shutdownGrace,
            patience));
  }

  AgentServerBuilder bodyLimits(BodyLimits limits) {
    bodyLimits = limits;
    return this;
  }

  AgentServerBuilder patience(Duration patience) {
    this.patience = patience;
    return this;
  }

  AgentServerBuilder sweepPause(Duration pause) {
    sweepPause = pause;
    return this;
  }

  private Approvals approvals() {
    if (journals != null && contextAgain == null) {
      throw new IllegalArgumentException(
          "A resumed run needs its requester's context again, and journals keep no headers. Use context(name, context), which makes it from a name.");
    }
    Duration pause = requireNonNullElse(sweepPause, Sweeper.pauseFor(approvalTimeout, retention));
    return new Approvals(
        journals == null ? JournalStore.inMemory() : journals,
        /* pauses= */ journals != null,
        requireNonNullElse(contextAgain, name -> ToolContext.empty()),
        sharesRunsById ? null : user,
        approver,
        approvalTimeout,
        retention,
        pause);
  }

  /** A refusal's message goes to the client, so it must not be a library's. */
  private static <T, R> Function<T, R> discreet(Function<T, R> function) {
    Class<?> own = function.getClass();
    return given -> {
      try {
        return function.apply(given);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(Disclosure.of(e, "Naming a client", own), e);
      }
    };
  }

  private static Duration checked(Duration time, String what) {
    require(
        time.compareTo(Duration.ZERO) > 0 && time.toDays() <= 36_500,
        "The " + what + " must be more than zero, and at most 100 years");
    return time;
  }

  private static InetAddress resolve(String host) {
    try {
      return InetAddress.getByName(host);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException("The host " + host + " has no address", e);
    }
  }
}
