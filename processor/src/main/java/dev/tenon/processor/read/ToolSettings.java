package dev.tenon.processor.read;

import dev.tenon.processor.model.Secrecy;
import dev.tenon.processor.shape.PeerMarks;
import dev.tenon.processor.source.Mark;
import dev.tenon.processor.source.Marks;
import dev.tenon.processor.source.MethodFamily;
import dev.tenon.processor.source.Program;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Makes one {@code @Tool} of all that is said of a tool: on its method, its class and outside. */
final class ToolSettings {
  /** A nearer annotation that gives other words must not shed a safeguard, unless it says so. */
  private static final List<String> SAFEGUARDS =
      List.of("requiresApproval", "sequential", "untrusted");

  private ToolSettings() {}

  /**
   * The settings that hold. Its {@code value} is the tool's own description, and its {@code note}
   * is what is said of several tools at once.
   */
  static Mark of(ToolMethod tool, Program program, BiConsumer<String, String> ignored) {
    MethodFamily family = tool.family();
    List<Mark> ofClasses =
        family
            .specificFirst()
            .flatMap(one -> PublicMethods.covering(one.method(), program).stream())
            .toList();
    Map<String, Object> members = new TreeMap<>();
    Optional<MethodFamily.Declaration> marked = family.asTool(program);
    if (marked.isPresent()) {
      members.putAll(PeerMarks.tool(marked.get().method(), program, ignored).values());
    } else if (!ofClasses.isEmpty()) {
      members.putAll(ofClasses.get(0).values());
      members.remove("value");
      members.put("note", ofClasses.get(0).text("value", ""));
    }
    tool.outside().stream().findFirst().ifPresent(mark -> members.putAll(mark.values()));
    Stream.concat(tool.outside().stream(), ofClasses.stream())
        .filter(mark -> mark.has("adapters"))
        .forEach(mark -> members.putIfAbsent("adapters", mark.list("adapters")));

    List<Mark> nearestFirst = new ArrayList<>(tool.outside());
    List<Mark> forItAlone = new ArrayList<>(tool.outside());
    forItAlone.removeIf(mark -> !mark.has("alone"));
    family
        .specificFirst()
        .forEach(
            one -> {
              Marks.on(one.method()).tenon("Tool").ifPresent(nearestFirst::add);
              Marks.on(one.method()).tenon("Tool").ifPresent(forItAlone::add);
              PublicMethods.covering(one.method(), program).ifPresent(nearestFirst::add);
            });
    for (String safeguard : SAFEGUARDS) {
      nearestFirst.stream()
          .filter(mark -> mark.has(safeguard))
          .findFirst()
          .ifPresent(mark -> members.put(safeguard, mark.flag(safeguard, false)));
    }
    addHidden(nearestFirst, members);
    members.put("ownHide", forItAlone.stream().flatMap(one -> one.texts("hide").stream()).toList());
    members.put("ownShow", forItAlone.stream().flatMap(one -> one.texts("show").stream()).toList());
    return new Mark(Marks.TENON + "Tool", members);
  }

  /** What the settings that {@link #of} gave say about secrets. */
  static Secrecy secrecy(Mark settings, List<String> hiddenByAny) {
    return new Secrecy(
        settings.texts("hide"),
        settings.texts("show"),
        settings.texts("ownHide"),
        settings.texts("ownShow"),
        hiddenByAny);
  }

  /** These add up. Where one annotation hides what another shows, the nearer counts. */
  private static void addHidden(List<Mark> nearestFirst, Map<String, Object> members) {
    Set<String> hide = new LinkedHashSet<>();
    Set<String> show = new LinkedHashSet<>();
    for (Mark mark : nearestFirst) {
      List<String> shown = mark.texts("show").stream().filter(one -> !hide.contains(one)).toList();
      mark.texts("hide").stream().filter(one -> !show.contains(one)).forEach(hide::add);
      show.addAll(shown);
    }
    members.put("hide", List.copyOf(hide));
    members.put("show", List.copyOf(show));
  }
}
