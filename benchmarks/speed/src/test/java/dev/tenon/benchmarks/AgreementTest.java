package dev.tenon.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.benchmarks.contenders.Entrant;
import dev.tenon.benchmarks.stub.Adding;
import dev.tenon.benchmarks.stub.ScriptedServer;
import dev.tenon.benchmarks.work.Catalog;
import dev.tenon.benchmarks.work.Plan;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps the contenders in working order. Nothing is timed here. */
class AgreementTest {
  @TempDir static Path folder;

  @BeforeAll
  static void compileCatalog() throws IOException {
    Path tools = Files.writeString(folder.resolve("Tools3.java"), Catalog.source(3));
    Path bridge = Files.writeString(folder.resolve("Tools3Bridge.java"), Catalog.bridge(3));
    String[] arguments = {
      "-parameters",
      "-processor",
      "dev.tenon.processor.TenonProcessor",
      "-d",
      folder.toString(),
      tools.toString(),
      bridge.toString()
    };

    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void everyContenderDoesTheWork(Entrant entrant) throws Exception {
    try (ScriptedServer server = new ScriptedServer(new Adding());
        URLClassLoader catalogs = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      assertThat(Agreement.resultsOf(entrant.enter(3, catalogs), server.url()))
          .isEqualTo(
              """
              6912
              {"customer":"Ada Lovelace","items":15,"priority":"EXPRESS","deliverBy":"2027-03-14"}
              {add=[a, b], lookUp2=[from, to, weight], placeOrder=[order]} \
              [1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008]""");
    }
  }

  @Test
  void theCriticalPathIsTheLongestChain() {
    Plan plan =
        new Plan(
            List.of(
                new Plan.Step(10, List.of()),
                new Plan.Step(30, List.of()),
                new Plan.Step(5, List.of(0, 1)),
                new Plan.Step(20, List.of(0))));

    assertThat(plan.criticalMillis()).isEqualTo(35);
  }
}
