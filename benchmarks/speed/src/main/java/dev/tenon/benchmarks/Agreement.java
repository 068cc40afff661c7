package dev.tenon.benchmarks;

import dev.tenon.benchmarks.contenders.Contender;
import dev.tenon.benchmarks.contenders.Entrant;
import dev.tenon.benchmarks.stub.Adding;
import dev.tenon.benchmarks.stub.ScriptedServer;
import dev.tenon.benchmarks.work.Orders;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes sure that all contenders do the same work, before any is timed. */
public final class Agreement {
  private Agreement() {}

  /** Prints the results of an entrant, on the scripted server at an address. */
  public static void main(String[] args) throws ReflectiveOperationException {
    Contender contender = Entrant.valueOf(args[0]).enter(50, ClassLoader.getSystemClassLoader());
    System.out.println(resultsOf(contender, args[1]));
    System.exit(0);
  }

  static String resultsOf(Contender contender, String url) {
    return String.join(
        "\n",
        contender.call("add", Orders.FLAT),
        contender.call("placeOrder", Orders.NESTED),
        contender.agent(url).answer(Adding.CHECKED));
  }

  static void check(Bench bench) throws IOException, InterruptedException {
    Map<Entrant, String> results = new EnumMap<>(Entrant.class);
    try (ScriptedServer server = new ScriptedServer(new Adding())) {
      for (Entrant entrant : Entrant.values()) {
        List<String> command = bench.java(entrant, "");
        command.addAll(List.of(Agreement.class.getName(), entrant.name(), server.url()));
        results.put(entrant, bench.output(command));
      }
    }
    if (Set.copyOf(results.values()).size() != 1) {
      throw new IllegalStateException("The contenders' results differ: " + results);
    }
    System.out.println("All four contenders offer the same tools and give the same results.");
  }
}
