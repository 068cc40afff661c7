package dev.tenon.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Creator;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;

/** How one record or bean is made from its properties. */
final class Construction {
  private final Member maker;
  private final List<Candidate> fed;

  private Construction(Member maker, List<Candidate> fed) {
    this.maker = maker;
    this.fed = fed;
  }

  /**
   * Chooses the creator, and ties each of its parameters to the candidate that feeds it. Gives
   * nothing once the reason has been reported.
   */
  static Optional<Construction> plan(
      ShapeReader shapes, JavaType type, Members members, Site site) {
    Reading reading = shapes.reading;
    Creators creators = new Creators(shapes, type);
    ExecutableElement maker = creators.choose(members, site).orElse(null);
    if (maker == null) {
      return Optional.empty();
    }
    Optional<List<String>> names = creators.parameterNames(maker);
    if (names.isEmpty()) {
      reading.report.add(Problem.UNKNOWN_PARAMETER_NAME, site, type.display());
      return Optional.empty();
    }
    List<Candidate> fed = new ArrayList<>();
    for (String name : names.get()) {
      JavaType parameter = creators.parameter(maker, fed.size());
      boolean isComponent =
          type.declaration().getKind() == ElementKind.RECORD && members.isReadable(name);
      Candidate candidate =
          members.fedBy(name, isComponent ? Optional.empty() : ParamMarks.name(parameter.marks()));
      candidate.parameter = new Accessor(maker.getParameters().get(fed.size()), type, parameter);
      candidate.parameterJavadoc = reading.program.javadoc(maker).parameter(name);
      fed.add(candidate);
    }
    return Optional.of(new Construction(creators.member(maker), fed));
  }

  Creator creator(Map<Candidate, Property> properties) {
    List<Creator.Argument> arguments = new ArrayList<>();
    for (Candidate candidate : fed) {
      Property property = properties.get(candidate);
      TypeName type = requireNonNull(candidate.parameter).type().erasure();
      arguments.add(new Creator.Argument(type, property == null ? null : property.name()));
    }
    return new Creator(maker, arguments);
  }
}
