package dev.tenon.agent.internal.run;

import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Task;
import dev.tenon.agent.Verdict;
import dev.tenon.agent.Verdict.Kind;
import dev.tenon.agent.internal.run.Guard.Ruling;
import dev.tenon.agent.spi.Stop;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Checks a task before its run is announced, so no listener or journal gets what did not pass. */
final class InputGuard {
  private static final String LEFT_OUT = "(This message was left out.)";

  private final Scope scope;
  private final Guard guard;
  private final List<Ruling> onHistory = new ArrayList<>();

  private InputGuard(Scope scope, ToolContext context) {
    this.scope = scope;
    this.guard = new Guard(scope, context);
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
    return new InputGuard(scope, task.context()).screen(task);
  }

  /** The notes on hand-offs as the run is to have them. They quote other agents' calls. */
  static List<Briefing.Note> screen(List<Briefing.Note> notes, Scope scope, ToolContext context) {
    return notes.isEmpty() || scope.hooks().guardrails().input().isEmpty()
        ? notes
        : notes.stream().map(new InputGuard(scope, context)::screen).toList();
  }

  /** If it does not pass, the agent must still know which calls have been made. */
  private Briefing.Note screen(Briefing.Note note) {
    Message whole = note.whole();
    Ruling ruling = ask(whole.text());
    goOnAfter("the note on a hand-off", ruling);
    return new Briefing.Note(
        passes(ruling) ? whole.withText(textAfter(ruling, whole.text())) : note.bare(),
        note.bare());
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
    onHistory.forEach(earlier -> goOnAfter("an earlier message", earlier));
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

  private void goOnAfter(String what, Ruling ruling) {
    if (ruling.last().equals(Panel.FAILED)) {
      guard.obey(what, ruling);
    } else {
      guard.report(what, ruling);
    }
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
