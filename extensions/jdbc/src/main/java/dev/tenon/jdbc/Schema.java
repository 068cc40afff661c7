package dev.tenon.jdbc;

import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import java.sql.SQLException;
import java.util.List;

/** The tables. They are a stored format: a change is a new entry in {@link #VERSIONS}. */
final class Schema {
  /** The statements that lead to each version from the one before. Times are in milliseconds. */
  private static final List<List<String>> VERSIONS =
      List.of(
          List.of(
              "CREATE TABLE tenon_schema (version INTEGER NOT NULL)",
              "INSERT INTO tenon_schema VALUES (0)",
              """
              CREATE TABLE tenon_runs (
                id TEXT NOT NULL PRIMARY KEY,
                state TEXT NOT NULL,
                records INTEGER NOT NULL,
                written BIGINT NOT NULL,
                holder TEXT NOT NULL,
                held_until BIGINT NOT NULL)\
              """,
              "CREATE INDEX tenon_runs_by_state ON tenon_runs (state, written)",
              """
              CREATE TABLE tenon_records (
                run TEXT NOT NULL,
                n INTEGER NOT NULL,
                record TEXT NOT NULL,
                PRIMARY KEY (run, n))\
              """,
              """
              CREATE TABLE tenon_turns (
                conversation TEXT NOT NULL,
                n INTEGER NOT NULL,
                written BIGINT NOT NULL,
                turn TEXT NOT NULL,
                PRIMARY KEY (conversation, n))\
              """));

  private Schema() {}

  /** Brings the tables up to date. If they are, it needs no right to change them. */
  static void prepare(Database database) {
    database.transact(
        "prepare Tenon's tables",
        sql -> {
          for (int version = versionIn(sql); version < VERSIONS.size(); version++) {
            for (String statement : VERSIONS.get(version)) {
              sql.execute(statement);
            }
            sql.update("UPDATE tenon_schema SET version = ?", version + 1);
          }
          return true;
        });
  }

  private static int versionIn(Transaction sql) throws SQLException {
    if (!sql.dialect().hasSchema(sql)) {
      return 0;
    }
    List<String> rows = sql.texts("SELECT version FROM tenon_schema");
    if (rows.size() != 1 || !rows.get(0).matches("[1-9][0-9]{0,8}")) {
      throw new JournalException(
          Kind.DAMAGED, "The table tenon_schema must have one row, with a version from 1 up.");
    }
    int version = Integer.parseInt(rows.get(0));
    if (version > VERSIONS.size()) {
      throw new JournalException(
          Kind.NEWER_FORMAT,
          "The database has version "
              + version
              + " of Tenon's tables, and this version of Tenon knows up to "
              + VERSIONS.size()
              + ". Use a newer one.");
    }
    return version;
  }
}
