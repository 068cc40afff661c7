package dev.tenon.samples.shop;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.math.BigDecimal;

@Entity
class Product {
  record View(String name, BigDecimal price, int stock) {}

  @Id private String name = "";
  private BigDecimal price = BigDecimal.ZERO;
  private int stock;

  /** Takes items out of stock, and gives their price. */
  BigDecimal take(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("A count must be at least 1.");
    }
    if (count > stock) {
      throw new IllegalStateException(
          "The stock of " + name + " is " + stock + ". Nothing was ordered.");
    }
    stock -= count;
    return price.multiply(BigDecimal.valueOf(count));
  }

  View view() {
    return new View(name, price, stock);
  }
}
