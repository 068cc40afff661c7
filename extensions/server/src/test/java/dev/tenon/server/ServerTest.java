package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.agent.Agent;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;

/** Starts servers on loopback, and closes them after each test. */
abstract class ServerTest {
  AgentServer server;
  Client client;

  void serve(Agent agent) {
    serve(AgentServer.builder(agent));
  }

  void serve(AgentServerBuilder builder) {
    closeServer();
    server = builder.port(0).start();
    client = new Client(server.uri());
  }

  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
      LockSupport.parkNanos(10_000_000);
    }
  }

  @AfterEach
  void closeServer() {
    if (server != null) {
      server.close();
    }
  }
}
