package dev.tenon.mcp.client;

import dev.tenon.internal.Retries;
import dev.tenon.internal.Texts;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Keeps a link to one server. A call is sent again only if the server cannot have had it. */
final class Connection {
  /** How often a lost link is made anew for one call, and the pauses between those attempts. */
  record Reconnects(int attempts, Duration firstPause, Duration longestPause) {
    /** The first reconnection is at once, since the link may only have been idle for too long. */
    Retries start() {
      int calls = Math.min(attempts, Integer.MAX_VALUE - 1) + 1;
      return Retries.upTo(calls, firstPause.dividedBy(2), longestPause).after(Duration.ZERO);
    }
  }

  private final Endpoint endpoint;
  private final @Nullable String wantedRevision;
  private final Duration timeout;
  private final Reconnects reconnects;
  private final ReentrantLock renewing = new ReentrantLock();
  private final AtomicLong changes = new AtomicLong();
  private volatile Link link;
  private volatile boolean closed;

  Connection(
      Endpoint endpoint, @Nullable String wantedRevision, Duration timeout, Reconnects reconnects)
      throws InterruptedException {
    this.endpoint = endpoint;
    this.wantedRevision = wantedRevision;
    this.timeout = timeout;
    this.reconnects = reconnects;
    link = open(timeout);
  }

  String revision() {
    return link.revision();
  }

  /** How often the server has said that its tools have changed, or has been reached anew. */
  long changes() {
    return changes.get();
  }

  boolean changesUnheard() {
    return link.changesUnheard();
  }

  boolean isClosed() {
    return closed;
  }

  Object list(@Nullable String cursor, Duration limit) throws InterruptedException {
    Link tried = link;
    try {
      return await(within(limit, tried.list(cursor)));
    } catch (Fault fault) {
      // A cursor belongs to its session.
      if (fault.kind != Fault.Kind.NOT_SENT || cursor != null || reconnects.attempts() == 0) {
        throw fault;
      }
      return await(within(limit, renew(tried, limit).list(null)));
    }
  }

  Object call(String tool, Map<String, Object> arguments, Caller caller)
      throws InterruptedException {
    Link tried = link;
    Retries retries = reconnects.start();
    while (true) {
      try {
        if (closed) {
          throw new Fault(Fault.Kind.REFUSED, "The connection has been closed.");
        }
        tried = retries.attempt() == 1 ? tried : renew(tried, timeout);
        return caller.await(tried.call(tool, arguments, caller));
      } catch (Fault fault) {
        if (fault.kind != Fault.Kind.NOT_SENT || !retries.again()) {
          throw fault;
        }
      }
    }
  }

  void close() {
    closed = true;
    link.close();
  }

  /** Of the calls that find the same link dead, only the first makes another. */
  private Link renew(Link dead, Duration limit) throws InterruptedException {
    renewing.lockInterruptibly();
    try {
      if (link.equals(dead)) {
        link = open(limit);
        changes.incrementAndGet();
        dead.close();
        if (closed) {
          link.close();
        }
      }
      return link;
    } catch (Fault fault) {
      throw new Fault(Fault.Kind.NOT_SENT, Texts.messageOf(fault), fault.getCause());
    } finally {
      renewing.unlock();
    }
  }

  private Link open(Duration limit) throws InterruptedException {
    Link opened = new Link(endpoint, changes::incrementAndGet);
    try {
      return await(within(limit, opened.agree(wantedRevision)));
    } catch (RuntimeException | InterruptedException e) {
      opened.close();
      throw e;
    }
  }

  private static <T> Mono<T> within(Duration limit, Mono<T> step) {
    String late = "It did not answer within " + Texts.of(limit) + ".";
    return step.timeout(limit, Mono.error(() -> new Fault(Fault.Kind.LOST, late)));
  }

  private static <T> T await(Mono<T> step) throws InterruptedException {
    return new Wait().until(step);
  }
}
