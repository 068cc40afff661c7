package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Marks;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Reports the members that carry no property, where a value or an annotation would be lost. */
final class UnusedMembers {
  private final ShapeReader shapes;
  private final Reading reading;

  UnusedMembers(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  void check(Candidate candidate, String name, Site site) {
    checkOther(candidate.marks(), site);
    Accessor field = candidate.field;
    if (field == null || field.element().getModifiers().contains(Modifier.TRANSIENT)) {
      return;
    }
    if (!shapes.isInput() && candidate.hasFluentGetter) {
      reading.report.add(
          Problem.DROPPED_PROPERTY,
          site,
          name,
          "its accessor is not named as a getter. Mark that with @JsonProperty");
    } else if (shapes.peer != null && (shapes.isInput() || shapes.peer.writesFields())) {
      String why =
          shapes.peer.key()
              + " reaches the field by reflection, which generated code does not. Give it a public "
              + (shapes.isInput() ? "setter" : "getter");
      reading.report.add(Problem.DROPPED_PROPERTY, site, name, why);
    }
  }

  /** Reports the annotations of a member that carries no property. */
  void checkOther(Marks marks, Site site) {
    if (shapes.isInput()) {
      new ConstraintReader(reading, site)
          .ignoreAll(
              marks.only(mark -> !mark.simpleName().equals("NotNull")),
              "the model does not give this value");
    }
  }

  /** Whether an empty object would stand for a class that does hold something. */
  boolean losesEverything(JavaType type, Members members, boolean isVariant) {
    List<Candidate> all = members.all();
    if (all.stream().anyMatch(one -> one.accessor(shapes.direction, reading).isPresent())) {
      return false;
    }
    return all.stream().anyMatch(one -> one.field != null && !one.isHidden(shapes.direction, null))
        || (!isVariant && type.declaration().getModifiers().contains(Modifier.ABSTRACT));
  }
}
