package dev.tenon.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;

/** A Markdown file of the project. */
public record Page(Path file) {
  public static final Page README = at("README.md");

  public static Page at(String path) {
    return new Page(Checkout.ROOT.resolve(path));
  }

  /** The pages at the root and under docs. */
  public static List<Page> manual() {
    return all().stream()
        .filter(page -> page.toString().matches("(docs[/\\\\].*|[^/\\\\]*)"))
        .toList();
  }

  public static List<Page> all() {
    return Checkout.files(Checkout.ROOT, ".md").stream().map(Page::new).toList();
  }

  /** The file's name without its ending. */
  public String name() {
    return file.getFileName().toString().replaceFirst("\\.md$", "");
  }

  public List<String> blocks(String language) {
    return nodes(FencedCodeBlock.class)
        .filter(block -> block.getInfo().equals(language))
        .map(FencedCodeBlock::getLiteral)
        .toList();
  }

  /** The one code block that has this text in it. */
  public String block(String language, String containing) {
    List<String> found =
        blocks(language).stream().filter(block -> block.contains(containing)).toList();
    assertThat(found).as("%s blocks in %s with \"%s\"", language, this, containing).hasSize(1);
    return found.get(0);
  }

  public <T extends Node> Stream<T> nodes(Class<T> kind) {
    List<Node> nodes = new ArrayList<>();
    try {
      collect(Parser.builder().build().parse(Files.readString(file)), nodes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return nodes.stream().filter(kind::isInstance).map(kind::cast);
  }

  private static void collect(Node node, List<Node> nodes) {
    nodes.add(node);
    for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
      collect(child, nodes);
    }
  }

  @Override
  public String toString() {
    return Checkout.ROOT.relativize(file).toString();
  }
}
