// imports
import static dev.tenon.testing.RunAssert.assertThatRun;

class Examples {
  void aTest() {
    Toolset tools = SumsToolset.of(new Sums());
    // example 1
  }
}

class Sums {
  /** Adds two numbers. */
  @Tool
  int add(int a, int b) {
    return a + b;
  }
}
