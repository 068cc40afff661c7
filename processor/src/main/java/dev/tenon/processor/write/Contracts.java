package dev.tenon.processor.write;

import dev.tenon.processor.model.Parameter;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.model.ToolModel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes what the callers of a tool rely on, as JSON values for the lock file. */
public final class Contracts {
  private Contracts() {}

  /** The contract of each tool, by its name. */
  public static Map<String, Object> of(ToolClass type) {
    Helpers helpers = new Helpers(type.definitions());
    Map<String, Object> contracts = new TreeMap<>();
    type.tools().forEach(tool -> contracts.put(tool.name(), of(tool, helpers)));
    return contracts;
  }

  /** Adds an input's constraints, with those that a model's schema omits or puts in words. */
  static void addRules(Slot slot, Map<String, Object> schema) {
    slot.scalarKind()
        .ifPresent(
            kind -> {
              kind.minimum().ifPresent(least -> schema.putIfAbsent("minimum", least));
              kind.maximum().ifPresent(most -> schema.putIfAbsent("maximum", most));
            });
    schema.remove("description");
    ConstraintKeywords.add(slot.constraints(), schema);
    if (schema.get("description") instanceof String words) {
      schema.put("checks", List.of(words.split("; ", -1)));
    }
  }

  private static Map<String, Object> of(ToolModel tool, Helpers helpers) {
    Map<String, Object> contract = new LinkedHashMap<>();
    contract.put("settings", tool.flags());
    tool.timeoutMillis().ifPresent(millis -> contract.put("timeoutMillis", millis));
    List<String> context =
        tool.parameters().stream()
            .filter(Parameter.FromContext.class::isInstance)
            .map(parameter -> ((Parameter.FromContext) parameter).type().toString())
            .toList();
    if (!context.isEmpty()) {
      contract.put("context", context);
    }
    List<String> freed = Parameter.freed(tool.parameters());
    if (!freed.isEmpty()) {
      contract.put("acceptsUntrusted", freed);
    }
    contract.put("input", SchemaWriter.contractOfParameters(tool.properties(), helpers));
    Slot result = tool.result().value();
    contract.put(
        "output",
        result == null ? Map.of("type", "null") : SchemaWriter.contractOfResult(result, helpers));
    return contract;
  }
}
