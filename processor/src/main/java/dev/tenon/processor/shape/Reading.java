package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Definitions;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Invalid;
import dev.tenon.processor.model.Shape.Reference;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Program;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.lang.model.element.Element;

/** What is shared while one class is read: its problems, and the types that have been defined. */
public final class Reading {
  /** The code that is being compiled. */
  public final Program program;

  /** Where problems go. */
  public final Report report;

  /** Where the generated code will stand, which decides what it can see. */
  public final String packageName;

  private final Map<String, Shape> definitions = new LinkedHashMap<>();

  /** Starts with no definitions. */
  public Reading(Program program, Report report, String packageName) {
    this.program = program;
    this.report = report;
    this.packageName = packageName;
  }

  /** A reference to a definition, which is read the first time only. */
  Shape define(TypeName type, String key, Supplier<Shape> read) {
    if (definitions.putIfAbsent(key, new Invalid(type)) == null) {
      definitions.put(key, read.get());
    }
    return new Reference(type, key);
  }

  /** The types that have been read so far. */
  public Definitions definitions() {
    return new Definitions(Collections.unmodifiableMap(definitions));
  }

  /** Whether generated code may use the member, or name the type. */
  public boolean canSee(Element element) {
    return program.isVisible(element, packageName);
  }

  /** Whether generated code can name the type. If not, that is reported. */
  public boolean requireVisible(JavaType type, Site site) {
    Optional<JavaType> hidden =
        type.flatten().filter(part -> part.isDeclared() && !canSee(part.declaration())).findFirst();
    String place = packageName.isEmpty() ? "the default package" : packageName;
    hidden.ifPresent(part -> report.add(Problem.INACCESSIBLE_TYPE, site, part.display(), place));
    return hidden.isEmpty();
  }

  /** Reports a problem with a type, and gives the shape that stands in for it. */
  Shape refuse(JavaType type, Problem problem, Site site, Object... details) {
    report.add(problem, site, details);
    return new Invalid(type.name());
  }
}
