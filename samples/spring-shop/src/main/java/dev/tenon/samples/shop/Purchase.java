package dev.tenon.samples.shop;

import static java.util.Objects.requireNonNull;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

@Entity
class Purchase {
  record View(long order, String customer, BigDecimal total, boolean refunded) {}

  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  private @Nullable Long id;

  private String customer = "";
  private BigDecimal total = BigDecimal.ZERO;
  private boolean refunded;

  static Purchase of(String customer, BigDecimal total) {
    Purchase purchase = new Purchase();
    purchase.customer = customer;
    purchase.total = total;
    return purchase;
  }

  void refund() {
    if (refunded) {
      throw new IllegalStateException("Order " + id + " has already been refunded.");
    }
    refunded = true;
  }

  View view() {
    return new View(requireNonNull(id), customer, total, refunded);
  }
}
