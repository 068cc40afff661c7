package dev.tenon.processor.read;

import static java.util.Objects.requireNonNull;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Relations;
import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.ToolModel;
import dev.tenon.processor.shape.Reading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reports a tool that could save an entity with columns that the model had no way to give. */
final class ColumnChecks {
  private final Definitions definitions;
  private final Reach result;

  /** The entries of {@code hide} that settle a column, or that another check answers for. */
  private final List<String> settled;

  private final IdentityHashMap<Shape, Set<String>> visited = new IdentityHashMap<>();
  private final Map<String, Relations.Column> unset = new LinkedHashMap<>();
  private boolean returnsOne;

  private ColumnChecks(ToolModel tool, Definitions definitions) {
    this.definitions = definitions;
    this.result = Reach.ofResult(tool, definitions);
    this.settled = new ArrayList<>(tool.secrecy().hiddenByItself());
    settled.removeAll(result.withheld());
    settled.addAll(Reach.ofArguments(tool, definitions).withheld());
  }

  static void check(Reading reading, ToolModel tool) {
    if (tool.flags().contains("readOnly")
        || Report.isSuppressed(Problem.UNSET_COLUMN, tool.site())) {
      return;
    }
    ColumnChecks checks = new ColumnChecks(tool, reading.definitions());
    tool.properties().forEach(parameter -> checks.visit(parameter.slot(), ""));
    if (!checks.unset.isEmpty()) {
      String names = String.join(", ", checks.unset.keySet());
      reading.report.add(Problem.UNSET_COLUMN, tool.site(), names, tool.name(), checks.mend());
    }
  }

  /**
   * Goes through all that is saved with a value.
   *
   * @param linked the property that its holder sets on it, or the empty string
   */
  private void visit(Slot slot, String linked) {
    Shape shape = definitions.resolve(slot.shape());
    if (!visited.computeIfAbsent(shape, first -> new HashSet<>()).add(linked)) {
      return;
    }
    if (shape instanceof Structure owner) {
      visit(owner, linked);
    } else if (shape instanceof Shape.Union union) {
      union.variants().forEach(variant -> visit(variant.structure(), linked));
    } else {
      shape.parts().forEach(part -> visit(part, linked));
    }
  }

  private void visit(Structure owner, String linked) {
    Relations relations = requireNonNull(owner.creator()).relations();
    List<String> lineage = owner.traits().lineage();
    for (Relations.Column column : relations.unset()) {
      if (!column.javaName().equals(linked)
          && Secrecy.find(settled, lineage, column.name(), column.javaName()).isEmpty()) {
        unset.put(owner.traits().simpleName() + "." + column.javaName(), column);
        returnsOne |= isReturned(lineage, column);
      }
    }
    for (Property property : owner.properties()) {
      if (!relations.unsaved().contains(property.name())) {
        visit(property.slot(), relations.linkedBy(property.name()));
      }
    }
  }

  private boolean isReturned(List<String> lineage, Relations.Column column) {
    return Secrecy.find(result.withheld(), lineage, column.name(), column.javaName()).isPresent()
        || result
            .structures()
            .filter(one -> one.traits().lineage().equals(lineage))
            .flatMap(one -> one.properties().stream())
            .anyMatch(property -> property.javaName().equals(column.javaName()));
  }

  /** Where the tool returns a column, {@code hide} would speak of the result. */
  private String mend() {
    String accept =
        returnsOne
            ? "@SuppressWarnings(\"" + Problem.UNSET_COLUMN.code() + "\")"
            : "hide = " + quoted(List.copyOf(unset.keySet()));
    List<String> askable =
        unset.entrySet().stream()
            .filter(entry -> entry.getValue().canBeAsked())
            .map(Map.Entry::getKey)
            .toList();
    return (askable.isEmpty() ? "" : "show = " + quoted(askable) + " to ask the model, or ")
        + accept;
  }

  private static String quoted(List<String> entries) {
    String all = entries.stream().collect(Collectors.joining("\", \"", "\"", "\""));
    return entries.size() == 1 ? all : "{" + all + "}";
  }
}
