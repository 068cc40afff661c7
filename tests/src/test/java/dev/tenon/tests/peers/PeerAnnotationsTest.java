package dev.tenon.tests.peers;

import static dev.tenon.tests.peers.ScriptedApi.Turn.calls;
import static dev.tenon.tests.peers.ScriptedApi.Turn.says;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolService;
import dev.tenon.internal.Json;
import dev.tenon.langchain4j.LangChain4jTools;
import dev.tenon.springai.SpringAiTools;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;

/**
 * Classes written for the peers get toolsets that match what the peers make of the same classes.
 */
class PeerAnnotationsTest {
  private static final Path SOURCES =
      Path.of(System.getProperty("tenon.root"), "tests/src/test/resources/dev/tenon/tests/peers");
  private static final String BOTH = "-Atenon.peers=langchain4j,spring-ai";
  private static final Pattern EXPECTATION = Pattern.compile(".*? // ([a-z-]+): (.*)");

  @AutoClose private static URLClassLoader classes;

  @TempDir private Path folder;

  interface Assistant {
    String chat(@MemoryId int reader, @UserMessage String message, InvocationParameters given);
  }

  @BeforeAll
  static void compileForBoth(@TempDir Path output) throws IOException {
    assertThat(compile(output, "Library Shelf Cafe Counter", BOTH, "-parameters")).isEmpty();
    classes =
        new URLClassLoader(
            new URL[] {output.toUri().toURL()}, PeerAnnotationsTest.class.getClassLoader());
  }

  @Test
  void langChain4jDerivesTheSameTools() throws Exception {
    Toolset tools = toolset("Library");
    List<AiServiceTool> theirs = ToolService.findTools(instance("Library"));

    assertThat(outlines(tools.specs(), ToolSpec::name, PeerAnnotationsTest::outline))
        .containsOnlyKeys("search", "add_book", "who", "burn_book", "count")
        .isEqualTo(
            outlines(
                theirs,
                AiServiceTool::name,
                tool ->
                    outline(
                        tool.toolSpecification().description(),
                        tool.returnBehavior() == ReturnBehavior.IMMEDIATE,
                        Json.parse(tool.toolSpecification().toJson()).path("parameters"))));
    assertThat(tools.spec("burn_book").orElseThrow().requiresApproval()).isTrue();
    assertThat(tools.specs())
        .filteredOn(ToolSpec::untrusted)
        .map(ToolSpec::name)
        .containsExactly("burn_book");
  }

  @Test
  void springAiDerivesTheSameTools() throws Exception {
    assertThat(outlines(toolset("Cafe").specs(), ToolSpec::name, PeerAnnotationsTest::outline))
        .containsOnlyKeys("order_drink", "keys", "ring", "cups", "hours")
        .isEqualTo(
            outlines(
                List.of(ToolCallbacks.from(instance("Cafe"))),
                tool -> tool.getToolDefinition().name(),
                tool ->
                    outline(
                        tool.getToolDefinition().description(),
                        tool.getToolMetadata().returnDirect(),
                        Json.parse(tool.getToolDefinition().inputSchema()))));
  }

  @Test
  void defaultsAreLangChain4jsButArgumentsAreChecked() throws Exception {
    ToolExecutionRequest call =
        ToolExecutionRequest.builder().name("search").arguments("{\"query\":\"owls\"}").build();
    String theirs =
        ToolService.findTools(instance("Library")).stream()
            .filter(tool -> tool.name().equals("search"))
            .findFirst()
            .orElseThrow()
            .toolExecutor()
            .execute(call, "reader");

    assertThat(toolset("Library").call("search", call.arguments()).text())
        .isEqualTo("owls 10 null SOFT [en] Optional.empty")
        .isEqualTo(theirs);
    assertThat(toolset("Library").call("search", "{}").text()).contains("query", "missing");
  }

  @Test
  void aMemoryIdAndAnInvocationComeFromTheCallerAndNeverFromTheModel() throws Exception {
    try (ScriptedApi server = new ScriptedApi(Api.OPENAI)) {
      server.plays(calls("who {}", "who {'reader':8}"), says("Done"));

      AiServices.builder(Assistant.class)
          .chatModel(Clients.langChain4j(server))
          .chatMemoryProvider(id -> MessageWindowChatMemory.withMaxMessages(9))
          .toolProvider(LangChain4jTools.of(toolset("Library")))
          .build()
          .chat(7, "Go", InvocationParameters.from("k", "v"));

      assertThat(server.toolResults().get(0)).isEqualTo("7 7 v chat");
      assertThat(server.toolResults().get(1)).startsWith("who did not run");
    }
    assertThat(toolset("Library").call("who", "{}").text()).contains("InvocationContext");
  }

