package dev.tenon.tool;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.tool.ToolResult.Failure;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the failures after which the other side may have acted: a timeout, or a connection that
 * broke. Clients share no types for these, so it goes by names, messages and SQL states.
 */
final class LostReplies {
  private LostReplies() {}

  /** The result, as a timeout if its tool has effects and lost the reply to what it sent. */
  static ToolResult asTimeout(ToolSpec spec, ToolResult result) {
    if (spec.readOnly() || result.failure().orElse(null) != Failure.FAILED) {
      return result;
    }
    Throwable cause = result.cause().orElse(null);
    if (cause == null || !isLost(cause, Collections.newSetFromMap(new IdentityHashMap<>()))) {
      return result;
    }
    String text = result.text() + (result.text().endsWith(".") ? "" : ".");
    return ToolResult.error(
        Failure.TIMED_OUT, text + " Whether it had its effect is unknown.", cause);
  }

  private static boolean isLost(Throwable thrown, Set<Throwable> seen) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable link = thrown; link != null && seen.add(link); link = link.getCause()) {
      if (link instanceof RetryableException) {
        return false;
      }
      chain.add(link);
    }
    // A client that tried again by itself keeps the earlier failure as a suppressed one.
    return (chain.stream().anyMatch(Signs.LOST::areIn)
            && chain.stream().noneMatch(Signs.NEVER_CONNECTED::areIn))
        || chain.stream()
            .flatMap(link -> Stream.of(link.getSuppressed()))
            .anyMatch(earlier -> isLost(earlier, seen));
  }

  private enum Signs {
    LOST(
        "Timeout|TimedOut|DeadlineExceeded|InterruptedIO|SocketException|^EOFException|^SSL"
            + "|ClosedChannel|Connection(Closed|Lost|Reset|Shutdown)|PrematureClose|StreamReset"
            + "|NoHttpResponse|TruncatedChunk|Socket(Read|Write|Closed)|^CommunicationsException"
            + "|^SQL(Recoverable|(Non)?TransientConnection)",
        "(read|request|operation) timed out|connection reset|broken pipe|deadline_exceeded",
        "timed out|unexpected end of (stream|file)|premature|eof reached|received no bytes|goaway"
            + "|rst_stream|connection (was |is )?(closed|lost|abort)|fixed content-length"
            + "|chunked transfer encoding|error writing to server|response code: 504",
        "08...|57014|57P0[12]|40003|70100|HYT0[01]|HY008"),
    NEVER_CONNECTED(
        "ConnectException|UnknownHost|NoRouteToHost|UnresolvedAddress|^BindException"
            + "|(Connect|ConnectionPool|ConnectionRequest|PoolAcquire)Timeout|SocketOpen"
            + "|^SSL(Handshake|PeerUnverified)",
        "connect timed out",
        "connection is not available, request timed out",
        "0800[14]");

    private final Pattern className;
    private final Pattern anyMessage;
    private final Pattern transportMessage;
    private final Pattern sqlState;

    Signs(String className, String anyMessage, String transportMessage, String sqlState) {
      this.className = Pattern.compile(className);
      this.anyMessage = Pattern.compile(anyMessage, Pattern.CASE_INSENSITIVE);
      this.transportMessage = Pattern.compile(transportMessage, Pattern.CASE_INSENSITIVE);
      this.sqlState = Pattern.compile(sqlState);
    }

    boolean areIn(Throwable thrown) {
      boolean sql = false;
      for (Class<?> type = thrown.getClass(); type != null; type = type.getSuperclass()) {
        if (className.matcher(type.getSimpleName()).find()) {
          return true;
        }
        sql |= type.getName().equals("java.sql.SQLException");
      }
      String message = requireNonNullElse(thrown.getMessage(), "");
      return anyMessage.matcher(message).find()
          || ((sql || thrown instanceof IOException) && transportMessage.matcher(message).find())
          || (sql && sqlState.matcher(Sql.stateOf(thrown)).matches());
    }
  }

  /** Apart, since a program may run without the module {@code java.sql}. */
  private static final class Sql {
    static String stateOf(Throwable thrown) {
      return requireNonNullElse(((SQLException) thrown).getSQLState(), "");
    }
  }
}
