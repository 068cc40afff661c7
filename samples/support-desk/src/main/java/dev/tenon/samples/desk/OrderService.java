package dev.tenon.samples.desk;

import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.tool.ToolContext;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/** An ordinary service over JDBC. Two annotations make tools of its methods. */
final class OrderService {
  /**
   * An order.
   *
   * @param price what was paid, in euros
   * @param refunded how much of that has been paid back
   */
  record Order(String number, String item, BigDecimal price, BigDecimal refunded) {}

  /** Money that was paid back. */
  record Refund(String order, BigDecimal refunded) {}

  private final DataSource database;

  OrderService(DataSource database) {
    this.database = database;
  }

  /**
   * Looks up an order.
   *
   * @param order the order's number
   */
  @Tool(readOnly = true)
  Order findOrder(String order, @Param(fromContext = true) Customer customer) throws SQLException {
    try (Connection connection = database.getConnection()) {
      return find(connection, order, customer);
    }
  }

  /**
   * Refunds an order.
   *
   * @param order the order's number
   * @param euros how much to pay back, if not all
   */
  @Tool(requiresApproval = true, idempotent = true)
  Refund refund(
      String order,
      Optional<BigDecimal> euros,
      @Param(fromContext = true) Customer customer,
      ToolContext call)
      throws SQLException {
    // The key is the same when a run is resumed, so a refund that a crash hid is not paid twice.
    String key = call.idempotencyKey();
    if (key.isEmpty()) {
      throw new IllegalArgumentException("A refund needs an idempotency key.");
    }
    try (Connection connection = database.getConnection()) {
      connection.setAutoCommit(false);
      Optional<Refund> earlier = paidUnder(connection, key);
      Refund refund =
          earlier.isPresent()
              ? earlier.get()
              : pay(connection, find(connection, order, customer), euros, key);
      connection.commit();
      return refund;
    }
  }

  private static Order find(Connection connection, String order, Customer customer)
      throws SQLException {
    String sql =
        """
        select item, cents, (select coalesce(sum(cents), 0) from refunds where order_id = orders.id)
        from orders where id = ? and customer = ?""";
    try (PreparedStatement query = connection.prepareStatement(sql)) {
      query.setString(1, order);
      query.setString(2, customer.name());
      try (ResultSet row = query.executeQuery()) {
        if (!row.next()) {
          throw new IllegalArgumentException("This customer has no order " + order + ".");
        }
        return new Order(
            order,
            row.getString(1),
            BigDecimal.valueOf(row.getLong(2), 2),
            BigDecimal.valueOf(row.getLong(3), 2));
      }
    }
  }

  private static Optional<Refund> paidUnder(Connection connection, String key) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement("select order_id, cents from refunds where request_key = ?")) {
      query.setString(1, key);
      try (ResultSet row = query.executeQuery()) {
        return row.next()
            ? Optional.of(new Refund(row.getString(1), BigDecimal.valueOf(row.getLong(2), 2)))
            : Optional.empty();
      }
    }
  }

  private static Refund pay(
      Connection connection, Order order, Optional<BigDecimal> asked, String key)
      throws SQLException {
    BigDecimal left = order.price().subtract(order.refunded());
    BigDecimal euros = asked.orElse(left);
    if (left.signum() == 0 || euros.compareTo(left) > 0) {
      throw new IllegalArgumentException("The order has " + left + " euros left to refund.");
    }
    if (euros.signum() <= 0 || euros.stripTrailingZeros().scale() > 2) {
      throw new IllegalArgumentException("A refund is a positive amount in whole cents.");
    }
    try (PreparedStatement insert =
        connection.prepareStatement(
            "insert into refunds (request_key, order_id, cents) values (?, ?, ?)")) {
      insert.setString(1, key);
      insert.setString(2, order.number());
      insert.setLong(3, euros.movePointRight(2).longValueExact());
      insert.executeUpdate();
    }
    return new Refund(order.number(), euros.setScale(2));
  }
}
