package dev.tenon.processor.check;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.model.Parameter;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Registry;
import dev.tenon.processor.model.Template;
import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.model.ToolModel;
import dev.tenon.processor.model.TypedAgent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The checks of each kind of model. */
public final class Checks {
  /** Past this, a generated class comes near the limit of 65,535 constants. */
  private static final int MOST_TOOLS = 2000;

  /** Past this, a generated method may come near the limit of 64 KB. */
  private static final int MOST_EXAMPLES = 5000;

  private static final Pattern TOOL_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_-]{0,63}");

  private Checks() {}

  /** Checks a class with tools. */
  public static void check(ToolClass type, Report report) {
    if (type.tools().size() > MOST_TOOLS) {
      report.add(
          Problem.TOO_MANY_TOOLS,
          type.site(),
          type.name().simpleName(),
          type.tools().size(),
          MOST_TOOLS);
    }
    int examples = type.tools().stream().mapToInt(tool -> tool.examples().size()).sum();
    if (examples > MOST_EXAMPLES) {
      report.add(
          Problem.TOO_MANY_EXAMPLES,
          type.site(),
          type.name().simpleName(),
          examples,
          MOST_EXAMPLES);
    }
    PropertyChecks properties = new PropertyChecks(type.definitions(), report);
    Map<String, ToolModel> byName = new HashMap<>();
    for (ToolModel tool : type.tools()) {
      ToolModel earlier = byName.putIfAbsent(tool.name(), tool);
      if (earlier != null) {
        report.add(
            Problem.DUPLICATE_TOOL,
            tool.site(),
            earlier.signature(),
            tool.signature(),
            tool.name());
      }
      if (!TOOL_NAME.matcher(tool.name()).matches()) {
        report.add(Problem.ILLEGAL_NAME, tool.site(), tool.name());
      }
      if (!tool.timeout().isEmpty() && tool.timeoutMillis().isEmpty()) {
        report.add(Problem.BAD_TIMEOUT, tool.site(), tool.timeout());
      }
      if (tool.examples().stream().anyMatch(String::isBlank)) {
        report.add(Problem.BLANK_EXAMPLE, tool.site(), tool.name());
      }
      if (tool.description().isEmpty()) {
        report.add(Problem.NO_DESCRIPTION, tool.site(), tool.name());
      }
      properties.check(tool.signature(), tool.properties());
    }
    properties.checkDefinitions();
  }

  /** Checks a registry, and the toolsets that are written for it. */
  public static void check(Registry registry, Report report) {
    registry.toolsets().forEach(toolset -> check(toolset, report));
    Map<String, String> owners = new HashMap<>();
    for (Registry.Entry entry : registry.entries()) {
      Map<String, String> own = new HashMap<>();
      for (Registry.Named tool : entry.tools()) {
        String simpleName = entry.name().simpleName();
        String method =
            tool.signature()
                + (tool.signature().startsWith(simpleName + ".") ? "" : " in " + simpleName);
        String earlier = owners.get(tool.name());
        if (earlier != null) {
          report.add(Problem.DUPLICATE_TOOL, registry.site(), earlier, method, tool.name());
        }
        own.put(tool.name(), method);
      }
      owners.putAll(own);
    }
  }

  /** Checks a typed agent. */
  public static void check(TypedAgent agent, Report report) {
    PropertyChecks properties = new PropertyChecks(agent.definitions(), report);
    for (TypedAgent.Question question : agent.questions()) {
      properties.checkNames(question.method(), Parameter.properties(question.parameters()));
      checkTemplate(question, report);
      if (question.answer() != null) {
        properties.checkConstraints("the answer", question.answer(), question.site());
      }
    }
    properties.checkDefinitions();
  }

  private static void checkTemplate(TypedAgent.Question question, Report report) {
    Template template = question.template();
    if (template.flaw() != null) {
      report.add(Problem.BAD_TEMPLATE, question.site(), question.method(), template.flaw());
      return;
    }
    List<Property> values = Parameter.properties(question.parameters());
    List<String> names = values.stream().map(Property::name).toList();
    for (String variable : template.variables()) {
      if (!names.contains(variable)) {
        String known = names.isEmpty() ? "it has none" : String.join(", ", names);
        String flaw = "has {" + variable + "}, which is not one of its parameters (" + known + ")";
        report.add(Problem.BAD_TEMPLATE, question.site(), question.method(), flaw);
      }
    }
    for (Property value : values) {
      if (!template.variables().contains(value.name())) {
        report.add(Problem.UNUSED_PARAMETER, value.site(), question.method(), value.name());
      }
    }
  }
}
