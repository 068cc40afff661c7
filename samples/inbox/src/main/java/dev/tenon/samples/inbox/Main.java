package dev.tenon.samples.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.agent.Agent;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.StepLog;
import dev.tenon.agent.Task;
import dev.tenon.agent.rewoo.ReWooAgent;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalStore;
import dev.tenon.local.LocalModel;
import dev.tenon.model.ChatModel;
import dev.tenon.provider.Models;
import java.util.Scanner;
import java.util.function.Predicate;

/** Works on the request on the command line, and asks before a mail decides a payment. */
public final class Main {
  static final String REQUEST = "Pay the bill in my latest mail";

  private Main() {}

  /** Uses a provider whose key is set, or else the local model. */
  public static void main(String[] words) {
    ChatModel model =
        Models.nameFromEnvironment(System::getenv).map(Models::of).orElseGet(LocalModel::create);
    Agent agent = agent(model, new Inbox()).listener(StepLog.to(System.err)).build();
    Scanner keyboard = new Scanner(System.in, UTF_8);
    Predicate<Hold> person =
        hold -> {
          System.out.printf("%s%n%s%nRun it? [y/N] ", hold.display(), hold.why());
          return keyboard.hasNextLine() && keyboard.nextLine().strip().equals("y");
        };
    Outcome outcome = run(agent, words.length == 0 ? REQUEST : String.join(" ", words), person);
    System.out.println(outcome.isAnswered() ? outcome.text() : outcome.reason());
  }

  static ReWooAgent.Builder agent(ChatModel model, Inbox inbox) {
    return ReWooAgent.builder(model).name("inbox").tools(InboxToolset.of(inbox));
  }

  static Outcome run(Agent agent, String request, Predicate<Hold> approves) {
    Journal journal = JournalStore.inMemory().journal("run"); // Without one, a run cannot wait.
    Outcome outcome = agent.run(Task.of(request).withJournal(journal));
    while (outcome.status() == Outcome.Status.WAITING) {
      SavedRun saved = SavedRun.read(journal);
      String person = System.getProperty("user.name");
      for (Hold hold : saved.waiting()) {
        if (approves.test(hold)) {
          saved.approve(hold.id(), person);
        } else {
          saved.deny(hold.id(), person, "Do not pay this.");
        }
      }
      outcome = agent.resume(journal);
    }
    return outcome;
  }
}
