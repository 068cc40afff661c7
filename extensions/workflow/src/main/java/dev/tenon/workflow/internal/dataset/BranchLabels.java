package dev.tenon.workflow.internal.dataset;

import dev.tenon.internal.Names;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** How a file of examples, or of requests to evaluate, names a router's branches. */
public final class BranchLabels {
  private static final List<String> NO_BRANCH =
      List.of("(declined)", "declined", "fallback", "none", "out_of_scope", "oos");

  private BranchLabels() {}

  /** The branch of this name. A group's member needs no prefix unless two groups have one. */
  public static Optional<String> match(String label, Collection<String> branches) {
    return Names.match(label, branches).or(() -> onlyMember(label, branches));
  }

  /** Whether the label says that a request is for no branch, if none has that name. */
  public static boolean meansNone(String label) {
    return Names.match(label, NO_BRANCH).isPresent();
  }

  private static Optional<String> onlyMember(String label, Collection<String> branches) {
    List<String> members =
        branches.stream()
            .filter(branch -> Names.alike(label, branch.replaceFirst(".*?__", "")))
            .toList();
    return members.size() == 1 ? Optional.of(members.get(0)) : Optional.empty();
  }
}
