package dev.tenon.jdbc;

import static dev.tenon.testing.RunAssert.assertThatRun;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.zaxxer.hikari.HikariDataSource;
import dev.tenon.agent.Agent;
import dev.tenon.agent.ConversationStore;
import dev.tenon.agent.Hold;
import dev.tenon.agent.Outcome;
import dev.tenon.agent.Outcome.Status;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.agent.react.ReActAgent;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalException.Kind;
import dev.tenon.journal.JournalStore;
import dev.tenon.journal.RunState;
import dev.tenon.model.Message;
import dev.tenon.model.ProviderData;
import dev.tenon.testing.ScriptedModel;
import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolResult;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every database. */
abstract class StoresSuite {
  private static final String ODD = "nul \0 half \ud800 pair \ud83d\ude00 '; -- ? $NOW \\u0000\r\n";

  final AtomicInteger refunds = new AtomicInteger();
  final Agent unasked = Shop.agent(false, () -> {}, refunds::incrementAndGet);
  final ExecutorService threads = Executors.newCachedThreadPool();
  String url;

  private final Agent agent = Shop.agent(refunds::incrementAndGet);
  private final List<HikariDataSource> pools = new ArrayList<>();

  /** The address of an empty database. */
  abstract String newDatabase() throws Exception;

  abstract int roundsOfTheRace();

  @BeforeEach
  void makeDatabase() throws Exception {
    url = newDatabase();
  }

  @AfterEach
  void closePools() {
    threads.shutdownNow();
    pools.forEach(HikariDataSource::close);
  }

  JdbcStores replica() {
    pools.add(Replica.pool(url));
    return JdbcStores.of(pools.get(pools.size() - 1));
  }

  static DataSource source(Callable<Connection> connect) {
    return (DataSource)
        Proxy.newProxyInstance(
            StoresSuite.class.getClassLoader(),
            new Class<?>[] {DataSource.class},
            (proxy, method, arguments) -> connect.call());
  }

  static void await(Callable<Boolean> condition) throws Exception {
    long start = System.nanoTime();
    while (!condition.call()) {
      assertThat(System.nanoTime() - start < Duration.ofMinutes(2).toNanos())
          .as("it came true")
          .isTrue();
      Thread.sleep(50);
    }
  }

  static void assertRefused(Kind kind, String mentioning, ThrowingCallable action) {
    assertThatExceptionOfType(JournalException.class)
        .isThrownBy(action)
        .withMessageContaining(mentioning)
        .satisfies(e -> assertThat(e.kind()).isEqualTo(kind));
  }

