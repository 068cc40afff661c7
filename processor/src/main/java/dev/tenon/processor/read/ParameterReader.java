package dev.tenon.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.kotlin.KotlinVariable;
import dev.tenon.processor.model.Parameter;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.shape.ConstraintReader;
import dev.tenon.processor.shape.PeerMarks;
import dev.tenon.processor.shape.Presences;
import dev.tenon.processor.shape.Reading;
import dev.tenon.processor.shape.ShapeReader;
import dev.tenon.processor.shape.View;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.LangChain4jPeer;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.ParamMarks;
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
      JavaType declared = family.parameter(index, shapes.types);
      String javaName = docs.names().map(names -> names.get(index)).orElse("arg" + index);
      Site site =
          reading.program.point(from, element).then(method.getSimpleName() + "(" + javaName + ")");
      JavaType type = PeerMarks.value(declared, true, shapes, site);
      if (type.is("dev.tenon.tool.ToolContext")) {
        parameters.add(new Parameter.Context());
      } else if (shapes.peer instanceof LangChain4jPeer
          && type.marks().named(LangChain4jPeer.MEMORY_ID).isPresent()) {
        checkGiven(javaName, type, false, site);
        ClassName holder = ClassName.bestGuess(LangChain4jPeer.INVOCATION);
        parameters.add(new Parameter.MemoryId(javaName, type.erasure(), holder));
      } else if (isInjected(type) || ParamMarks.isFromContext(type.marks())) {
        checkGiven(
            javaName, type, !isInjected(type) && !contextTypes.add(type.erasure().box()), site);
        parameters.add(new Parameter.FromContext(javaName, type.erasure().box()));
      } else {
        if (docs.names().isEmpty() && ParamMarks.name(type.marks()).isEmpty()) {
          reading.report.add(Problem.UNKNOWN_PARAMETER_NAME, from, family.display(shapes.types));
        }
        Property property = property(javaName, type, docs.descriptions().get(index), site);
        boolean hasDefault =
            shapes.isInput()
                && KotlinVariable.hasDefault(
                    KotlinMembers.called(family, method).getParameters().get(index));
        parameters.add(
            new Parameter.Data(
                hasDefault ? Presences.withDefaultArgument(property, type.marks()) : property,
                ParamMarks.acceptsUntrusted(type.marks())));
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
        shapes.slot(type, View.of(marks, reading, site), site),
        ParamMarks.defaultOf(marks),
        Property.Presence.BY_TYPE,
        Property.Omission.NEVER,
        null,
        site);
  }

  /** Whether the tool's own framework passes a value of this type. */
  private boolean isInjected(JavaType type) {
    return shapes.peer != null
        && shapes.peer.injectedTypes().stream()
            .anyMatch(name -> shapes.types.asSuper(type, name).isPresent());
  }

  /** Checks a parameter whose value the caller gives. */
  private void checkGiven(String javaName, JavaType type, boolean isRepeated, Site site) {
    String why = null;
    if (ParamMarks.defaultOf(type.marks()) != null) {
      why = "the call is refused without it, so it can have no default. Remove defaultValue";
    } else if (type.isVariable() || (type.isDeclared() && !type.arguments().isEmpty())) {
      why =
          "it is found by its class, and "
              + type.display()
              + " is generic. Wrap it in a record, or take a ToolContext";
    } else if (isRepeated) {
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
  }
}
