// imports

class Examples extends Scene {
  static McpToolServer started;

  /** The page's own server stands in for the one that it starts. */
  void servingAndUsing() {
    ChatModel model = ScriptedModel.calling("files__track", "{\"order\":\"A7\"}").thenSays(ANSWER);
    Main.main(new String[0]);
    try (McpToolServer server = started;
        Printed printed = new Printed()) {
      // example 2
      //   command("mcp-server-filesystem", "notes") -> url(server.uri().toString())
      assertThat(printed.text()).isEqualTo(ANSWER);
    }
  }

  void answering() {
    try (McpToolServer server = McpToolServer.builder().tools(tools).port(0).startHttp();
        McpTools crm = McpTools.url(server.uri().toString()).connect()) {
      // example 4
      assertThat(result.isError()).isFalse();
    }
  }

  private static String readForm(String question, String schema) {
    return "{\"approve\":true}";
  }

  void withAToken() {
    String token = "a-token-for-this-test-alone";
    try (McpToolServer server = McpToolServer.builder().tools(tools).port(0).token(token).startHttp()) {
      // example 3
      //   "https://crm.example/mcp" -> server.uri().toString()
      try (crm) {
        assertThat(crm.toolset().call("track", "{\"order\":\"A7\"}").text()).isEqualTo("in the van");
      }
    }
  }
}
