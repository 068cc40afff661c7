package dev.tenon.processor.read;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Parameter;
import dev.tenon.processor.model.Property;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;

/** Reads the parameters of one tool, or of one typed agent's method. */
final class ParameterReader {
  private final ShapeReader shapes;
  private final Reading reading;
  private final Set<TypeName> contextTypes = new HashSet<>();

  ParameterReader(ShapeReader shapes) {
    this.shapes = shapes;
    this.reading = shapes.reading;
  }

  List<Parameter> read(MethodFamily family, ExecutableElement method, MethodDocs docs, Site from) {
    List<Parameter> parameters = new ArrayList<>();
    for (VariableElement element : method.getParameters()) {
      int index = parameters.size();
      JavaType type = family.parameter(index, shapes.types);
      String javaName = docs.names().map(names -> names.get(index)).orElse("arg" + index);
      Site site =
          reading.program.point(from, element).then(method.getSimpleName() + "(" + javaName + ")");
      if (type.is("dev.tenon.tool.ToolContext")) {
        parameters.add(new Parameter.Context());
      } else if (ParamMarks.isFromContext(type.marks())) {
        parameters.add(fromContext(javaName, type, site));
      } else {
        if (docs.names().isEmpty() && ParamMarks.name(type.marks()).isEmpty()) {
          reading.report.add(Problem.UNKNOWN_PARAMETER_NAME, from, family.display(shapes.types));
        }
        parameters.add(
            new Parameter.Data(property(javaName, type, docs.descriptions().get(index), site)));
      }
    }
    return parameters;
  }

  private Property property(String javaName, JavaType type, String javadoc, Site site) {
    Marks marks = type.marks();
    return new Property(
        ParamMarks.name(marks).orElse(javaName),
        javaName,
        ParamMarks.aliases(marks),
        ParamMarks.description(marks).orElse(javadoc),
        shapes.slot(type, site),
        ParamMarks.defaultOf(marks),
        Property.Omission.NEVER,
        null,
        site);
  }

  private Parameter fromContext(String javaName, JavaType type, Site site) {
    String why = null;
    if (ParamMarks.defaultOf(type.marks()) != null) {
      why = "the call is refused without it, so it can have no default. Remove defaultValue";
    } else if (type.isVariable() || (type.isDeclared() && !type.arguments().isEmpty())) {
      why =
          "it is found by its class, and "
              + type.display()
              + " is generic. Wrap it in a record, or take a ToolContext";
    } else if (!contextTypes.add(type.erasure().box())) {
      why =
          "it is found by its class, and an earlier parameter has the same. Wrap each in a record";
    }
    if (why != null) {
      reading.report.add(Problem.BAD_CONTEXT_PARAMETER, site, javaName, why);
    }
    reading.requireVisible(type, site);
    new ConstraintReader(reading, site)
        .ignoreAll(
            type.marks().only(mark -> !mark.simpleName().equals("NotNull")),
            "the model does not give this value");
    return new Parameter.FromContext(javaName, type.erasure().box());
  }
}
