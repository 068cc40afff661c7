package dev.tenon.samples.desk;

import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.StepLog;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import dev.tenon.local.LocalEmbedder;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.model.Prices;
import dev.tenon.provider.Models;
import dev.tenon.server.AgentServer;
import dev.tenon.tool.Media;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** The desk on the command line. Each command is a process of its own, so each is a restart. */
public final class Main {
  private static final Path FOLDER = Path.of("target", "support-desk");
  // A real desk takes this from its login.
  private static final String CUSTOMER = "ada";
  private static final String USAGE =
      "Give one of: ask REQUEST, show FILE REQUEST, waiting, approve RUN HOLD [ARGUMENTS],"
          + " deny RUN HOLD REASON, resume RUN, serve";

  private Main() {}

  /** Uses a provider whose key is set, or else the local model. The embedder is always local. */
  public static void main(String[] words) throws SQLException {
    ChatModel model =
        Models.nameFromEnvironment(System::getenv).map(Models::of).orElseGet(LocalModel::create);
    Desk desk =
        Desk.open(
            FOLDER,
            priced(model),
            LocalEmbedder.create(),
            new Bank(Duration.ofSeconds(1)),
            StepLog.to(System.err));
    if (List.of(words).equals(List.of("serve"))) {
      serve(desk);
      return;
    }
    try {
      System.out.println(run(desk, List.of(words)));
    } catch (JournalException | IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  static String run(Desk desk, List<String> words) {
    String command = words.isEmpty() ? "" : words.get(0);
    String approver = System.getProperty("user.name");
    if (command.equals("ask") && words.size() > 1) {
      return ask(desk, from(1, words));
    } else if (command.equals("show") && words.size() > 2) {
      return ask(desk, from(2, words), Media.of(Path.of(words.get(1))));
    } else if (command.equals("waiting")) {
      List<String> ids = desk.journals().list(RunState.WAITING);
      return ids.isEmpty()
          ? "Nothing waits."
          : ids.stream().map(id -> holds(desk, id)).collect(joining("\n"));
    } else if (command.equals("approve") && words.size() == 3) {
      desk.read(words.get(1)).approve(words.get(2), approver);
    } else if (command.equals("approve") && words.size() > 3) {
      desk.approveEdited(words.get(1), words.get(2), approver, from(3, words));
    } else if (command.equals("deny") && words.size() > 2) {
      desk.read(words.get(1)).deny(words.get(2), approver, from(3, words));
    } else if (!command.equals("resume") || words.size() != 2) {
      throw new IllegalArgumentException(USAGE);
    }
    return report(desk, words.get(1), desk.resume(words.get(1)));
  }

  private static ChatModel priced(ChatModel model) {
    String input = System.getenv("DESK_INPUT_PRICE");
    String output = System.getenv("DESK_OUTPUT_PRICE");
    if ((input == null) != (output == null)) {
      throw new IllegalArgumentException("Set both DESK_INPUT_PRICE and DESK_OUTPUT_PRICE.");
    }
    return input == null || output == null
        ? model
        : model.withPrices(Prices.of(new BigDecimal(input), new BigDecimal(output)));
  }

  private static String ask(Desk desk, String request, Media... attached) {
    String id = UUID.randomUUID().toString().substring(0, 8);
    return report(desk, id, desk.ask(id, CUSTOMER, request, attached));
  }

  private static void serve(Desk desk) {
    String token = UUID.randomUUID().toString();
    AgentServer server =
        AgentServer.builder(desk.agent())
            .journals(JournalStore.folder(FOLDER.resolve("served")))
            .context(headers -> CUSTOMER, Desk::contextOf)
            .approverToken(token)
            .start();
    server.serveUntilSignalled(
        () -> System.out.println("Listening on " + server.uri() + "#token=" + token));
  }

  private static String report(Desk desk, String id, Outcome outcome) {
    return switch (outcome.status()) {
      case ANSWERED -> outcome.text();
      case WAITING -> holds(desk, id);
      default -> "Run " + id + " has no answer. " + outcome.reason();
    };
  }

  private static String holds(Desk desk, String id) {
    return desk.read(id).waiting().stream().map(hold -> describe(id, hold)).collect(joining("\n"));
  }

  private static String describe(String id, Hold hold) {
    String next =
        hold.reason() == Hold.Reason.APPROVAL
            ? " waits. Next: approve "
            : " may have run. Check, then: deny ";
    return hold.display() + next + id + " " + hold.id();
  }

  private static String from(int first, List<String> words) {
    return String.join(" ", words.subList(first, words.size()));
  }
}
