package dev.tenon.samples.shop;

import static java.util.Objects.requireNonNull;

import dev.tenon.annotations.Param;
import dev.tenon.annotations.Tool;
import dev.tenon.spring.Paging;
import java.math.BigDecimal;
import java.util.List;
import java.util.NoSuchElementException;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** An ordinary service. The model is never asked who the customer is. */
@Service
@Transactional
@PreAuthorize("hasRole('CUSTOMER')")
class Shop {
  record Line(String product, int count) {}

  private final Products products;
  private final Purchases purchases;

  Shop(Products products, Purchases purchases) {
    this.products = products;
    this.purchases = purchases;
  }

  /**
   * Looks up a product's price and how many are in stock.
   *
   * @param name the product's name
   */
  @Tool(readOnly = true)
  public Product.View product(String name) {
    return products.findByNameIgnoreCase(name).orElseThrow(() -> notSold(name)).view();
  }

  /** Lists the customer's orders, the latest first. */
  @Tool(readOnly = true, adapters = Paging.class)
  public Page<Purchase.View> myOrders(@Param(defaultValue = "{}") Pageable page) {
    return purchases.findByCustomerOrderByIdDesc(customer(), page).map(Purchase::view);
  }

  /** Orders products: all of them or, if one is short, none. */
  @Tool
  public Purchase.View placeOrder(List<Line> lines) {
    if (lines.isEmpty()) {
      throw new IllegalArgumentException("An order needs at least one line.");
    }
    BigDecimal total = BigDecimal.ZERO;
    for (Line line : lines) {
      Product product =
          products
              .findLockedByNameIgnoreCase(line.product())
              .orElseThrow(() -> notSold(line.product()));
      total = total.add(product.take(line.count()));
    }
    return purchases.save(Purchase.of(customer(), total)).view();
  }

  /**
   * Refunds one of the customer's orders.
   *
   * @param order the order's number
   */
  @Tool(requiresApproval = true)
  public Purchase.View refund(long order) {
    Purchase purchase =
        purchases
            .findByIdAndCustomer(order, customer())
            .orElseThrow(() -> new NoSuchElementException("You have no order " + order + "."));
    purchase.refund();
    return purchase.view();
  }

  private static String customer() {
    return requireNonNull(SecurityContextHolder.getContext().getAuthentication()).getName();
  }

  private static NoSuchElementException notSold(String name) {
    return new NoSuchElementException("No product is named " + name + ".");
  }
}
