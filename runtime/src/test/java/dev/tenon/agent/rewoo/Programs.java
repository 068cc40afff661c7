package dev.tenon.agent.rewoo;

import static dev.tenon.fixtures.Fixtures.plan;

import dev.tenon.agent.Event;
import dev.tenon.agent.Outcome;
import java.util.List;

/** Steps over the tools of a ledger, in the form that {@code Fixtures.plan} takes. */
final class Programs {
  static final String REFUND_LATE =
      "refund {'order':'#{item.id}','amount':'#{item.total * 0.1}'},"
          + "'forEach':'#{E1.filter(o, o.late)}'";
  static final String DAY =
      "{'type':'object','properties':{'day':{'type':'string','format':'date'}},'required':['day']}";

  private Programs() {}

  static String orders(int count) {
    return "orders {'count':" + count + "}";
  }

  static String extract(String input, String schema) {
    return "extract '" + input + "','extract':" + schema;
  }

  /** A plan with this JSON as its answer. */
  static String answering(String answer, String... steps) {
    String plan = plan(steps);
    return plan.substring(0, plan.length() - 1) + ",'answer':" + answer + "}";
  }

  static List<String> notes(Outcome outcome, Event.Note.Kind kind) {
    return outcome.events(Event.Note.class).stream()
        .filter(note -> note.kind() == kind)
        .map(Event.Note::text)
        .toList();
  }
}
