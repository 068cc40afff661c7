package dev.tenon.benchmarks.jmh;

import dev.tenon.benchmarks.contenders.Contender;
import dev.tenon.benchmarks.contenders.Entrant;
import dev.tenon.benchmarks.stub.Adding;
import dev.tenon.benchmarks.work.Orders;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The warm measurements that every contender takes part in. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class Race {
  @Param("TENON")
  public Entrant entrant;

  /** The scripted server, which is in another process. */
  @Param("")
  public String url;

  // Fields, so that the compiler cannot fold them.
  public String flat = Orders.FLAT;
  public String nested = Orders.NESTED;

  private Contender contender;
  private Contender.Chat agent;

  @Setup
  public void enter() throws ReflectiveOperationException {
    contender = entrant.enter(50, Race.class.getClassLoader());
    agent = contender.agent(url);
  }

  @Benchmark
  public String dispatchFlat() {
    return contender.call("add", flat);
  }

  @Benchmark
  public String dispatchNested() {
    return contender.call("placeOrder", nested);
  }

  @Benchmark
  @OperationsPerInvocation(Adding.STEPS)
  public String stepHttp() {
    return agent.answer(Adding.TIMED);
  }
}
