package dev.tenon.jdbc;

import dev.tenon.internal.Threads;
import dev.tenon.journal.JournalException;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;

/**
 * The runs that this replica holds. A lease only says when another may take a run over. What keeps
 * two from running it is that each write names the holder, and fails if the row has another.
 */
final class Leases {
  private static final System.Logger LOG = System.getLogger("dev.tenon.jdbc");

  private final Database database;
  private final Duration length;
  private final Set<Lease> held = new HashSet<>();
  private boolean renewing;

  record Lease(String run, String holder) {
    static Lease on(String run) {
      return new Lease(run, UUID.randomUUID().toString());
    }
  }

  Leases(Database database, Duration length) {
    this.database = database;
    this.length = length;
  }

  /** Takes a run that nobody holds, and gives it a row if it has none. */
  void take(Transaction sql, Lease lease) throws SQLException {
    boolean taken =
        sql.update(
            """
            INSERT INTO tenon_runs (id, state, records, written, holder, held_until)
            VALUES (?, 'ACTIVE', 0, $NOW, ?, $NOW + ?)
            ON CONFLICT (id) DO UPDATE SET holder = excluded.holder, held_until = $NOW + ?
            WHERE tenon_runs.held_until < $NOW\
            """,
            lease.run,
            lease.holder,
            length.toMillis(),
            length.toMillis());
    if (!taken) {
      throw new JournalException(
          JournalException.Kind.IN_USE, "The journal " + lease.run + " is in use by another run.");
    }
  }

  /** Renews the lease until it is released. */
  synchronized void keep(Lease lease) {
    held.add(lease);
    if (!renewing) {
      renewLater();
    }
  }

  /** It does not fail, since a run's outcome stands and the lease ends by itself. */
  void release(Lease lease) {
    synchronized (this) {
      held.remove(lease);
    }
    try {
      database.transact(
          "let go of the journal " + lease.run,
          sql ->
              sql.update(
                      "UPDATE tenon_runs SET holder = '', held_until = 0"
                          + " WHERE id = ? AND holder = ? AND records > 0",
                      lease.run,
                      lease.holder)
                  || sql.update(
                      "DELETE FROM tenon_runs WHERE id = ? AND holder = ? AND records = 0",
                      lease.run,
                      lease.holder));
    } catch (JournalException e) {
      LOG.log(Level.WARNING, e.getMessage());
    }
  }

  private synchronized void renewLater() {
    renewing = !held.isEmpty();
    if (renewing) {
      Future<?> unused = Threads.after(length.dividedBy(3), this::renew);
    }
  }

  private void renew() {
    List<Object[]> rows;
    synchronized (this) {
      rows =
          held.stream()
              .map(lease -> new Object[] {length.toMillis(), lease.run, lease.holder})
              .toList();
    }
    try {
      if (!rows.isEmpty()) {
        database.transact(
            "renew the leases on running journals",
            sql -> {
              sql.updateEach(
                  "UPDATE tenon_runs SET held_until = $NOW + ? WHERE id = ? AND holder = ?", rows);
              return true;
            });
      }
    } catch (JournalException e) {
      LOG.log(Level.WARNING, e.getMessage());
    } finally {
      renewLater();
    }
  }
}
