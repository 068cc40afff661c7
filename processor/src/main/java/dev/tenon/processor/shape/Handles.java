package dev.tenon.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Member;
import dev.tenon.processor.source.ClassFile;
import dev.tenon.processor.source.Program;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Has the members that generated code cannot name reached by reflection, as Jackson does. */
final class Handles {
  private Handles() {}

  /**
   * The member, with a handle if it needs one.
   *
   * @param type the type of the value that it gives
   */
  static Member reach(Member member, Element element, TypeName type, Reading reading, Site site) {
    // Kotlin's functions bring their own handles, and its fields may be named as Java's keywords.
    boolean isReached =
        member.kind() == Member.Kind.FIELD
            ? reading.canSee(element) && SourceVersion.isName(member.name())
            : reading.canSee(element) || member.kotlin() != null;
    return isReached ? member : force(member, element, type, reading, site);
  }

  /** The member with a handle, which setting a final field needs however visible that is. */
  static Member force(Member member, Element element, TypeName type, Reading reading, Site site) {
    Program program = reading.program;
    TypeElement owner = Program.ownerOf(element);
    String signature =
        program.elements.getBinaryName(owner)
            + "#"
            + ClassFile.keyOf(element, program.elements, program.types);
    requireOpen(owner, element, reading, site);
    return new Member(
        member.kind(),
        member.owner(),
        member.name(),
        new Member.Handle(signature, type),
        member.kotlin());
  }

  /** A module guards its packages only against a tool that is in another module. */
  private static void requireOpen(TypeElement owner, Element element, Reading reading, Site site) {
    Program program = reading.program;
    TypeElement tool = Program.ownerOf(site.elements().get(0));
    if (!program.isInNamedModule(owner) || !program.isInNamedModule(tool)) {
      return;
    }
    ModuleElement module = program.elements.getModuleOf(owner);
    ModuleElement from = program.elements.getModuleOf(tool);
    String name = program.packageOf(owner);
    boolean isOpen =
        module.equals(from)
            || module.isOpen()
            || program.elements.isAutomaticModule(module)
            || ElementFilter.opensIn(module.getDirectives()).stream()
                .filter(opens -> opens.getPackage().getQualifiedName().contentEquals(name))
                .map(opens -> Optional.ofNullable(opens.getTargetModules()))
                .anyMatch(targets -> targets.isEmpty() || targets.get().contains(from));
    if (!isOpen) {
      reading.report.add(
          Problem.INACCESSIBLE_PROPERTY,
          site,
          owner.getSimpleName() + "." + element.getSimpleName(),
          name,
          from.getQualifiedName(),
          module.getQualifiedName());
    }
  }
}
