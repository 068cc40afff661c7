package dev.tenon.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalStore;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("wide")
class PostgresTest extends StoresSuite {
  private static PostgresServer server;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    server = new PostgresServer(folder);
  }

  @AfterAll
  static void stop() throws Exception {
    if (server != null) {
      server.stop();
    }
  }

  @Override
  String newDatabase() throws SQLException {
    return server.newSchema();
  }

  @Override
  int roundsOfTheRace() {
    return 100;
  }

  @Test
  void aProcessThatWasPausedPastItsLeaseBeginsNoEffect() throws Exception {
    JournalStore store = replica().journals();
    try (Replica sleeper = new Replica(url, 1)) {
      sleeper.tell("stall-before-paying a");
      sleeper.until("stalled");
      sleeper.signal("STOP");
      await(() -> unasked.resume(store.journal("a")).isAnswered());
      sleeper.signal("CONT");
      sleeper.tell("go on");

      assertThat(sleeper.until("ended"))
          .doesNotContain("refund")
          .last()
          .asString()
          .contains("JOURNAL_FAILED", "taken over");
    }
    assertThat(refunds).hasValue(1);
  }

  @Test
  void aReplicaThatFreezesInMidTransactionDoesNotKeepItsRun() throws Exception {
    AtomicBoolean freezing = new AtomicBoolean();
    CompletableFuture<Boolean> frozen = new CompletableFuture<>();
    CompletableFuture<Boolean> thaw = new CompletableFuture<>();
    Runnable freeze =
        () -> {
          if (freezing.get()) {
            frozen.complete(true);
            thaw.join();
          }
        };
    JdbcStores stores =
        JdbcStores.builder(source(() -> beforeCommit(freeze))).lease(Duration.ofSeconds(1)).build();
    Journal other = replica().journals().journal("a");
    try (Journal.Writer old = stores.journals().journal("a").open()) {
      freezing.set(true);
      Future<?> late = threads.submit(() -> old.append("late", true));
      frozen.join();

      try (Journal.Writer current = other.open()) {
        current.append("taken", true);
      } finally {
        thaw.complete(true);
      }
      assertThatThrownBy(late::get).hasCauseInstanceOf(JournalException.class);
    }
    assertThat(other.read()).containsExactly("taken");
  }

  private Connection beforeCommit(Runnable action) throws SQLException {
    Connection real = DriverManager.getConnection(url);
    return (Connection)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("commit")) {
                action.run();
              }
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
