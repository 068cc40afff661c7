package dev.tenon.processor.read;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.ToolModel;
import dev.tenon.processor.shape.Reading;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.Program;
import dev.tenon.processor.source.SpringAiPeer;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Reads the {@code resultConverter} of Spring AI's {@code @Tool}, which may be hiding data. */
final class ResultConverters {
  private ResultConverters() {}

  static Optional<ToolModel.Converter> of(
      MethodFamily family, JavaType returned, Reading reading, Site site) {
    return family
        .specificFirst()
        .flatMap(one -> springTool(one.method(), reading.program).stream())
        .limit(1)
        .flatMap(tool -> tool.types("resultConverter").stream())
        .map(named -> (TypeElement) reading.program.types.asElement(named))
        .filter(type -> !type.getQualifiedName().contentEquals(SpringAiPeer.DEFAULT_CONVERTER))
        .findFirst()
        .map(type -> converter(type, returned, reading, site));
  }

  private static Optional<Mark> springTool(ExecutableElement method, Program program) {
    return program.peers.at(method).stream()
        .filter(SpringAiPeer.class::isInstance)
        .findFirst()
        .flatMap(peer -> Marks.on(method).named(peer.toolAnnotation()));
  }

  private static ToolModel.Converter converter(
      TypeElement type, JavaType returned, Reading reading, Site site) {
    boolean canBeMade =
        reading.canSee(type)
            && !type.getModifiers().contains(Modifier.ABSTRACT)
            && (type.getNestingKind() == NestingKind.TOP_LEVEL || Program.isStatic(type))
            && ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .anyMatch(made -> made.getParameters().isEmpty() && reading.canSee(made));
    if (!canBeMade) {
      reading.report.add(Problem.BAD_CONVERTER, site, type.getSimpleName());
    }
    reading.requireVisible(returned, site);
    boolean unbound = returned.flatten().anyMatch(JavaType::isVariable);
    return new ToolModel.Converter(
        ClassName.get(type), unbound ? ClassName.OBJECT : returned.name());
  }
}
