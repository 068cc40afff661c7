package dev.tenon.server;

import dev.tenon.agent.Agent;
import dev.tenon.internal.Texts;
import dev.tenon.server.internal.Access;
import dev.tenon.tool.Toolset;
import java.net.InetAddress;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a server was told.
 *
 * @param tools those that clients may call directly
 * @param patience how long a client may take to send a body, or stall in reading a reply
 */
record Settings(
    Agent agent,
    Toolset tools,
    boolean trustsSystemMessages,
    Function<RequestHeaders, Requester> requester,
    Approvals approvals,
    String host,
    InetAddress address,
    int port,
    Access access,
    @Nullable String approverToken,
    String rootPath,
    boolean legacyRoutes,
    int maxRuns,
    BodyLimits bodyLimits,
    Duration shutdownGrace,
    Duration patience) {

  /** Whether the request has the approvers' token, which serves as the server's too. */
  boolean hasApproverToken(RequestHeaders headers) {
    return approverToken != null && Access.bears(headers::first, approverToken);
  }

  Requester requesterOf(RequestHeaders headers) {
    try {
      return requester.apply(headers);
    } catch (IllegalArgumentException e) {
      throw new HttpError(400, "invalid_header", Texts.messageOf(e));
    }
  }
}
