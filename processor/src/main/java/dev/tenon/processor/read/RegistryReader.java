package dev.tenon.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Registry;
import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.shape.Reading;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.JavaTypes;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * Reads a {@code @ToolRegistry} or {@code @ToolsOf}. It looks at its members' own methods and not
 * at their toolsets, so it need not wait for those to be written.
 */
public final class RegistryReader {
  private final Reading reading;
  private final Program program;
  private final TypeElement registry;
  private final Site site;
  private final Set<TypeElement> seen = new HashSet<>();
  private final List<Listed> listed = new ArrayList<>();
  private final List<ToolClass> adopted = new ArrayList<>();
  private final List<ToolClass> companions = new ArrayList<>();

  private record Listed(
      TypeElement type,
      ClassName toolset,
      List<ToolMethod> tools,
      TypeElement holder,
      ToolNames names) {}

  private RegistryReader(TypeElement registry, Program program, Report report) {
    this.reading = new Reading(program, report, program.packageOf(registry));
    this.program = program;
    this.registry = registry;
    this.site = Site.of(registry);
  }

  /** The registry, if the type is one. */
  public static Optional<Registry> read(TypeElement type, Program program, Report report) {
    return isRegistry(type)
        ? Optional.of(new RegistryReader(type, program, report).read())
        : Optional.empty();
  }

  /** Each member of the registry with its tools, wherever its own toolset is written. */
  public static Map<Registry.Entry, ToolClass> members(
      TypeElement type, Program program, Report report) {
    Map<Registry.Entry, ToolClass> members = new LinkedHashMap<>();
    if (isRegistry(type)) {
      RegistryReader reader = new RegistryReader(type, program, report);
      reader.add(type);
      for (Listed one : reader.listed) {
        members.put(
            reader.entry(one),
            ToolClassReader.readAs(
                one.toolset(),
                one.type(),
                one.tools(),
                one.holder(),
                program,
                report,
                reader.site));
      }
    }
    return members;
  }

  private static boolean isRegistry(TypeElement type) {
    return Marks.isOn(type, "ToolRegistry") || ToolsOfReader.isOn(type);
  }

  private Registry read() {
    if (!ToolMethods.of(registry, program).isEmpty()) {
      String why =
          "it has tools of its own, and both would be its toolset. Put @%s on an empty interface"
              .formatted(ToolsOfReader.isOn(registry) ? "ToolsOf" : "ToolRegistry");
      reading.report.add(Problem.BAD_REGISTRY, site, registry.getSimpleName(), why);
    }
    add(registry);
    if (listed.isEmpty() && !reading.report.hasErrors()) {
      reading.report.add(
          Problem.BAD_REGISTRY,
          site,
          registry.getSimpleName(),
          "it holds no tools. List a class that has some");
    }
    return new Registry(
        ClassName.get(registry),
        Program.generatedName(registry, "Toolset"),
        listed.stream().map(this::entry).toList(),
        companions,
        adopted,
        site);
  }

  private void add(TypeElement type) {
    if (!seen.add(type)) {
      return;
    }
    if (!isRegistry(type)) {
      List<ToolMethod> tools = ToolMethods.of(type, program);
      if (canBeListed(type, tools)) {
        list(type, Program.generatedName(type, "Toolset"), tools, type);
      }
      return;
    }
    addToolsOf(type);
    for (TypeMirror member :
        Marks.on(type).tenon("ToolRegistry").map(mark -> mark.types("value")).orElse(List.of())) {
      if (program.types.asElement(member) instanceof TypeElement element) {
        add(element);
      } else {
        refuse(TypeName.get(member), "it is not a class. List a class that has tools");
      }
    }
  }

  private void addToolsOf(TypeElement holder) {
    List<String> seenNames = new ArrayList<>();
    new ToolsOfReader(holder, program, reading.report, program.point(site, holder))
        .read()
        .forEach(
            (type, tools) -> {
              String name = type.getSimpleName().toString();
              ClassName toolset =
                  toolsetBeside(holder, type, Collections.frequency(seenNames, name));
              seenNames.add(name);
              if (canBeListed(type, tools)) {
                list(type, toolset, tools, holder);
              }
            });
  }

  private boolean canBeListed(TypeElement type, List<ToolMethod> tools) {
    JavaTypes types = new JavaTypes(program, Direction.INPUT);
    if (tools.isEmpty()) {
      refuse(
          type.getSimpleName(),
          "it has no @Tool method. Add one, take its methods with @ToolsOf, or leave the class out");
      return false;
    } else if (tools.stream().anyMatch(tool -> ToolClassReader.isUnbound(tool.family(), types))) {
      refuse(
          type.getSimpleName(), "its tools have type variables. List a subclass that binds them");
      return false;
    }
    return reading.requireVisible(JavaType.declared(type, List.of(), Marks.NONE, false), site);
  }

  /** Lists tools whose toolset is written for the holder, unless that missed the processor. */
  private void list(TypeElement type, ClassName own, List<ToolMethod> tools, TypeElement holder) {
    ClassName toolset = own;
    if (holder.equals(registry)) {
      adopted.add(ToolClassReader.readAs(own, type, tools, holder, program, reading.report, site));
    } else if (!program.isSource(holder) && !program.has(own.canonicalName())) {
      // Its package may be sealed or in another module.
      toolset = toolsetBeside(registry, type, companions.size() + adopted.size());
      companions.add(
          ToolClassReader.readAs(toolset, type, tools, holder, program, reading.report, site));
    }
    listed.add(new Listed(type, toolset, tools, holder, new ToolNames(type, tools, program)));
  }

  private static ClassName toolsetBeside(TypeElement holder, TypeElement type, int earlier) {
    return Program.generatedName(
        holder, "_" + type.getSimpleName() + "Tools" + (earlier == 0 ? "" : earlier + 1));
  }

  private Registry.Entry entry(Listed member) {
    JavaTypes types = new JavaTypes(program, Direction.INPUT);
    Set<String> othersNames = new HashSet<>();
    listed.stream()
        .filter(other -> !other.toolset().equals(member.toolset()))
        .forEach(other -> other.tools().forEach(tool -> othersNames.add(other.names().of(tool))));
    List<Registry.Named> named = new ArrayList<>();
    for (ToolMethod tool : member.tools()) {
      String own = member.names().of(tool);
      String name =
          othersNames.contains(own)
              ? member.names().qualifier(tool).map(word -> word + "_" + own).orElse(own)
              : own;
      named.add(new Registry.Named(name, own, tool.family().display(types)));
    }
    return new Registry.Entry(
        ClassName.get(member.type()),
        member.toolset(),
        ToolClassReader.targetOf(member.type(), member.tools()),
        named);
  }

  private void refuse(Object member, String why) {
    reading.report.add(Problem.BAD_REGISTRY_MEMBER, site, member, why);
  }
}
