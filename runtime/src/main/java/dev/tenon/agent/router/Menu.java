package dev.tenon.agent.router;

import static java.util.stream.Collectors.joining;

import dev.tenon.agent.Agent;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.tool.ToolSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the model chooses among.
 *
 * @param options each one's name and description
 * @param rest the name of the option for whatever fits no other, or empty text
 * @param takesNone whether the word "none" means that option, whatever its name
 */
record Menu(List<ToolSpec> options, String rest, boolean takesNone) {
  private static final String NONE = "none";
  private static final int EXAMPLES_SHOWN = 3;
  private static final int LONGEST_SHOWN = 150;

  /** For a router that does not use examples. */
  static Menu plain(List<Agent> branches, @Nullable Agent fallback) {
    return new Menu(
        branches.stream().map(branch -> branch.spec().identity()).toList(),
        fallback == null ? "" : fallback.name(),
        false);
  }

  /** The branches that the finding leaves, and last a way to say that none of them fits. */
  static Menu after(
      Finding finding, List<Agent> branches, @Nullable Agent fallback, Examples examples) {
    List<ToolSpec> options = new ArrayList<>();
    if (finding.failure().isEmpty()) {
      finding.branches().stream()
          .flatMap(name -> branches.stream().filter(branch -> branch.name().equals(name)))
          .forEach(branch -> options.add(option(branch, examples, EXAMPLES_SHOWN)));
    } else {
      // All the branches with their examples might not fit the model.
      branches.forEach(
          branch -> options.add(option(branch, examples, branch.description().isBlank() ? 1 : 0)));
    }
    ToolSpec rest = fallback == null ? none(branches) : fallback.spec().identity();
    if (options.stream().noneMatch(option -> option.name().equals(rest.name()))) {
      options.add(rest);
    }
    return new Menu(options, rest.name(), true);
  }

  List<String> names() {
    return options.stream().map(ToolSpec::name).toList();
  }

  /** The options that a reply names. It is a choice only if there is exactly one. */
  List<String> namedIn(String reply) {
    List<String> named = RouteParser.namedIn(reply, names());
    return named.isEmpty() && takesNone && !RouteParser.namedIn(reply, List.of(NONE)).isEmpty()
        ? List.of(rest)
        : named;
  }

  String listed() {
    return options.stream().map(this::line).collect(joining("\n"));
  }

  private String line(ToolSpec option) {
    String hint = option.name().equals(rest) ? " (for whatever fits no other branch)" : "";
    String description = (option.description() + hint).strip();
    return "- " + option.name() + (description.isEmpty() ? "" : ": " + description);
  }

  private static ToolSpec option(Agent branch, Examples examples, int count) {
    String shown =
        examples.ownOf(branch).stream()
            .limit(count)
            .map(example -> Json.quote(Texts.shorten(example, LONGEST_SHOWN)))
            .collect(joining(", "));
    return ToolSpec.builder(branch.name())
        .description(branch.description() + (shown.isEmpty() ? "" : " (" + shown + ")"))
        .build();
  }

  private static ToolSpec none(List<Agent> branches) {
    List<String> taken = branches.stream().map(Agent::name).toList();
    String name = NONE;
    for (int number = 2; Names.match(name, taken).isPresent(); number++) {
      name = NONE + "_" + number;
    }
    return ToolSpec.builder(name).build();
  }
}
