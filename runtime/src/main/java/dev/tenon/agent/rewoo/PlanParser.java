package dev.tenon.agent.rewoo;

import dev.tenon.agent.Run;
import dev.tenon.agent.internal.text.Brackets;
import dev.tenon.agent.internal.text.Fences;
import dev.tenon.agent.internal.text.WrittenArguments;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a plan from JSON, or from {@code Plan: ... #E1 = Tool[input]} lines. */
final class PlanParser {
  static final int MAX_STEPS = 1000;

  private static final Pattern ID = Pattern.compile("#?[Ee]?(\\d{1,4})");
  private static final Pattern LINE =
      Pattern.compile(
          "#("
              + ReferenceText.ID
              + ")[*`]*+[ \\t]*+=[ \\t*`]*+([\\w.-]++(?: [\\w.-]++){0,3}+)[*` ]*+([\\[(])?");
  private static final Pattern MORE_ON_LINE = Pattern.compile("[ \\t]*+\\S");
  private static final Pattern PURPOSE = Pattern.compile("(?is).*\\bplan ?\\d*+[*]*+:[*]*+");
  private static final Pattern STEPS_KEY =
      Pattern.compile("\\{\\s*+[\"']?(?:steps|plan)[\"']?\\s*+:\\s*+\\[");
  private static final String FORM =
      "Write {\"steps\": [{\"id\": \"E1\", \"plan\": \"...\", \"tool\": \"...\", \"input\": {...}}]}.";

  private final Run run;
  private final List<PlanStep> steps = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();

  private PlanParser(Run run) {
    this.run = run;
  }

  /** The steps that could be read, and what is wrong with the rest. */
  record Parsed(List<PlanStep> steps, List<String> faults) {}

  static Parsed parse(String reply, Run run) {
    ThinkBlocks.Split split = ThinkBlocks.split(reply);
    return new PlanParser(run)
        .read(split.visible().isEmpty() ? split.hidden() : split.visible(), true);
  }

  /** The steps of an unfinished reply that more text cannot change. */
  static List<PlanStep> stepsSoFar(String replySoFar, Run run) {
    String lineEnd = replySoFar.endsWith("\n") ? "\n" : "";
    return new PlanParser(run).read(ThinkBlocks.stripSoFar(replySoFar) + lineEnd, false).steps();
  }

  private Parsed read(String text, boolean finished) {
    Matcher line = LINE.matcher(text);
    int firstLine = line.find() ? line.start() : text.length();
    OptionalInt list = listIn(text, firstLine);
    if (list.isPresent()) {
      LooseJson.Members items = LooseJson.members(text, list.getAsInt());
      items.list().stream().limit(MAX_STEPS + 1).forEach(item -> readStep(item.json()));
      if (!items.whole()) {
        faults.add("The JSON is broken after step " + items.list().size() + ". " + FORM);
      } else if (hasOtherPlan(text, items)) {
        faults.add("The reply holds more than one plan.");
      }
    } else if (firstLine < text.length()) {
      readLines(finished ? text : text.substring(0, text.lastIndexOf('\n') + 1), finished);
    } else {
      faults.add("No plan was found in the reply. " + FORM);
    }
    return steps.size() > MAX_STEPS
        ? new Parsed(List.of(), List.of("A plan may have at most " + MAX_STEPS + " steps."))
        : new Parsed(steps, faults);
  }

  /** Where the array of steps starts, if one does before this index. */
  private static OptionalInt listIn(String text, int before) {
    for (int start : LooseJson.openings(text)) {
      Matcher key = STEPS_KEY.matcher(text).region(start, text.length());
      if (start >= before) {
        break;
      } else if (text.charAt(start) == '{' && key.lookingAt()) {
        return OptionalInt.of(key.end() - 1);
      } else if (text.charAt(start) == '{') {
        Matcher later = Pattern.compile("[\"']steps[\"']\\s*+:\\s*+\\[").matcher(text);
        if (later.find(start)) {
          return OptionalInt.of(later.end() - 1);
        }
      } else if (text.substring(start + 1).stripLeading().startsWith("{")
          || Fences.unwrap(text).matches("\\[\\s*+]")) {
        return OptionalInt.of(start);
      }
    }
    return OptionalInt.empty();
  }

  private static boolean hasOtherPlan(String text, LooseJson.Members plan) {
    Matcher key = STEPS_KEY.matcher(text);
    for (int start : LooseJson.openings(text)) {
      if (key.region(start, text.length()).lookingAt()
          && !LooseJson.members(text, key.end() - 1).equals(plan)) {
        return true;
      }
    }
    return false;
  }

  private void readStep(String json) {
    int position = steps.size() + faults.size() + 1;
    StepFields fields = new StepFields(json);
    Optional<String> tool =
        fields.take("tool", "toolname", "name", "action").map(PlanParser::textOf);
    Optional<String> id = idOf(fields.take("id", "placeholder").orElse("" + position));
    List<Optional<String>> after =
        fields.take("after", "dependson", "dependencies", "needs", "requires").stream()
            .flatMap(PlanParser::itemsOf)
            .map(PlanParser::idOf)
            .toList();
    String purpose =
        fields.take("plan", "purpose", "description", "thought").map(PlanParser::textOf).orElse("");
    String input =
        fields
            .take("input", "toolinput", "actioninput", "arguments", "args", "parameters", "params")
            .orElseGet(() -> LooseJson.object(fields.rest()));
    if (tool.isEmpty()) {
      faults.add("Step " + position + " names no tool. " + FORM);
    } else if (fields.repeatsKey()) {
      faults.add("Step " + position + " has a key twice. " + FORM);
    } else if (id.isEmpty() || after.contains(Optional.empty())) {
      faults.add("Step " + position + " has an id that is not of the form E1.");
    } else {
      ToolSpec spec = specOf(tool.get());
      String arguments = WrittenArguments.fromJson(input, spec);
      List<String> waits = after.stream().map(Optional::orElseThrow).toList();
      WrittenArguments.misplaced(fields.rest(), arguments, spec)
          .ifPresentOrElse(
              fault -> faults.add("#" + id.get() + ": " + fault),
              () -> add(id.get(), purpose, tool.get(), arguments, waits));
    }
  }

  private void readLines(String text, boolean finished) {
    Matcher line = LINE.matcher(text);
    for (int at = 0; steps.size() + faults.size() <= MAX_STEPS && line.find(at); ) {
      String before = text.substring(at, line.start());
      Matcher label = PURPOSE.matcher(before);
      String purpose =
          label.lookingAt()
              ? before.substring(label.end()).replaceAll("^[\\s*]++|[\\s*`-]{1,20}$", "")
              : "";
      Brackets input =
          line.group(3) == null ? objectAt(text, line.end()) : Brackets.at(text, line.end() - 1);
      at = input.end();
      if (input.end() == line.end()
          && MORE_ON_LINE.matcher(text).region(at, text.length()).lookingAt()) {
        faults.add("#" + line.group(1) + ": write the input in brackets, as in tool[input].");
      } else if (finished || "])".indexOf(text.charAt(at - 1)) >= 0) {
        String arguments = WrittenArguments.toJson(input.inside(), specOf(line.group(2)));
        add(line.group(1), purpose, line.group(2), arguments, List.of());
      }
    }
  }

  /** The input of a line without brackets: the object that follows, or nothing. */
  private static Brackets objectAt(String text, int index) {
    return LooseJson.at(text, index)
        .filter(value -> value.json().startsWith("{"))
        .map(value -> new Brackets(value.json(), value.end()))
        .orElse(new Brackets("", index));
  }

  private void add(String id, String purpose, String tool, String arguments, List<String> after) {
    ToolCall call =
        run.resolve(ToolCall.of(WrittenArguments.toolName(tool, run.tools()), arguments));
    try {
      steps.add(new PlanStep(id, purpose, call.name(), Json.parse(call.arguments()), after));
    } catch (IllegalArgumentException e) {
      faults.add("#" + id + ": the input is " + e.getMessage());
    }
  }

  private @Nullable ToolSpec specOf(String tool) {
    return run.tool(WrittenArguments.toolName(tool, run.tools())).orElse(null);
  }

  private static Stream<String> itemsOf(String json) {
    return json.startsWith("[")
        ? LooseJson.members(json, 0).list().stream().map(Member::json)
        : Stream.of(json);
  }

  private static Optional<String> idOf(String json) {
    Matcher id = ID.matcher(textOf(json).strip());
    return id.matches() ? Optional.of("E" + id.group(1)) : Optional.empty();
  }

  private static String textOf(String json) {
    return json.startsWith("\"") ? Json.parse(json).asText() : json;
  }
}
