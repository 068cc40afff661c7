package dev.tenon.agent.internal.run;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.Verdict.Kind;
import dev.tenon.agent.internal.run.Guard.Ruling;
import dev.tenon.agent.spi.Stop;
import dev.tenon.model.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks a task before its run is announced, so no listener or journal gets what did not pass. */
final class InputGuard {
  private static final String LEFT_OUT = "(This message was left out.)";
  private static final String EARLIER = "an earlier message";

  private final Scope scope;
  private final Guard guard;
  private final List<Ruling> onHistory = new ArrayList<>();

  private InputGuard(Scope scope, Task task) {
    this.scope = scope;
    this.guard = new Guard(scope, task.context());
  }

  /** The task as the run is to have it. */
  static Task screen(Task task, Placement place, Scope scope) {
    if (scope.hooks().guardrails().input().isEmpty()) {
      return task;
    }
    // A journal holds the task as it passed.
    if ((place.parent() == null && place.recorder().isResumed())
        || place.speaksFor(scope.agent())) {
      scope.announce(task);
      if (task.input().isBlank() && task.media().isEmpty()) {
        throw new Stop(Status.BLANK_INPUT, "The input is blank, or was never passed.");
      }
      return task;
    }
    return new InputGuard(scope, task).screen(task);
  }

  private Task screen(Task task) {
    Task passed = Task.of("");
    for (Map.Entry<String, String> label : task.labels().entrySet()) {
      passed = passed.withLabel(label.getKey(), label.getValue());
    }
    Ruling ruling;
    try {
      ruling = ask(task.input());
      if (passes(ruling)) {
        List<Message> history = new ArrayList<>(task.history());
        for (int i = history.size() - 1; i >= 0; i--) {
          history.set(i, screen(history.get(i)));
        }
        passed = task.withInput(textAfter(ruling, task.input())).withHistory(history);
      }
    } finally {
      scope.announce(passed);
    }
    Verdict verdict = guard.obey("the input", ruling);
    if (verdict.kind() == Kind.SEND_BACK) {
      throw new Stop(Status.DECLINED, verdict.text());
    }
    for (Ruling earlier : onHistory) {
      if (earlier.last().equals(Panel.FAILED)) {
        guard.obey(EARLIER, earlier);
      } else if (earlier.isNew()) {
        earlier.verdicts().forEach(one -> guard.tell(EARLIER, one));
      }
    }
    return passed;
  }

  /**
   * A client sends a blocked message again with every later turn, so it only loses its text. A
   * client can also write the assistant's side, which a parent run cannot.
   */
  private Message screen(Message message) {
    boolean mayBeClients =
        message.role() == Message.Role.USER
            || (message.role() == Message.Role.ASSISTANT && scope.chain().size() == 1);
    if (!mayBeClients || message.text().isBlank()) {
      return message;
    }
    // The run sees no more than these, however many are sent.
    if (onHistory.size() < scope.agent().spec().maxHistory()) {
      Ruling ruling = ask(message.text());
      onHistory.add(ruling);
      if (passes(ruling)) {
        return message.withText(textAfter(ruling, message.text()));
      }
    }
    return message.withText(LEFT_OUT).withMedia(List.of());
  }

  private Ruling ask(String text) {
    return guard.ask(scope.path() + "@input", Guard.question("input", text));
  }

  private static boolean passes(Ruling ruling) {
    return ruling.last().kind() == Kind.ALLOW || ruling.last().kind() == Kind.REWRITE;
  }

  private static String textAfter(Ruling ruling, String text) {
    return ruling.last().kind() == Kind.REWRITE ? ruling.last().text() : text;
  }
}
