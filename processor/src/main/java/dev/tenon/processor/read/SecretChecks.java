package dev.tenon.processor.read;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Structure;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.ToolModel;
import dev.tenon.processor.shape.Reading;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Holds a class's tools to two rules: no secret goes out unsaid, and none is wiped unsaid. */
final class SecretChecks {
  private static final int MOST_NAMED = 5;

  private final Program program;
  private final Report report;
  private final Definitions definitions;
  private final List<ToolModel> tools;

  SecretChecks(Reading reading, List<ToolModel> tools) {
    this.program = reading.program;
    this.report = reading.report;
    this.definitions = reading.definitions();
    this.tools = tools;
  }

  void check() {
    checkResults();
    List<String> hidden = tools.stream().flatMap(tool -> tool.secrecy().hide().stream()).toList();
    if (!hidden.isEmpty()) {
      tools.stream()
          .filter(tool -> !tool.flags().contains("readOnly"))
          .forEach(tool -> checkArguments(tool, hidden));
    }
  }

  /** One secret is one error, however many tools return it. */
  private void checkResults() {
    Map<String, List<ToolModel>> leaks = new LinkedHashMap<>();
    for (ToolModel tool : tools) {
      Reach result = Reach.ofResult(tool, definitions);
      Stream<String> ofMessages =
          MessageField.in(result, program).stream()
              .filter(field -> field.isSecret() && field.findIn(tool.secrecy().hide()).isEmpty())
              .filter(field -> field.findIn(tool.secrecy().show()).isEmpty())
              .map(MessageField::entry);
      Stream<String> ofStructures =
          result
              .structures()
              .flatMap(
                  owner ->
                      owner.properties().stream()
                          .filter(property -> isSecret(owner, property))
                          .filter(
                              property -> find(tool.secrecy().show(), owner, property).isEmpty())
                          .map(
                              property -> owner.traits().simpleName() + "." + property.javaName()));
      Stream.concat(ofStructures, ofMessages)
          .distinct()
          .forEach(secret -> leaks.computeIfAbsent(secret, unused -> new ArrayList<>()).add(tool));
    }
    leaks.forEach(
        (secret, leaking) ->
            report.add(Problem.SECRET_IN_RESULT, leaking.get(0).site(), secret, names(leaking)));
  }

  /** The model has never seen what any tool hides, so it cannot hand that back to another. */
  private void checkArguments(ToolModel tool, List<String> hiddenByAny) {
    Reach arguments = Reach.ofArguments(tool, definitions);
    List<String> unsettled = new ArrayList<>(arguments.withheld());
    unsettled.removeAll(tool.secrecy().hiddenByItself());
    arguments
        .structures()
        .forEach(
            owner ->
                owner.properties().stream()
                    .filter(property -> find(tool.secrecy().show(), owner, property).isEmpty())
                    .flatMap(property -> find(hiddenByAny, owner, property).stream())
                    .forEach(unsettled::add));
    MessageField.in(arguments, program).stream()
        .filter(field -> field.findIn(tool.secrecy().show()).isEmpty())
        .filter(field -> field.findIn(tool.secrecy().hiddenByItself()).isEmpty())
        .flatMap(field -> field.findIn(hiddenByAny).stream())
        .forEach(unsettled::add);
    // A tool that returns the property needs hide for that, which says nothing of its argument.
    Reach result = Reach.ofResult(tool, definitions);
    if (!Report.isSuppressed(Problem.HIDDEN_ARGUMENT, tool.site())) {
      arguments.withheld().stream().filter(result.withheld()::contains).forEach(unsettled::add);
    }
    for (String entry : unsettled) {
      String mend =
          returns(result, entry)
              ? "both hide = \"%1$s\" and show = \"%1$s\" to ask the model for it and keep it out of the result. If null does no harm, write only hide, and @SuppressWarnings(\"%2$s\")"
              : "show = \"%1$s\" to ask the model for it, or hide = \"%1$s\" if null does no harm";
      report.add(
          Problem.HIDDEN_ARGUMENT,
          tool.site(),
          entry,
          tool.name(),
          mend.formatted(entry, Problem.HIDDEN_ARGUMENT.code()));
    }
  }

  private static boolean returns(Reach result, String entry) {
    return result.withheld().contains(entry)
        || result
            .structures()
            .anyMatch(
                owner ->
                    owner.properties().stream()
                        .anyMatch(property -> find(List.of(entry), owner, property).isPresent()));
  }

  private boolean isSecret(Structure owner, Property property) {
    Shape held = innermost(property.slot());
    ScalarKind kind = held instanceof Shape.Scalar scalar ? scalar.kind() : ScalarKind.ANY;
    boolean isHarmless =
        held instanceof Shape.Enumeration
            || kind == ScalarKind.BOOLEAN
            || kind == ScalarKind.DURATION
            || kind == ScalarKind.PERIOD
            || kind.isTime();
    // The class that declares the property counts too, as a Visa is still a CreditCard.
    Stream<String> declaring =
        Stream.ofNullable(property.member())
            .map(Member::owner)
            .filter(ClassName.class::isInstance)
            .map(type -> ((ClassName) type).simpleName());
    return !isHarmless
        && Stream.concat(Stream.of(owner.traits().simpleName()), declaring)
            .anyMatch(
                home ->
                    SecretNames.isSecret(home, property.name(), kind.isNumber())
                        || SecretNames.isSecret(home, property.javaName(), kind.isNumber()));
  }

  /** What a property holds, with its lists and maps looked through. */
  private Shape innermost(Slot slot) {
    Shape shape = slot.onTheWire().shape();
    if (shape instanceof Shape.Sequence sequence) {
      return innermost(sequence.item());
    }
    return shape instanceof Shape.Dictionary map
        ? innermost(map.value())
        : definitions.resolve(shape);
  }

  private static Optional<String> find(List<String> entries, Structure owner, Property property) {
    return Secrecy.find(entries, owner.traits().lineage(), property.name(), property.javaName());
  }

  private static String names(List<ToolModel> tools) {
    String first =
        String.join(", ", tools.stream().limit(MOST_NAMED).map(ToolModel::name).toList());
    int more = tools.size() - MOST_NAMED;
    return more > 0 ? first + " and " + more + " more" : first;
  }
}
