package dev.tenon.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.kotlin.StandardLibrary;
import dev.tenon.processor.model.KotlinCall;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Shape;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Writes the calls of Kotlin functions: plainly where Java can, and else through the runtime. */
final class KotlinCode {
  private static final ClassName CALLS = ClassName.get("dev.tenon.tool.spi", "KotlinCalls");

  /** Stands for an argument that is left to its default. */
  private static final CodeBlock DEFAULT =
      CodeBlock.of("$T.DEFAULT", CALLS.nestedClass("Argument"));

  private static final String COROUTINES = "kotlinx.coroutines";

  private KotlinCode() {}

  /**
   * A call of a function that does not suspend.
   *
   * @param instance null for a constructor, or a function that is shown as static
   */
  static CodeBlock call(KotlinCall call, @Nullable CodeBlock instance, List<CodeBlock> arguments) {
    return boxed(call, jvmCall(call, instance, arguments, resultOf(call)));
  }

  /** A call of a tool. One that suspends ends when its coroutine has. */
  static CodeBlock tool(
      KotlinCall call, @Nullable CodeBlock instance, List<CodeBlock> arguments, Helpers helpers) {
    if (!call.target().suspends()) {
      return call(call, instance, arguments);
    }
    List<CodeBlock> passed = new ArrayList<>(arguments);
    passed.add(CodeBlock.of("$$continuation"));
    Shape anything = new Shape.Invalid(ClassName.get(COROUTINES, "Coroutine"));
    CodeBlock run =
        CodeBlock.of(
            "$L(($$scope, $$continuation) ->$W$L)",
            helpers.method("run", anything, KotlinCode::runCoroutine),
            jvmCall(call, instance, passed, ClassName.OBJECT));
    boolean isUnused =
        List.of("void", "java.lang.Void", StandardLibrary.UNIT).contains(call.result().toString());
    return call.target().boxed() != null || isUnused
        ? boxed(call, run)
        : CodeBlock.of("($T) $L", call.result().box(), run);
  }

  /**
   * The argument for a parameter. If that has a default, it stands only where the JSON gives it.
   *
   * @param property null for one that is hidden from the model
   */
  static CodeBlock argument(
      Member called, int index, @Nullable Property property, CodeBlock value) {
    if (called.kotlin() == null || !called.kotlin().defaulted().contains(index)) {
      return value;
    } else if (property == null) {
      return DEFAULT;
    } else if (property.presence() != Property.Presence.KEPT) {
      return value;
    }
    CodeBlock json = ObjectReaders.json(property);
    CodeBlock isGiven =
        property.slot().isOptional()
            ? CodeBlock.of("$L.isStated()", json)
            : Readers.isGiven(property.slot(), json);
    return CodeBlock.of("$L ? $L : $L", isGiven, value, DEFAULT);
  }

  /** What a getter, a field of a value class or an adapter gives for a value. */
  static CodeBlock get(Member member, KotlinCall call, CodeBlock value) {
    if (member.handle() != null) {
      return boxed(call, Code.throughHandle("get", member.handle(), value));
    }
    return member.kind() == Member.Kind.STATIC_METHOD || member.kind() == Member.Kind.CONSTRUCTOR
        ? call(call, null, List.of(value))
        : call(call, value, List.of());
  }

  /** The statement that gives a value to a setter, or to a field of a value class. */
  static CodeBlock set(Member member, KotlinCall call, CodeBlock target, CodeBlock value) {
    if (member.handle() != null) {
      CodeBlock arguments = CodeBlock.of("$L, $T.unboxed($L)", target, CALLS, value);
      return Code.throughHandle("set", member.handle(), arguments);
    } else if (member.kind() == Member.Kind.ENTRY_SETTER) {
      List<CodeBlock> entry = List.of(CodeBlock.of("$$key"), CodeBlock.of("$$value"));
      return CodeBlock.of(
          "($L).forEach(($$key, $$value) -> $L)",
          value,
          jvmCall(call, target, entry, ClassName.OBJECT));
    }
    CodeBlock statement = jvmCall(call, target, List.of(value), ClassName.OBJECT);
    return member.kind() == Member.Kind.CHAINED_SETTER
        ? CodeBlock.of("$L = ($T) $L", target, member.owner(), statement)
        : statement;
  }

  private static CodeBlock jvmCall(
      KotlinCall call, @Nullable CodeBlock instance, List<CodeBlock> arguments, TypeName result) {
    KotlinCall.Target target = call.target();
    KotlinCall.Singleton singleton = target.singleton();
    CodeBlock receiver =
        singleton == null ? instance : CodeBlock.of("$T.$L", singleton.holder(), singleton.field());
    if (receiver != null && target.name().isEmpty()) {
      return receiver;
    } else if (!call.byHandle()) {
      return CodeBlock.of(
          "$L.$L($L)",
          receiver == null ? CodeBlock.of("$T", target.owner()) : receiver,
          target.name(),
          Code.list(arguments));
    }
    List<CodeBlock> passed = new ArrayList<>(arguments);
    call.inlined()
        .forEach(i -> passed.set(i, CodeBlock.of("$T.inlined($L)", CALLS, passed.get(i))));
    return CodeBlock.of(
        "$T.<$T>call($T.lookup(), $T.class,$W$S,$W$L, new $T[] {$L})",
        CALLS,
        result,
        MethodHandles.class,
        target.owner(),
        target.name() + target.descriptor(),
        receiver == null ? "null" : receiver,
        Object.class,
        Code.list(passed));
  }

  private static TypeName resultOf(KotlinCall call) {
    return call.target().boxed() != null || call.result().equals(TypeName.VOID)
        ? ClassName.OBJECT
        : call.result().box();
  }

  private static CodeBlock boxed(KotlinCall call, CodeBlock value) {
    ClassName type = call.target().boxed();
    return type == null
        ? value
        : CodeBlock.of("$T.boxed($T.class, $L,$W$L)", CALLS, type, call.target().nullable(), value);
  }

  /**
   * The coroutine runs on the call's thread, so it has the call's thread locals, and an interrupt
   * cancels it. The call lasts until it has ended, so that sequential tools do not overlap.
   */
  private static void runCoroutine(MethodSpec.Builder method) {
    ClassName builders = ClassName.get(COROUTINES, "BuildersKt");
    TypeName body =
        ParameterizedTypeName.get(
            inKotlin("jvm.functions", "Function2"),
            ClassName.get(COROUTINES, "CoroutineScope"),
            ParameterizedTypeName.get(inKotlin("coroutines", "Continuation"), ClassName.OBJECT),
            ClassName.OBJECT);
    method
        .returns(Object.class)
        .addParameter(body, "body")
        .addException(InterruptedException.class)
        .addStatement("var job = $T.Job(null)", ClassName.get(COROUTINES, "JobKt"))
        .beginControlFlow("try")
        .addStatement("return $T.runBlocking(job, body)", builders)
        .nextControlFlow("catch ($T stopped)", InterruptedException.class)
        .addStatement("job.cancel(($T) null)", CancellationException.class)
        .addStatement(
            "$T.runBlocking($T.INSTANCE, (scope, next) -> job.join(next))",
            builders,
            inKotlin("coroutines", "EmptyCoroutineContext"))
        .addStatement("throw stopped")
        .endControlFlow();
  }

  private static ClassName inKotlin(String within, String simpleName) {
    return ClassName.get(StandardLibrary.name(within), simpleName);
  }
}
