// imports
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

class Examples extends Scene {
  final Logins logins = new Logins();
  final Customers customers = new Customers();
  static ScriptedModel scripted;
  static Path runs;
  static AgentServer started;

  void serving(Path folder) throws Exception {
    scripted = model;
    runs = folder;
    Main.main(new String[0]);
    assertThat(ask(started)).contains(ANSWER);
  }

  void roles(Path folder) throws Exception {
    // example 2
    //   Path.of( -> folder.resolve(
    //   .start() -> .port(0).start()
    assertThat(ask(server)).contains(ANSWER);
  }

  private static String ask(AgentServer server) throws Exception {
    try (server) {
      HttpRequest request =
          HttpRequest.newBuilder(server.uri().resolve("/generate"))
              .POST(HttpRequest.BodyPublishers.ofString("{\"input_message\": \"Where is order A7?\"}"))
              .build();
      return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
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
