package dev.tenon.tests;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tenon.agent.Agent;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What the runtime's module shows to programs, and to the extensions. */
class ExportsTest {
  private static ModuleDescriptor runtime;
  private static Set<String> api;

  @BeforeAll
  static void readModule() throws Exception {
    Path classes = Path.of(Agent.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    runtime = ModuleFinder.of(classes).find("dev.tenon.runtime").orElseThrow().descriptor();
    api =
        runtime.exports().stream()
            .filter(export -> !export.isQualified())
            .map(Exports::source)
            .collect(toSet());
  }

  @Test
  void programsSeeEveryPackageButThoseForTenonsOwnUse() {
    assertThat(api)
        .isEqualTo(
            runtime.packages().stream()
                .filter(name -> !name.matches(".*\\.internal.*|.*\\.(agent|model|provider)\\.spi"))
                .filter(name -> !name.matches("dev\\.tenon\\.agent\\.(rewoo|router)\\..*"))
                .collect(toSet()));
  }

  @Test
  void noSignatureOfTheApiNamesAHiddenTypeOrJackson() {
    JavaClasses classes = new ClassFileImporter().importPackages(api);
    Set<JavaClass> named = new HashSet<>();
    classes.stream()
        .filter(type -> api.contains(type.getPackageName()) && isVisibleClass(type))
        .flatMap(type -> type.getMembers().stream())
        .filter(
            member -> isVisible(member) && !member.getModifiers().contains(JavaModifier.SYNTHETIC))
        .forEach(member -> named.addAll(member.getAllInvolvedRawTypes()));

    assertThat(named).extracting(JavaClass::getSimpleName).contains("Outcome", "OkHttpClient");
    assertThat(named)
        .filteredOn(type -> !type.isPrimitive() && !type.getName().matches("(java|okhttp3)\\..*"))
        .allMatch(type -> api.contains(type.getPackageName()) && isVisibleClass(type));
  }

  @Test
  void anExtensionIsGivenJustTheInternalPackagesThatItUses() throws IOException {
    Set<String> used = new HashSet<>();
    for (Path extension : Sources.modulesIn("extensions")) {
      String module = "dev.tenon." + extension.getFileName().toString().replace("-", "");
      assertThat(extension.resolve("pom.xml")).content().contains("<module.name>" + module + "<");
      Sources.imports(extension).stream()
          .filter(name -> runtime.packages().contains(name) && !api.contains(name))
          .forEach(name -> used.add(name + " to " + module));
    }

    assertThat(
            runtime.exports().stream()
                .flatMap(
                    export ->
                        export.targets().stream().map(module -> export.source() + " to " + module)))
        .containsExactlyInAnyOrderElementsOf(used);
  }

  private static boolean isVisibleClass(JavaClass type) {
    return isVisible(type)
        && type.getEnclosingClass().map(ExportsTest::isVisibleClass).orElse(true);
  }

  private static boolean isVisible(HasModifiers element) {
    return element.getModifiers().contains(JavaModifier.PUBLIC)
        || element.getModifiers().contains(JavaModifier.PROTECTED);
  }
}
