package dev.tenon.agent.rewoo;

import dev.tenon.agent.Run;
import dev.tenon.agent.internal.text.Brackets;
import dev.tenon.agent.internal.text.Fences;
import dev.tenon.agent.internal.text.NamedTool;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.ThinkBlocks;
import dev.tenon.tool.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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
  private static final Pattern LATER_STEPS_KEY = Pattern.compile("[\"']steps[\"']\\s*+:\\s*+\\[");
  private static final String FORM =
      "Write {\"steps\": [{\"id\": \"E1\", \"plan\": \"...\", \"tool\": \"...\", \"input\": {...}}]}.";

  private final Run run;
  private final List<PlanStep> steps = new ArrayList<>();
  private final List<String> faults = new ArrayList<>();

  private PlanParser(Run run) {
    this.run = run;
  }

  /** The steps that could be read, and what is wrong with the rest. */
  static Proposal parse(String reply, Run run) {
    ThinkBlocks.Split split = ThinkBlocks.split(reply);
    return new PlanParser(run)
        .read(split.visible().isEmpty() ? split.hidden() : split.visible(), true);
  }

  /** The steps of an unfinished reply that more text cannot change. */
  static List<PlanStep> stepsSoFar(String replySoFar, Run run) {
    String lineEnd = replySoFar.endsWith("\n") ? "\n" : "";
    return new PlanParser(run).read(ThinkBlocks.stripSoFar(replySoFar) + lineEnd, false).steps();
  }

  private Proposal read(String text, boolean finished) {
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
        ? new Proposal(List.of(), List.of("A plan may have at most " + MAX_STEPS + " steps."))
        : new Proposal(steps, faults);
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
        Matcher later = LATER_STEPS_KEY.matcher(text);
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
    Optional<String> tool = fields.take("tool", "toolname", "name", "action").map(Member::text);
    Optional<String> id =
        idOf(fields.take("id", "placeholder").map(Member::text).orElse("" + position));
    List<Optional<String>> after =
        fields.take("after", "dependson", "dependencies", "needs", "requires").stream()
            .flatMap(PlanParser::itemsOf)
            .map(item -> idOf(item.text()))
            .toList();
    String purpose =
        fields.take("plan", "purpose", "description", "thought").map(Member::text).orElse("");
    String input =
        fields
            .take(NamedTool.INPUT_KEYS.toArray(String[]::new))
            .map(Member::json)
            .orElseGet(() -> LooseJson.object(fields.rest()));
    if (tool.isEmpty()) {
      faults.add("Step " + position + " names no tool. " + FORM);
    } else if (fields.repeatsKey()) {
      faults.add("Step " + position + " has a key twice. " + FORM);
    } else if (id.isEmpty() || after.contains(Optional.empty())) {
      faults.add("Step " + position + " has an id that is not of the form E1.");
    } else {
      NamedTool named = toolNamed(tool.get());
      ToolCall call = named.callWithJson(input);
      List<String> waits = after.stream().map(Optional::orElseThrow).toList();
      named
          .misplaced(fields.rest(), call)
          .ifPresentOrElse(
              fault -> faults.add("#" + id.get() + ": " + fault),
              () -> add(id.get(), purpose, call, waits));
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
        add(
            line.group(1),
            purpose,
            toolNamed(line.group(2)).callWithText(input.inside()),
            List.of());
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

  private void add(String id, String purpose, ToolCall written, List<String> after) {
    ToolCall call = run.resolve(written);
    try {
      Input input = Input.of(Json.parse(call.arguments()));
      steps.add(new PlanStep(id, purpose, call.name(), input, after));
    } catch (IllegalArgumentException e) {
      faults.add("#" + id + ": the input is " + e.getMessage());
    }
  }

  /** A tool that is not shown can be used too, under its exact name. */
  private NamedTool toolNamed(String written) {
    String name = NamedTool.among(run.tools(), written).name();
    return new NamedTool(name, run.tool(name).orElse(null));
  }

  private static Stream<Member> itemsOf(Member value) {
    return value.json().startsWith("[")
        ? LooseJson.membersOf(value.json()).stream()
        : Stream.of(value);
  }

  private static Optional<String> idOf(String written) {
    Matcher id = ID.matcher(written.strip());
    return id.matches() ? Optional.of("E" + id.group(1)) : Optional.empty();
  }
}
