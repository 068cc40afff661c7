package dev.tenon.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenon.agent.Agent;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** What conversations ask of their store, and their limits, with a scripted model. */
class StoredTurnsTest extends Chats {
  private final WatchedStore store = new WatchedStore();

  @Test
  void aFullConversationIsRefusedMoreAndIsShownWithoutReadingItAll() {
    start();
    List<JsonNode> turns = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      turns.add(ask("q" + i));
    }
    assertThat(client.post(chat + "/turns", "{'content':'x'}", ME).at("/code"))
        .isEqualTo("conversation_full");

    store.reads.clear();
    assertThat(client.get(ALL, ME).at("/conversations/0/turns")).isEqualTo("200");
    assertThat(client.get(chat, ME).json().path("runs")).containsExactlyElementsOf(turns);
    assertThat(delete(ME).status()).isEqualTo(204);
    assertThat(store.reads).hasSizeLessThan(10);
  }

  @Test
  void aTurnThatTheStoreCutOffDoesNotKeepItsConversationBusy() {
    start();
    store.beforeAppend =
        record -> {
          if (record.contains("model_ended")) {
            throw new JournalException(JournalException.Kind.STORAGE, "The disk is full.");
          }
        };
    JsonNode cut = ask("one");
    store.beforeAppend = record -> {};

    assertThat(ask("two").path("value").asText()).isEqualTo("You said: two");
    assertThat(client.get(pathOf(cut)).at("/stopped")).isEqualTo("true");
  }

  @Test
  void whatIsLeftInTheMiddleOfADeletionCannotBeResumed() {
    start();
    String first = ask("fail").path("id").asText();
    ask("two");
    List<Integer> meanwhile = new CopyOnWriteArrayList<>();
    store.beforeDelete =
        id -> {
          if (id.equals(first)) {
            meanwhile.add(client.get(chat, ME).json().path("runs").size());
            meanwhile.add(client.post("/v1/runs/" + first + "/resume", "{}").status());
          }
        };

    assertThat(delete(ME).status()).isEqualTo(204);

    assertThat(meanwhile).containsExactly(1, 409);
    assertThat(client.get(ALL, ME).json().path("conversations")).isEmpty();
  }

  @Test
  void aFullIndexForgetsTheConversationsThatWereUsedLongestAgo() {
    TurnIndex index = new TurnIndex();
    index.note(entry("revived", 0, 0));
    index.note(entry("revived", 1, 100_000));

    for (int i = 1; i < 51_000; i++) {
      index.note(entry("c" + i, 0, i));
    }

    assertThat(index.lastTurns()).hasSize(49_999);
    assertThat(index.turnsOf("revived")).hasSize(2);
    assertThat(index.find("c1001/0")).isEmpty();
    assertThat(index.find("c1002/0")).isPresent();
  }

  private static TurnIndex.Entry entry(String conversation, int number, int second) {
    Turn turn = new Turn(conversation, number, "owner", "key");
    Instant time = Instant.ofEpochSecond(second);
    return new TurnIndex.Entry(
        conversation + "/" + number, turn, "", RunStatus.FAILED, time, List.of(), null);
  }

  private void start() {
    serve(AgentServer.builder(Agents.echoing()).journals(store));
  }

  @Test
  void aRunThatEndsJustAfterItIsReadIsNotTakenForUnfinished() throws InterruptedException {
    WatchedStore shared = new WatchedStore();
    Agents.Held held = new Agents.Held();
    Agent agent = Agents.react(held);
    try (AgentServer replica = AgentServer.builder(agent).journals(shared).port(0).start()) {
      serve(AgentServer.builder(agent).journals(shared));
      Client other = new Client(replica.uri());
      String run = pathOf(other.post(ALL, "{'content':'Count'}", ME).json().path("run"));
      held.entered.acquire();
      shared.afterNextRead.set(
          () -> {
            held.release.countDown();
            other.get(run + "/events");
          });

      assertThat(client.get(run).at("/status")).isEqualTo("answered");
    }
  }

  /** A store in memory that tells what is asked of it. */
  private static final class WatchedStore implements JournalStore {
    private final JournalStore inner = JournalStore.inMemory();
    final List<String> reads = new CopyOnWriteArrayList<>();
    final AtomicReference<Runnable> afterNextRead = new AtomicReference<>(() -> {});
    volatile Consumer<String> beforeAppend = record -> {};
    volatile Consumer<String> beforeDelete = id -> {};

    @Override
    public Journal journal(String id) {
      return new Journal() {
        @Override
        public List<String> read() {
          reads.add(id);
          List<String> records = inner.journal(id).read();
          afterNextRead.getAndSet(() -> {}).run();
          return records;
        }

        @Override
        public Writer open() {
          return watched(inner.journal(id).open());
        }
      };
    }

    @Override
    public List<String> list(RunState state) {
      return inner.list(state);
    }

    @Override
    public List<String> abandoned() {
      return inner.abandoned();
    }

    @Override
    public boolean delete(String id) {
      beforeDelete.accept(id);
      return inner.delete(id);
    }

    private Journal.Writer watched(Journal.Writer writer) {
      return new Journal.Writer() {
        @Override
        public List<String> records() {
          return writer.records();
        }

        @Override
        public void append(String record, boolean sync) {
          beforeAppend.accept(record);
          writer.append(record, sync);
        }

        @Override
        public void close() {
          writer.close();
        }
      };
    }
  }
}
