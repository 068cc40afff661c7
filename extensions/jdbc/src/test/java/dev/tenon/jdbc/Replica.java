package dev.tenon.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.tenon.agent.SavedRun;
import dev.tenon.agent.Task;
import dev.tenon.journal.Journal;
import dev.tenon.journal.JournalException;
import dev.tenon.journal.JournalStore;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Another process on the same database. It takes orders on its input, and prints each refund. */
final class Replica implements AutoCloseable {
  private static final BufferedReader ORDERS =
      new BufferedReader(new InputStreamReader(System.in, UTF_8));

  private final Process process;

  Replica(String url, int leaseSeconds) throws IOException {
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Replica.class.getName(),
                url,
                Integer.toString(leaseSeconds))
            .redirectErrorStream(true)
            .start();
  }

  /** One connection, which is not the kind that the stores would choose. */
  static HikariDataSource pool(String url) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(1);
    config.setAutoCommit(false);
    config.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
    return new HikariDataSource(config);
  }

  void tell(String order) throws IOException {
    process.outputWriter(UTF_8).write(order + "\n");
    process.outputWriter(UTF_8).flush();
  }

  /** What it prints, up to the line that starts like this. */
  List<String> until(String start) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String line; (line = process.inputReader(UTF_8).readLine()) != null; ) {
      lines.add(line);
      if (line.startsWith(start)) {
        return lines;
      }
    }
    throw new AssertionError("The replica ended: " + String.join("\n", lines));
  }

  void signal(String name) throws IOException, InterruptedException {
    if (new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor()
        != 0) {
      throw new AssertionError("Could not send " + name);
    }
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  public static void main(String[] arguments) throws IOException {
    Duration lease = Duration.ofSeconds(Integer.parseInt(arguments[1]));
    JournalStore store = JdbcStores.builder(pool(arguments[0])).lease(lease).build().journals();
    System.out.println("ready");
    for (String order; (order = ORDERS.readLine()) != null; ) {
      String[] words = order.split(" ", 2);
      System.out.println("ended " + obey(words[0], store.journal(words[1])));
    }
  }

  private static Object obey(String order, Journal journal) {
    Runnable pay = () -> System.out.println("refund");
    Task task = Task.of("q").withJournal(journal);
    return switch (order) {
      case "stall-before-paying" -> Shop.agent(false, Replica::stall, pay).run(task);
      case "stall-while-paying" -> Shop.agent(false, () -> {}, Replica::stall).run(task);
      default -> {
        decide(order, SavedRun.read(journal));
        yield Shop.agent(pay).resume(journal);
      }
    };
  }

  private static void decide(String order, SavedRun run) {
    String hold = run.holds().get(0).id();
    try {
      if (order.equals("approve")) {
        run.approve(hold, "Ada");
      } else {
        run.deny(hold, "Bob", "No.");
      }
      System.out.println("won");
    } catch (JournalException e) {
      System.out.println("lost " + e.kind());
    }
  }

  private static void stall() {
    System.out.println("stalled");
    try {
      ORDERS.readLine();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
