package dev.tenon.agent.rewoo.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Run;
import dev.tenon.agent.internal.text.NamedTool;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.internal.Json;
import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.Names;
import dev.tenon.internal.SchemaTree;
import dev.tenon.tool.ToolCall;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads one step.
 *
 * @param full false to read as release 0.1.0 did, which knew only calls and references
 */
record StepReader(Run run, boolean full) {
  static final String FORM =
      "Write {\"steps\": [{\"id\": \"E1\", \"plan\": \"...\", \"tool\": \"...\", \"input\": {...}}]}.";

  private static final Pattern ID = Pattern.compile("#?[Ee]?(\\d{1,4})");
  private static final List<String> KEYS =
      List.of("id", "plan", "forEach", "when", "tool", "extract", "input", "after");

  /** What is wrong with a step that cannot be read. */
  static final class Unreadable extends Exception {
    private static final long serialVersionUID = 1;

    Unreadable(String fault) {
      super(fault, null, false, false);
    }
  }

  PlanStep fromLine(String id, String purpose, String tool, String input) throws Unreadable {
    ToolCall call = run.resolve(toolNamed(tool).callWithText(input));
    return new PlanStep(
        id,
        purpose,
        call.name(),
        Optional.empty(),
        input(id, call.arguments()),
        Optional.empty(),
        Optional.empty(),
        List.of());
  }

  PlanStep fromJson(String json, int position) throws Unreadable {
    StepFields fields = new StepFields(json);
    Optional<NamedTool> tool =
        fields.take("tool", "toolname", "name", "action").map(name -> toolNamed(name.text()));
    Optional<String> written =
        idOf(fields.take("id", "placeholder").map(Member::text).orElse("" + position));
    List<Optional<String>> after =
        fields.take("after", "dependson", "dependencies", "needs", "requires").stream()
            .flatMap(StepReader::itemsOf)
            .map(item -> idOf(item.text()))
            .toList();
    String purpose =
        fields.take("plan", "purpose", "description", "thought").map(Member::text).orElse("");
    Optional<Member> given = fields.take(NamedTool.INPUT_KEYS.toArray(String[]::new));
    // With no input, the arguments stand in the step, and one of them may be named "when".
    List<String> parameters =
        tool.filter(it -> given.isEmpty()).map(it -> it.input().propertyNames()).orElse(List.of());
    Optional<Member> forEach = control(fields, parameters, "foreach");
    Optional<Member> when = control(fields, parameters, "when", "if", "condition");
    Optional<Member> extract = control(fields, parameters, PlanStep.EXTRACT);

    if (tool.isEmpty() && extract.isEmpty()) {
      throw new Unreadable("Step " + position + " names no tool. " + FORM);
    } else if (fields.repeatsKey()) {
      throw new Unreadable("Step " + position + " has a key twice. " + FORM);
    } else if (written.isEmpty() || after.contains(Optional.empty())) {
      throw new Unreadable("Step " + position + " has an id that is not of the form E1.");
    }
    String id = written.get();
    ToolCall call =
        extract.isPresent() ? extraction(id, tool, given) : call(id, tool.get(), given, fields);
    if (full && given.isPresent()) {
      refuseLostExpression(id, fields.rest());
    }
    return new PlanStep(
        id,
        purpose,
        call.name(),
        extract.isEmpty() ? Optional.empty() : Optional.of(schema(id, extract.get())),
        input(id, call.arguments()),
        forEach.isEmpty() ? Optional.empty() : Optional.of(list(id, forEach.get())),
        when.map(test -> Template.expression(test.text())),
        after.stream().map(Optional::orElseThrow).toList());
  }

  private Optional<Member> control(StepFields fields, List<String> parameters, String... keys) {
    String[] free =
        Stream.of(keys)
            .filter(key -> full && Names.match(key, parameters).isEmpty())
            .toArray(String[]::new);
    return fields.take(free).filter(member -> !member.text().isBlank());
  }

  private ToolCall call(String id, NamedTool tool, Optional<Member> given, StepFields fields)
      throws Unreadable {
    List<Member> beside = fields.rest();
    ToolCall call =
        tool.callWithJson(given.map(Member::json).orElseGet(() -> LooseJson.object(beside)));
    Optional<String> misplaced = tool.misplaced(beside, call);
    if (misplaced.isPresent()) {
      throw new Unreadable("#" + id + ": " + misplaced.get());
    }
    return run.resolve(call);
  }

  private static ToolCall extraction(String id, Optional<NamedTool> tool, Optional<Member> text)
      throws Unreadable {
    if (tool.filter(it -> it.exists() || !it.name().equals(PlanStep.EXTRACT)).isPresent()) {
      throw new Unreadable("#" + id + ": a step has a tool or \"extract\". Make two steps of it.");
    } else if (text.isEmpty()) {
      throw new Unreadable("#" + id + ": \"extract\" needs the text as its \"input\".");
    }
    return ToolCall.of(PlanStep.EXTRACT, text.get().json());
  }

  /** A condition under a misspelt key would be dropped, and its step would always run. */
  private static void refuseLostExpression(String id, List<Member> unread) throws Unreadable {
    for (Member member : unread) {
      Set<String> used = Template.expression(member.text()).names();
      // Planners also note where a result goes or comes from, by a name or a list of names.
      boolean isNote = used.equals(Set.of(id)) || member.text().matches("(?s)#?\\w+|[\\[{].*");
      if (!used.isEmpty() && !isNote) {
        throw new Unreadable("#" + id + ": " + Names.unknown("key", member.key(), KEYS));
      }
    }
  }

  private Input input(String id, String json) throws Unreadable {
    return Input.of(tree(id, "the input", json), full ? Template::parse : Template::plain);
  }

  /** An expression, or a list that is written out. A strict reply schema has either as text. */
  private static Input list(String id, Member written) throws Unreadable {
    Optional<String> items = LooseJson.whole(written.text()).filter(json -> json.startsWith("["));
    return items.isPresent()
        ? Input.of(tree(id, "forEach", items.get()), Template::parse)
        : Input.of(TextNode.valueOf(written.text()), Template::expression);
  }

  /** Its objects are closed, so that a misspelt property of the result is a fault. */
  private static JsonNode schema(String id, Member written) throws Unreadable {
    JsonNode schema = tree(id, "extract", LooseJson.whole(written.text()).orElse(written.json()));
    SchemaTree.visit(
        schema,
        inner -> {
          if (inner.has("properties") && !inner.has("additionalProperties")) {
            inner.put("additionalProperties", false);
          }
        });
    return schema;
  }

  private static JsonNode tree(String id, String what, String json) throws Unreadable {
    try {
      return Json.parse(json);
    } catch (IllegalArgumentException e) {
      throw new Unreadable("#" + id + ": " + what + " is " + e.getMessage());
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
