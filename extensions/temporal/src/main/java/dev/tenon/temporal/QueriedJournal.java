package dev.tenon.temporal;

import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.temporal.internal.AgentWorkflow;
import io.temporal.client.WorkflowStub;
import java.io.Writer;
import java.util.List;

/** A workflow's journal, fetched in pages since a query's answer has a limit. */
record QueriedJournal(WorkflowStub workflow) implements Journal {
  @Override
  public List<String> read() {
    StringBuilder text = new StringBuilder();
    String page;
    do {
      page = workflow.query(AgentWorkflow.JOURNAL, String.class, text.length());
      text.append(page);
    } while (page.length() >= AgentWorkflow.PAGE_CHARS);
    return text.toString().lines().toList();
  }

  @Override
  public Writer open() {
    throw new JournalException(
        JournalException.Kind.IN_USE,
        "Only its workflow writes this journal. Decide through TemporalRun.");
  }
}
