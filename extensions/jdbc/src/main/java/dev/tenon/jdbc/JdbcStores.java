package dev.tenon.jdbc;

import static java.util.Objects.requireNonNull;

import dev.tenon.agent.ConversationStore;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalStore;
import java.time.Duration;
import javax.sql.DataSource;

/**
 * Journals and conversations in SQLite or PostgreSQL. Make one for the application and share it. It
 * needs no closing.
 *
 * <p>Each operation borrows a connection for one short transaction, on a thread of its own, so it
 * is never part of the caller's transaction. A failure is a {@link JournalException}.
 */
public final class JdbcStores {
  private final JournalStore journals;
  private final ConversationStore conversations;

  private JdbcStores(DataSource source, Duration lease) {
    Database database = new Database(source, lease);
    Schema.prepare(database);
    this.journals = new JdbcJournals(database, new Leases(database, lease));
    this.conversations = new JdbcConversations(database);
  }

  /** The stores with the default settings. The tables are made if they do not exist. */
  public static JdbcStores of(DataSource source) {
    return builder(source).build();
  }

  /** Starts stores with other settings. */
  public static Builder builder(DataSource source) {
    return new Builder(source);
  }

  /** The journals. Any replica can list and resume them, and one at a time writes to each. */
  public JournalStore journals() {
    return journals;
  }

  /**
   * The conversations. Loading one gives its last 1,000 turns or 256 MB, with the files of the last
   * 64 MB.
   */
  public ConversationStore conversations() {
    return conversations;
  }

  /** The settings of the stores. */
  public static final class Builder {
    private final DataSource source;
    private Duration lease = Duration.ofSeconds(30);

    private Builder(DataSource source) {
      this.source = requireNonNull(source);
    }

    /**
     * How long a replica may be silent before another can take over its runs: from a second to a
     * day, and 30 seconds by default. A live replica renews its leases, however long a call takes.
     */
    public Builder lease(Duration lease) {
      if (lease.compareTo(Duration.ofSeconds(1)) < 0 || lease.compareTo(Duration.ofDays(1)) > 0) {
        throw new IllegalArgumentException("A lease lasts from a second to a day, not " + lease);
      }
      this.lease = lease;
      return this;
    }

    /** Connects, and makes the tables if they do not exist. */
    public JdbcStores build() {
      return new JdbcStores(source, lease);
    }
  }
}
