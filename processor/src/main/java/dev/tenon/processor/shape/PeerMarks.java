package dev.tenon.processor.shape;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.source.JavaType;
import dev.tenon.processor.source.LangChain4jPeer;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.ParamMarks;
import dev.tenon.processor.source.Peer;
import dev.tenon.processor.source.Peers;
import dev.tenon.processor.source.Program;
import dev.tenon.processor.source.SpringAiPeer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/**
 * Turns a peer's annotations into Tenon's, so that the other readers need not know them. Where both
 * are written, Tenon's members win.
 */
public final class PeerMarks {

  private PeerMarks() {}

  /** The peer of the most specific declaration that has one. */
  public static Optional<Peer> peerOf(MethodFamily family, Program program) {
    return family
        .specificFirst()
        .flatMap(one -> program.peers.of(one.method()).stream())
        .findFirst();
  }

  /** Tenon's {@code @Tool} for a method that has that, a peer's, or both. */
  public static Mark tool(
      ExecutableElement method, Program program, BiConsumer<String, String> ignored) {
    Marks marks = Marks.on(method);
    Peer peer = program.peers.of(method).orElse(null);
    if (peer == null) {
      return marks.tenon("Tool").orElseThrow();
    }
    if (program.peers.at(method).stream()
        .anyMatch(
            other -> !other.equals(peer) && marks.named(other.toolAnnotation()).isPresent())) {
      ignored.accept("Tool", "the method has two peers', and that of " + peer.key() + " is read");
    }
    return merged(
        "Tool", peer.tool(marks.named(peer.toolAnnotation()).orElseThrow(), ignored), marks);
  }

  /** The type of a parameter or a property, with the annotations that Tenon would have on it. */
  public static JavaType value(JavaType type, boolean isParameter, ShapeReader shapes, Site site) {
    Peer peer = shapes.peer;
    Report report = shapes.reading.report;
    Marks marks = type.marks();
    if (isParameter) {
      checkForeign(marks, peer, report, site);
    }
    if (peer == null) {
      return type;
    }
    BiConsumer<String, String> ignored = shapes.isInput() ? ignored(report, site) : (a, b) -> {};
    Marks own = new Marks(List.of(merged("Param", peer.param(marks, ignored), marks)));
    if (shapes.isInput() && peer.isOptional(marks, isParameter)) {
      if (isParameter || !type.name().isPrimitive()) {
        own = own.and(Marks.MAY_BE_NULL);
      } else if (ParamMarks.defaultOf(own) == null) {
        report.add(Problem.REQUIRED_PRIMITIVE, site, type.name(), peer.key());
      }
    }
    if (shapes.isInput()
        && peer instanceof SpringAiPeer
        && marks.named(SpringAiPeer.SCHEMA).filter(s -> s.flag("hidden", false)).isPresent()) {
      report.add(Problem.EXPOSED_DATA, site, "Schema(hidden)");
    }
    // Neither framework renames a parameter for Jackson's sake.
    Marks kept = marks.only(mark -> !isParameter || !mark.simpleName().equals("JsonProperty"));
    return type.withOnly(own.and(kept));
  }

  /** Reports a peer's annotations on a method that make no tool of it here. */
  public static void checkMethod(ExecutableElement method, Reading reading, Site site) {
    for (Peer peer : reading.program.peers.at(method)) {
      for (AnnotationMirror mirror : method.getAnnotationMirrors()) {
        var annotation = mirror.getAnnotationType().asElement();
        BiConsumer<String, String> ignored =
            ignored(reading.report, reading.program.point(site, method));
        if (Marks.isOn(annotation.getAnnotationMirrors(), peer.toolAnnotation())) {
          ignored.accept(
              annotation.getSimpleName().toString(),
              "an annotation that only carries @Tool makes no tool; put @Tool on the method");
        } else if (peer instanceof LangChain4jPeer
            && Marks.nameOf(mirror).equals(LangChain4jPeer.COMPENSATE_FOR)) {
          ignored.accept("CompensateFor", "nothing calls the method; undo in a ToolInterceptor");
        }
      }
    }
  }

  /** Reports each thing that has no counterpart, with what becomes of it. */
  public static BiConsumer<String, String> ignored(Report report, Site site) {
    return (what, why) -> report.add(Problem.IGNORED_ANNOTATION, site, what, why);
  }

  /**
   * These are easily left behind when only the import of {@code @Tool} is changed. Beside a
   * {@code @Param}, one is there for its own framework.
   */
  private static void checkForeign(Marks marks, @Nullable Peer peer, Report report, Site site) {
    for (Peer other : Peer.ALL.stream().filter(one -> !one.equals(peer)).toList()) {
      for (Mark mark : marks.only(one -> one.name().startsWith(other.prefix())).all()) {
        if (mark.name().equals(LangChain4jPeer.MEMORY_ID)) {
          String why = "the model would choose it. Use @Param(fromContext = true)";
          report.add(Problem.BAD_CONTEXT_PARAMETER, site, "@ToolMemoryId", why);
        } else if (marks.tenon("Param").isEmpty()) {
          String why =
              "it is read only beside its own framework's @Tool, with -A%s=%s; use @Param"
                  .formatted(Peers.OPTION, other.key());
          ignored(report, site).accept(mark.simpleName(), why);
        }
      }
    }
  }

  private static Mark merged(String tenonName, Map<String, Object> translated, Marks marks) {
    Map<String, Object> members = new TreeMap<>(translated);
    members.entrySet().removeIf(PeerMarks::isBlank);
    marks.tenon(tenonName).ifPresent(own -> members.putAll(own.values()));
    return new Mark(Marks.TENON + tenonName, members);
  }

  /** To the peers a blank name or description is none, but a blank default is a value. */
  private static boolean isBlank(Map.Entry<String, Object> member) {
    return !member.getKey().equals("defaultValue") && member.getValue().toString().isBlank();
  }
}
