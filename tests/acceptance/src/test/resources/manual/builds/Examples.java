package shop;

import dev.tenon.annotations.Tool;

/** It is compiled as part of the page's module, which does not read AssertJ. */
class Examples {
  void aToolInTheModule() {
    String result = StockToolset.of(new Stock()).call("count", "{}").text();
    if (!result.equals("12")) {
      throw new AssertionError(result);
    }
  }
}

class Stock {
  /** Counts the stock. */
  @Tool
  int count() {
    return 12;
  }
}
