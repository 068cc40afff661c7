package dev.tenon.processor.source;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Finds the syntax tree of a class, which no standard interface gives to a processor. */
final class SourceTrees {
  private SourceTrees() {}

  static Optional<ClassTree> of(TypeElement type, ProcessingEnvironment environment) {
    try {
      return type.getClass().getName().startsWith("org.eclipse.")
          ? parsed(type)
          : trees(environment).map(trees -> trees.getTree(type));
    } catch (ReflectiveOperationException | IOException unavailable) {
      return Optional.empty();
    }
  }

  /** Gradle and IntelliJ wrap javac's environment, and javac takes only its own. */
  private static Optional<Trees> trees(ProcessingEnvironment environment)
      throws IllegalAccessException {
    if (environment.getClass().getName().startsWith("com.sun.tools.javac.")) {
      return Optional.of(Trees.instance(environment));
    }
    Object wrapper =
        Proxy.isProxyClass(environment.getClass())
            ? Proxy.getInvocationHandler(environment)
            : environment;
    for (Field field : wrapper.getClass().getDeclaredFields()) {
      if (field.trySetAccessible() && field.get(wrapper) instanceof ProcessingEnvironment inner) {
        return trees(inner);
      }
    }
    return Optional.empty();
  }

  /** Ecj has no such trees, but names the file, which the JDK can parse. */
  private static Optional<ClassTree> parsed(TypeElement type)
      throws ReflectiveOperationException, IOException {
    String name = String.valueOf(type.getClass().getMethod("getFileName").invoke(type));
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null || !name.endsWith(".java") || !Files.isRegularFile(Path.of(name))) {
      return Optional.empty();
    }
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(ignored -> {}, null, StandardCharsets.UTF_8)) {
      JavacTask task =
          (JavacTask)
              javac.getTask(
                  null,
                  files,
                  ignored -> {},
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjects(name));
      return find(type, task.parse().iterator().next().getTypeDecls());
    }
  }

  private static Optional<ClassTree> find(Element type, List<? extends Tree> topLevel) {
    List<? extends Tree> siblings =
        type.getEnclosingElement() instanceof TypeElement outer
            ? find(outer, topLevel)
                .<List<? extends Tree>>map(ClassTree::getMembers)
                .orElse(List.of())
            : topLevel;
    return siblings.stream()
        .filter(ClassTree.class::isInstance)
        .map(ClassTree.class::cast)
        .filter(tree -> tree.getSimpleName().toString().contentEquals(type.getSimpleName()))
        .findFirst();
  }
}
