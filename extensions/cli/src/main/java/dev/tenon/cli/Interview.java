package dev.tenon.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import dev.tenon.internal.Schema;
import dev.tenon.internal.Texts;
import dev.tenon.tool.Answer;
import dev.tenon.tool.Asker;
import dev.tenon.tool.Question;
import dev.tenon.tool.ToolContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Puts the questions of one run's tools to the person at the terminal. */
final class Interview implements Asker {
  private static final String DECLINE = "/decline";
  private static final String LATER = "/later";

  private final Terminal terminal;
  private final boolean runCanWait;
  private final Set<Question> leftForLater = new HashSet<>();

  Interview(Terminal terminal, boolean runCanWait) {
    this.terminal = terminal;
    this.runCanWait = runCanWait;
  }

  /** The question, and a line for each field of its form. */
  static String describe(Question question) {
    StringBuilder text = new StringBuilder("  ");
    text.append(Texts.visible(question.text()).replace("\n", "\n  "));
    for (String name : fieldsOf(question)) {
      Schema form = Schema.parse(question.schema());
      Schema field = form.property(name).orElseThrow();
      JsonNode keywords = field.node();
      List<String> choices =
          field.items().orElse(field).constants().stream().map(Json::write).toList();
      String line =
          name
              + (form.required().contains(name) ? ": " : " (optional): ")
              + field.describe()
              + (choices.isEmpty() ? "" : " from " + choices)
              + (keywords.has("default")
                  ? ", by default " + Json.write(keywords.get("default"))
                  : "")
              + ". "
              + keywords.path("description").asText(keywords.path("title").asText());
      text.append("\n  - ").append(Texts.speltOut(line.strip()));
    }
    return text.toString();
  }

  /** The context, with this as its asker if a person is there. */
  ToolContext addTo(ToolContext context) {
    return terminal.canAsk() ? context.with(Asker.class, this) : context;
  }

  Task addTo(Task task) {
    return task.withContext(addTo(task.context()));
  }

  @Override
  public Answer ask(Question question) {
    try {
      return put("The agent asks:\n" + describe(question), question)
          .orElseThrow(() -> new Question.Unanswered(question));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Asks until the answer fits. Empty if they leave it for later, or have done so. */
  Optional<Answer> put(String shown, Question question) throws IOException {
    synchronized (Questions.TURN) {
      if (leftForLater.contains(question)) {
        return Optional.empty();
      }
      terminal.err().println("\n" + shown);
      String how =
          onlyConfirms(question)
              ? "Type yes" + (runCanWait ? ", no" : " or no")
              : "Answer, or type " + DECLINE;
      terminal.err().println(how + (runCanWait ? " or " + LATER : "") + ".");
      new Questions(terminal).dropTypedAhead();
      while (true) {
        try {
          Optional<Answer> answer = read(question).map(question::check);
          if (answer.isEmpty()) {
            leftForLater.add(question);
          }
          return answer;
        } catch (IllegalArgumentException misfit) {
          terminal.error(Texts.messageOf(misfit));
        }
      }
    }
  }

  private Optional<Answer> read(Question question) throws IOException {
    List<String> fields = fieldsOf(question);
    ObjectNode form = Json.object();
    String said = "";
    for (String field : fields.isEmpty() ? List.of("") : fields) {
      said = new Questions(terminal).line(Texts.speltOut(field) + "> ").orElse(LATER);
      if (said.equals(LATER)) {
        return Optional.empty();
      } else if (said.equals(DECLINE) || (onlyConfirms(question) && said.matches("(?i)no?"))) {
        return Optional.of(Answer.declined(""));
      } else if (onlyConfirms(question) && !said.matches("(?i)y(es)?")) {
        throw new IllegalArgumentException("Type yes or no.");
      } else if (!said.isEmpty() && !fields.isEmpty()) {
        form.put(field, said);
      }
    }
    return Optional.of(Answer.of(question.isForm() ? Json.write(form) : said));
  }

  /** To accept a form with no fields is to say yes. */
  private static boolean onlyConfirms(Question question) {
    return question.isForm() && fieldsOf(question).isEmpty();
  }

  private static List<String> fieldsOf(Question question) {
    return question.isForm() ? Schema.parse(question.schema()).propertyNames() : List.of();
  }
}
