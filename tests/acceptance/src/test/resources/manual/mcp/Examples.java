// imports

class Examples extends Scene {
  final String token = "a-token-for-this-test-alone";

  void serving() {
    Agent billing = saying("billing", "Paid.");
    String hello =
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}\n";
    java.io.InputStream in = new java.io.ByteArrayInputStream(hello.getBytes());
    java.io.OutputStream out = new java.io.ByteArrayOutputStream();
    // example 1
    //   serveStdio() -> serve(in, out)
    //   port(9901) -> port(0)
    //   serveUntilSignalled() -> close()
    assertThat(out.toString()).contains("\"id\":1");
  }

  void using() {
    ChatModel model = ScriptedModel.calling("files__track", "{\"order\":\"o1\"}").thenSays(ANSWER);
    try (McpToolServer server = McpToolServer.builder().tools(tools).port(0).token(token).startHttp();
        Printed printed = new Printed()) {
      String url = server.uri().toString();
      // example 2
      //   command("mcp-server-filesystem", "notes") -> url(url).header("Authorization", "Bearer " + token)
      //   "https://crm.example/mcp" -> url
      try (crm) {
        assertThat(crm.toolset().call("track", "{\"order\":\"o1\"}").text()).isEqualTo("in the van");
      }
      assertThat(printed.text()).isEqualTo(ANSWER);
    }
  }
}
