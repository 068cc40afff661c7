package dev.tenon.workflow.internal.config;

import static java.util.stream.Collectors.joining;

import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.workflow.internal.TextFiles;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a workflow file with the files that it names: its {@code base} and its {@code file://}s.
 */
public final class ConfigFiles {
  private static final int MAX_BYTES = 1 << 20;
  private static final int MOST_BASES = 20;
  private static final String FILE_PREFIX = "file://";
  private static final List<String> TEXT_ENDINGS =
      List.of(".txt", ".md", ".j2", ".jinja2", ".jinja", ".prompt", ".tpl", ".template");

  private final Function<String, @Nullable String> environment;
  private final Problems problems;
  private final List<Path> chain = new ArrayList<>();
  private final Map<Path, String> included = new HashMap<>();

  private ConfigFiles(Function<String, @Nullable String> environment, Problems problems) {
    this.environment = environment;
    this.problems = problems;
  }

  /**
   * The merged tree, or nothing if a file cannot be parsed. Then there is an error that says so.
   */
  public static Optional<Node.Table> read(
      Path file, Function<String, @Nullable String> environment, Problems problems) {
    try {
      return Optional.of(new ConfigFiles(environment, problems).read(file, new Place("", 0)));
    } catch (Unreadable e) {
      problems.error(e.place(), Texts.messageOf(e));
      return Optional.empty();
    }
  }

  private Node.Table read(Path file, Place namedAt) {
    Path identity = file.toAbsolutePath().normalize();
    if (chain.contains(identity) || chain.size() > MOST_BASES) {
      String files =
          Stream.concat(chain.stream(), Stream.of(identity))
              .map(path -> String.valueOf(path.getFileName()))
              .collect(joining(" -> "));
      throw new Unreadable(
          namedAt, "The base files form a cycle, or are more than 20: " + files + ".");
    }
    chain.add(identity);
    MaskedText text;
    try {
      text = new MaskedText(TextFiles.read(file, MAX_BYTES), environment, problems);
    } catch (IllegalArgumentException e) {
      throw new Unreadable(namedAt, Texts.messageOf(e));
    }
    Node.Table own = withFiles(new YamlReader(file.toString(), text, problems).read(), file);
    Map<String, Node.Entry> entries = new LinkedHashMap<>(own.entries());
    Node.Entry base = entries.remove("base");
    own = new Node.Table(own.place(), entries);
    if (base == null || base.value().isNull()) {
      return own;
    }
    if (base.value() instanceof Node.Scalar path) {
      return merge(read(beside(file, path.text(), base.place()), base.place()), own);
    }
    throw new Unreadable(base.place(), "base must be the path of one file.");
  }

  private static Node.Table merge(Node.Table base, Node.Table child) {
    Map<String, Node.Entry> merged = new LinkedHashMap<>(base.entries());
    child
        .entries()
        .forEach(
            (key, entry) -> {
              Node.Entry under = merged.remove(key);
              merged.put(
                  key,
                  under != null
                          && under.value() instanceof Node.Table a
                          && entry.value() instanceof Node.Table b
                      ? new Node.Entry(entry.place(), merge(a, b))
                      : entry);
            });
    return new Node.Table(child.place(), merged);
  }

  private Node.Table withFiles(Node.Table table, Path file) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    table
        .entries()
        .forEach(
            (key, entry) -> {
              Node value = entry.value();
              if (value instanceof Node.Table inner) {
                value = withFiles(inner, file);
              } else if (value instanceof Node.Scalar scalar
                  && scalar.text().startsWith(FILE_PREFIX)) {
                value = include(scalar, file);
              }
              entries.put(key, new Node.Entry(entry.place(), value));
            });
    return new Node.Table(table.place(), entries);
  }

  private Node include(Node.Scalar link, Path file) {
    String name = link.text().substring(FILE_PREFIX.length()).strip();
    if (TEXT_ENDINGS.stream().noneMatch(name.toLowerCase(Locale.ROOT)::endsWith)) {
      throw new Unreadable(
          link.place(),
          "file:// cannot read "
              + name
              + ". It reads files that end in "
              + Names.list(TEXT_ENDINGS)
              + ".");
    }
    try {
      String text =
          included.computeIfAbsent(
              beside(file, name, link.place()), path -> TextFiles.read(path, MAX_BYTES));
      return new Node.Scalar(link.place(), text, Node.Style.QUOTED);
    } catch (IllegalArgumentException e) {
      throw new Unreadable(link.place(), Texts.messageOf(e));
    }
  }

  private static Path beside(Path file, String name, Place place) {
    try {
      return file.resolveSibling(name.replace('\\', '/'));
    } catch (InvalidPathException e) {
      throw new Unreadable(place, Json.quote(name) + " is not a path.");
    }
  }
}
