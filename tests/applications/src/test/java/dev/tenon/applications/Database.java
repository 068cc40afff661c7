package dev.tenon.applications;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.core.io.Resource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/** An application's database, seen through plain SQL. A row reads {@code types(1, cat)}. */
final class Database {
  private static final String TABLES =
      "SELECT table_name FROM information_schema.tables WHERE table_schema = 'PUBLIC'";

  private final DataSource source;
  private final JdbcTemplate sql;
  private final ResourceDatabasePopulator scripts;

  Database(DataSource source, Resource... scripts) {
    this.source = source;
    this.sql = new JdbcTemplate(source);
    this.scripts = new ResourceDatabasePopulator(scripts);
  }

  /** Back to the application's own schema and sample rows. */
  void reset() {
    tables().forEach(table -> sql.execute("DROP TABLE " + table + " CASCADE"));
    scripts.execute(source);
  }

  /** The rows that an action removes, after {@code -}, and those that it adds, after {@code +}. */
  List<String> changesBy(Runnable action) {
    List<String> before = rows();
    action.run();
    List<String> after = rows();
    return Stream.concat(only(before, after, "-"), only(after, before, "+")).toList();
  }

  private static Stream<String> only(List<String> these, List<String> others, String sign) {
    List<String> left = new ArrayList<>(these);
    others.forEach(left::remove);
    return left.stream().map(row -> sign + row);
  }

  private List<String> rows() {
    return tables().stream()
        .flatMap(
            table -> sql.queryForList("SELECT * FROM " + table).stream().map(r -> row(table, r)))
        .sorted()
        .toList();
  }

  private List<String> tables() {
    return sql.queryForList(TABLES, String.class);
  }

  private static String row(String table, Map<String, Object> columns) {
    return table.toLowerCase(Locale.ROOT)
        + columns.values().stream().map(String::valueOf).collect(joining(", ", "(", ")"));
  }
}
