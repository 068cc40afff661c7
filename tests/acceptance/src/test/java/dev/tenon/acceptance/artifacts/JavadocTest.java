package dev.tenon.acceptance.artifacts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PROTECTED;
import static javax.lang.model.element.Modifier.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.tenon.acceptance.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every type and member of the API has a comment, unless it overrides one. */
class JavadocTest {
  private final List<String> undocumented = new ArrayList<>();

  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.tenon.acceptance.Artifact#libraries")
  void nothingPublicLacksJavadoc(Artifact artifact) throws IOException {
    read(artifact.apiSources());

    assertThat(undocumented).as("what has no Javadoc in %s", artifact).isEmpty();
  }

  @Test
  void whatLacksItIsFound(@TempDir Path folder) throws IOException {
    String source =
        """
        public class A {
          protected int field;
          public A() {}
          /** Has it. */ public void told() {}
          @Override public String toString() { return ""; }
          void hidden() {}
          /** Has it. */ public interface I { void method(); private void hidden() {} }
          /** Has it. */ public enum E { ONE }
          /** Has it. */ public record R(int component) { public R {} }
          static class Hidden { public void method() {} }
        }
        """;

    read(List.of(Files.writeString(folder.resolve("A.java"), source)));

    assertThat(undocumented)
        .containsExactly("A", "A.field", "A.<init>()", "A.I.method()", "A.E.ONE");
  }

  private void read(List<Path> sources) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      JavacTask task =
          (JavacTask)
              compiler.getTask(
                  null,
                  files,
                  null,
                  List.of("-proc:none", "-cp", "."),
                  null,
                  files.getJavaFileObjectsFromPaths(sources));
      for (CompilationUnitTree unit : task.parse()) {
        for (Tree type : unit.getTypeDecls()) {
          visit(new TreePath(new TreePath(unit), type), "", Trees.instance(task));
        }
      }
    }
  }

  private void visit(TreePath path, String owner, Trees trees) {
    Tree tree = path.getLeaf();
    if (tree instanceof ClassTree type && isApi(type.getModifiers(), path)) {
      require(path, owner + type.getSimpleName(), trees);
      for (Tree member : type.getMembers()) {
        visit(new TreePath(path, member), owner + type.getSimpleName() + ".", trees);
      }
    } else if (tree instanceof VariableTree field && isApi(field.getModifiers(), path)) {
      require(path, owner + field.getName(), trees);
    } else if (tree instanceof MethodTree method
        && isApi(method.getModifiers(), path)
        && !isToldElsewhere(method, path)) {
      require(path, "%s%s(%s)".formatted(owner, method.getName(), method.getParameters()), trees);
    }
  }

  private void require(TreePath path, String name, Trees trees) {
    String comment = trees.getDocComment(path);
    if (comment == null || comment.isBlank()) {
      undocumented.add(name);
    }
  }

  private static boolean isApi(ModifiersTree modifiers, TreePath path) {
    Set<Modifier> flags = modifiers.getFlags();
    Tree.Kind owner = path.getParentPath().getLeaf().getKind();
    return (owner == Tree.Kind.INTERFACE || owner == Tree.Kind.ANNOTATION_TYPE)
        ? !flags.contains(PRIVATE)
        : flags.contains(PUBLIC) || flags.contains(PROTECTED);
  }

  /** An override has its supertype's comment, and a record's constructor has the record's. */
  private static boolean isToldElsewhere(MethodTree method, TreePath path) {
    return method.getModifiers().toString().contains("@Override")
        || (method.getReturnType() == null
            && path.getParentPath().getLeaf().getKind() == Tree.Kind.RECORD);
  }
}
