package dev.tenon.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.kotlin.StandardLibrary;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.model.ScalarKind;
import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.model.Shape.Scalar;
import dev.tenon.processor.model.Slot;
import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.model.ToolModel;
import dev.tenon.processor.shape.Adapters;
import dev.tenon.processor.shape.ConstraintReader;
import dev.tenon.processor.shape.KotlinChecks;
import dev.tenon.processor.shape.PeerMarks;
import dev.tenon.processor.shape.Reading;
import dev.tenon.processor.shape.ShapeReader;
import dev.tenon.processor.shape.View;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.MethodFamily.Declaration;
import dev.tenon.processor.source.MissingType;
import dev.tenon.processor.source.Peer;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Reads a class with tools, its own or inherited. */
public final class ToolClassReader {
  private static final List<String> FLAGS =
      List.of(
          "readOnly", "idempotent", "sequential", "requiresApproval", "returnDirect", "untrusted");

  private final Reading reading;
  private final Program program;
  private final TypeElement type;
  private final Site site;
  private final List<TypeElement> adapterHolders = new ArrayList<>();
  private final Map<List<TypeElement>, Adapters> adapters = new HashMap<>();

  private ToolClassReader(Reading reading, TypeElement type, Site site) {
    this.reading = reading;
    this.program = reading.program;
    this.type = type;
    this.site = site;
    adapterHolders.add(type);
  }

  /** The class, if it has tools. Adapters and {@code @Param}s that stand alone are checked too. */
  public static Optional<ToolClass> read(TypeElement type, Program program, Report report) {
    Reading reading = new Reading(program, report, program.packageOf(type));
    ToolClassReader reader = new ToolClassReader(reading, type, Site.of(type));
    new KotlinChecks(program, report).checkSource(type);
    ToolMethods.check(type, program, report);
    List<ToolMethod> tools = ToolMethods.of(type, program);
    reader.checkStrays(tools);
    boolean onlyInherits = tools.stream().noneMatch(reader::isDeclaredHere);
    if (tools.isEmpty() || (onlyInherits && !reading.canSee(type))) {
      return Optional.empty();
    }
    return Optional.of(reader.read(tools, Program.generatedName(type, "Toolset")));
  }

  /** Reads tools of a class that has no toolset for them, for one beside the holder. */
  static ToolClass readAs(
      ClassName generated,
      TypeElement type,
      List<ToolMethod> tools,
      TypeElement holder,
      Program program,
      Report report,
      Site site) {
    Reading reading = new Reading(program, report, generated.packageName());
    ToolClassReader reader = new ToolClassReader(reading, type, site);
    reader.adapterHolders.add(holder);
    return reader.read(tools, generated);
  }

  /** The type of the instance that the tools need, or null if they are all static. */
  static @Nullable TypeName targetOf(TypeElement type, List<ToolMethod> tools) {
    if (tools.stream().allMatch(tool -> Program.isStatic(tool.family().last().method()))) {
      return null;
    }
    TypeName[] wildcards = new TypeName[type.getTypeParameters().size()];
    Arrays.fill(wildcards, WildcardTypeName.subtypeOf(Object.class));
    ClassName name = ClassName.get(type);
    return wildcards.length == 0 ? name : ParameterizedTypeName.get(name, wildcards);
  }

  /** Whether the tool's signature has a variable of the class, which only a subclass can bind. */
  static boolean isUnbound(MethodFamily tool, JavaTypes types) {
    return Stream.concat(
            Stream.of(tool.result(types)),
            IntStream.range(0, tool.last().method().getParameters().size())
                .mapToObj(i -> tool.parameter(i, types)))
        .flatMap(JavaType::flatten)
        .anyMatch(
            part ->
                part.element() instanceof TypeParameterElement variable
                    && variable.getGenericElement() instanceof TypeElement);
  }

