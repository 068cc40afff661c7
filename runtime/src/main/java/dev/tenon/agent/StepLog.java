package dev.tenon.agent;

import static dev.tenon.internal.Checks.atLeast;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.internal.Json;
import dev.tenon.internal.Texts;
import dev.tenon.model.Usage;
import java.io.PrintStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A listener that prints each step for a person, with its time and tokens. */
public final class StepLog implements Listener {
  private final PrintStream out;
  private final int maxChars;

  private StepLog(PrintStream out, int maxChars) {
    this.out = out;
    this.maxChars = maxChars;
  }

  /** Prints steps, with at most 1,000 characters of each text. */
  public static StepLog to(PrintStream out) {
    return new StepLog(out, 1000);
  }

  /** This log with at most this many characters of each text. The model still gets all of it. */
  public StepLog withMaxChars(int chars) {
    return new StepLog(out, atLeast(1, chars, "maxChars"));
  }

  @Override
  public void onEvent(Event event) {
    String line = describe(event);
    if (line != null) {
      out.println("[" + event.loggedPath() + "] " + line.replace("\n", "\n    "));
    }
  }

  private @Nullable String describe(Event event) {
    if (event instanceof Event.RunStarted started) {
      return "input: " + show(started.input());
    } else if (event instanceof Event.ModelEnded ended) {
      return ended.failure().map(e -> "failed: " + show(Texts.messageOf(e))).orElse("replied")
          + cost(ended, ", " + ended.usage());
    } else if (event instanceof Event.ToolStarted started) {
      return "call: " + show(started.call().name()) + " " + show(started.call().arguments());
    } else if (event instanceof Event.ToolProgress report) {
      return "progress: " + show(report.progress().toString());
    } else if (event instanceof Event.ToolEnded ended) {
      boolean held = ended.state() == Event.ToolEnded.State.HELD;
      return (held ? "held: " : ended.result().isError() ? "error: " : "result: ")
          + show(ended.result().text())
          + cost(ended, "");
    } else if (event instanceof Event.Note note) {
      String said = note.route().map(Route::toString).orElse(note.text());
      String text = note.kind() == Event.Note.Kind.PLAN ? plan(said) : " " + show(said);
      return note.kind().name().toLowerCase(Locale.ROOT) + ":" + text;
    } else if (event instanceof Event.RunEnded ended) {
      Outcome outcome = ended.outcome();
      boolean askedModel = !outcome.usage().equals(Usage.NONE);
      return (outcome.isAnswered() ? "answered" : "stopped: " + show(outcome.reason()))
          + cost(ended, askedModel ? ", " + outcome.usage() : "");
    }
    return null;
  }

  private String plan(String json) {
    StringBuilder lines = new StringBuilder();
    JsonNode plan = Json.tryParse(json).orElseGet(Json::object);
    for (JsonNode step : plan.path("steps")) {
      String call = step.path("tool").asText("extract") + " " + Json.write(step.path("input"));
      String control = part(step, " ", "forEach") + part(step, " ", "when");
      lines.append('\n').append(show("#" + step.path("id").asText() + " = " + call + control));
      if (step.has("needsApproval")) {
        lines.append("\n  needs approval. ").append(show(step.get("needsApproval").asText()));
      }
    }
    lines.append(show(part(plan, "\n", "answer")));
    return lines.isEmpty() ? " no steps" : lines.toString();
  }

  private static String part(JsonNode object, String before, String key) {
    return object.has(key) ? before + key + " " + Json.display(object.get(key)) : "";
  }

  private static String cost(Event.Ended ended, String more) {
    long millis = ended.duration().toMillis();
    String time =
        millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1000.0);
    return " (" + time + more + ")";
  }

  private String show(String text) {
    return Texts.visible(Texts.shorten(text, maxChars));
  }
}
