package dev.tenon.cli;

import dev.tenon.eval.Evaluation;
import dev.tenon.internal.Texts;
import dev.tenon.workflow.Workflow;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Checks a workflow without running it. */
@Command(
    name = "validate",
    description = "Check a workflow file. It needs no key and no network.",
    sortOptions = false)
final class ValidateCommand implements Callable<Integer> {
  @Mixin WorkflowOptions options = new WorkflowOptions();

  @Override
  public Integer call() {
    if (!options.hasFile() && options.tools.isEmpty()) {
      throw new UsageException("There is nothing to check. Give --config_file or --tools.");
    }
    Workflow workflow = options.check();
    Terminal terminal = options.terminal();
    try {
      Evaluation.of(workflow, terminal.resolve(Path.of(""))).warnings().forEach(terminal::warn);
    } catch (IllegalArgumentException e) {
      throw new UsageException(Texts.messageOf(e), e);
    }
    if (!options.quiet) {
      terminal.result(workflow.summary() + "\n");
      terminal.result(workflow.file().map(Path::toString).orElse("The workflow") + " is valid.");
    }
    return Exit.DONE;
  }
}
