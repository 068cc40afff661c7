package dev.tenon.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.internal.Json;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * A run's place in a conversation, as its journal's labels have it.
 *
 * @param number counts from 0
 * @param owner a digest of the user's name or the client's key
 * @param key a digest of the key of the request that started it
 */
record Turn(String conversation, int number, String owner, String key) {
  private static final String CONVERSATION = "tenon.conversation";
  private static final String NUMBER = "tenon.turn";
  private static final String OWNER = "tenon.owner";
  private static final String KEY = "tenon.key";

  /** A request that is sent twice names the same conversation. */
  static Turn first(String owner, String key) {
    return new Turn(digest(owner, key), 0, owner, key);
  }

  static Optional<Turn> of(SavedRun run) {
    return run.label(CONVERSATION)
        .map(
            conversation ->
                new Turn(
                    conversation,
                    Integer.parseInt(run.label(NUMBER).orElseThrow()),
                    run.label(OWNER).orElseThrow(),
                    run.label(KEY).orElseThrow()));
  }

  /**
   * So any replica finds a conversation's runs, and of two that add the same turn only one gets the
   * journal. A run's id does not lead back to its conversation.
   */
  static String runId(String conversation, int number) {
    return digest(conversation, Integer.toString(number));
  }

  String runId() {
    return runId(conversation, number);
  }

  String nextRunId() {
    return runId(conversation, number + 1);
  }

  /** Of the first turn up to this one. */
  List<String> runIdsSoFar() {
    return IntStream.rangeClosed(0, number).mapToObj(each -> runId(conversation, each)).toList();
  }

  Turn next(String nextKey) {
    return new Turn(conversation, number + 1, owner, nextKey);
  }

  Task label(Task task) {
    return task.withLabel(CONVERSATION, conversation)
        .withLabel(NUMBER, Integer.toString(number))
        .withLabel(OWNER, owner)
        .withLabel(KEY, key);
  }

  /** A hash of both texts, in the form of a run's id. */
  static String digest(String one, String other) {
    byte[] both = Json.write(Json.array().add(one).add(other)).getBytes(UTF_8);
    try {
      ByteBuffer hash = ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(both));
      return new UUID(hash.getLong(), hash.getLong()).toString();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