  private ToolClass read(List<ToolMethod> methods, ClassName generated) {
    JavaTypes types = new JavaTypes(program, Direction.INPUT);
    reading.requireVisible(JavaType.declared(type, List.of(), Marks.NONE, false), site);
    boolean extensible =
        type.getKind() != ElementKind.RECORD && !type.getModifiers().contains(Modifier.FINAL);
    boolean unbound = false;
    List<ToolModel> tools = new ArrayList<>();
    List<ToolClass.Source> sources = new ArrayList<>();
    ToolNames names = new ToolNames(type, methods, program);
    Map<String, String> qualifiers = new LinkedHashMap<>();
    List<String> hidden =
        methods.stream()
            .flatMap(one -> ToolSettings.of(one, program, (what, why) -> {}).texts("hide").stream())
            .distinct()
            .toList();
    for (ToolMethod method : methods) {
      Declaration declared = method.declared(program);
      MethodDocs docs = method.docs(declared, program);
      names.qualifier(method).ifPresent(qualifier -> qualifiers.put(names.of(method), qualifier));
      try {
        boolean waits = extensible && isUnbound(method.family(), types);
        unbound |= waits;
        tools.add(tool(method, names.of(method), docs, hidden, waits));
      } catch (MissingType missing) {
        missing.addTo(reading.report, program.point(site, declared.method()));
      }
      if (isDeclaredHere(method)) {
        sources.add(docs.toSource(declared.method(), program));
      }
    }
    // A type that was refused may hold what an entry names, so entries are looked at after it.
    if (!unbound && !reading.report.hasErrors()) {
      SecrecyEntries.check(reading, type, tools);
    }
    tools.forEach(tool -> ColumnChecks.check(reading, tool));
    new SecretChecks(reading, tools).check();
    return new ToolClass(
        ClassName.get(type),
        generated,
        targetOf(type, methods),
        unbound,
        tools,
        qualifiers,
        sources,
        reading.definitions(),
        site);
  }

  /** Reads one tool. The types of one that waits for a subclass are read there. */
  private ToolModel tool(
      ToolMethod found, String name, MethodDocs docs, List<String> hiddenByAny, boolean waits) {
    MethodFamily family = found.family();
    ExecutableElement method = found.declared(program).method();
    Site here = program.point(site, method);
    Mark tool = ToolSettings.of(found, program, PeerMarks.ignored(reading.report, here));
    Peer peer = PeerMarks.peerOf(family, program).orElse(null);
    Adapters scope = adaptersFor(tool, here);
    Secrecy secrecy = ToolSettings.secrecy(tool, hiddenByAny);
    ShapeReader input = new ShapeReader(reading, Direction.INPUT, scope, peer, secrecy);
    ShapeReader output = new ShapeReader(reading, Direction.OUTPUT, scope, peer, secrecy);
    String signature = family.display(input.types);
    if (KotlinMembers.isKotlins(method)) {
      new KotlinChecks(program, reading.report).checkTool(method, tool, here);
    } else if (family.specificFirst().noneMatch(one -> reading.canSee(one.method()))) {
      boolean isPrivate = method.getModifiers().contains(Modifier.PRIVATE);
      reading.report.add(
          Problem.PRIVATE_METHOD,
          here,
          signature,
          isPrivate ? "private" : "hidden in another package");
    }
    Member.Kind kind = Program.isStatic(method) ? Member.Kind.STATIC_METHOD : Member.Kind.METHOD;
    ToolModel.Result result =
        waits
            ? new ToolModel.Result(null, List.of(), "", null, null)
            : result(family, output, docs, here);
    input.sortRowsOf(result.value());
    return new ToolModel(
        name,
        found.description(tool, docs, program),
        tool.texts("examples"),
        signature,
        KotlinMembers.of(
            new Member(kind, ClassName.get(type), method.getSimpleName().toString()),
            KotlinMembers.called(family, method),
            family.result(output.types).name()),
        waits ? List.of() : new ParameterReader(input).read(family, method, docs, here),
        result,
        FLAGS.stream().filter(flag -> tool.flag(flag, false)).toList(),
        tool.text("timeout", ""),
        secrecy,
        here);
  }

