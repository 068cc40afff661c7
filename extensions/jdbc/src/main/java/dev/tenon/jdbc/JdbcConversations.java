package dev.tenon.jdbc;

import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.TurnJson;
import dev.tenon.journal.JournalException;
import dev.tenon.model.Message;
import dev.tenon.model.spi.OldMedia;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Conversations in a database, a row for each turn. No row is ever rewritten. */
final class JdbcConversations implements ConversationStore {
  private static final int TURNS_LOADED = 1000;
  // Room for all the files that a run can have, in base64.
  private static final long CHARS_WITH_FILES = 64 << 20;
  private static final Pattern PLAIN_ID = Pattern.compile("(?!sha256:)[ -~]{1,200}");

  private final Database database;
  private final long charsWithFiles;

  JdbcConversations(Database database) {
    this(database, CHARS_WITH_FILES);
  }

  JdbcConversations(Database database, long charsWithFiles) {
    this.database = database;
    this.charsWithFiles = charsWithFiles;
  }

  @Override
  public List<Message> load(String id) {
    try {
      return database.transact("load a conversation", sql -> newestTurns(sql, keyOf(id)));
    } catch (IllegalArgumentException e) {
      throw new JournalException(
          JournalException.Kind.DAMAGED,
          "The conversation " + keyOf(id) + " cannot be read: " + e.getMessage(),
          e);
    }
  }

  /** Older turns keep only their words, and the oldest are not even read. */
  private List<Message> newestTurns(Transaction sql, String key) throws SQLException {
    Deque<List<Message>> turns = new ArrayDeque<>();
    AtomicLong chars = new AtomicLong();
    sql.readWhile(
        text -> {
          List<Message> turn = TurnJson.read(text);
          turns.addFirst(chars.get() < charsWithFiles ? turn : new OldMedia(0).drop(turn));
          return chars.addAndGet(text.length()) < 4 * charsWithFiles;
        },
        "SELECT turn FROM tenon_turns WHERE conversation = ? ORDER BY n DESC LIMIT ?",
        key,
        TURNS_LOADED);
    return turns.stream().flatMap(List::stream).toList();
  }

  @Override
  public void append(String id, List<Message> turn) {
    String key = keyOf(id);
    String json = TurnJson.write(turn);
    boolean stored = false;
    // It fails only if another replica has stored a turn under that number meanwhile.
    while (!stored) {
      stored =
          database.transact(
              "store a turn of a conversation",
              sql ->
                  sql.update(
                      """
                      INSERT INTO tenon_turns (conversation, n, written, turn)
                      SELECT ?, COALESCE(MAX(n), 0) + 1, $NOW, ? FROM tenon_turns
                      WHERE conversation = ?
                      ON CONFLICT DO NOTHING\
                      """,
                      key,
                      json,
                      key));
    }
  }

  @Override
  public void delete(String id) {
    database.transact(
        "delete a conversation",
        sql -> sql.update("DELETE FROM tenon_turns WHERE conversation = ?", keyOf(id)));
  }

  /** An id can be any text, and an index cannot hold every text. */
  private static String keyOf(String id) {
    if (PLAIN_ID.matcher(id).matches()) {
      return id;
    }
    ByteBuffer chars = ByteBuffer.allocate(id.length() * Character.BYTES);
    chars.asCharBuffer().put(id);
    try {
      return "sha256:"
          + HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(chars.array()));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }
}
