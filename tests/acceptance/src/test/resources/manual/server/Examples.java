// imports

class Examples extends Scene {
  final Logins logins = new Logins();
  final Customers customers = new Customers();
  AgentServer started;

  void serving() throws Exception {
    // example 1
    //   AgentServer.builder -> started = AgentServer.builder
    //   port(8000) -> port(0)
    //   .serveUntilSignalled() -> /* and go on */
    assertThat(health()).isNotEmpty();
  }

  void roles(Path folder) throws Exception {
    // example 2
    //   AgentServer.builder -> started = AgentServer.builder
    //   Path.of( -> folder.resolve(
    //   .start() -> .port(0).start()
    assertThat(health()).isNotEmpty();
  }

  private byte[] health() throws Exception {
    try (AgentServer server = started;
        java.io.InputStream body = server.uri().resolve("/health").toURL().openStream()) {
      return body.readAllBytes();
    }
  }
}

class Logins {
  String userOf(RequestHeaders headers) {
    return "7";
  }

  String staffOf(RequestHeaders headers) {
    return "ada";
  }
}

class Customers {
  Customer find(String user) {
    return new Customer(user);
  }
}
