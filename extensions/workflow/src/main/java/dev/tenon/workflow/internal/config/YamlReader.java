package dev.tenon.workflow.internal.config;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns one file's text into a tree. It constructs no objects, whatever tags the text has. */
final class YamlReader {
  private static final int MOST_VALUES = 100_000;
  private static final int MOST_CHARACTERS = 16 << 20;
  private static final int DEEPEST = 50;

  private final String source;
  private final MaskedText text;
  private final Problems problems;
  private int values;
  private long characters;

  YamlReader(String source, MaskedText text, Problems problems) {
    this.source = source;
    this.text = text;
    this.problems = problems;
  }

  Node.Table read() {
    List<Node> documents = new ArrayList<>();
    try {
      LoaderOptions options = new LoaderOptions();
      options.setMaxAliasesForCollections(MOST_VALUES);
      options.setNestingDepthLimit(DEEPEST);
      Composer composer =
          new Composer(
              new ParserImpl(new StreamReader(text.text()), options), new Resolver(), options);
      while (composer.checkNode()) {
        documents.add(convert(composer.getNode(), 0));
      }
    } catch (MarkedYAMLException e) {
      throw syntaxError(e);
    } catch (ReaderException e) {
      int at = Math.max(0, text.text().indexOf(e.getCodePoint()));
      throw new Unreadable(
          new Place(source, (int) text.text().substring(0, at + 1).lines().count()),
          String.format("YAML does not allow the character U+%04X.", e.getCodePoint()));
    } catch (YAMLException | IllegalArgumentException e) {
      throw new Unreadable(new Place(source, 0), Texts.messageOf(e));
    }
    documents.removeIf(Node::isNull);
    if (documents.isEmpty()) {
      throw new Unreadable(new Place(source, 0), "The file is empty.");
    }
    if (documents.size() > 1) {
      throw new Unreadable(
          documents.get(1).place(), "A second document starts here. Take out the --- above it.");
    }
    if (documents.get(0) instanceof Node.Table table) {
      return table;
    }
    throw new Unreadable(
        documents.get(0).place(), "The file must be a map with keys such as workflow and llms.");
  }

  private Node convert(org.yaml.snakeyaml.nodes.Node node, int depth) {
    Place place = placeOf(node.getStartMark());
    if (++values > MOST_VALUES || characters > MOST_CHARACTERS || depth > DEEPEST) {
      throw new Unreadable(
          place,
          "With its aliases written out, the file is over the limit of 100,000 values, 16 million"
              + " characters or 50 levels.");
    }
    if (!node.getTag().startsWith(Tag.PREFIX)) {
      problems.error(
          place,
          "The tag " + node.getTag() + " is not supported. Put the value in quotes if it is text.");
    }
    if (node instanceof ScalarNode scalar) {
      Node.Scalar value = text.scalar(scalar.getValue(), scalar.isPlain(), place);
      characters += value.text().length();
      return value;
    }
    if (node instanceof SequenceNode list) {
      return new Node.Items(
          place, list.getValue().stream().map(item -> convert(item, depth + 1)).toList());
    }
    return table((MappingNode) node, place, depth + 1);
  }

  private Node.Table table(MappingNode map, Place place, int depth) {
    Map<String, Node.Entry> entries = new LinkedHashMap<>();
    Set<String> written = new HashSet<>();
    for (NodeTuple pair : map.getValue()) {
      Node key = convert(pair.getKeyNode(), depth);
      Node value = convert(pair.getValueNode(), depth);
      if (pair.getKeyNode().getTag().equals(Tag.MERGE)) {
        for (Node merged : value instanceof Node.Items list ? list.items() : List.of(value)) {
          if (merged instanceof Node.Table other) {
            other.entries().forEach(entries::putIfAbsent);
          } else {
            problems.error(key.place(), "Only a map can be merged with <<.");
          }
        }
      } else if (key instanceof Node.Scalar name) {
        if (!written.add(name.text())) {
          problems.warn(key.place(), name.text() + " is given twice. This later one is used.");
        }
        entries.put(name.text(), new Node.Entry(key.place(), value));
      } else {
        problems.error(
            key.place(), "A key must be a name. Put text that starts with { or [ in quotes.");
      }
    }
    return new Node.Table(place, entries);
  }

  // The library's own message quotes the line, which may hold a key.
  private Unreadable syntaxError(MarkedYAMLException e) {
    Mark mark = requireNonNullElse(e.getProblemMark(), e.getContextMark());
    Mark context = e.getContextMark();
    String message =
        String.valueOf(e.getProblem()).contains("(TAB)")
            ? "YAML is indented with spaces, but this line has a tab."
            : "This is not valid YAML: "
                + e.getProblem()
                + (context == null || e.getContext() == null
                    ? "."
                    : ", " + e.getContext() + " from line " + placeOf(context).line() + ".");
    List<String> lines = text.text().lines().limit(mark.getLine() + 1L).map(String::strip).toList();
    for (int i = Math.max(0, lines.size() - 2); i < lines.size(); i++) {
      if (lines.get(i).startsWith("```") || lines.get(i).startsWith("//")) {
        return new Unreadable(
            new Place(source, i + 1),
            "A Markdown fence or a // comment is not YAML. Take it out, or start it with #.");
      }
    }
    return new Unreadable(placeOf(mark), message);
  }

  private Place placeOf(Mark mark) {
    return new Place(source, mark.getLine() + 1);
  }
}
