package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import dev.tenon.processor.diagnostic.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles all of {@code mistakes.txt} at once, so no broken class may hide another's errors. A
 * comment {@code // code: a part of the message | another} stands on each line that draws one.
 */
class DiagnosticsTest {
  private static final Pattern EXPECTATION = Pattern.compile(".*? // ([a-z-]+)(?:: (.*))?");

  /**
   * These need a build of their own, and are in the tests of libraries, builds, sizes and peers.
   */
  private static final Set<Problem> TESTED_ELSEWHERE =
      EnumSet.of(
          Problem.INACCESSIBLE_PROPERTY,
          Problem.HIDDEN_TOOL,
          Problem.TOO_MANY_EXAMPLES,
          Problem.TOO_MANY_TOOLS,
          Problem.UNKNOWN_PARAMETER_NAME,
          Problem.UNRESOLVED_TYPE,
          Problem.UNREADABLE_CLASS_FILE,
          Problem.REQUIRED_PRIMITIVE,
          Problem.BAD_CONVERTER,
          Problem.KOTLIN_UNSUPPORTED,
          Problem.KOTLIN_HIDDEN_ANNOTATIONS,
          Problem.KOTLIN_HIDDEN_FUNCTION,
          Problem.KOTLIN_HIDDEN_KDOC,
          Problem.BAD_OPTION,
          Problem.BREAKING_CHANGE,
          Problem.BAD_LOCK,
          Problem.MISSING_RUNTIME,
          Problem.PROCESSOR_FAULT);

  private static List<Case> cases;
  private static Compilation compilation;

  @BeforeAll
  static void compile() throws IOException {
    cases = Case.read("mistakes.txt");
    List<JavaFileObject> sources = new ArrayList<>();
    cases.forEach(
        one -> sources.add(JavaFileObjects.forSourceString(one.className(), one.source())));
    compilation =
        Compiler.javac()
            .withProcessors(new TenonProcessor())
            .withOptions("-Xmaxerrs", "999")
            .compile(sources);
  }

  @TestFactory
  Stream<DynamicTest> eachMistakeIsReportedOnItsLineAndNothingElseIs() {
    return cases.stream().map(one -> DynamicTest.dynamicTest(one.title(), () -> check(one)));
  }

  @Test
  void everyKindOfProblemHasACase() {
    Set<String> expected = new HashSet<>();
    cases.stream()
        .flatMap(one -> one.body().stream())
        .map(EXPECTATION::matcher)
        .filter(Matcher::matches)
        .forEach(found -> expected.add("tenon:" + found.group(1)));

    assertThat(expected)
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(Problem.values())
                .filter(one -> !TESTED_ELSEWHERE.contains(one))
                .map(Problem::code)
                .toList());
  }

  @Test
  void theManualListsEveryCodeWithItsSeverity() throws IOException {
    String manual =
        Files.readString(Path.of(System.getProperty("tenon.root"), "docs", "diagnostics.md"));

    assertThat(
            Pattern.compile("(?m)^\\| `(tenon:[a-z-]+)` \\| (\\w+)")
                .matcher(manual)
                .results()
                .map(row -> row.group(1) + " " + row.group(2)))
        .containsExactlyElementsOf(
            Arrays.stream(Problem.values())
                .map(one -> one.code() + " " + one.severity().name().toLowerCase(Locale.ROOT))
                .toList());
  }

  @Test
  void ecjFindsTheSameKindsOfMistake(@TempDir Path folder) {
    Build build =
        new Build(folder)
            .with(Build.Compiler.ECJ)
            .options("-proc:only", "-warn:none", "-maxProblems", "999");
    cases.forEach(one -> build.source(one.className(), one.source()));
    String printed = build.run();

    assertThat(printed).doesNotContain(Problem.PROCESSOR_FAULT.code());
    compilation.errors().stream()
        .map(error -> error.getMessage(Locale.ROOT).split("]", 2)[0])
        .filter(code -> code.startsWith("[tenon:"))
        .forEach(code -> assertThat(printed).contains(code));
  }

  private static void check(Case one) {
    Map<String, String> messages = new LinkedHashMap<>();
    List<String> found = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> diagnostic : compilation.diagnostics()) {
      if (diagnostic.getSource() != null
          && diagnostic.getSource().getName().contains(one.packageName() + "/")) {
        String message = diagnostic.getMessage(Locale.ROOT);
        String place =
            diagnostic.getLineNumber() + " " + message.replaceFirst("(?s)^\\[tenon:(.*?)].*", "$1");
        found.add(place);
        messages.put(place, message);
      }
    }
    List<String> expected = new ArrayList<>();
    Map<String, String> parts = new HashMap<>();
    for (int i = 0; i < one.body().size(); i++) {
      Matcher expectation = EXPECTATION.matcher(one.body().get(i));
      if (expectation.matches()) {
        String place = (i + 2) + " " + expectation.group(1);
        expected.add(place);
        parts.put(place, Objects.requireNonNullElse(expectation.group(2), ""));
      }
    }
    assertThat(found).as("%s", messages).containsExactlyInAnyOrderElementsOf(expected);
    parts.forEach(
        (place, words) -> assertThat(messages.get(place)).contains(words.split(" \\| ", -1)));
  }
}
