package dev.tenon.agent.router;

import static dev.tenon.internal.Checks.require;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.tenon.agent.Agent;
import dev.tenon.agent.router.classify.Classifier;
import dev.tenon.internal.Json;
import dev.tenon.internal.Names;
import dev.tenon.internal.Texts;
import dev.tenon.model.Embedder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The example requests of each of a router's branches, by its name.
 *
 * @param own those given for the branch itself. A model is shown no others, since a task's filter
 *     may hide a tool.
 * @param all with those of the branch's tools
 */
record Examples(Map<String, List<String>> own, Map<String, List<String>> all) {
  /** Gathers them from the branches, and from what the router's builder was given. */
  static Examples of(
      List<Agent> branches, @Nullable Agent fallback, Map<String, List<String>> given) {
    Map<String, List<String>> own = new LinkedHashMap<>();
    branches.forEach(
        branch -> own.put(branch.name(), new ArrayList<>(branch.spec().identity().examples())));
    given.forEach(
        (name, requests) -> {
          List<String> known = own.get(Names.match(name, own.keySet()).orElse(name));
          if (known == null) {
            throw new IllegalArgumentException(
                requests.stream()
                        .findFirst()
                        .map(first -> "The example " + quoted(first) + " is")
                        .orElse("Examples are")
                    + " for an unknown branch. "
                    + Names.unknown("branch", name, own.keySet()));
          }
          known.addAll(requests);
        });
    own.replaceAll((name, requests) -> distinct(requests.stream()));

    // A tool that two branches have does not tell them apart.
    List<Agent> others = branches.stream().filter(branch -> !branch.equals(fallback)).toList();
    Map<String, Long> holders =
        others.stream().flatMap(Examples::ofTools).collect(groupingBy(identity(), counting()));
    Map<String, List<String>> all = new LinkedHashMap<>(own);
    for (Agent branch : others) {
      List<String> more =
          ofTools(branch).filter(one -> holders.getOrDefault(one, 0L) == 1).toList();
      all.merge(branch.name(), more, (a, b) -> distinct(Stream.concat(a.stream(), b.stream())));
    }
    return new Examples(own, Collections.unmodifiableMap(all));
  }

  boolean isEmpty() {
    return all.values().stream().allMatch(List::isEmpty);
  }

  List<String> ownOf(Agent branch) {
    return own.getOrDefault(branch.name(), List.of());
  }

  /** What is likely a slip, for a router that uses its examples. */
  List<String> warnings(@Nullable Agent fallback) {
    List<String> warnings = new ArrayList<>();
    List<String> untaught = new ArrayList<>();
    Map<String, String> firstHolders = new HashMap<>();
    List<String> shared = new ArrayList<>();
    all.forEach(
        (branch, requests) -> {
          if (requests.isEmpty() && (fallback == null || !fallback.name().equals(branch))) {
            untaught.add(branch);
          }
          for (String request : requests) {
            String first = firstHolders.putIfAbsent(request, branch);
            if (first != null) {
              shared.add(quoted(request) + " (" + first + " and " + branch + ")");
            }
          }
        });
    if (!untaught.isEmpty()) {
      warnings.add("these branches have no examples: " + Names.list(untaught));
    }
    if (!shared.isEmpty()) {
      warnings.add("two branches have each of these examples: " + Names.list(shared));
    }
    return warnings;
  }

  /** A branch with no examples is known by its description, unless it is there for the rest. */
  Triage triage(
      List<Agent> branches,
      @Nullable Agent fallback,
      Embedder embedder,
      Path cacheFolder,
      boolean usesModel) {
    Map<String, List<String>> texts = new LinkedHashMap<>();
    Set<String> onlyDescribed = new HashSet<>();
    for (Agent branch : branches) {
      List<String> requests = all.getOrDefault(branch.name(), List.of());
      if (!requests.isEmpty()) {
        texts.put(branch.name(), requests);
      } else if (!branch.equals(fallback) || branches.size() == 1) {
        texts.put(branch.name(), List.of(standIn(branch)));
        onlyDescribed.add(branch.name());
      }
    }
    require(
        texts.size() <= Classifier.MAX_BRANCHES,
        "A router compares up to " + Classifier.MAX_BRANCHES + " branches, not " + texts.size());
    int count = texts.values().stream().mapToInt(List::size).sum();
    require(
        count <= Classifier.MAX_EXAMPLES,
        "A router takes up to " + Classifier.MAX_EXAMPLES + " examples, and this has " + count);
    return new Triage(new ExampleIndex(embedder, cacheFolder, texts), onlyDescribed, usesModel);
  }

  private static String quoted(String example) {
    return Json.quote(Texts.shorten(example, 80));
  }

  private static String standIn(Agent branch) {
    return branch.description().isBlank()
        ? branch.name().replaceAll("(?<=[^_-])[_-]+|(?<=[a-z])(?=[A-Z])", " ")
        : branch.description();
  }

  private static Stream<String> ofTools(Agent branch) {
    return branch.spec().tools().all().specs().stream()
        .flatMap(tool -> tool.examples().stream())
        .distinct();
  }

  private static List<String> distinct(Stream<String> requests) {
    return requests.map(String::strip).distinct().toList();
  }
}
