package dev.tenon.processor;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.tenon.tool.Toolset;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds Tenon to Jackson, as Spring Boot sets it up. Each file in {@code probes/} has {@link Case}s
 * with these lines, and {@code -Dprobes=a,b} picks files:
 *
 * <pre>
 * probe Type &lt;- sample    both write it alike, that fits the output schema, and Tenon reads back
 *                          the sample or what Jackson reads back
 * result Type &lt;- sample   the same, but nothing is read
 * argument Type            nothing is written
 * jackson 3                as the first line: compare with that version
 * rejects a | b            the case has one compile error, with these parts
 * </pre>
 *
 * <p>The lines below one of the first three say more about it. A deliberate difference fails once
 * it is none. A state is what {@link State} shows.
 *
 * <pre>
 * reads json               both read it to the same state
 * refuses json =! a | b    Tenon's error has these parts
 * fails a | b              Tenon writes no result, and its error has these parts
 * ordered                  both write the very same text
 * input pointer = json     that part of the schema, or none; likewise output
 * writes json              a deliberate difference: what Tenon writes
 * reads json => state      a deliberate difference: what Tenon reads
 * back state               a deliberate difference: what Tenon reads back
 * </pre>
 */
class JacksonParityTest {
  @TempDir Path folder;

  @TestFactory
  Stream<DynamicTest> tenonDoesAsJacksonDoesOrRefuses() throws Exception {
    List<Case> all = Case.read(files());
    List<Case> rejected = all.stream().filter(one -> !rejection(one).isEmpty()).toList();
    List<DynamicTest> tests = new ArrayList<>();
    String errors = rejected.isEmpty() ? "" : build(rejected).options("-proc:only").run();
    for (Case one : rejected) {
      tests.add(DynamicTest.dynamicTest(one.title(), () -> checkRejected(one, errors)));
    }
    List<Case> sound = new ArrayList<>(all);
    sound.removeAll(rejected);
    Build build = compile(sound, tests);
    for (Case one : sound) {
      tests.add(DynamicTest.dynamicTest(one.title(), () -> compare(one, build)));
    }
    return tests.stream();
  }

  /** A case that the compiler has a word about fails, and the others are compiled without it. */
  private Build compile(List<Case> cases, List<DynamicTest> failures) throws Exception {
    Build build = build(cases);
    String printed = cases.isEmpty() ? "" : build.run();
    List<Case> faulty = cases.stream().filter(one -> !about(one, printed).isEmpty()).toList();
    if (faulty.isEmpty()) {
      assertThat(printed).isEmpty();
      return build;
    }
    for (Case one : faulty) {
      failures.add(
          DynamicTest.dynamicTest(one.title(), () -> assertThat(about(one, printed)).isEmpty()));
    }
    cases.removeAll(faulty);
    return compile(cases, failures);
  }

  private Build build(List<Case> cases) throws Exception {
    Build build = new Build(Files.createTempDirectory(folder, "build"));
    cases.forEach(one -> build.source(one.className(), Probe.source(one)));
    if (cases.stream().anyMatch(one -> one.source().contains("lombok."))) {
      Files.writeString(folder.resolve("lombok.config"), "lombok.jacksonized.jacksonVersion += 2");
      build.processors(
          "lombok.launch.AnnotationProcessorHider$AnnotationProcessor",
          TenonProcessor.class.getName());
    }
    return build.options("-parameters", "-Xlint:-serial,-classfile", "-Xmaxwarns", "999");
  }

  private static void compare(Case one, Build build) throws Exception {
    Oracle oracle = one.checks().contains("jackson 3") ? Oracle.JACKSON_3 : Oracle.JACKSON_2;
    Class<?> subject = build.load(one.className());
    Toolset tools = build.toolset(one.toolsetName());
    List<Probe> probes = Probe.of(one);
    assertThat(probes).isNotEmpty();
    assertAll(probes.stream().map(probe -> new Comparison(probe, subject, tools, oracle)::run));
  }

  private static void checkRejected(Case one, String printed) {
    assertThat(about(one, printed))
        .singleElement()
        .asString()
        .contains(": error: [tenon:")
        .contains(rejection(one).split(" \\| ", -1));
  }

  private static String rejection(Case one) {
    return one.checks().stream()
        .filter(line -> line.startsWith("rejects "))
        .map(line -> line.substring("rejects ".length()))
        .collect(joining(" | "));
  }

  /** The first line of each message about a case's files. */
  private static List<String> about(Case one, String printed) {
    String folder = File.separator + one.packageName() + File.separator;
    return printed
        .lines()
        .filter(line -> line.contains(folder))
        .map(line -> line.substring(line.indexOf(folder)))
        .toList();
  }

  private static String[] files() throws Exception {
    String chosen = System.getProperty("probes");
    Stream<String> names =
        chosen != null
            ? Stream.of(chosen.split(",", -1)).map(name -> name + ".probes")
            : Stream.of(new File(Case.class.getResource("/probes").toURI()).list()).sorted();
    return names.map(name -> "probes/" + name).toArray(String[]::new);
  }
}
