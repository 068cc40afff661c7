package dev.tenon.tests.loops;

import dev.tenon.annotations.Tool;
import dev.tenon.tool.Toolset;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The tools of the loops' tests. It logs the calls that really ran. */
class Shop {
  record Item(String sku, BigDecimal price) {}

  record Order(long id, List<Item> items, LocalDate day, boolean paid) {}

  final List<String> log = new CopyOnWriteArrayList<>();
  final Toolset tools = ShopToolset.of(this);

  @Tool(value = "Adds.", readOnly = true)
  BigDecimal add(BigDecimal a, BigDecimal b) {
    log.add("add " + a + " " + b);
    return a.add(b);
  }

  @Tool(value = "Sums a list.", readOnly = true)
  int sum(List<Integer> numbers) {
    return numbers.stream().mapToInt(n -> n).sum();
  }

  @Tool(value = "Searches.", readOnly = true)
  String search(String query) {
    log.add("search " + query);
    return "found " + query;
  }

  @Tool(value = "Repeats its text.", readOnly = true)
  String echo(String text) {
    log.add("echo " + text);
    return text;
  }

  @Tool(value = "Gives the time.", readOnly = true)
  String now() {
    return "noon";
  }

  @Tool(value = "Finds an order.", readOnly = true)
  Order order(long id) {
    log.add("order " + id);
    return new Order(
        id,
        List.of(new Item("tea", new BigDecimal("12345678901234567.89"))),
        LocalDate.of(2030, 2, 3),
        true);
  }

  @Tool(value = "Labels an item.", readOnly = true)
  String label(Item item) {
    return item.sku() + " at " + item.price();
  }

  @Tool("Sends a message.")
  String send(String body) {
    log.add("send " + body);
    return "sent";
  }

  @Tool(value = "Fails.", readOnly = true)
  String broken(String why) {
    log.add("broken");
    throw new IllegalStateException(why);
  }

  @Tool(value = "Prints a receipt.", returnDirect = true)
  String receipt(String text) {
    return "RECEIPT " + text;
  }

  @Tool(value = "Pays back.", requiresApproval = true)
  String refund(String order) {
    log.add("refund " + order);
    return "paid";
  }
}
