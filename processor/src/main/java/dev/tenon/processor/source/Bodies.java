package dev.tenon.processor.source;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Looks into constructors and methods, which the compiler's model of a class leaves out. */
public final class Bodies {
  private final ProcessingEnvironment environment;
  private final ClassFiles classFiles;
  private final Map<TypeElement, Map<String, Effects>> byClass = new HashMap<>();

  private record Call(TypeElement owner, String key) {}

  Bodies(ProcessingEnvironment environment, ClassFiles classFiles) {
    this.environment = environment;
    this.classFiles = classFiles;
  }

  /**
   * All that it does to an object of the class, with what it calls and the fields' initializers.
   */
  public Effects of(ExecutableElement start, TypeElement type) {
    Effects all = new Effects();
    follow(
        type,
        Effects.key(start.getSimpleName(), start.getParameters().size()),
        type,
        all,
        new HashSet<>());
    return all;
  }

  private void follow(
      @Nullable TypeElement owner, String key, TypeElement type, Effects all, Set<Call> seen) {
    if (owner == null || Program.isPlatform(owner) || !seen.add(new Call(owner, key))) {
      return;
    }
    TypeElement above = (TypeElement) environment.getTypeUtils().asElement(owner.getSuperclass());
    Effects own = byClass.computeIfAbsent(owner, this::read).getOrDefault(key, new Effects());
    all.add(own);
    if (!key.startsWith(Effects.CONSTRUCTOR)) {
      follow(above, key, type, all, seen);
    }
    for (String call : own.calls()) {
      if (call.startsWith(Effects.SUPER + "/")) {
        follow(above, call.replace(Effects.SUPER, Effects.CONSTRUCTOR), type, all, seen);
      } else {
        follow(call.startsWith(Effects.CONSTRUCTOR) ? owner : type, call, type, all, seen);
      }
    }
  }

  private Map<String, Effects> read(TypeElement type) {
    String path = environment.getElementUtils().getBinaryName(type).toString().replace('.', '/');
    // A runtime without the compiler's classes cannot even load the reader of source.
    boolean hasTrees = ModuleLayer.boot().findModule("jdk.compiler").isPresent();
    return (hasTrees
            ? SourceBodies.read(type, environment)
            : Optional.<Map<String, Effects>>empty())
        .or(() -> classFiles.beside(type, path + ".class").map(CompiledBodies::read))
        .orElse(Map.of());
  }
}
