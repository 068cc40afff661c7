package dev.tenon.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final String[] LOOPS = {
    "..agent.react", "..agent.rewoo", "..agent.router", "..agent.compose"
  };
  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          .importPackages(
              "dev.tenon.agent",
              "dev.tenon.journal",
              "dev.tenon.model",
              "dev.tenon.tool",
              "dev.tenon.provider",
              "dev.tenon.internal");

  @ParameterizedTest
  @CsvSource({
    "tool, tool internal",
    "internal, tool internal",
    "model, model tool internal",
    "journal, journal internal",
    "agent, agent journal model tool internal",
    "provider, provider model tool internal"
  })
  void importsPointOneWay(String layer, String allowed) {
    Stream<String> own = Stream.of(allowed.split(" ")).map(name -> "dev.tenon." + name + "..");
    Stream<String> outside =
        Stream.of("java..", "javax.net..", "org.jspecify..", "com.fasterxml.jackson..");
    Stream<String> http =
        layer.equals("provider") ? Stream.of("okhttp3..", "okio..") : Stream.empty();
    classes()
        .that()
        .resideInAPackage("dev.tenon." + layer + "..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            Stream.of(own, outside, http).flatMap(names -> names).toArray(String[]::new))
        .check(RUNTIME);
  }

  @Test
  void noLoopKnowsAnotherOrTheInsideOfAgents() {
    slices()
        .matching("dev.tenon.agent.(*)")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(resideInAPackage("..agent.internal"), resideInAPackage("..agent.spi"))
        .check(RUNTIME);
  }

  @Test
  void runKnowsNoLoop() {
    noClasses()
        .that()
        .resideInAPackage("dev.tenon.agent")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(LOOPS)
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
            "java\\.util\\.concurrent\\..*|java\\.time\\..*|java\\.lang\\.(Thread|System)|.*\\.Threads|.*Random")
        .check(RUNTIME);
  }
}
