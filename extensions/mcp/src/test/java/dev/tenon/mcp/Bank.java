package dev.tenon.mcp;

import dev.tenon.agent.Agent;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.annotations.Tool;
import dev.tenon.internal.Json;
import dev.tenon.mcp.server.McpServerBuilder;
import dev.tenon.mcp.server.McpToolServer;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.Toolset;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;

/** The tools that the tests serve, in their own process or as a child. */
public final class Bank {
  final List<String> refunded = new CopyOnWriteArrayList<>();
  final CountDownLatch waiting = new CountDownLatch(1);
  final CountDownLatch interrupted = new CountDownLatch(1);

  record Entry(BigDecimal amount, long id) {}

  record Node(String name, List<Node> children) {}

  public static void main(String[] arguments) {
    System.out.println("A banner, which is no message.");
    new Bank().server().serveStdio();
  }

  /** The command that serves these tools over stdio. */
  static List<String> command() {
    return javaCommand(Bank.class);
  }

  static List<String> javaCommand(Class<?> main) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName());
  }

  Toolset tools() {
    return BankToolset.of(this);
  }

  /** The agent "clerk" passes its input to "teller", which refunds that order. */
  McpServerBuilder server() {
    Agent teller = relay("teller", tools(), "refund", "order");
    Agent clerk = relay("clerk", teller.asTool(), "teller", "input");
    return McpToolServer.builder().port(0).tools(tools()).agent(clerk);
  }

  /** A scripted agent that gives its input to one tool, and answers with the result. */
  private static Agent relay(String name, Toolset tools, String tool, String parameter) {
    ScriptedModel model =
        ScriptedModel.answering(
            request -> {
              Message last = request.messages().get(request.messages().size() - 1);
              String arguments = Json.write(Json.object().put(parameter, last.text()));
              return last.role() == Message.Role.TOOL
                  ? Message.assistant(last.text())
                  : Message.assistant("", List.of(ToolCall.of("c1", tool, arguments)));
            });
    return ReActAgent.builder(model).name(name).description("Refunds.").tools(tools).build();
  }

  @Tool(value = "Gives an entry back.", readOnly = true)
  Entry echo(BigDecimal amount, long id) {
    return new Entry(amount, id);
  }

  @Tool(value = "Doubles.", idempotent = true)
  int twice(int n) {
    return 2 * n;
  }

  @Tool("Prints, and gives the text back.")
  String shout(String text) {
    System.out.print("{\"noise\":");
    return text;
  }

  @Tool("Reads a byte of standard input.")
  int listen() throws IOException {
    return System.in.read();
  }

  @Tool("Gives a tree.")
  Node tree() {
    return new Node("root", List.of(new Node("leaf", List.of())));
  }

  @Tool(value = "Pays back.", requiresApproval = true)
  String refund(String order) {
    refunded.add(order);
    return "refunded " + order;
  }

  @Tool("Gives so many letters.")
  String letters(int count) {
    return "a".repeat(count);
  }

  @Tool("Waits to be interrupted.")
  void hang() {
    waiting.countDown();
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      interrupted.countDown();
    }
  }

  @Tool("Ends the process at once.")
  void crash() {
    System.err.println("secret from the log");
    Runtime.getRuntime().halt(7);
  }

  @Tool("Lists the environment's names.")
  List<String> variables() {
    return List.copyOf(System.getenv().keySet());
  }

  @Tool("Starts a process that never ends, and gives both ids.")
  List<Long> spawn() throws IOException {
    Process sleeper = new ProcessBuilder(javaCommand(Sleeper.class)).start();
    return List.of(ProcessHandle.current().pid(), sleeper.pid());
  }

  /** Reads nothing, says nothing, and ends by itself only when it was forgotten. */
  public static final class Sleeper {
    private Sleeper() {}

    public static void main(String[] arguments) throws InterruptedException {
      Thread.sleep(600_000);
    }
  }
}
