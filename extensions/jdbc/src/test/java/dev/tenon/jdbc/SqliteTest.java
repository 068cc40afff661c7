package dev.tenon.jdbc;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends StoresSuite {
  @TempDir Path folder;

  @Override
  String newDatabase() {
    return "jdbc:sqlite:" + folder.resolve("tenon.db") + "?busy_timeout=30000";
  }

  @Override
  int roundsOfTheRace() {
    return 10;
  }
}
