package dev.tenon.agent.rewoo.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.Run;
import dev.tenon.agent.rewoo.expression.Scope;
import dev.tenon.agent.rewoo.expression.Template;
import dev.tenon.agent.rewoo.expression.Type;
import dev.tenon.agent.rewoo.read.Input;
import dev.tenon.agent.rewoo.read.PlanStep;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Pending;
import dev.tenon.internal.Schema;
import dev.tenon.internal.SchemaDefs;
import dev.tenon.internal.SchemaTree;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolResult.Failure;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the faults of one step, or of the answer. */
final class StepChecker {
  // A whole string such as "{E1}", "${E1.id}" or "#e1". A bare E1 may be a spreadsheet's cell.
  private static final Pattern MISSPELT_REFERENCE =
      Pattern.compile(
          "\"((?:\\$?\\{\\{?E|<E|#\\{?e)(\\d{1,4})(?:[.\\[][\\w.\\[\\]]*+)?[}>]{0,2})\"");
  private static final Pattern MISSPELT_IN_ANSWER =
      Pattern.compile("(?<!#)(\\{[^{}\"#]{0,80}\\bE(\\d{1,4})\\b[^{}\"]{0,80}})");
  private static final Pattern MISSPELT_ITEM =
      Pattern.compile(
          "(?<![#\\w])#item\\b|(?<!#)\\{item[.\\[}]|\"(?!item\")\\$?item(?:\\.\\w++)*+\"(?!:)");
  private static final Pattern PERHAPS_ITEM = Pattern.compile("\"item\"(?!:)|#\\{\\w");

  private final Run run;
  private final StepTypes types;
  private final Collection<String> ids;
  private final List<String> faults = new ArrayList<>();

  /** A checker for one use, in a plan that can refer to the steps of these ids. */
  StepChecker(Run run, StepTypes types, Collection<String> ids) {
    this.run = run;
    this.types = types;
    this.ids = ids;
  }

  List<String> faultsOf(PlanStep step) {
    step.extract().ifPresentOrElse(schema -> checkExtraction(step, schema), () -> checkCall(step));
    checkNames(step.needs());
    checkSpelling(step.input(), MISSPELT_REFERENCE);
    checkItem(step);
    StepTypes.Scopes scopes = types.of(step);
    step.forEach().ifPresent(list -> checkTypes(list, scopes.forEach(), "forEach", StepTypes.LIST));
    step.when()
        .ifPresent(test -> faults.addAll(test.check(scopes.when(), "when", Type.BOOLEAN).faults()));
    checkTypes(step.input(), scopes.input(), "the input", types.wantedBy(step));
    return faults;
  }

  List<String> faultsOfAnswer(Input answer) {
    checkNames(answer.names());
    checkSpelling(answer, MISSPELT_IN_ANSWER);
    checkTypes(answer, types.ofAnswer(), "the answer", Type.ANY);
    return faults;
  }

  /** The tool's own reader judges the arguments, with the expressions left open. */
  private void checkCall(PlanStep step) {
    ToolSpec tool = step.toolIn(run).orElse(null);
    Input input = step.input();
    if (tool != null && !input.json().isObject()) {
      Schema wanted = Schema.parse(tool.inputSchema());
      String properties = wanted.signature(wanted.propertyNames());
      faults.add("the input must be an object with these properties: " + properties + ".");
      return;
    }
    JsonNode open =
        input.with(Collections.nCopies(input.slots().size(), TextNode.valueOf(Pending.VALUE)));
    ToolResult error = run.check(ToolCall.of(step.tool(), Json.write(open))).orElse(null);
    if (error != null && error.failure().orElse(null) == Failure.REFUSED) {
      // A missing context value is not the planner's to mend.
      throw run.fail(Status.TOOL_FAILED, error.text(), error.cause().orElse(null));
    } else if (error != null) {
      faults.add(error.text().replace("\n", "\n  "));
    }
  }

  private void checkExtraction(PlanStep step, JsonNode schema) {
    checkSchema(schema);
    // Its plan may mention the text that it is given.
    Template purpose = Template.parse(step.purpose());
    if (purpose.computes() || !step.input().names().containsAll(purpose.names())) {
      faults.add("the \"plan\" of an extraction is not filled in. Put those values in its input.");
    }
  }

  /** An extraction is held to its schema as an argument is, so it must do for a tool. */
  private void checkSchema(JsonNode schema) {
    if (!schema.isObject() || new Schema(schema, schema).types().isEmpty()) {
      faults.add("extract must be a JSON Schema with a type, such as {\"type\": \"number\"}.");
      return;
    }
    SchemaTree.visit(schema, this::checkRequired);
    SchemaDefs defs = new SchemaDefs();
    ObjectNode value = Json.object().set("value", defs.embed(Json.write(schema)));
    try {
      ToolSpec.Builder taker =
          ToolSpec.builder(PlanStep.EXTRACT).inputSchema(defs.write(SchemaDefs.object(value)));
      var unused = Toolset.of(taker.build(), (arguments, context) -> ToolResult.done());
    } catch (IllegalArgumentException malformed) {
      faults.add(malformed.getMessage() + ".");
    }
  }

  private void checkRequired(ObjectNode schema) {
    List<String> names = new Schema(schema, schema).propertyNames();
    for (String name : SchemaTree.required(schema)) {
      if (schema.has("properties") && !names.contains(name)) {
        faults.add("in extract's \"required\": " + Names.unknown("property", name, names));
      }
    }
  }

  private void checkNames(Set<String> names) {
    for (String id : names) {
      if (id.equals(Template.ITEM)) {
        faults.add(
            "there is an item only in the input and the when of a step with forEach. If you mean that as text, write ##{...}.");
      } else if (!ids.contains(id)) {
        faults.add(
            "no step gives #%s. If you mean that as text, write ##%1$s.".formatted(id)
                + (ids.isEmpty() ? "" : " The steps are " + Names.list(ids) + "."));
      }
    }
  }

  private void checkItem(PlanStep step) {
    boolean usesItem = step.input().names().contains(Template.ITEM) || step.asksEachItem();
    if (step.forEach().map(list -> list.names().contains(Template.ITEM)).orElse(usesItem)) {
      checkNames(Set.of(Template.ITEM));
    }
    // The word alone, or another name in braces, may be text if something else tells items apart.
    String words = Json.write(step.input().frame());
    if (step.forEach().isPresent()
        && (MISSPELT_ITEM.matcher(Json.write(step.input().json())).find()
            || (!usesItem && PERHAPS_ITEM.matcher(words).find()))) {
      faults.add("write the item as #{item}, or a part of it as #{item.name}.");
    }
  }

  private void checkSpelling(Input input, Pattern misspelt) {
    Matcher found = misspelt.matcher(Json.write(input.json()));
    while (found.find()) {
      String id = "E" + found.group(2);
      if (ids.contains(id)) {
        faults.add(found.group(1) + " is not a reference. Write #" + id + ".");
      }
    }
  }

  private void checkTypes(Input input, Scope scope, String name, Type wanted) {
    for (Input.Slot slot : input.slots()) {
      Type target = wanted;
      for (String part : slot.path()) {
        target =
            (Input.Slot.isIndex(part) ? target.items() : target.property(part)).orElse(Type.ANY);
      }
      String place = slot.path().isEmpty() ? name : slot.place();
      faults.addAll(slot.template().check(scope, place, target).faults());
    }
  }
}
