package dev.tenon.samples.desk;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/** The shop's database, with three made-up orders. */
final class Shop {
  private static final String SCHEMA =
      """
      create table if not exists orders (
        id text primary key,
        customer text not null,
        item text not null,
        cents integer not null);
      create table if not exists refunds (
        id integer primary key,
        request_key text not null unique,
        order_id text not null references orders,
        cents integer not null);
      insert or ignore into orders values
        ('A1001', 'ada', 'desk', 24900),
        ('A1002', 'ada', 'lamp', 3950),
        ('B1003', 'bo', 'chair', 12000);
      """;

  private Shop() {}

  static DataSource open(Path file) throws SQLException {
    SQLiteDataSource database = new SQLiteDataSource();
    database.setUrl("jdbc:sqlite:" + file.toUri());
    // Two refunds of one order must not both read the amount that is left before either writes.
    database.getConfig().setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    database.getConfig().setBusyTimeout(30_000);
    try (Connection connection = database.getConnection();
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(SCHEMA);
    }
    return database;
  }
}
