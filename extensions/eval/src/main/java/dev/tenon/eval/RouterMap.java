package dev.tenon.eval;

import dev.tenon.agent.Agent;
import dev.tenon.agent.router.RouterAgent;
import dev.tenon.internal.Names;
import dev.tenon.workflow.internal.dataset.BranchLabels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The branches and examples of a router and of the routers among its branches. A destination is the
 * name of a branch, or several with slashes between them, or {@link #DECLINED}.
 */
final class RouterMap {
  static final String DECLINED = "(declined)";
  private static final String FAILED = "(failed)";

  private final Set<String> own;
  private final String forTheRest;
  private final Set<String> names = new LinkedHashSet<>();
  private final Set<List<String>> examples = new HashSet<>();

  private RouterMap(Agent router, RouterAgent.Branches branches) {
    own = branches.examples().keySet();
    forTheRest = branches.fallback().orElse(DECLINED);
    add(router, new HashSet<>());
  }

  /** Empty for an agent that is no router. */
  static Optional<RouterMap> of(Agent agent) {
    return RouterAgent.branchesOf(agent).map(branches -> new RouterMap(agent, branches));
  }

  /** The destination that a dataset means by this text, if any. */
  Optional<String> named(String text) {
    List<String> path = new ArrayList<>();
    for (String part : text.split("/", -1)) {
      Optional<String> name =
          BranchLabels.match(part.strip(), path.isEmpty() ? own : names)
              .or(() -> BranchLabels.match(part.strip(), names));
      if (name.isEmpty()) {
        return BranchLabels.meansNone(text) ? Optional.of(forTheRest) : Optional.empty();
      }
      path.add(name.get());
    }
    return Optional.of(String.join("/", path));
  }

  Optional<String> nearest(String text) {
    return Names.nearest(text, names);
  }

  boolean reached(String destination, Routed routed) {
    if (destination.equals(DECLINED)) {
      return routed.declined();
    }
    List<String> path = List.of(destination.split("/", -1));
    int at = Collections.indexOfSubList(routed.branches(), path);
    return own.contains(path.get(0)) ? at == 0 : at >= 0;
  }

  /** Where a request went, told as far down as the destination that was expected. */
  String instead(String destination, Routed routed) {
    List<String> path =
        Stream.concat(
                routed.branches().stream(), Stream.of(DECLINED).filter(end -> routed.declined()))
            .limit(own.contains(destination) || destination.equals(DECLINED) ? 1 : Long.MAX_VALUE)
            .toList();
    return path.isEmpty() ? FAILED : String.join("/", path);
  }

  /** Whether the router was taught this request, case and punctuation aside. */
  boolean hasExample(String request) {
    return examples.contains(Words.of(request));
  }

  private void add(Agent agent, Set<Agent> visited) {
    Optional<RouterAgent.Branches> branches = RouterAgent.branchesOf(agent);
    if (branches.isPresent() && visited.add(agent)) {
      names.addAll(branches.get().examples().keySet());
      branches.get().examples().values().stream()
          .flatMap(List::stream)
          .map(Words::of)
          .forEach(examples::add);
      agent.spec().members().forEach(branch -> add(branch, visited));
    }
  }
}
