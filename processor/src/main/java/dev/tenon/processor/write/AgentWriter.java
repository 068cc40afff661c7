package dev.tenon.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Parameter;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Shape;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.Template;
import dev.tenon.processor.model.TypedAgent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * Writes {@code XAgent}, which implements an interface of {@code @Prompt} methods over an agent.
 */
public final class AgentWriter {
  private final TypedAgent agent;
  private final Helpers helpers;

  private AgentWriter(TypedAgent agent) {
    this.agent = agent;
    this.helpers = new Helpers(agent.definitions());
  }

  /** The implementation of an interface. */
  public static SourceFile write(TypedAgent agent) {
    return new SourceFile(agent.generated(), new AgentWriter(agent).build(), agent.sources());
  }

  private TypeSpec.Builder build() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(agent.generated())
            .addJavadoc("Implements {@code $L} by asking an agent.\n", agent.name().simpleName())
            .addModifiers(Modifier.PUBLIC)
            .addSuperinterface(agent.name())
            .addField(Spi.AGENT, "agent", Modifier.PRIVATE, Modifier.FINAL)
            .addField(String.class, "conversation", Modifier.PRIVATE, Modifier.FINAL)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addModifiers(Modifier.PRIVATE)
                    .addParameter(Spi.AGENT, "agent")
                    .addParameter(String.class, "conversation")
                    .addStatement("$T.require(getClass(), $S)", Spi.VERSION, Spi.CURRENT_VERSION)
                    .addStatement("this.agent = $T.requireNonNull(agent)", Objects.class)
                    .addStatement("this.conversation = conversation")
                    .build())
            .addMethod(
                factory("Each call is a task of its own.")
                    .addStatement("return new $T(agent, null)", agent.generated())
                    .build())
            .addMethod(
                factory("Each call continues the conversation with this id.")
                    .addParameter(String.class, "conversation")
                    .addStatement(
                        "return new $T(agent, $T.requireNonNull(conversation))",
                        agent.generated(),
                        Objects.class)
                    .build());
    agent.memberNames().forEach(helpers.names::newName);
    type.alwaysQualify(agent.memberNames().toArray(String[]::new));
    String newTask = helpers.names.newName("newTask");
    agent.questions().forEach(question -> type.addMethod(method(question, newTask)));
    type.addMethod(
        MethodSpec.methodBuilder(newTask)
            .addModifiers(Modifier.PRIVATE)
            .returns(Spi.TASK)
            .addParameter(String.class, "input")
            .addStatement("$1T task = $1T.of(input)", Spi.TASK)
            .addStatement(
                "return conversation == null ? task : task.withConversation(conversation)")
            .build());
    helpers.addTo(type);
    return type;
  }

  private MethodSpec.Builder factory(String javadoc) {
    return MethodSpec.methodBuilder("of")
        .addJavadoc("$L\n", javadoc)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(agent.name())
        .addParameter(Spi.AGENT, "agent");
  }

  private MethodSpec method(TypedAgent.Question question, String newTask) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(question.method())
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(question.returnType())
            .varargs(question.varargs());
    Identifiers locals = Code.locals();
    Map<String, CodeBlock> texts = new HashMap<>();
    CodeBlock context = null;
    CodeBlock.Builder values = CodeBlock.builder();
    CodeBlock.Builder files = CodeBlock.builder();
    for (int i = 0; i < question.parameters().size(); i++) {
      Parameter parameter = question.parameters().get(i);
      String name;
      if (parameter instanceof Parameter.Data data) {
        name = Code.local(locals, data.property().javaName());
        texts.put(data.property().name(), text(data.property().slot(), name));
        if (mayHoldMedia(data.property().slot(), new HashSet<>())) {
          files.addStatement(
              "task = task.withMedia($T.filesIn($T.class, $L))",
              Spi.OUTPUT,
              Spi.MEDIA,
              writer(data.property().slot(), name));
        }
      } else if (parameter instanceof Parameter.FromContext given) {
        name = Code.local(locals, given.javaName());
        values.add(".with($T.class, $L)", given.type(), name);
      } else {
        name = locals.newName("context");
        context = CodeBlock.of("$L", name);
      }
      method.addParameter(question.parameterTypes().get(i), name);
    }
    method.addStatement("$T task = $L($L)", Spi.TASK, newTask, input(question.template(), texts));
    method.addCode(files.build());
    if (context != null || !values.isEmpty()) {
      CodeBlock start = context != null ? context : CodeBlock.of("$T.empty()", Spi.TOOL_CONTEXT);
      method.addStatement("task = task.withContext($L$L)", start, values.build());
    }
    return method.addStatement(run(question)).build();
  }

  private CodeBlock run(TypedAgent.Question question) {
    return switch (question.reply()) {
      case NOTHING -> CodeBlock.of("$T unused = agent.run(task).text()", String.class);
      case TEXT -> CodeBlock.of("return agent.run(task).text()");
      case OUTCOME -> CodeBlock.of("return agent.run(task)");
      case VALUE -> {
        Slot answer = requireNonNull(question.answer());
        String type =
            helpers.method(
                "typeOf",
                answer.shape(),
                List.of(answer, question.answerDescription()),
                method -> answerType(method, answer, question.answerDescription()));
        yield CodeBlock.of(
            "return $L", Code.fitted(answer, CodeBlock.of("agent.run(task, $L())", type)));
      }
    };
  }

  private void answerType(MethodSpec.Builder method, Slot answer, String description) {
    TypeName type = ParameterizedTypeName.get(Spi.ANSWER_TYPE, answer.type().box());
    TypeSpec implementation =
        TypeSpec.anonymousClassBuilder("")
            .addSuperinterface(type)
            .addMethod(
                MethodSpec.methodBuilder("schema")
                    .addAnnotation(Override.class)
                    .addModifiers(Modifier.PUBLIC)
                    .returns(String.class)
                    .addCode(
                        "return $L;\n",
                        SchemaWriter.ofValue(answer, description, Direction.INPUT, helpers))
                    .build())
            .addMethod(
                MethodSpec.methodBuilder("read")
                    .addAnnotation(Override.class)
                    .addModifiers(Modifier.PUBLIC)
                    .returns(answer.type().box())
                    .addParameter(String.class, "json")
                    .addStatement(
                        "return $T.readAnswer(json, in ->$W$L)",
                        Spi.VALUE,
                        new Readers(helpers).read(answer, CodeBlock.of("in")))
                    .build())
            .build();
    method.returns(type).addCode("return $L;\n", implementation);
  }

  private static CodeBlock input(Template template, Map<String, CodeBlock> texts) {
    List<CodeBlock> parts = new ArrayList<>(List.of(Code.string(template.texts().get(0))));
    for (int i = 0; i < template.variables().size(); i++) {
      parts.add(requireNonNull(texts.get(template.variables().get(i))));
      String text = template.texts().get(i + 1);
      if (!text.isEmpty()) {
        parts.add(Code.string(text));
      }
    }
    return CodeBlock.join(parts, "$W+ ");
  }

  /** A parameter as the model reads it: a string as it is, and anything else as JSON. */
  private CodeBlock text(Slot slot, String value) {
    if (slot.shape() instanceof Scalar scalar && scalar.kind() == ScalarKind.STRING) {
      return CodeBlock.of("$L", value);
    }
    return CodeBlock.of("$T.promptText($L)", Spi.OUTPUT, writer(slot, value));
  }

  private boolean mayHoldMedia(Slot slot, Set<Shape> seen) {
    Shape shape = slot.shape();
    return shape instanceof Scalar scalar
        ? scalar.kind() == ScalarKind.MEDIA || scalar.kind().isAnyJson()
        : seen.add(shape)
            && helpers.definitions.resolve(shape).parts().stream()
                .anyMatch(part -> mayHoldMedia(part, seen));
  }

  private CodeBlock writer(Slot slot, String value) {
    Slot firm = new Slot(slot.shape(), true, List.of(), false);
    CodeBlock fitted = Code.fitted(slot, CodeBlock.of("$L", value));
    return CodeBlock.of("out -> $L", new Writers(helpers).write(firm, CodeBlock.of("out"), fitted));
  }
}
