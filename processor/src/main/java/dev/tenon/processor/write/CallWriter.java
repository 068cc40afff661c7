package dev.tenon.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.Parameter;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.model.Shape.Maybe;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.ToolModel;
import dev.tenon.processor.model.Wrapper;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the method that carries out one tool's call: read, ask, run, write. */
final class CallWriter {
  private static final ClassName TYPE_REFERENCE =
      ClassName.get("org.springframework.core", "ParameterizedTypeReference");

  private final Helpers helpers;
  private final Readers readers;
  private final ToolModel tool;
  private final MethodSpec.Builder method;

  CallWriter(Helpers helpers, Readers readers, ToolModel tool, @Nullable TypeName target) {
    this.helpers = helpers;
    this.readers = readers;
    this.tool = tool;
    this.method =
        MethodSpec.methodBuilder(helpers.names.newName("call" + Code.capitalized(tool.name())))
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .returns(Spi.TOOL_RESULT)
            .addException(Throwable.class);
    if (target != null) {
      method.addParameter(target, "target");
    }
    method.addParameter(Spi.CALL, "call");
  }

  MethodSpec write() {
    List<CodeBlock> arguments = readArguments();
    method
        .beginControlFlow("if (!call.mayRun())")
        .addStatement("return call.notRun($L)", fromModel(arguments))
        .endControlFlow();
    Secrecy secrecy = tool.secrecy();
    if (tool.result().value() != null && !(secrecy.hide().isEmpty() && secrecy.show().isEmpty())) {
      method.addStatement(
          "call.hideAndShow($1T.of($2L), $1T.of($3L))",
          List.class,
          Code.strings(secrecy.hide()),
          Code.strings(secrecy.show()));
    }
    if (tool.result().view() != null) {
      method.addStatement("call.view($T.class)", tool.result().view());
    }
    CodeBlock invocation = invocation(arguments);
    for (Wrapper wrapper : tool.result().wrappers()) {
      invocation = CodeBlock.of("call.$L($L)", wrapper.opener(), invocation);
    }
    writeResult(invocation);
    return method.build();
  }

  private CodeBlock invocation(List<CodeBlock> arguments) {
    Member called = tool.method();
    boolean isStatic = called.kind() == Member.Kind.STATIC_METHOD;
    if (called.kotlin() != null) {
      return KotlinCode.tool(
          called.kotlin(), isStatic ? null : CodeBlock.of("target"), arguments, helpers);
    }
    return isStatic
        ? Code.call(called, arguments)
        : CodeBlock.of("target.$L($L)", called.name(), Code.list(arguments));
  }

  private List<CodeBlock> readArguments() {
    List<Property> required =
        tool.properties().stream().filter(one -> one.isRequired(Direction.INPUT)).toList();
    if (required.size() == 1) {
      Property only = required.get(0);
      String source = only.slot().takesText() ? "argumentsOrText" : "argumentsOr";
      method.addStatement("$T in = call.$L($L)", Spi.VALUE, source, Code.literal(only.name()));
    } else {
      method.addStatement("$T in = call.arguments()", Spi.VALUE);
    }
    method.addStatement(readers.begin(method, tool.properties(), false));
    Identifiers locals = Code.locals();
    List<CodeBlock> arguments = new ArrayList<>();
    for (Parameter parameter : tool.parameters()) {
      if (parameter instanceof Parameter.Data data) {
        CodeBlock value = readers.declare(method, locals, data.property());
        arguments.add(KotlinCode.argument(tool.method(), arguments.size(), data.property(), value));
      } else if (parameter instanceof Parameter.FromContext given) {
        String name = Code.local(locals, given.javaName());
        method.addStatement("$1T $2L = call.fromContext($1T.class)", given.type(), name);
        arguments.add(CodeBlock.of("$L", name));
      } else if (parameter instanceof Parameter.MemoryId id) {
        String name = Code.local(locals, id.javaName());
        method.addStatement("$1T $2L = call.fromContext($1T.class)", id.holder(), name);
        arguments.add(
            id.type().equals(ClassName.OBJECT)
                ? CodeBlock.of("$L.chatMemoryId()", name)
                : CodeBlock.of("($T) $L.chatMemoryId()", id.type(), name));
      } else {
        arguments.add(CodeBlock.of("call.context()"));
      }
    }
    return arguments;
  }

  /** Those of the arguments that the model gives, as an array. */
  private CodeBlock fromModel(List<CodeBlock> arguments) {
    List<CodeBlock> given =
        IntStream.range(0, arguments.size())
            .filter(i -> tool.parameters().get(i) instanceof Parameter.Data)
            .mapToObj(arguments::get)
            .toList();
    return CodeBlock.of("new $T[] {$L}", Object.class, Code.list(given));
  }

  private void writeResult(CodeBlock invocation) {
    Slot result = tool.result().value();
    if (tool.result().converter() != null) {
      writeConverted(invocation, tool.result().converter());
    } else if (result == null) {
      method.addStatement(invocation).addStatement("return $T.done()", Spi.TOOL_RESULT);
    } else if (isPlain(result)) {
      method.addStatement("return call.result($L)", invocation);
    } else {
      // Only a stage keeps its value's type, and a raw argument erases even that.
      boolean isRaw = tool.properties().stream().anyMatch(one -> one.slot().loose());
      boolean erased =
          tool.result().wrappers().stream().anyMatch(one -> isRaw || one != Wrapper.STAGE);
      Slot cast = new Slot(result.shape(), true, List.of(), result.loose() || erased);
      Slot firm = new Slot(result.shape(), true, List.of(), false);
      method
          .addStatement("$T result =$W$L", result.type(), Code.fitted(cast, invocation))
          .addStatement("$T out = call.returned()", Spi.OUTPUT)
          .addStatement(
              new Writers(helpers).write(firm, CodeBlock.of("out"), CodeBlock.of("result")))
          .addStatement("return call.written(out)");
    }
  }

  /** Whether the value's own class says all about how it is written. */
  private static boolean isPlain(Slot result) {
    if (result.shape() instanceof Maybe maybe) {
      return isPlain(maybe.value());
    }
    return result.shape() instanceof Scalar scalar
        && scalar.codec() == null
        && (result.type().isPrimitive()
            || scalar.kind() == ScalarKind.STRING
            || scalar.kind() == ScalarKind.MEDIA
            || scalar.kind().isAnyJson());
  }

  private void writeConverted(CodeBlock invocation, ToolModel.Converter converter) {
    TypeName returned = converter.returned();
    boolean isVoid = returned.equals(TypeName.VOID);
    CodeBlock type =
        returned.toString().contains("<")
            ? CodeBlock.of("new $T<$T>() {}.getType()", TYPE_REFERENCE, returned)
            : CodeBlock.of("$T.class", returned);
    method
        .addStatement(
            isVoid ? invocation : CodeBlock.of("$T result =$W$L", Object.class, invocation))
        .addStatement("call.returned()")
        .addStatement(
            "return call.result(new $T().convert($L, $L))",
            converter.type(),
            isVoid ? "null" : "result",
            type);
  }
}
