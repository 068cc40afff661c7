package dev.tenon.tests.fuzz;

import dev.tenon.annotations.Tool;
import dev.tenon.tool.Toolset;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The tools that replies and plans call. It notes each call. */
final class Office {
  record Item(String sku, BigDecimal price) {}

  record Order(long id, boolean paid, List<Item> items) {}

  final List<String> calls = new CopyOnWriteArrayList<>();
  final List<String> sent = new CopyOnWriteArrayList<>();
  private final String found;

  /** An office where every search finds this text. */
  Office(String found) {
    this.found = found;
  }

  @Tool(value = "Searches.", readOnly = true)
  String search(String query) {
    calls.add("search " + query);
    return found;
  }

  @Tool(value = "Adds.", readOnly = true)
  BigDecimal add(BigDecimal a, BigDecimal b) {
    calls.add("add " + a + " " + b);
    return a.add(b);
  }

  @Tool(value = "Finds an order.", readOnly = true)
  Order order(Optional<Long> id) {
    calls.add("order " + id);
    return new Order(id.orElse(7L), true, List.of(new Item("lamp", new BigDecimal("19.90"))));
  }

  @Tool("Sends a message.")
  void send(String text) {
    calls.add("send " + text);
    sent.add(text);
  }

  Toolset tools() {
    return OfficeToolset.of(this);
  }
}
