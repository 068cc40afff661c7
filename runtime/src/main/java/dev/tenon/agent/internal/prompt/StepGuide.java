package dev.tenon.agent.internal.prompt;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tenon.agent.Observation;
import dev.tenon.agent.ToolFormatter;
import dev.tenon.internal.Json;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.model.ChatRequest;
import dev.tenon.model.Message;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Leads a small model through one ReAct run. Such a model can do a step, but loses its place in a
 * task. So it sees worked examples, each thought must quote the next part of the task, and each
 * result comes with what is left. It still chooses the parts, the tools, their inputs, and when to
 * answer.
 *
 * <p>Each task stands beside its own tools, so the examples are a start that all requests share.
 */
final class StepGuide implements RequestEditor.Turns {
  private record Call(String quotation, String tool, String input, String result) {}

  private record Example(String tools, String task, String answer, List<Call> calls) {}

  /** A longer task is hardly a list of steps, and its quotations would make a large schema. */
  private static final int LONGEST_QUOTED = 400;

  private static final int LONGEST_FREE_THOUGHT = 120;

  private static final Pattern PART_END =
      Pattern.compile("(?:[,;.?!]++(?=\\s|$)|\\s++(?:and|then)(?=\\s))++|(?<![,;.?!])$");
  private static final Pattern JOINT = Pattern.compile("(?i)^(?:[\\s,;.?!]|and\\s|then\\s)++");

  /** The right tool stands in varying places, since the model would learn to take the last. */
  private static final List<Example> EXAMPLES =
      List.of(
          new Example(
              """
              - round(value, places): Rounds a number.
              - convert(miles, unit): Converts a distance.
              - square(value): Squares a number.""",
              "Convert 30 miles to km and round the result to 1 place.",
              "48.3",
              List.of(
                  new Call(
                      "Convert 30 miles to km",
                      "convert",
                      "{\"miles\":30,\"unit\":\"km\"}",
                      "48.28"),
                  new Call(
                      "round the result to 1 place",
                      "round",
                      "{\"value\":48.28,\"places\":1}",
                      "48.3"))),
          new Example(
              """
              - flights(from, to): Finds flights.
              - weather(city, day?): Gives the forecast.
              - hotels(city): Finds hotels.""",
              "What is the weather in Oslo?",
              "Rain",
              List.of(
                  new Call(
                      "What is the weather in Oslo", "weather", "{\"city\":\"Oslo\"}", "Rain"))),
          new Example(
              """
              - loans_renew(card, days?): Renews a reader's loans.
              - library_find_book(title, year, language?, copies?): Finds a book and its author.
              - branch_hours(branch): Gives the opening hours.""",
              "Who wrote the book 'Salt Roads' in 1998?",
              "Mara Voss",
              List.of(
                  new Call(
                      "Who wrote the book 'Salt Roads' in 1998",
                      "library_find_book",
                      "{\"title\":\"Salt Roads\",\"year\":1998}",
                      "Salt Roads is a novel of 1998 by Mara Voss. It is set in Malta."))),
          new Example(
              """
              - average(a, b): Gives the mean.
              - cap(a, b): Limits a to b.
              - root(value, degree): Takes a root.""",
              "Average 52 and 64, then cap at 25.",
              "25",
              List.of(
                  new Call("Average 52 and 64", "average", "{\"a\":52,\"b\":64}", "58"),
                  new Call("cap at 25", "cap", "{\"a\":58,\"b\":25}", "25"))),
          new Example(
              """
              - modulo(a, b): Gives the remainder.
              - percent(a, b): Gives a percent of b.
              - log(value, base): Takes a logarithm.""",
              "What is 47 modulo 5?",
              "2",
              List.of(new Call("What is 47 modulo 5", "modulo", "{\"a\":47,\"b\":5}", "2"))),
          new Example(
              """
              - deposit(a, b): Puts b into a.
              - split(a, b): Shares a among b.
              - withdraw(a, b): Takes b from a.
              - scale(value, factor): Scales a number.""",
              "Withdraw 35 from 802 and split the result by 3.",
              "255.67",
              List.of(
                  new Call("Withdraw 35 from 802", "withdraw", "{\"a\":802,\"b\":35}", "767"),
                  new Call("split the result by 3", "split", "{\"a\":767,\"b\":3}", "255.67"))));

