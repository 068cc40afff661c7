package dev.tenon.tests;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.agent.react.ReActAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.mcp.client.McpTools;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.provider.Models;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.File;
import java.net.InetAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An application whose own Jackson is too old hears so, whatever it uses first. */
class OldJacksonTest {
  private static final Path OLD =
      Path.of(System.getProperty("tenon.root"), "tests/target/old-jackson");

  /** It is loaded beside the old Jackson. */
  public static final class Program implements BiConsumer<String, String> {
    @Tool("Gives anything.")
    static Object anything() {
      return "";
    }

    @Override
    public void accept(String entry, String url) {
      switch (entry) {
        case "toolset" -> OldJacksonTest_ProgramToolset.of().call("anything", "{}");
        case "agent" -> ReActAgent.builder(ScriptedModel.saying()).build();
        case "schema" -> Toolset.of(ToolSpec.builder("f").build(), (a, c) -> ToolResult.done());
        case "server" -> McpTools.url(url);
        default ->
            Models.builder("vllm:m")
                .baseUrl(url)
                .build()
                .chat(ChatRequest.of(List.of(Message.user("q"))));
      }
    }
  }

  @AutoClose private final MockWebServer server = new MockWebServer();

  @ParameterizedTest
  @CsvSource({
    "toolset, core databind",
    "agent, core databind",
    "model, core databind",
    "server, core databind",
    "schema, databind",
    "model, databind"
  })
  void theLeastVersionIsNamedEachTime(String entry, String oldJars) throws Exception {
    server.start(InetAddress.getLoopbackAddress(), 0);
    List<URL> path = new ArrayList<>();
    for (String jar : oldJars.split(" ", -1)) {
      path.add(OLD.resolve("jackson-" + jar + ".jar").toUri().toURL());
    }
    for (String item : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(item).toUri().toURL());
    }
    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      @SuppressWarnings("unchecked")
      BiConsumer<String, String> program =
          (BiConsumer<String, String>)
              loader.loadClass(Program.class.getName()).getConstructor().newInstance();

      for (int attempt = 0; attempt < 2; attempt++) {
        assertThatThrownBy(() -> program.accept(entry, server.url("/").toString()))
            .isExactlyInstanceOf(LinkageError.class)
            .hasMessageContainingAll("needs Jackson 2.19 or later", "2.13.5");
      }
    }
  }
}
