package dev.tenon.jdbc;

import dev.tenon.internal.Credentials;
import dev.tenon.internal.Retries;
import dev.tenon.internal.Texts;
import dev.tenon.journal.JournalException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/**
 * Runs transactions, each on a thread other than the caller's. A data source that hands out the
 * connection of the thread's own transaction so finds none, and an interrupt that stops a run does
 * not break the write that says so.
 */
final class Database {
  /** How long a transaction waits for another. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final Executor THREADS = Executors.newCachedThreadPool(Database::newThread);

  private final DataSource source;
  private final Duration lease;
  private final Dialect dialect;
  private final Executor threads;

  interface Work<T> {
    T in(Transaction sql) throws SQLException;
  }

  Database(DataSource source, Duration lease) {
    this.source = source;
    this.lease = lease;
    this.dialect = await(THREADS, "reach the database", this::findDialect);
    // SQLite has one writer at a time, and those that poll for their turn can starve.
    this.threads = dialect == Dialect.SQLITE ? oneAtATime() : THREADS;
  }

  /**
   * Does the work and commits it. The work may be begun more than once.
   *
   * @param purpose completes "Could not ..."
   */
  <T> T transact(String purpose, Work<T> work) {
    return await(threads, purpose, () -> whenNotBusy(work));
  }

  private Dialect findDialect() throws SQLException {
    try (Connection connection = source.getConnection()) {
      return Dialect.of(connection);
    }
  }

  private <T> T whenNotBusy(Work<T> work) throws SQLException, InterruptedException {
    Retries retries = Retries.within(PATIENCE, Duration.ofMillis(4), Duration.ofMillis(16));
    while (true) {
      try {
        return attempt(work);
      } catch (SQLException e) {
        if (!dialect.isBusy(e)
            || !retries.withJitter(ThreadLocalRandom.current().nextDouble()).again()) {
          throw e;
        }
      }
    }
  }

  private <T> T attempt(Work<T> work) throws SQLException {
    try (Connection connection = source.getConnection()) {
      boolean autoCommit = connection.getAutoCommit();
      connection.setAutoCommit(false);
      T result;
      try {
        Transaction sql = new Transaction(connection, dialect);
        Optional<String> opening = dialect.opening(lease);
        if (opening.isPresent()) {
          sql.execute(opening.get());
        }
        result = work.in(sql);
        connection.commit();
      } catch (SQLException | RuntimeException | Error e) {
        try {
          connection.rollback();
          connection.setAutoCommit(autoCommit);
        } catch (SQLException alsoFailed) {
          e.addSuppressed(alsoFailed);
        }
        throw e;
      }
      restore(connection, autoCommit);
      return result;
    }
  }

  private static void restore(Connection connection, boolean autoCommit) {
    try {
      connection.setAutoCommit(autoCommit);
    } catch (SQLException broken) {
      // The work is committed, and must be neither repeated nor reported as failed.
    }
  }

  private static <T> T await(Executor executor, String purpose, Callable<T> task) {
    CompletableFuture<T> result = new CompletableFuture<>();
    executor.execute(
        () -> {
          try {
            result.complete(task.call());
          } catch (Throwable thrown) {
            result.completeExceptionally(thrown);
          }
        });
    try {
      return result.join();
    } catch (CompletionException e) {
      Throwable cause = Optional.ofNullable(e.getCause()).orElse(e);
      if (cause instanceof Error error) {
        throw error;
      }
      if (cause instanceof JournalException || cause instanceof IllegalArgumentException) {
        throw (RuntimeException) cause;
      }
      throw new JournalException(
          JournalException.Kind.STORAGE,
          "Could not " + purpose + ": " + Credentials.masked(Texts.messageOf(cause)),
          cause);
    }
  }

  private static Executor oneAtATime() {
    ThreadPoolExecutor single =
        new ThreadPoolExecutor(
            1, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), Database::newThread);
    single.allowCoreThreadTimeOut(true);
    return single;
  }

  private static Thread newThread(Runnable task) {
    Thread thread = new Thread(null, task, "tenon-jdbc", 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    return thread;
  }
}
