package dev.tenon.processor.source;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Reads the {@link Effects} of the constructors and methods of a class that came as source. */
final class SourceBodies extends TreeScanner<@Nullable Void, Effects> {
  private final Set<String> locals = new HashSet<>();

  private SourceBodies() {}

  static Optional<Map<String, Effects>> read(TypeElement type, ProcessingEnvironment environment) {
    return SourceTrees.of(type, environment).map(SourceBodies::read);
  }

  private static Map<String, Effects> read(ClassTree type) {
    Map<String, Effects> byKey = new HashMap<>();
    Effects initializers = new Effects();
    for (Tree member : type.getMembers()) {
      if (member instanceof VariableTree field && isValue(field.getInitializer())) {
        initializers.fields().add(field.getName().toString());
      } else if (member instanceof BlockTree block && !block.isStatic()) {
        new SourceBodies().scan(block, initializers);
      } else if (member instanceof MethodTree method) {
        String key = Effects.key(method.getName(), method.getParameters().size());
        new SourceBodies().scan(method, byKey.computeIfAbsent(key, first -> new Effects()));
      }
    }
    if (byKey.keySet().stream().noneMatch(SourceBodies::isConstructor)) {
      byKey.put(Effects.key(Effects.CONSTRUCTOR, 0), new Effects());
    }
    byKey.forEach(
        (key, effects) -> {
          if (isConstructor(key)) {
            effects.add(initializers);
            if (effects.calls().stream().noneMatch(SourceBodies::isConstructor)) {
              effects.calls().add(Effects.key(Effects.SUPER, 0));
            }
          }
        });
    return byKey;
  }

  @Override
  public @Nullable Void visitVariable(VariableTree variable, Effects effects) {
    locals.add(variable.getName().toString());
    return super.visitVariable(variable, effects);
  }

  @Override
  public @Nullable Void visitAssignment(AssignmentTree assignment, Effects effects) {
    ExpressionTree target = assignment.getVariable();
    if (isValue(assignment.getExpression()) && !locals.contains(target.toString())) {
      ownName(target).ifPresent(effects.fields()::add);
    }
    return super.visitAssignment(assignment, effects);
  }

  @Override
  public @Nullable Void visitMethodInvocation(MethodInvocationTree call, Effects effects) {
    Optional<String> own = ownName(call.getMethodSelect());
    if (own.isPresent()) {
      String name = own.get().equals("this") ? Effects.CONSTRUCTOR : own.get();
      effects.calls().add(Effects.key(name, call.getArguments().size()));
    } else if (call.getMethodSelect() instanceof MemberSelectTree select) {
      effects.otherCalls().add(select.getIdentifier().toString());
    }
    return super.visitMethodInvocation(call, effects);
  }

  @Override
  public @Nullable Void visitAnnotation(AnnotationTree annotation, Effects effects) {
    return null; // Its members look like assignments.
  }

  @Override
  public @Nullable Void visitClass(ClassTree local, Effects effects) {
    return null;
  }

  @Override
  public @Nullable Void visitLambdaExpression(LambdaExpressionTree lambda, Effects effects) {
    return null;
  }

  /** The name in {@code x}, {@code this.x} or {@code super.x}. */
  private static Optional<String> ownName(ExpressionTree tree) {
    if (tree instanceof MemberSelectTree select
        && select.getExpression() instanceof IdentifierTree owner
        && Set.of("this", "super").contains(owner.getName().toString())) {
      return Optional.of(select.getIdentifier().toString());
    }
    return tree instanceof IdentifierTree name
        ? Optional.of(name.getName().toString())
        : Optional.empty();
  }

  private static boolean isValue(@Nullable ExpressionTree tree) {
    return tree != null && tree.getKind() != Tree.Kind.NULL_LITERAL;
  }

  private static boolean isConstructor(String key) {
    return key.startsWith(Effects.CONSTRUCTOR) || key.startsWith(Effects.SUPER + "/");
  }
}
