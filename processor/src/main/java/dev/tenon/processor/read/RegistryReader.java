package dev.tenon.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Registry;
import dev.tenon.processor.model.ToolClass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * Reads a {@code @ToolRegistry}. It looks at its members' own methods and not at their toolsets, so
 * it need not wait for those to be written.
 */
public final class RegistryReader {
  private final Reading reading;
  private final Program program;
  private final TypeElement registry;
  private final Site site;
  private final Set<TypeElement> seen = new HashSet<>();
  private final List<Registry.Entry> entries = new ArrayList<>();
  private final List<ToolClass> companions = new ArrayList<>();

  private RegistryReader(TypeElement registry, Program program, Report report) {
    this.reading = new Reading(program, report, program.packageOf(registry));
    this.program = program;
    this.registry = registry;
    this.site = Site.of(registry);
  }

  /** The registry, if the type is one. */
  public static Optional<Registry> read(TypeElement type, Program program, Report report) {
    return Marks.isOn(type, "ToolRegistry")
        ? Optional.of(new RegistryReader(type, program, report).read())
        : Optional.empty();
  }

  private Registry read() {
    if (!ToolClassReader.toolsOf(registry, program).isEmpty()) {
      String why =
          "it has tools of its own, and both would be its toolset. Put @ToolRegistry on an empty interface";
      reading.report.add(Problem.BAD_REGISTRY, site, registry.getSimpleName(), why);
    }
    add(registry);
    if (entries.isEmpty() && !reading.report.hasErrors()) {
      reading.report.add(
          Problem.BAD_REGISTRY,
          site,
          registry.getSimpleName(),
          "it holds no tools. List a class that has some");
    }
    return new Registry(
        ClassName.get(registry),
        Program.generatedName(registry, "Toolset"),
        entries,
        companions,
        site);
  }

  private void add(TypeElement type) {
    if (!seen.add(type)) {
      return;
    }
    if (!Marks.isOn(type, "ToolRegistry")) {
      addClass(type);
      return;
    }
    for (TypeMirror member : Marks.on(type).tenon("ToolRegistry").orElseThrow().types("value")) {
      if (program.types.asElement(member) instanceof TypeElement element) {
        add(element);
      } else {
        refuse(TypeName.get(member), "it is not a class. List a class that has tools");
      }
    }
  }

  private void addClass(TypeElement type) {
    JavaTypes types = new JavaTypes(program, Direction.INPUT);
    List<MethodFamily> tools = ToolClassReader.toolsOf(type, program);
    if (tools.isEmpty()) {
      refuse(type.getSimpleName(), "it has no @Tool method. Add one, or leave the class out");
    } else if (tools.stream().anyMatch(tool -> ToolClassReader.isUnbound(tool, types))) {
      refuse(
          type.getSimpleName(), "its tools have type variables. List a subclass that binds them");
    } else if (reading.requireVisible(
        JavaType.declared(type, List.of(), Marks.NONE, false), site)) {
      List<Registry.Named> named =
          tools.stream()
              .map(
                  tool ->
                      new Registry.Named(
                          ToolClassReader.nameOf(tool, program), tool.display(types)))
              .toList();
      entries.add(
          new Registry.Entry(
              ClassName.get(type), toolsetOf(type), ToolClassReader.targetOf(type, tools), named));
    }
  }

  private ClassName toolsetOf(TypeElement type) {
    ClassName own = Program.generatedName(type, "Toolset");
    if (program.isSource(type) || program.has(own.canonicalName())) {
      return own;
    }
    // The class was compiled without the processor. Its package may be sealed or in another module.
    String suffix =
        "_" + type.getSimpleName() + "Tools" + (companions.isEmpty() ? "" : companions.size() + 1);
    ClassName companion = Program.generatedName(registry, suffix);
    companions.add(ToolClassReader.readAs(companion, type, program, reading.report, site));
    return companion;
  }

  private void refuse(Object member, String why) {
    reading.report.add(Problem.BAD_REGISTRY_MEMBER, site, member, why);
  }
}
