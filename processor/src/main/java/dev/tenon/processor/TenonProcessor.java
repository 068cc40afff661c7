package dev.tenon.processor;

import static java.util.stream.Collectors.joining;

import com.google.auto.service.AutoService;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.lock.Lock;
import dev.tenon.processor.source.KeptDocs;
import dev.tenon.processor.source.MissingType;
import dev.tenon.processor.source.Peers;
import dev.tenon.processor.source.Program;
import dev.tenon.processor.write.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Writes the toolsets and typed agents of a compilation.
 *
 * <p>It asks to see every class, since one that only inherits its tools has no annotation. A class
 * with an error or a missing type is tried again in each round, and reported in the last: an
 * earlier error would end the rounds, and so hide the errors of classes that were waiting.
 */
@AutoService(Processor.class)
public final class TenonProcessor extends AbstractProcessor {
  private final Set<String> sources = new HashSet<>();
  private final Set<String> documented = new HashSet<>();
  private final Set<String> printed = new HashSet<>();

  /** Names, since an element may be stale in the next round. */
  private final Set<Named> waiting = new LinkedHashSet<>();

  private final Set<Named> finished = new LinkedHashSet<>();

  private record Named(String module, String name) {}

  /** The compiler calls this. */
  public TenonProcessor() {}

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Set.of(Peers.OPTION, Peers.EXCEPT, Lock.OPTION, Lock.UPDATE);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    Set<String> fresh = new HashSet<>();
    List<TypeElement> types = new ArrayList<>();
    waiting.forEach(one -> Optional.ofNullable(find(one)).ifPresent(types::add));
    waiting.clear();
    for (TypeElement root : ElementFilter.typesIn(round.getRootElements())) {
      fresh.add(root.getQualifiedName().toString());
      addWithNested(root, types);
    }
    sources.addAll(fresh);
    Peers peers = new Peers(processingEnv.getOptions());
    peers
        .mistake()
        .filter(printed::add)
        .ifPresent(error -> processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, error));
    Program program = new Program(processingEnv, peers, sources, fresh);
    for (TypeElement type : types) {
      Report report = new Report();
      boolean isDone = process(type, program, report);
      (isDone ? finished : waiting).add(nameOf(type));
      if (isDone || round.processingOver()) {
        report.print(processingEnv.getMessager(), printed);
      }
    }
    if (round.processingOver()
        && waiting.isEmpty()
        && !round.errorRaised()
        && processingEnv.getOptions().containsKey(Lock.OPTION)) {
      new Lock(processingEnv, program)
          .check(finished.stream().map(this::find).filter(Objects::nonNull).toList());
    }
    return false;
  }

  /** Whether the class is done with. If not, the report says why. */
  private boolean process(TypeElement type, Program program, Report report) {
    Site site = Site.of(type);
    try {
      if (!type.getNestingKind().isNested() && documented.add(type.toString())) {
        new KeptDocs(processingEnv).keep(type);
      }
      List<SourceFile> files = new Pipeline(program, type, report).run();
      if (report.hasErrors()) {
        return false;
      }
      files.forEach(file -> write(file, type, report));
    } catch (MissingType missing) {
      // A class that merely has a missing supertype is the compiler's to report.
      if (program.usesTenon(type)) {
        missing.addTo(report, site);
      }
      return false;
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError fault) {
      report.add(Problem.PROCESSOR_FAULT, site, type.getSimpleName(), trace(fault));
      return false;
    }
    return true;
  }

  private void write(SourceFile file, TypeElement origin, Report report) {
    try {
      file.writeTo(processingEnv.getFiler(), origin);
    } catch (IOException e) {
      report.add(Problem.NAME_TAKEN, Site.of(origin), file.name(), String.valueOf(e.getMessage()));
    }
  }

  private Named nameOf(TypeElement type) {
    ModuleElement module = processingEnv.getElementUtils().getModuleOf(type);
    return new Named(
        module == null ? "" : module.getQualifiedName().toString(),
        type.getQualifiedName().toString());
  }

  private @Nullable TypeElement find(Named type) {
    Elements elements = processingEnv.getElementUtils();
    ModuleElement module =
        type.module().isEmpty() ? null : elements.getModuleElement(type.module());
    return module == null
        ? elements.getTypeElement(type.name())
        : elements.getTypeElement(module, type.name());
  }

  private static void addWithNested(TypeElement type, List<TypeElement> types) {
    types.add(type);
    ElementFilter.typesIn(type.getEnclosedElements())
        .forEach(nested -> addWithNested(nested, types));
  }

  private static String trace(Throwable fault) {
    return Arrays.stream(fault.getStackTrace())
        .limit(12)
        .map(frame -> "\n  at " + frame)
        .collect(joining("", fault.toString(), ""));
  }
}
