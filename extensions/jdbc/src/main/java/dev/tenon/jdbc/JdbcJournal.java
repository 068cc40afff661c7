package dev.tenon.jdbc;

import dev.tenon.jdbc.Leases.Lease;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.RunState;
import java.sql.SQLException;
import java.util.List;

/** One run's records. Each is committed at once, together with the run's state. */
final class JdbcJournal implements Journal {
  private static final long MAX_CHARS = 512L << 20;

  private final Database database;
  private final Leases leases;
  private final String id;

  JdbcJournal(Database database, Leases leases, String id) {
    this.database = database;
    this.leases = leases;
    this.id = id;
  }

  @Override
  public List<String> read() {
    return database.transact("read the journal " + id, this::records);
  }

  @Override
  public Writer open() {
    Lease lease = Lease.on(id);
    List<String> records =
        database.transact(
            "open the journal " + id,
            sql -> {
              leases.take(sql, lease);
              return allRecords(sql);
            });
    leases.keep(lease);
    return new FencedWriter(lease, records);
  }

  @Override
  public String toString() {
    return id;
  }

  private List<String> records(Transaction sql) throws SQLException {
    return sql.texts("SELECT record FROM tenon_records WHERE run = ? ORDER BY n", id);
  }

  /** A journal that had lost its end would look whole, and its last effects would be repeated. */
  private List<String> allRecords(Transaction sql) throws SQLException {
    List<String> records = records(sql);
    String written = sql.texts("SELECT records FROM tenon_runs WHERE id = ?", id).get(0);
    if (!written.equals(Integer.toString(records.size()))) {
      throw new JournalException(
          Kind.DAMAGED,
          "The journal "
              + id
              + " is damaged: it has "
              + records.size()
              + " records, and "
              + written
              + " were written. It has been left as it is.");
    }
    return records;
  }

  private final class FencedWriter implements Writer {
    private final Lease lease;
    private final List<String> atOpening;
    private int count;
    private long chars;

    FencedWriter(Lease lease, List<String> atOpening) {
      this.lease = lease;
      this.atOpening = atOpening;
      this.count = atOpening.size();
      this.chars = atOpening.stream().mapToLong(String::length).sum();
    }

    @Override
    public List<String> records() {
      return atOpening;
    }

    @Override
    public void append(String record, boolean sync) {
      if (chars + record.length() > MAX_CHARS) {
        throw new JournalException(
            Kind.STORAGE, "The journal " + id + " would have more than 512 Mi characters.");
      }
      database.transact("write the journal " + id, sql -> insert(sql, record));
      count++;
      chars += record.length();
    }

    @Override
    public void close() {
      leases.release(lease);
    }

    private boolean insert(Transaction sql, String record) throws SQLException {
      boolean stillHeld =
          sql.update(
              "UPDATE tenon_runs SET records = records + 1, state = ?, written = $NOW"
                  + " WHERE id = ? AND holder = ? AND records = ?",
              RunState.after(record).name(),
              id,
              lease.holder(),
              count);
      if (!stillHeld) {
        throw new JournalException(
            Kind.IN_USE,
            "The journal " + id + " has been taken over, since its lease was not renewed in time.");
      }
      return sql.update(
          "INSERT INTO tenon_records (run, n, record) VALUES (?, ?, ?)", id, count + 1, record);
    }
  }
}
