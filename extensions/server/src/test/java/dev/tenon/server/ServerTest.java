package dev.tenon.server;

import dev.tenon.agent.Agent;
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

  @AfterEach
  void closeServer() {
    if (server != null) {
      server.close();
    }
  }
}
