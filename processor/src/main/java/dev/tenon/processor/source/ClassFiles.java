package dev.tenon.processor.source;

import com.palantir.javapoet.ClassName;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/** Finds the class files of compiled types, through the {@code Filer} as build tools ask. */
final class ClassFiles {
  private final ProcessingEnvironment environment;
  private final Map<TypeElement, Optional<ClassFile>> found = new HashMap<>();

  ClassFiles(ProcessingEnvironment environment) {
    this.environment = environment;
  }

  Optional<ClassFile> find(TypeElement type) {
    return found.computeIfAbsent(type, this::read);
  }

  /** Whether the type has neither a class file that can be read nor source on the search path. */
  boolean isLost(TypeElement type) {
    String source = ClassName.get(type).topLevelClassName().canonicalName().replace('.', '/');
    return find(type).isEmpty()
        && bytes(StandardLocation.SOURCE_PATH, "", source + ".java").isEmpty()
        && bytes(StandardLocation.CLASS_PATH, "", source + ".java").isEmpty();
  }

  private Optional<ClassFile> read(TypeElement type) {
    Elements elements = environment.getElementUtils();
    String path = elements.getBinaryName(type).toString().replace('.', '/') + ".class";
    try {
      return beside(type, path)
          .or(() -> platformBytes(path))
          .map(bytes -> new ClassFile(bytes, elements, environment.getTypeUtils()));
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      return Optional.empty();
    }
  }

  /** A file of the jar, folder or module that has the type. */
  Optional<byte[]> beside(TypeElement type, String path) {
    ModuleElement module = environment.getElementUtils().getModuleOf(type);
    String prefix = module == null || module.isUnnamed() ? "" : module.getQualifiedName() + "/";
    return bytes(StandardLocation.CLASS_PATH, "", path)
        .or(() -> bytes(StandardLocation.MODULE_PATH, prefix, path))
        .or(() -> bytes(StandardLocation.CLASS_OUTPUT, "", path));
  }

  private static Optional<byte[]> platformBytes(String path) {
    try (InputStream in = ClassLoader.getPlatformClassLoader().getResourceAsStream(path)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  Optional<byte[]> bytes(StandardLocation location, String module, String path) {
    try (InputStream in =
        environment.getFiler().getResource(location, module, path).openInputStream()) {
      return Optional.of(in.readAllBytes());
    } catch (IOException | RuntimeException notThere) {
      // Compilers differ in what they throw for a location that they do not have.
      return Optional.empty();
    }
  }
}
