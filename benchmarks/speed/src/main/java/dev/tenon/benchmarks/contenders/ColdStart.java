package dev.tenon.benchmarks.contenders;

import dev.tenon.benchmarks.stub.Adding;
import dev.tenon.benchmarks.work.Orders;

/** A whole program, to be timed from outside. It prints its result. */
public final class ColdStart {
  private ColdStart() {}

  /** With no argument it does nothing. An entrant makes a call, or with an address, a run. */
  public static void main(String[] args) throws ReflectiveOperationException {
    if (args.length > 0) {
      Contender contender = Entrant.valueOf(args[0]).enter(50, ClassLoader.getSystemClassLoader());
      System.out.println(contender.toolCount());
      System.out.println(
          args.length > 1
              ? contender.agent(args[1]).answer(Adding.TIMED)
              : contender.call("add", Orders.FLAT));
    }
    // Some clients' idle threads would keep the JVM for a minute.
    System.exit(0);
  }
}