  private ToolModel.Result result(
      MethodFamily family, ShapeReader output, MethodDocs docs, Site from) {
    Site here = from.then("the result of " + family.last().method().getSimpleName());
    JavaType returned = family.result(output.types);
    new ConstraintReader(reading, here)
        .ignoreAll(
            returned.marks().only(mark -> !mark.simpleName().equals("NotNull")),
            "results are not checked");
    Optional<ToolModel.Converter> converter = ResultConverters.of(family, returned, reading, here);
    if (converter.isPresent()) {
      Scalar text = new Scalar(ClassName.get(String.class), ScalarKind.STRING);
      return new ToolModel.Result(
          new Slot(text, true, List.of(), false), List.of(), "", converter.get(), null);
    }
    Unwrapped unwrapped = Unwrapped.of(returned, output, here);
    JavaType value = unwrapped.value();
    Optional<View> view = View.of(returned.marks(), reading, here);
    Optional<JavaType> viewed = view.map(one -> output.types.of(one.type()));
    viewed.ifPresent(one -> reading.requireVisible(one, here));
    Slot slot;
    if (value.name().equals(TypeName.VOID)
        || value.is("java.lang.Void")
        || value.is(StandardLibrary.UNIT)) {
      slot = null;
    } else if (value.is("dev.tenon.tool.ToolResult")) {
      slot = new Slot(new Scalar(ClassName.OBJECT, ScalarKind.ANY), true, List.of(), false);
    } else {
      slot = output.slot(value, view, here);
    }
    return new ToolModel.Result(
        slot,
        unwrapped.wrappers(),
        docs.javadoc().returns(),
        null,
        viewed.map(JavaType::erasure).orElse(null));
  }

  private Adapters adaptersFor(Mark tool, Site here) {
    List<TypeElement> holders = new ArrayList<>(adapterHolders);
    for (TypeMirror named : tool.types("adapters")) {
      if (program.types.asElement(named) instanceof TypeElement holder
          && program.hasInHierarchy(holder, "ToolAdapter")) {
        holders.add(holder);
      } else {
        String why = "it has no @ToolAdapter method. Add one, or leave the class out of adapters";
        reading.report.add(Problem.BAD_ADAPTER, here, TypeName.get(named), why);
      }
    }
    return adapters.computeIfAbsent(holders, all -> new Adapters(reading, all, here));
  }

  private void checkStrays(List<ToolMethod> tools) {
    if (!Adapters.declaredIn(type, program).isEmpty()) {
      adapters.put(List.of(type), new Adapters(reading, List.of(type), site));
    }
    Set<ExecutableElement> used = new HashSet<>();
    tools.forEach(tool -> tool.family().declarations().forEach(one -> used.add(one.method())));
    for (ExecutableElement method : program.methods(type)) {
      PeerMarks.checkMethod(method, reading, site);
      // A setter or a factory may belong to a property, and a subclass may make any other a tool.
      boolean mayBeUsed =
          used.contains(method)
              || Marks.isOn(method, "Prompt")
              || method.getSimpleName().toString().startsWith("set")
              || method.getModifiers().contains(Modifier.ABSTRACT)
              || method.getAnnotationMirrors().stream()
                  .anyMatch(one -> Marks.nameOf(one).contains(".jackson."));
      if (!mayBeUsed && method.getParameters().stream().anyMatch(one -> Marks.isOn(one, "Param"))) {
        reading.report.add(
            Problem.STRAY_PARAM, program.point(site, method), method.getSimpleName());
      }
    }
  }

  private boolean isDeclaredHere(ToolMethod tool) {
    return tool.declared(program).owner().declaration().equals(type);
  }
}
