package dev.tenon.server;

import dev.tenon.agent.Agent;
import dev.tenon.journal.JournalStore;
import dev.tenon.model.Message;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.Toolset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Phaser;

/** Servers on scripted models, for a {@link ServerProcess}. Each takes its folder of journals. */
final class Programs {
  private Programs() {}

  /** Its payment never ends. */
  static final class Paying {
    private Paying() {}

    public static void main(String[] arguments) {
      Till till = new Till();
      till.whilePaying =
          () -> {
            System.out.println("Paying");
            Agents.await(new CountDownLatch(1));
          };
      serve(till.agentWithoutApproval(), arguments[0]);
    }
  }

  /** No run goes on until thirty have a result of 10 MB. The next thirty then want a refund. */
  static final class Dumping {
    static final int RUNS = 30;

    private Dumping() {}

    public static void main(String[] arguments) {
      Phaser all = new Phaser(RUNS);
      Toolset dump = Agents.tool("dump", "Gives it all.", "{}", in -> "x".repeat(10_000_000));
      ScriptedModel model =
          ScriptedModel.answering(
              request -> {
                if (Agents.lastText(request).equals("hello")) {
                  return Message.assistant("", List.of(ToolCall.of("dump", "{}")));
                }
                return all.arriveAndAwaitAdvance() == 1
                    ? Message.assistant(Agents.ANSWER + "A lot.")
                    : Message.assistant("", List.of(Till.CALL));
              });
      serve(Agents.react(model, dump, new Till().tools()), arguments[0]);
    }
  }

  private static void serve(Agent agent, String folder) {
    AgentServer server =
        AgentServer.builder(agent)
            .toolRoutes(ToolAccess.READ_ONLY)
            .journals(JournalStore.folder(Path.of(folder)))
            .port(0)
            .start();
    server.serveUntilSignalled(() -> System.out.println(server.uri()));
  }
}