  /** The first number that the statement gives, if it gives any. */
  private long sql(String text) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      if (!statement.execute(text)) {
        return 0;
      }
      try (ResultSet rows = statement.getResultSet()) {
        return rows.next() ? rows.getLong(1) : 0;
      }
    }
  }

  private void atOnce(int count, IntConsumer work) throws Exception {
    CyclicBarrier start = new CyclicBarrier(count);
    List<Callable<Boolean>> tasks = new ArrayList<>();
    IntStream.range(0, count)
        .forEach(
            i ->
                tasks.add(
                    () -> {
                      start.await();
                      work.accept(i);
                      return true;
                    }));
    for (Future<Boolean> done : threads.invokeAll(tasks)) {
      done.get();
    }
  }

  private void pause(JournalStore store, String id) {
    assertThatRun(agent.run(Task.of(ODD).withJournal(store.journal(id)))).ended(Status.WAITING);
  }

  @Test
  void anyReplicaListsDecidesResumesAndDeletes() throws SQLException {
    JournalStore first = replica().journals();
    JournalStore second = replica().journals();
    List.of("c", "a", "b").forEach(id -> pause(first, id));

    assertThat(second.list(RunState.WAITING)).containsExactly("c", "a", "b");
    SavedRun saved = SavedRun.read(second.journal("a"));
    assertThat(saved.input()).isEqualTo(ODD);
    saved.approve(saved.waiting().get(0).id(), "Ada");
    assertThat(first.abandoned()).containsExactly("a");
    assertThatRun(agent.resume(second.journal("a"))).answered("paid");
    assertThatRun(agent.resume(first.journal("a"))).answered("paid");
    assertThat(refunds).hasValue(1);
    assertThat(first.list(RunState.FINISHED)).containsExactly("a");

    List.of("a", "b", "c").forEach(id -> assertThat(first.delete(id)).isTrue());
    assertThat(first.delete("a")).isFalse();
    assertRefused(Kind.NO_SUCH_RUN, "no run", () -> SavedRun.read(second.journal("a")));
    assertRefused(Kind.BAD_ID, "id", () -> second.journal("a'; --"));
    assertThatRun(agent.resume(second.journal("a"))).ended(Status.JOURNAL_FAILED, "no run");
    assertThat(sql("SELECT COUNT(*) FROM tenon_runs") + sql("SELECT COUNT(*) FROM tenon_records"))
        .isZero();
  }

  @Test
  void aFileIsKeptOnceInAJournalAndComesBackFromAConversation() throws SQLException {
    Media scan = Media.of(new byte[1 << 20], "application/pdf").withName(ODD);
    JdbcStores stores = replica();
    ScriptedModel model = ScriptedModel.saying("Read", "Read again");
    Agent reader = ReActAgent.builder(model).conversations(stores.conversations()).build();

    reader.run(
        Task.of("")
            .withMedia(scan)
            .withConversation("c")
            .withJournal(stores.journals().journal("a")));
    reader.run(Task.of("Again").withConversation("c"));

    assertThat(model.requests().get(1).messages()).flatMap(Message::media).containsExactly(scan);
    assertThat(replica().journals().journal("a").read())
        .filteredOn(line -> line.length() > 1 << 20)
        .hasSize(1);
    assertThat(sql("SELECT COUNT(*) FROM tenon_turns WHERE LENGTH(turn) > 1000000")).isOne();
  }

  @Test
  void heldRunsShareOneConnectionAndKeepOthersOut() {
    JournalStore holder = replica().journals();
    JournalStore other = replica().journals();
    List<Journal.Writer> writers =
        IntStream.range(0, 20).mapToObj(i -> holder.journal("r" + i).open()).toList();
    writers.forEach(writer -> writer.append("{}", false));

    assertThat(other.journal("r7").read()).containsExactly("{}");
    assertThat(other.abandoned()).isEmpty();
    assertRefused(Kind.IN_USE, "r7", () -> other.journal("r7").open());
    assertRefused(Kind.IN_USE, "r7", () -> other.delete("r7"));
    writers.forEach(Journal.Writer::close);
    assertThat(other.abandoned()).hasSize(20);
  }

  @Test
  void aLeaseIsRenewedWhileItsRunWritesNothing() throws Exception {
    DataSource source = source(() -> DriverManager.getConnection(url));
    JournalStore store = JdbcStores.builder(source).lease(Duration.ofSeconds(1)).build().journals();
    try (Journal.Writer writer = store.journal("a").open()) {
      long first = sql("SELECT held_until FROM tenon_runs");

      await(() -> sql("SELECT held_until FROM tenon_runs") > first + 1000);
      writer.append("{}", true);
    }
    assertThat(store.abandoned()).containsExactly("a");
  }

  @Test
  void aReplicaThatLostItsConnectionAndItsRunBeginsNoEffect() throws Exception {
    AtomicBoolean cut = new AtomicBoolean();
    DataSource flaky =
        source(
            () -> {
              if (cut.get()) {
                throw new SQLException("No route to the database");
              }
              return DriverManager.getConnection(url);
            });
    JournalStore old = JdbcStores.builder(flaky).lease(Duration.ofSeconds(1)).build().journals();
    JournalStore other = replica().journals();
    CompletableFuture<Boolean> goOn = new CompletableFuture<>();
    Runnable stall =
        () -> {
          cut.set(true);
          goOn.join();
        };
    Agent stalling = Shop.agent(false, stall, refunds::incrementAndGet);
    Future<Outcome> late =
        threads.submit(() -> stalling.run(Task.of("q").withJournal(old.journal("a"))));

    await(() -> cut.get() && other.abandoned().contains("a"));
    assertRefused(Kind.STORAGE, "No route", () -> old.list(RunState.WAITING));
    await(() -> unasked.resume(other.journal("a")).isAnswered());
    List<String> records = other.journal("a").read();
    cut.set(false);
    goOn.complete(true);

    assertThatRun(late.get()).ended(Status.JOURNAL_FAILED, "taken over");
    assertThat(refunds).hasValue(1);
    assertThat(other.journal("a").read()).isEqualTo(records);
  }

  @Test
  void aWriterThatWasReplacedNeitherWritesNorFreesTheRun() throws SQLException {
    JournalStore store = replica().journals();
    Journal.Writer old = store.journal("a").open();
    old.append("first", true);
    sql("UPDATE tenon_runs SET held_until = 0");

    try (Journal.Writer current = store.journal("a").open()) {
      assertRefused(Kind.IN_USE, "taken over", () -> old.append("late", true));
      old.close();
      assertThat(store.abandoned()).isEmpty();
      current.append("second", true);
    }
    assertThat(store.journal("a").read()).containsExactly("first", "second");
  }

  @Test
  void theRunOfAKilledProcessIsTakenOverAndItsCallLeftToAPerson() throws Exception {
    JournalStore store = replica().journals();
    try (Replica victim = new Replica(url, 1)) {
      victim.tell("stall-while-paying a");
      victim.until("stalled");
    }

    await(() -> store.abandoned().contains("a"));
    await(() -> unasked.resume(store.journal("a")).status() == Status.WAITING);
    assertThat(store.list(RunState.WAITING)).containsExactly("a");
    SavedRun saved = SavedRun.read(store.journal("a"));
    Hold doubt = saved.waiting().get(0);
    assertThat(doubt.reason()).isEqualTo(Hold.Reason.EFFECT_UNKNOWN);
    saved.confirm(doubt.id(), "Ada", ToolResult.ofText("ok"));
    assertThatRun(unasked.resume(store.journal("a"))).answered("paid");
    assertThat(refunds).hasValue(0);
  }

  @Test
  void twoProcessesRaceToApproveAndDenyAndTheRefundRunsAtMostOnce() throws Exception {
    try (Replica one = new Replica(url, 60);
        Replica other = new Replica(url, 60)) {
      one.until("ready");
      other.until("ready");
      JournalStore store = replica().journals();
      int approvals = 0;
      for (int round = 0; round < roundsOfTheRace(); round++) {
        String id = "r" + round;
        pause(store, id);
        Replica approver = round % 2 == 0 ? one : other;
        Replica denier = round % 2 == 0 ? other : one;
        approver.tell("approve " + id);
        denier.tell("deny " + id);

        List<String> said = new ArrayList<>(approver.until("ended"));
        boolean approved = said.contains("won");
        said.addAll(denier.until("ended"));
        String answer = approved ? "paid" : "denied";
        assertThat(said).containsOnlyOnce("won").contains("ended ANSWERED: " + answer);
        assertThat(said).containsAnyOf("lost ALREADY_DECIDED", "lost IN_USE");
        assertThat(said).filteredOn("refund"::equals).hasSize(approved ? 1 : 0);
        SavedRun saved = SavedRun.read(store.journal(id));
        assertThat(saved.holds().get(0).decidedBy()).contains(approved ? "Ada" : "Bob");
        assertThatRun(saved.outcome().orElseThrow()).answered(answer);
        approvals += approved ? 1 : 0;
      }
      System.out.println("The approval won " + approvals + " of " + roundsOfTheRace() + " rounds.");
    }
  }

  @Test
  void theCallersTransactionAndInterruptAreLeftAlone() throws SQLException {
    Thread caller = Thread.currentThread();
    try (Connection callers = DriverManager.getConnection(url)) {
      callers.setAutoCommit(false);
      DataSource aware =
          source(
              () ->
                  Thread.currentThread().equals(caller)
                      ? callers
                      : DriverManager.getConnection(url));
      JdbcStores stores = JdbcStores.of(aware);

      pause(stores.journals(), "a");
      Thread.currentThread().interrupt();
      stores.conversations().append("c", List.of(Message.user("q")));
      assertThat(Thread.interrupted()).isTrue();
      callers.rollback();
    }
    assertThat(replica().journals().list(RunState.WAITING)).containsExactly("a");
    assertThat(replica().conversations().load("c")).hasSize(1);
  }

  @Test
  void replicasThatStartTogetherMakeTheTablesOnce() throws Exception {
    atOnce(8, i -> JdbcStores.of(source(() -> DriverManager.getConnection(url))));

    assertThat(sql("SELECT SUM(version) FROM tenon_schema")).isEqualTo(1);
  }

  @Test
  void newerOrDamagedDataIsRefused() throws SQLException {
    JdbcStores stores = replica();
    pause(stores.journals(), "a");
    stores.conversations().append("c", List.of(Message.user("q")));

    sql("DELETE FROM tenon_records WHERE n > 5");
    assertThatRun(agent.resume(stores.journals().journal("a")))
        .ended(Status.JOURNAL_FAILED, "damaged");
    assertThat(stores.journals().delete("a")).isTrue();
    sql("UPDATE tenon_turns SET turn = '{\"format\":3}'");
    assertRefused(Kind.DAMAGED, "format 3", () -> stores.conversations().load("c"));
    sql("UPDATE tenon_schema SET version = 2");
    assertRefused(Kind.NEWER_FORMAT, "version 2", this::replica);
    sql("DELETE FROM tenon_schema");
    assertRefused(Kind.DAMAGED, "one row", this::replica);
  }

  @ParameterizedTest
  @ValueSource(strings = {"version-1.sql", "0.1.0.sql"})
  void aDatabaseOfVersionOneIsTakenUp(String dump) throws Exception {
    try (InputStream fixture = StoresSuite.class.getResourceAsStream(dump)) {
      for (String statement : new String(fixture.readAllBytes(), UTF_8).strip().split(";\\R", -1)) {
        sql(statement);
      }
    }
    JdbcStores stores = replica();

    assertThat(stores.journals().list(RunState.WAITING)).containsExactly("r1");
    SavedRun saved = SavedRun.read(stores.journals().journal("r1"));
    saved.approve(saved.waiting().get(0).id(), "Ada");
    assertThatRun(agent.resume(stores.journals().journal("r1"))).answered("paid");
    ToolCall call = ToolCall.of("c1", "refund", "{}");
    assertThat(stores.conversations().load("c1"))
        .containsExactly(
            Message.user("q"),
            Message.assistant("", List.of(call)).withProviderData(ProviderData.of("f", "{}")),
            Message.toolResult(call, "no", true),
            Message.assistant("denied"));
  }

  @Test
  void messagesComeBackWholeUnderAnyId() {
    ConversationStore store = replica().conversations();
    ToolCall call = ToolCall.of(ODD, ODD, ODD);
    List<Message> turn =
        List.of(
            Message.system(ODD),
            Message.assistant(ODD, List.of(call)).withProviderData(ProviderData.of(ODD, ODD)),
            Message.toolResult(call, ODD, true),
            Message.assistant(""));
    List<String> ids = List.of("c", "C", "c ", "", ODD, "\ud800", "\ud801", "?", ODD.repeat(999));
    ids.forEach(id -> store.append(id, List.of(Message.user(id))));
    ids.forEach(id -> store.append(id, turn));

    for (String id : ids) {
      assertThat(store.load(id)).hasSize(5).startsWith(Message.user(id)).containsSequence(turn);
      store.delete(id);
      assertThat(store.load(id)).isEmpty();
    }
  }

  @Test
  void loadingGivesTheLastThousandTurns() throws SQLException {
    ConversationStore store = replica().conversations();
    store.append("c", List.of(Message.user("old")));
    sql(
        "WITH RECURSIVE more(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM more WHERE n < 1500)"
            + " INSERT INTO tenon_turns SELECT conversation, more.n, written, turn FROM more, tenon_turns");
    store.append("c", List.of(Message.user("new")));

    assertThat(store.load("c")).hasSize(1000).endsWith(Message.user("old"), Message.user("new"));
  }

  @Test
  void olderTurnsAreLoadedWithoutTheirFilesAndTheOldestNotAtAll() {
    ConversationStore written = replica().conversations();
    Media photo = Media.of(new byte[7500], "image/png"); // 10,000 characters
    for (int n = 10; n < 30; n++) {
      written.append("c", List.of(Message.user(n + " " + photo).withMedia(photo)));
    }
    Database database = new Database(pools.get(0), Duration.ofSeconds(30));

    List<Message> loaded = new JdbcConversations(database, 25_000).load("c");

    assertThat(loaded).hasSize(10);
    assertThat(loaded.get(0).text()).startsWith("20 " + photo).contains("too old");
    assertThat(loaded)
        .filteredOn(it -> !it.media().isEmpty())
        .isEqualTo(written.load("c").subList(17, 20));
  }

  @Test
  void replicasThatAddToOneConversationLoseNothing() throws Exception {
    List<ConversationStore> stores =
        IntStream.range(0, 3).mapToObj(i -> replica().conversations()).toList();

    atOnce(
        3,
        i ->
            IntStream.range(0, 30)
                .mapToObj(n -> List.of(Message.user(i + ":" + n), Message.assistant(i + ":" + n)))
                .forEach(turn -> stores.get(i).append("c", turn)));

    List<String> texts = stores.get(0).load("c").stream().map(Message::text).toList();
    assertThat(texts).hasSize(180);
    for (int i = 0; i < 90; i++) {
      String turn = i % 3 + ":" + i / 3;
      assertThat(texts).containsSequence(turn, turn);
    }
  }
}
