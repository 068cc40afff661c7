package dev.tenon.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.acceptance.Page;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.renderer.text.TextContentRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Links within the project lead somewhere. Those to other hosts are not followed. */
class LinksTest {
  @ParameterizedTest(name = "{0}")
  @MethodSource("dev.tenon.acceptance.Page#all")
  void everyLinkLeadsToAFileAndToAHeadingInIt(Page page) {
    assertThat(linksOf(page).filter(link -> !leadsSomewhere(page, link)))
        .as("broken links in %s", page)
        .isEmpty();
  }

  @Test
  void theReadmeLinksToEveryPageOfTheManual() {
    List<Page> linked = linksOf(Page.README).map(link -> target(Page.README, link)).toList();

    assertThat(Page.manual()).filteredOn(page -> !page.equals(Page.README)).isSubsetOf(linked);
  }

  private static Stream<URI> linksOf(Page page) {
    return Stream.concat(
            page.nodes(Link.class).map(Link::getDestination),
            page.nodes(Image.class).map(Image::getDestination))
        .map(URI::create)
        .filter(link -> !link.isAbsolute());
  }

  private static Page target(Page from, URI link) {
    Path file = from.file().resolveSibling(link.getPath()).normalize();
    return link.getPath().isEmpty() ? from : new Page(file);
  }

  private static boolean leadsSomewhere(Page from, URI link) {
    Page target = target(from, link);
    return Files.exists(target.file())
        && (link.getFragment() == null
            || target
                .nodes(Heading.class)
                .map(LinksTest::anchor)
                .anyMatch(link.getFragment()::equals));
  }

  /** As GitHub makes it. */
  private static String anchor(Heading heading) {
    String text = TextContentRenderer.builder().build().render(heading).strip();
    return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-');
  }
}
