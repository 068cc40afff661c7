package dev.tenon.tests.fuzz;

import static dev.tenon.tests.fuzz.Checks.check;
import static dev.tenon.tests.fuzz.Checks.json;

import dev.tenon.workflow.Workflow;
import dev.tenon.workflow.WorkflowException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The input is a workflow file. It is only validated, which starts nothing and asks no server. */
public final class Configs {
  private static final String KEY = "sk-only-in-the-environment";
  private static final Logger WARNINGS = Logger.getLogger("dev.tenon");

  private Configs() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    Path file = Files.write(Files.createTempFile("fuzz", ".yml"), input);
    Level level = WARNINGS.getLevel();
    WARNINGS.setLevel(Level.OFF);
    try (Workflow workflow =
        Workflow.fromFile(file).environment(Map.of("OPENAI_API_KEY", KEY)::get).validate()) {
      check(json(workflow.section("workflow")).isObject(), "a section is JSON");
      String shown = workflow.summary() + workflow.effectiveConfig() + workflow.warnings();
      check(!shown.contains(KEY), "a provider's key is not shown", shown);
    } catch (WorkflowException refused) {
      check(!refused.errors().isEmpty(), "a refusal has a cause");
      for (String error : refused.errors()) {
        check(error.startsWith(file.toString()), "an error names its file", error);
      }
    } finally {
      WARNINGS.setLevel(level);
      Files.delete(file);
    }
  }
}
