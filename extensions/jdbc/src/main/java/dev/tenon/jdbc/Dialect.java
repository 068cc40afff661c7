package dev.tenon.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** All that differs between the databases. */
enum Dialect {
  SQLITE {
    private static final int BUSY = 5;
    private static final int LOCKED = 6;

    @Override
    String now() {
      return "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)";
    }

    @Override
    Optional<String> opening(Duration lease) {
      return Optional.empty();
    }

    @Override
    boolean hasSchema(Transaction sql) throws SQLException {
      return !sql.texts("SELECT name FROM sqlite_master WHERE name = 'tenon_schema'").isEmpty();
    }

    @Override
    boolean isBusy(SQLException e) {
      int primaryCode = e.getErrorCode() & 0xff;
      return primaryCode == BUSY || primaryCode == LOCKED;
    }
  },

  POSTGRESQL {
    @Override
    String now() {
      return "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)";
    }

    @Override
    Optional<String> opening(Duration lease) {
      // A replica that freezes in mid-transaction must lose its row locks along with its leases.
      return Optional.of(
          "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
              + " SET LOCAL lock_timeout = "
              + Database.PATIENCE.toMillis()
              + "; SET LOCAL idle_in_transaction_session_timeout = "
              + Math.max(lease.toMillis(), 10_000));
    }

    @Override
    boolean hasSchema(Transaction sql) throws SQLException {
      // Replicas that start together take turns. The key spells "tenon".
      sql.execute("SELECT pg_advisory_xact_lock(499917942638)");
      return !sql.texts(
              "SELECT tablename FROM pg_catalog.pg_tables"
                  + " WHERE tablename = 'tenon_schema' AND schemaname = ANY (current_schemas(false))")
          .isEmpty();
    }

    @Override
    boolean isBusy(SQLException e) {
      return false;
    }
  };

  static Dialect of(Connection connection) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    return switch (product) {
      case "SQLite" -> SQLITE;
      case "PostgreSQL" -> POSTGRESQL;
      default ->
          throw new IllegalArgumentException(
              "The stores work with SQLite and PostgreSQL, and this database is " + product);
    };
  }

  /** The database's time in milliseconds since 1970, so that replicas' clocks do not matter. */
  abstract String now();

  /** What each transaction starts with. */
  abstract Optional<String> opening(Duration lease);

  /** Whether the tables exist. If not, only one transaction that asked gets to make them. */
  abstract boolean hasSchema(Transaction sql) throws SQLException;

  /** Whether the transaction only met another, had no effect, and should be tried again. */
  abstract boolean isBusy(SQLException e);
}
