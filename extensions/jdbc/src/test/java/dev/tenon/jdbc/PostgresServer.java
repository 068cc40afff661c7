package dev.tenon.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL of the test's own, on a loopback port. */
final class PostgresServer {
  // PostgreSQL refuses to run as root.
  private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  private final Path folder;
  private final String url;
  private int schemas;

  PostgresServer(Path folder) throws IOException, InterruptedException {
    this.folder = folder;
    String password = UUID.randomUUID().toString();
    Files.writeString(folder.resolve("password"), password);
    if (IS_ROOT) {
      var owner =
          folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("postgres");
      Files.setOwner(folder, owner);
      Files.setOwner(folder.resolve("password"), owner);
    }
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    run("initdb -D data -U tenon --pwfile=password --auth=md5 -E UTF8 --no-locale --no-sync");
    Files.writeString(
        folder.resolve("data/postgresql.auto.conf"),
        "listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nport = " + port + "\n");
    run("pg_ctl -D data -l log -w -t 120 start");
    url = "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=tenon&password=" + password;
  }

  /** The address of an empty schema. */
  String newSchema() throws SQLException {
    String name = "test" + ++schemas;
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA " + name);
    }
    return url + "&currentSchema=" + name;
  }

  void stop() throws IOException, InterruptedException {
    run("pg_ctl -D data -m immediate -w stop");
  }

  private void run(String line) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(line.split(" ")));
    command.set(0, find(command.get(0)));
    if (IS_ROOT) {
      command.addAll(
          0, List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"));
    }
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new AssertionError(command + " failed:\n" + output);
    }
  }

  /** Debian keeps the server's programs off the path. */
  private static String find(String program) throws IOException {
    Path debian = Path.of("/usr/lib/postgresql");
    if (!Files.isDirectory(debian)) {
      return program;
    }
    try (Stream<Path> versions = Files.list(debian)) {
      return versions
          .map(version -> version.resolve("bin").resolve(program))
          .filter(Files::isExecutable)
          .map(Path::toString)
          .max(Comparator.naturalOrder())
          .orElse(program);
    }
  }
}
