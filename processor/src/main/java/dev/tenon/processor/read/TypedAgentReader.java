package dev.tenon.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.Template;
import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.model.TypedAgent;
import dev.tenon.processor.shape.Adapters;
import dev.tenon.processor.shape.KotlinChecks;
import dev.tenon.processor.shape.Reading;
import dev.tenon.processor.shape.ShapeReader;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.MethodFamily.Declaration;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;

/** Reads an interface with {@code @Prompt} methods. */
public final class TypedAgentReader {
  private static final Set<String> OBJECT_METHODS =
      Set.of("toString()", "hashCode()", "equals(java.lang.Object)");

  private final Reading reading;
  private final Program program;
  private final TypeElement type;
  private final Site site;
  private final Adapters adapters;
  private final List<ToolClass.Source> sources = new ArrayList<>();

  private TypedAgentReader(TypeElement type, Program program, Report report) {
    this.reading = new Reading(program, report, program.packageOf(type));
    this.program = program;
    this.type = type;
    this.site = Site.of(type);
    this.adapters = new Adapters(reading, List.of(type), site);
  }

  /** The agent, if the type declares {@code @Prompt} methods or is an interface that has some. */
  public static Optional<TypedAgent> read(TypeElement type, Program program, Report report) {
    boolean declares =
        program.methods(type).stream().anyMatch(member -> Marks.isOn(member, "Prompt"));
    boolean isInterface = type.getKind() == ElementKind.INTERFACE;
    if (!declares && !(isInterface && program.hasInHierarchy(type, "Prompt"))) {
      return Optional.empty();
    }
    if (!isInterface || type.getModifiers().contains(Modifier.SEALED)) {
      report.add(
          Problem.BAD_AGENT,
          Site.of(type),
          type.getSimpleName(),
          "it is not an open interface. Move its @Prompt methods to one");
      return Optional.empty();
    }
    // A generic interface is implemented through each subinterface that binds it.
    return type.getTypeParameters().isEmpty()
        ? Optional.of(new TypedAgentReader(type, program, report).read())
        : Optional.empty();
  }

  private TypedAgent read() {
    reading.requireVisible(JavaType.declared(type, List.of(), Marks.NONE, false), site);
    List<TypedAgent.Question> questions = new ArrayList<>();
    for (MethodFamily family :
        MethodFamily.of(
            type, program, method -> isAbstract(method) || Marks.isOn(method, "Prompt"))) {
      ExecutableElement last = family.last().method();
      Optional<Declaration> marked = family.marked("Prompt");
      Site here = program.point(site, last);
      if (isAbstract(last) && marked.isPresent() && !last.getTypeParameters().isEmpty()) {
        reading.report.add(
            Problem.TYPE_VARIABLE, here, last.getTypeParameters().get(0).getSimpleName());
      } else if (isAbstract(last) && marked.isPresent()) {
        if (new KotlinChecks(program, reading.report).requireImplementable(last, here)) {
          questions.add(question(family, marked.get(), here));
        }
      } else if (Marks.isOn(last, "Prompt")) {
        reading.report.add(
            Problem.BAD_AGENT,
            here,
            last.getSimpleName(),
            "it has a body. Remove that, or @Prompt");
      } else if (isAbstract(last) && !OBJECT_METHODS.contains(program.erasedSignature(last))) {
        reading.report.add(
            Problem.BAD_AGENT,
            here,
            last.getSimpleName(),
            "it has no @Prompt. Give it one, or a default body");
      }
    }
    Set<String> memberNames = new TreeSet<>();
    program
        .elements
        .getAllMembers(type)
        .forEach(member -> memberNames.add(member.getSimpleName().toString()));
    return new TypedAgent(
        ClassName.get(type),
        Program.generatedName(type, "Agent"),
        questions,
        memberNames,
        sources,
        reading.definitions());
  }

  private TypedAgent.Question question(MethodFamily family, Declaration marked, Site here) {
    ExecutableElement method = marked.method();
    String name = method.getSimpleName().toString();
    MethodDocs docs = MethodDocs.of(family, marked, program);
    if (marked.owner().declaration().equals(type)) {
      sources.add(docs.toSource(method, program));
    }
    ShapeReader input = new ShapeReader(reading, Direction.INPUT, adapters, null);
    ShapeReader output = new ShapeReader(reading, Direction.OUTPUT, adapters, null);
    JavaType returned = family.result(input.types);
    TypedAgent.Reply reply = replyOf(returned);
    Slot answer =
        reply == TypedAgent.Reply.VALUE
            ? input.slot(returned, here.then("the answer to " + name))
            : null;
    if (answer != null && returned.is("java.lang.String") && answer.constraints().isEmpty()) {
      reply = TypedAgent.Reply.TEXT;
      answer = null;
    }
    ExecutableType signature =
        (ExecutableType)
            program.types.asMemberOf(
                (DeclaredType) type.asType(), KotlinMembers.real(family.last().method()));
    return new TypedAgent.Question(
        name,
        Template.parse(Marks.on(method).tenon("Prompt").orElseThrow().text("value", "")),
        new ParameterReader(output).read(family, method, docs, here),
        signature.getParameterTypes().stream().map(TypeName::get).toList(),
        family.last().method().isVarArgs(),
        TypeName.get(signature.getReturnType()),
        reply,
        answer,
        docs.javadoc().returns(),
        here);
  }

  private static TypedAgent.Reply replyOf(JavaType returned) {
    if (returned.name().equals(TypeName.VOID)) {
      return TypedAgent.Reply.NOTHING;
    }
    return returned.is("dev.tenon.agent.Outcome")
        ? TypedAgent.Reply.OUTCOME
        : TypedAgent.Reply.VALUE;
  }

  private static boolean isAbstract(ExecutableElement method) {
    return method.getModifiers().contains(Modifier.ABSTRACT);
  }
}
