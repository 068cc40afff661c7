// imports

class Examples {
  void aTest() {
    new StockTest().countsLamps();
  }
}

class Stock {
  /** Counts the items of a product that are in stock. */
  @Tool(readOnly = true)
  int count(String product) {
    return 12;
  }
}
