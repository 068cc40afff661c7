package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.kotlin.Flaw;
import dev.tenon.processor.kotlin.KotlinClass;
import dev.tenon.processor.kotlin.KotlinFunction;
import dev.tenon.processor.kotlin.KotlinFunction.Role;
import dev.tenon.processor.kotlin.KotlinVariable;
import dev.tenon.processor.kotlin.StandardLibrary;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.KotlinMembers;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.Program;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Reports, in Kotlin's terms, what kapt hides and what generated Java cannot do. */
public final class KotlinChecks {
  private static final String UNREADABLE =
      "its metadata does not list its members. Remove @JvmMultifileClass, or else upgrade Tenon";

  private final Program program;
  private final Report report;

  /** Adds its findings to this report. */
  public KotlinChecks(Program program, Report report) {
    this.program = program;
    this.report = report;
  }

  /** Checks a class that is being compiled. Any function with unknown annotations may be a tool. */
  public void checkSource(TypeElement type) {
    KotlinClass own = program.kotlin.of(type).orElse(null);
    if (own == null) {
      return;
    }
    Site site = Site.of(type);
    boolean usesTenon = program.usesTenon(type) || program.mayHaveTools(type);
    if (usesTenon && !own.isReadable()) {
      report.add(Problem.KOTLIN_UNSUPPORTED, site, type.getSimpleName(), UNREADABLE);
    }
    for (KotlinFunction function : own.functions().toList()) {
      if (function.getKind() == ElementKind.METHOD
          && function.role() != Role.ACCESSOR
          && function.flaw().equals(Optional.of(Flaw.HIDDEN_ANNOTATIONS))) {
        report.add(
            usesTenon ? Problem.KOTLIN_HIDDEN_ANNOTATIONS : Problem.KOTLIN_HIDDEN_FUNCTION,
            site,
            function.display());
      } else if (Marks.isOn(function, "ToolAdapter")) {
        checkFlaw(function, site);
        if (function.suspends()) {
          refuse(function, site, "an adapter cannot suspend. Remove \"suspend\"");
        }
      }
    }
  }

  /** Checks that generated Java can call a function as a tool. */
  public void checkTool(ExecutableElement method, Mark settings, Site site) {
    KotlinFunction function = (KotlinFunction) method;
    checkFlaw(function, site);
    if (function.getModifiers().contains(Modifier.PRIVATE)) {
      refuse(function, site, "it is private or protected. Make it internal or public");
    } else if (function.role() == Role.EXTENSION) {
      refuse(
          function, site, "it has a receiver or context parameters. Make those plain parameters");
    } else if (function.suspends() && !program.has("kotlinx.coroutines.BuildersKt")) {
      refuse(
          function,
          site,
          "it suspends. Add org.jetbrains.kotlinx:kotlinx-coroutines-core as a dependency");
    } else if (KotlinMembers.isHidden(function)
        && program.isSource(function)
        && settings.text("value", "").isBlank()) {
      report.add(Problem.KOTLIN_HIDDEN_KDOC, site, function.display());
    }
  }

  /** Whether generated Java can implement a typed agent's function. If not, that is reported. */
  public boolean requireImplementable(ExecutableElement method, Site site) {
    if (method instanceof KotlinFunction function && !function.isAsInJava()) {
      String why =
          "Tenon implements it in Java. Remove \"suspend\", and take and return no value class";
      refuse(function, site, why);
      return false;
    }
    return true;
  }

  /** Checks a class whose values are read or written. */
  void checkData(TypeElement type, boolean isInput, Site site) {
    KotlinClass own = program.kotlin.of(type).orElse(null);
    if (own == null || StandardLibrary.advice(type).isPresent()) {
      return;
    }
    if (!own.isReadable()) {
      report.add(Problem.KOTLIN_UNSUPPORTED, site, type.getSimpleName(), UNREADABLE);
    }
    own.functions()
        .filter(one -> !one.getModifiers().contains(Modifier.PRIVATE) && isAboutData(one, isInput))
        .forEach(function -> checkFlaw(function, site));
    for (String field : own.hiddenFields()) {
      report.add(Problem.KOTLIN_HIDDEN_ANNOTATIONS, site, type.getSimpleName() + "." + field);
    }
    for (String entry : own.unspeakableEntries()) {
      String why =
          "kapt leaves out an entry whose name Java cannot spell. Rename it, and keep its JSON with"
              + " @JsonProperty(\"%s\")".formatted(entry);
      report.add(Problem.KOTLIN_UNSUPPORTED, site, type.getSimpleName() + "." + entry, why);
    }
  }

  /** Checks a constructor's parameter that no property feeds. */
  void checkUnfed(Accessor unfed, Site site) {
    Element parameter = unfed.element();
    JavaType type = unfed.type();
    if (parameter instanceof KotlinVariable
        && !KotlinVariable.hasDefault(parameter)
        && !type.name().isPrimitive()
        && type.marks().saysNonNull()) {
      report.add(
          Problem.KOTLIN_UNSUPPORTED,
          site,
          Program.ownerOf(parameter).getSimpleName() + "." + parameter.getSimpleName(),
          "the model does not give it, and it cannot be null. Give it a default");
    }
  }

  /** Whether its annotations could name, hide or make a value. */
  private static boolean isAboutData(KotlinFunction function, boolean isInput) {
    return function.getKind() == ElementKind.CONSTRUCTOR
        || function.role() == Role.ACCESSOR
        || (Program.isStatic(function)
            ? isInput
                && function
                    .getReturnType()
                    .toString()
                    .startsWith(Program.ownerOf(function).toString())
            : function.getParameters().isEmpty() && !function.suspends());
  }

  private void checkFlaw(KotlinFunction function, Site site) {
    Flaw flaw = function.flaw().orElse(null);
    if (flaw == Flaw.HIDDEN_ANNOTATIONS) {
      report.add(Problem.KOTLIN_HIDDEN_ANNOTATIONS, site, function.display());
    } else if (flaw == Flaw.UNKNOWN_TYPE) {
      refuse(
          function,
          site,
          "it has a type variable, or a type that cannot be found. Use a concrete type");
    }
  }

  private void refuse(KotlinFunction function, Site site, String why) {
    report.add(Problem.KOTLIN_UNSUPPORTED, program.point(site, function), function.display(), why);
  }
}
