package dev.tenon.jdbc;

import dev.tenon.jdbc.Leases.Lease;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import java.util.List;

/** The journals in a database. */
final class JdbcJournals implements JournalStore {
  private final Database database;
  private final Leases leases;

  JdbcJournals(Database database, Leases leases) {
    this.database = database;
    this.leases = leases;
  }

  @Override
  public Journal journal(String id) {
    return new JdbcJournal(database, leases, JournalStore.checkId(id));
  }

  @Override
  public List<String> list(RunState state) {
    return list(state, "");
  }

  @Override
  public List<String> abandoned() {
    return list(RunState.ACTIVE, " AND held_until < $NOW");
  }

  @Override
  public boolean delete(String id) {
    Lease lease = Lease.on(JournalStore.checkId(id));
    return database.transact(
        "delete the journal " + id,
        sql -> {
          leases.take(sql, lease);
          sql.update("DELETE FROM tenon_runs WHERE id = ?", id);
          return sql.update("DELETE FROM tenon_records WHERE run = ?", id);
        });
  }

  private List<String> list(RunState state, String condition) {
    return database.transact(
        "list the journals",
        sql ->
            sql.texts(
                "SELECT id FROM tenon_runs WHERE state = ? AND records > 0"
                    + condition
                    + " ORDER BY written, id",
                state.name()));
  }
}