  @Test
  void springAisContextAndResultConvertersWorkAsTheyDoThere() throws Exception {
    Function<ToolCallback[], Map<String, String>> results =
        tools ->
            Stream.of(tools)
                .collect(toMap(tool -> tool.getToolDefinition().name(), this::callAsWaiter));

    Map<String, String> own = results.apply(SpringAiTools.of(toolset("Cafe")).getToolCallbacks());
    Map<String, String> theirs = results.apply(ToolCallbacks.from(instance("Cafe")));

    assertThat(own.get("keys")).isEqualTo("java.util.List<java.lang.Thread> true");
    for (String converted : List.of("keys", "ring", "cups")) {
      assertThat(own.get(converted)).isEqualTo(theirs.get(converted));
    }
    assertThat(own.get("order_drink"))
        .endsWith("shots=2, away=null, note=null] 4 null Al")
        .isEqualTo(Json.parse(theirs.get("order_drink")).textValue());
  }

  @Test
  void whatIsNotHonouredIsReportedOnItsLineAndNothingElseIs() throws IOException {
    List<String> found = compile(folder, "Mistakes", BOTH, "-proc:only");

    List<String> lines = Files.readAllLines(SOURCES.resolve("Mistakes.java"));
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher comment = EXPECTATION.matcher(lines.get(i));
      if (comment.matches()) {
        String start = (i + 1) + " [tenon:" + comment.group(1) + "]";
        expected.add(start);
        assertThat(found)
            .anySatisfy(one -> assertThat(one).startsWith(start).contains(comment.group(2)));
      }
    }
    assertThat(found)
        .map(one -> one.substring(0, one.indexOf(']') + 1))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void onlyWhatTheOptionsNameGetsAToolset() throws IOException {
    assertThat(generated()).isEmpty();
    assertThat(generated("-Atenon.peers=langchain4j")).containsExactly("ShelfToolset.java");
    assertThat(generated(BOTH, "-Atenon.peers.except=legacy.Counter,legacy.Shel"))
        .containsExactly("CafeToolset.java", "ShelfToolset.java");
    assertThat(generated(BOTH, "-Atenon.peers.except=legacy")).isEmpty();
  }

  @Test
  void aWrongOptionIsAnError() throws IOException {
    assertThat(compile(folder, "Shelf", "-Atenon.peers=spring", "-proc:only"))
        .singleElement()
        .asString()
        .contains("[tenon:bad-option] -Atenon.peers=spring", "spring-ai");
  }

  private String callAsWaiter(ToolCallback tool) {
    String arguments =
        tool.getToolDefinition().name().equals("order_drink")
            ? "{\"drink\":{\"name\":\"tea\",\"shot_count\":2},\"table\":4}"
            : "{}";
    return tool.call(arguments, new ToolContext(Map.of("waiter", "Al")));
  }

  private List<String> generated(String... options) throws IOException {
    Path output = Files.createTempDirectory(folder, "out");
    assertThat(compile(output, "Shelf Cafe Counter", options)).isEmpty();
    try (Stream<Path> files = Files.list(output.resolve("legacy"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".java"))
          .sorted()
          .toList();
    }
  }

  /** Compiles the named sources, and gives each diagnostic as its line and its message. */
  private static List<String> compile(Path output, String names, String... more)
      throws IOException {
    List<String> options = new ArrayList<>(List.of(more));
    options.addAll(List.of("-d", output.toString(), "-Xlint:all,-processing,-path,-classfile"));
    options.addAll(List.of("-processor", "dev.tenon.processor.TenonProcessor"));
    List<Path> files = Stream.of(names.split(" ")).map(n -> SOURCES.resolve(n + ".java")).toList();
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    try (StandardJavaFileManager manager = javac.getStandardFileManager(null, null, UTF_8)) {
      javac
          .getTask(null, manager, found, options, null, manager.getJavaFileObjectsFromPaths(files))
          .call();
    }
    return found.getDiagnostics().stream()
        .map(one -> one.getLineNumber() + " " + one.getMessage(Locale.ROOT))
        .toList();
  }

  private static Object instance(String name) throws ReflectiveOperationException {
    return classes.loadClass("legacy." + name).getConstructor().newInstance();
  }

  private static Toolset toolset(String name) throws ReflectiveOperationException {
    Object target = instance(name);
    return (Toolset)
        classes
            .loadClass("legacy." + name + "Toolset")
            .getMethod("of", target.getClass())
            .invoke(null, target);
  }

  private static <T> Map<String, Map<String, String>> outlines(
      List<T> tools, Function<T, String> name, Function<T, Map<String, String>> outline) {
    return tools.stream().collect(toMap(name, outline));
  }

  private static Map<String, String> outline(ToolSpec tool) {
    return outline(tool.description(), tool.returnDirect(), Json.parse(tool.inputSchema()));
  }

  /** A tool's description, and for each value at any depth its own and whether it is required. */
  private static Map<String, String> outline(String description, boolean direct, JsonNode schema) {
    Map<String, String> outline = new TreeMap<>(Map.of("", description + " direct=" + direct));
    addProperties("", schema, outline);
    return outline;
  }

  private static void addProperties(String path, JsonNode object, Map<String, String> outline) {
    List<String> required = object.path("required").valueStream().map(JsonNode::asText).toList();
    for (Map.Entry<String, JsonNode> property : object.path("properties").properties()) {
      String name = property.getKey();
      String description = property.getValue().path("description").asText();
      outline.put(path + "/" + name, description + " required=" + required.contains(name));
      addProperties(path + "/" + name, property.getValue(), outline);
    }
  }
}
