package dev.tenon.tests;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tenon.agent.Agent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the layout that docs/architecture.md describes. */
class ArchitectureTest {
  private static final String[] LOOPS =
      packages("agent.react.. agent.rewoo.. agent.router.. agent.compose..");
  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          .importUrl(Agent.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void noPackagesImportEachOtherInACircle() {
    slices().matching("dev.tenon.(**)").should().beFreeOfCycles().check(RUNTIME);
  }

  /** A name that ends in two dots includes the packages beneath it. */
  @ParameterizedTest
  @CsvSource({
    "internal..,             ''",
    "tool.json,              annotations internal",
    "tool,                   internal tool.json",
    "tool.spi,               internal tool.json tool",
    "journal..,              internal",
    "model..,                internal tool",
    "provider..,             internal tool model..",
    "agent,                  internal tool model.. journal",
    "agent.spi,              internal tool model.. journal agent",
    "agent.internal.text,    internal tool",
    "agent.internal.prompt,  internal tool model agent",
    "agent.internal.window,  internal tool model.. agent",
    "agent.internal.run,     internal tool model.. journal agent agent.spi agent.internal.text agent.internal.window",
    "agent.internal.durable, internal tool model.. journal agent agent.spi agent.internal.run",
    "agent.compose..,        agent",
    "agent.react..,          internal tool model agent agent.internal.text agent.internal.prompt",
    "agent.rewoo..,          internal tool model agent agent.internal.text agent.internal.prompt",
    "agent.rewoo.expression, internal",
    "agent.rewoo.read,       internal tool agent agent.internal.text agent.rewoo.expression",
    "agent.rewoo.check,      internal tool agent agent.rewoo.expression agent.rewoo.read",
    "agent.router..,         internal tool model.. agent agent.internal.text agent.internal.prompt",
    "agent.router.classify,  ''"
  })
  void importsPointOneWay(String layer, String allowed) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(layer))
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.tenon..")
                .and(resideOutsideOfPackages(packages(layer + " " + allowed))))
        .check(RUNTIME);
  }

  @Test
  void theRuntimeUsesJacksonAndOnlyProvidersUseOkHttp() {
    classes()
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.tenon..",
            "java..",
            "javax.net..",
            "org.jspecify..",
            "com.fasterxml.jackson..",
            "okhttp3..",
            "okio..")
        .check(RUNTIME);
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.tenon.provider..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("okhttp3..", "okio..")
        .check(RUNTIME);
  }

  @Test
  void loopsStartNoThreadsAndReadNoClock() {
    noClasses()
        .that()
        .resideInAnyPackage(LOOPS)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.util\\.concurrent\\..*|java\\.time\\.Clock|java\\.lang\\.(Thread|System)|.*\\.Threads|.*Random")
        .orShould()
        .callMethodWhere(target(name("now")))
        .check(RUNTIME);
    // Expressions calculate with the dates that they are given.
    noClasses()
        .that()
        .resideInAnyPackage(LOOPS)
        .and()
        .resideOutsideOfPackage("dev.tenon.agent.rewoo.expression")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.time..")
        .check(RUNTIME);
  }

  @Test
  void noExtensionKnowsTheRuntimesInsides() throws IOException {
    for (Path extension : Sources.modulesIn("extensions")) {
      assertThat(Sources.imports(extension))
          .as("%s", extension)
          .isNotEmpty()
          .noneMatch(
              name -> name.matches("dev\\.tenon\\.((agent|provider)\\.internal.*|tool\\.json)"));
    }
  }

  @Test
  void theSamplesUseOnlyTheApi() throws IOException {
    for (Path sample : Sources.modulesIn("samples")) {
      assertThat(Sources.imports(sample))
          .as("%s", sample)
          .isNotEmpty()
          .noneMatch(name -> name.matches(".*\\.(internal|spi|json)\\b.*"));
    }
  }

  private static String[] packages(String names) {
    return Stream.of(names.strip().split(" "))
        .map(name -> "dev.tenon." + name)
        .toArray(String[]::new);
  }
}
