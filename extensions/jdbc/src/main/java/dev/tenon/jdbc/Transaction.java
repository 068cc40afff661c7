package dev.tenon.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Runs the statements of one transaction. In them, {@code $NOW} is the database's time. */
record Transaction(Connection connection, Dialect dialect) {
  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Whether it changed any row. */
  boolean update(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = prepare(sql)) {
      bind(statement, values);
      return statement.executeUpdate() > 0;
    }
  }

  void updateEach(String sql, List<Object[]> rows) throws SQLException {
    try (PreparedStatement statement = prepare(sql)) {
      for (Object[] values : rows) {
        bind(statement, values);
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  /** The first column of each row. */
  List<String> texts(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = prepare(sql)) {
      bind(statement, values);
      try (ResultSet rows = statement.executeQuery()) {
        List<String> texts = new ArrayList<>();
        while (rows.next()) {
          texts.add(rows.getString(1));
        }
        return List.copyOf(texts);
      }
    }
  }

  /** Gives the reader the first column of each row until it says no, and holds few at a time. */
  void readWhile(Predicate<String> reader, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = prepare(sql)) {
      bind(statement, values);
      statement.setFetchSize(8);
      try (ResultSet rows = statement.executeQuery()) {
        for (boolean more = true; more && rows.next(); ) {
          more = reader.test(rows.getString(1));
        }
      }
    }
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    return connection.prepareStatement(sql.replace("$NOW", dialect.now()));
  }

  private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }
}