  private final List<ToolSpec> tools;
  private final ToolFormatter formatter;
  private final String task;
  private List<String> loopsSchemas = List.of();
  private String left;

  StepGuide(String task, List<ToolSpec> tools, ToolFormatter formatter) {
    this.tools = tools;
    this.formatter = formatter;
    this.task = task;
    this.left = task.length() > LONGEST_QUOTED ? "" : task.strip();
  }

  @Override
  public ChatRequest first(ChatRequest request) {
    if (tools.isEmpty()) {
      return request;
    }
    loopsSchemas = request.replySchemas();
    ChatRequest asked =
        Edits.rewordLast(request, input -> question(formatter.format(tools), input));
    return held(Edits.addExamples(asked, EXAMPLES.stream().flatMap(StepGuide::turns)));
  }

  @Override
  public ChatRequest next(ChatRequest request, String thought, List<Observation> results) {
    String shown = results.stream().map(StepGuide::show).collect(joining("\n"));
    if (tools.isEmpty() || results.stream().anyMatch(seen -> seen.result().isError())) {
      return Edits.rewordLast(request, unused -> shown);
    }
    left = after(thought, left);
    // Such a model does not heed being told of a repeat. With no part left, it can only answer.
    if (left.isEmpty() && results.stream().allMatch(Observation::isRepeat)) {
      String demand = "That is the same result. Give the final answer to: " + task;
      return Edits.rewordLast(request, unused -> demand)
          .withReplySchemas(List.of(Json.write(bareAnswer())));
    }
    return held(Edits.rewordLast(request, unused -> shown + reminder(left)));
  }

  /** In the strictest schema, a call's thought is a quotation, and the answer has no thought. */
  private ChatRequest held(ChatRequest request) {
    JsonNode exact = Json.parse(loopsSchemas.get(0));
    ArrayNode replies = exact.withArrayProperty("anyOf");
    replies.removeIf(reply -> !reply.path("properties").has("ActionInput"));
    ObjectNode thought = Edits.quoting(quotations(), LONGEST_FREE_THOUGHT);
    replies.forEach(call -> call.withObjectProperty("properties").set("Thought", thought));
    replies.add(bareAnswer());
    List<String> schemas = new ArrayList<>(loopsSchemas);
    schemas.set(0, Json.write(exact));
    return request.withReplySchemas(schemas);
  }

  private List<String> quotations() {
    return PART_END
        .matcher(left)
        .results()
        .map(end -> left.substring(0, end.start()).strip())
        .filter(part -> !part.isEmpty())
        .distinct()
        .toList();
  }

  private static ObjectNode bareAnswer() {
    return SchemaDefs.object(Json.object().set("FinalAnswer", SchemaDefs.type("string")));
  }

  private static String show(Observation seen) {
    return seen.result().isError() ? "That failed. " + seen.text() : result(seen.text());
  }

  private static String question(String tools, String task) {
    return "Task: " + task + "\n\nTools:\n" + tools;
  }

  private static String after(String quotation, String task) {
    return !quotation.isEmpty() && task.startsWith(quotation)
        ? JOINT.matcher(task.substring(quotation.length())).replaceFirst("")
        : "";
  }

  private static String result(String text) {
    return "The result is " + text + (text.endsWith(".") ? "" : ".");
  }

  private static String reminder(String left) {
    return left.isEmpty() ? " Give the final answer if you have it." : " Now " + left;
  }

  private static Stream<Message> turns(Example example) {
    List<Message> turns = new ArrayList<>();
    turns.add(Message.user(question(example.tools(), example.task())));
    String left = example.task();
    for (Call call : example.calls()) {
      left = after(call.quotation(), left);
      ObjectNode step = Json.object().put("Thought", call.quotation()).put("Action", call.tool());
      turns.add(Message.assistant(Json.write(step.set("ActionInput", Json.parse(call.input())))));
      turns.add(Message.user(result(call.result()) + reminder(left)));
    }
    turns.add(Message.assistant(Json.write(Json.object().put("FinalAnswer", example.answer()))));
    return turns.stream();
  }
}
