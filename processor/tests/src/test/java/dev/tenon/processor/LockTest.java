package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockTest {
  /**
   * The body of a class before and after, and what is said of it. Nothing is, if it is harmless.
   */
  private record Change(String before, String after, String said) {}

  private static final String SHAPES = "sealed interface S {} record A(int a) implements S {} ";

  private static final List<Change> CHANGES =
      List.of(
          new Change("@T void f() {} @T void g() {}", "@T void g() {}", "f: the tool is gone"),
          new Change("@Tool(value = \"d\", examples = \"e\") void f() {}", "@T void f() {}", ""),
          new Change("@T void f() {}", "", "f: the tool is gone"),
          new Change("@T void f() {}", "@T void f(int n) {}", "f: the argument n is now required"),
          new Change("@T void f(int n) {}", "@T void f() {}", "f: the argument n is gone"),
          new Change(
              "@T void f(long n) {}",
              "@T void f(@Min(0) long n) {}",
              "f: the argument n is narrower: it now has minimum 0"),
          new Change(
              "@T void f(@Min(0) long n) {}",
              "@T void f(@Min(0) int n) {}",
              "f: the argument n is narrower: it now has maximum 2147483647"),
          new Change(
              "@T void f(String n) {}",
              "@T void f(int n) {}",
              "f: the argument n was string, and is now integer"),
          new Change(
              "@T void f(List<String> n) {}",
              "@T void f(List<@Size(max = 3) String> n) {}",
              "f: the argument n[] is narrower: it now has maxLength 3"),
          new Change(
              "@T void f(LocalDate d) {}",
              "@T void f(@Past LocalDate d) {}",
              "f: the argument d now has checks \"in the past\""),
          new Change(
              "enum E {A, B} @T void f(E e) {}",
              "enum E {A} @T void f(E e) {}",
              "f: the argument e lost the constant \"B\""),
          new Change(
              "enum E {A, B; @JsonValue public int n() { return ordinal(); }} @T void f(E e) {}",
              "enum E {A; @JsonValue public int n() { return ordinal(); }} @T void f(E e) {}",
              "f: the argument e lost the constant \"B\""),
          new Change(
              SHAPES + "record B() implements S {} @T void f(S s) {}",
              SHAPES + "record C() implements S {} @T void f(S s) {}",
              "f: the argument s.type now has const \"C\""),
          new Change(
              "@T void f(@Param(defaultValue = \"1\") int n) {}",
              "@T void f(@Param(defaultValue = \"2\") int n) {}",
              "f: the argument n no longer defaults to 1"),
          new Change(
              "record R(int description, List<R> more) {} @T R f() { return null; }",
              "record R(List<R> more) {} @T R f() { return null; }",
              "f: result.description is gone"),
          new Change(
              "record R(int a) {} @T R f() { return null; }",
              "record R(Integer a) {} @T R f() { return null; }",
              "f: result.a was integer, and is now integer or null"),
          new Change(
              "@Tool(value = \"d\", requiresApproval = true) void f() {}",
              "@T void f() {}",
              "f: requiresApproval was dropped"),
          new Change(
              "@Tool(value = \"d\", untrusted = true) void f() {}",
              "@T void f() {}",
              "f: untrusted was dropped"),
          new Change(
              "@T void f(String s) {}",
              "@T void f(@Param(acceptsUntrusted = true) String s) {}",
              "f: the argument s now accepts untrusted text"),
          new Change(
              "@T void f(@Param(acceptsUntrusted = true) String s) {}",
              "@Tool(value = \"d\", untrusted = true) void f(String s) {}",
              ""),
          new Change(
              "@T void f() {}",
              "@Tool(value = \"d\", timeout = \"1s\") void f() {}",
              "f: its timeout is down to 1000 ms"),
          new Change(
              "@T void f() {}",
              "@T void f(@Param(fromContext = true) UUID id) {}",
              "f: it now needs a java.util.UUID from the context"),
          new Change(
              "@T void f() {}",
              "@Tool(value = \"other\", readOnly = true) int f(Optional<String> s) { return 1; } @T void g() {}",
              ""),
          new Change(
              "@T void f(@Positive int n, int m, UUID id) {}",
              "@T void f(String id, double m, @Min(0) long n) {}",
              ""),
          new Change(
              "enum E {A} @T void f(E e, Map<String, Integer> m) {}",
              "enum E {B, A} @T void f(@Nullable E e, Object m) {}",
              ""),
          new Change(
              SHAPES + "@T void f(S s) {}",
              SHAPES + "record B() implements S {} @T void f(S s) {}",
              ""),
          new Change(
              "record R(Integer a) {} @T R f(R r) { return r; }",
              "record Q(Integer a, @Nullable Q next) {} @T Q f(Q r) { return r; }",
              ""));

  private static final String WROTE = "Tenon wrote the lock file";
  private static final String A = "public class A { @T int a(Line line) { return 1; } }";
  private static final String LINE = "public record Line(@Nullable String sku, int count) {}";
  private static final String B = "public class B { @T void b() {} }";

  @TempDir Path folder;

  @Test
  void eachBreakingChangeIsNamedAndNoOtherIs() throws IOException {
    assertThat(build("old", cases(Change::before)).run()).contains(WROTE);
    String locked = Files.readString(lock());

    String printed = build("new", cases(Change::after)).run();

    assertThat(printed.lines().map(String::strip).filter(line -> line.startsWith("- ")))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, CHANGES.size())
                .filter(i -> !CHANGES.get(i).said().isEmpty())
                .mapToObj(i -> "- app.Cases.C" + i + "." + CHANGES.get(i).said())
                .toList());
    assertThat(printed).contains("[tenon:breaking-change]", "-Atenon.lock.update", "failed");
    assertThat(lock()).hasContent(locked);

    assertThat(build("new", cases(Change::after)).options("-Atenon.lock.update").run())
        .contains(WROTE)
        .doesNotContain("failed");
    build("again", cases(Change::after)).with(Build.Compiler.ECJ).succeed();
  }

  @Test
  void aBuildOfSomeClassesAnswersForTheWholeModule() throws IOException {
    String registry = "@ToolRegistry({A.class, B.class}) public interface All {}";
    build("module", A, LINE, B, registry).run();
    String whole = Files.readString(lock());
    Path classes = build("module").classes();

    build("module", B, registry).library(classes).succeed();
    Files.delete(lock());
    assertThat(build("module", B).library(classes).run()).contains(WROTE);
    assertThat(lock()).hasContent(whole);

    build("tests", "public class Mock { @T void mock() {} }").library(classes).succeed();
    assertThat(lock()).hasContent(whole);

    Files.delete(classes.resolve("app/A.class"));
    Files.delete(classes.resolve("app/All.class"));
    assertThat(build("module", B).library(classes).run())
        .contains("app.A.a: the tool is gone", "app.All.b: the tool is gone");
  }

  @Test
  void theFileMayComeFromWindowsButNotDamaged() throws IOException {
    Files.writeString(lock(), "");
    assertThat(build("app", B).run()).contains(WROTE);
    String text = Files.readString(lock());
    assertThat(text).isEqualTo(Case.text("format-1.lock"));

    String windows = "\uFEFF" + text.replace("\n", "\r\n");
    Files.writeString(lock(), windows);
    build("app", B).succeed();
    assertThat(Files.readString(lock())).isEqualTo(windows);

    String merged = text.replace("    \"app.B\"", "<<<<<<< HEAD\n    \"app.B\"");
    Files.writeString(lock(), merged);
    assertThat(build("app", B).run()).contains("[tenon:bad-lock]", "line 4", "failed");
    assertThat(lock()).hasContent(merged);

    Files.writeString(lock(), text.replace("\"format\": 1", "\"format\": 2"));
    assertThat(build("app", B).run()).contains("[tenon:bad-lock]", "format 2");
  }

  private static String cases(Function<Change, String> body) {
    return IntStream.range(0, CHANGES.size())
        .mapToObj(i -> "static class C" + i + " { " + body.apply(CHANGES.get(i)) + " }\n")
        .collect(Collectors.joining("", "public class Cases {", "}"));
  }

  private Path lock() {
    return folder.resolve("tools.lock");
  }

  private Build build(String name, String... sources) {
    Build build = new Build(folder.resolve(name)).options("-Atenon.lock=" + lock());
    for (String source : sources) {
      build.source(
          "app." + source.replaceFirst("(?s).*?public \\w+ (\\w+).*", "$1"),
          "package app;" + Case.IMPORTS + source.replace("@T ", "@Tool(\"d\") "));
    }
    return build;
  }
}
