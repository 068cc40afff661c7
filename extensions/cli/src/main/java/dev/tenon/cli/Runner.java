package dev.tenon.cli;

import dev.tenon.agent.Agent;
import dev.tenon.agent.AskUser;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.internal.Schema;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalStore;
import dev.tenon.tool.ToolSpec;
import dev.tenon.workflow.Workflow;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks of {@code tenon run}, with a journal where one was asked for or may be needed.
 *
 * @param file the journal that was asked for
 */
record Runner(
    WorkflowOptions options,
    Workflow workflow,
    @Nullable Path file,
    @Nullable Duration approvalTimeout) {

  /** A run that has ended or waits, and is yet to be shown. */
  interface Report {
    /** Gives the exit status. */
    int print(String label);
  }

  static boolean mayPause(Workflow workflow) {
    List<ToolSpec> tools = workflow.tools().specs();
    Agent agent = workflow.agent();
    boolean guarded =
        !agent.hooks().trustsAllResults() && !agent.spec().untrustedSources().isEmpty();
    return tools.stream()
        .anyMatch(
            tool ->
                tool.requiresApproval()
                    || tool.tag(AskUser.class).isPresent()
                    || (guarded && mayBeSteered(tool)));
  }

  /** A tool with effects, or one that could be given an address to take data to. */
  private static boolean mayBeSteered(ToolSpec tool) {
    List<String> parameters = Schema.parse(tool.inputSchema()).propertyNames();
    return !tool.readOnly()
        || (tool.untrusted() && !tool.acceptsUntrusted().containsAll(parameters));
  }

  Report run(Task task) throws IOException {
    Terminal terminal = options.terminal();
    if (file == null) {
      boolean onlyReads = workflow.tools().specs().stream().allMatch(ToolSpec::readOnly);
      String advice = onlyReads ? "" : "A call that was under way may have had its effect.";
      return new ExitHint(terminal, advice).during(() -> runUnsaved(task));
    }
    Recipe recipe = Recipe.of(options, workflow);
    Journal journal = Journal.file(terminal.resolve(file));
    NextSteps next = new NextSteps(terminal, journal, file, recipe, "");
    Outcome outcome = next.ifInterrupted().during(() -> attend(task, recipe, journal));
    return label -> next.print(outcome, label);
  }

  /** No journal was asked for, so one is kept only if the run waits or has effects to save. */
  private Report runUnsaved(Task task) throws IOException {
    Terminal terminal = options.terminal();
    if (!mayPause(workflow)) {
      Task asking = new Interview(terminal, /* runCanWait= */ false).addTo(task);
      Outcome outcome = workflow.agent().run(terminal.live().addTo(asking));
      return label -> Outcomes.print(outcome, label, terminal);
    }
    Recipe recipe = Recipe.of(options, workflow);
    Journal journal = Journal.inMemory();
    Outcome outcome = attend(task, recipe, journal);
    if (!isWorthKeeping(outcome, journal)) {
      return label -> Outcomes.print(outcome, label, terminal);
    }
    NextSteps next = new NextSteps(terminal, journal, keep(journal), recipe, "");
    return label -> next.print(outcome, label);
  }

  private static boolean isWorthKeeping(Outcome outcome, Journal journal) {
    return !SavedRun.read(journal).waiting().isEmpty()
        || (!outcome.effects().isEmpty() && NextSteps.canGoOn(journal));
  }

  private Outcome attend(Task task, Recipe recipe, Journal journal) throws IOException {
    Task timed = approvalTimeout == null ? task : task.withApprovalTimeout(approvalTimeout);
    return new Attendant(options.terminal(), workflow.agent(), journal, Attendant.user())
        .start(recipe.addTo(timed));
  }

  /** Starting the run anew would repeat the effects that it has had, so it is not thrown away. */
  private Path keep(Journal unsaved) {
    Path folder = options.terminal().cacheFolder().resolve("runs");
    String id = UUID.randomUUID().toString().substring(0, 13);
    List<String> records = unsaved.read();
    try (Journal.Writer writer = JournalStore.folder(folder).journal(id).open()) {
      for (int i = 0; i < records.size(); i++) {
        writer.append(records.get(i), /* sync= */ i == records.size() - 1);
      }
    } catch (JournalException e) {
      options.terminal().error("The run could go on, but is lost. Next time give --journal.");
      throw e;
    }
    return folder.resolve(id + ".jsonl").toAbsolutePath();
  }
}
