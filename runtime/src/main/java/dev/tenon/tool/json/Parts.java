package dev.tenon.tool.json;

import dev.tenon.internal.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Regroups an object whose members belong to unwrapped objects, or to a map that takes all others.
 * Each of those can then be read as a property like any other.
 */
public final class Parts {
  /** Holds the place of a member that has moved, since a tag is known by its place. */
  private static final String MOVED = "\0";

  private final Value object;
  private final List<String> names = new ArrayList<>();

  /** For each name, the part that it belongs to, or null if it is the object's own. */
  private final List<@Nullable Part> owners = new ArrayList<>();

  private final List<Part> parts = new ArrayList<>();
  private @Nullable Part rest;

  private record Part(String property, boolean isNullIfEmpty, Members members) {}

  private Parts(Value object) {
    this.object = object;
  }

  /** Starts with the names that the object has itself. */
  public static Parts of(Value object, String... own) {
    Parts parts = new Parts(object);
    for (String name : own) {
      parts.names.add(name);
      parts.owners.add(null);
    }
    return parts;
  }

  /** Adds an unwrapped object with these names, as it has them itself. */
  public Parts part(
      String property, String prefix, String suffix, boolean isNullIfEmpty, String... inner) {
    Part part = new Part(property, isNullIfEmpty, Members.unwrapped(prefix, suffix));
    parts.add(part);
    for (String name : inner) {
      names.add(prefix + name + suffix);
      owners.add(part);
    }
    return this;
  }

  /** Has the last part take every other name too. */
  public Parts andOthers() {
    rest = parts.get(parts.size() - 1);
    return this;
  }

  /**
   * Moves each member to its part.
   *
   * @param isOpen whether an unknown name is passed over, as the reserved ones are
   */
  public void regroup(boolean isOpen, String... reserved) {
    if (!(object.structure() instanceof Members given)) {
      return;
    }
    String[] known = names.toArray(String[]::new);
    Members regrouped = given.withNoMembers();
    for (int i = 0; i < given.size() && !object.faults.isFull(); i++) {
      String name = given.name(i);
      // A name that is data must not be taken for a sloppy spelling of a property.
      int at = rest == null ? Names.find(name, known) : Names.indexOf(name, known);
      boolean isUnknown = at < 0 && Names.indexOf(name, reserved) < 0;
      Part part = at >= 0 ? owners.get(at) : isUnknown ? rest : null;
      if (part != null) {
        part.members.add(part.members.inner(at < 0 ? name : known[at]), given.value(i));
      } else if (isUnknown && !isOpen) {
        object.fault(Names.unknown("property", name, names));
      }
      regrouped.add(part == null && at >= 0 ? known[at] : MOVED, given.value(i));
    }
    for (Part part : parts) {
      boolean isNull = part.isNullIfEmpty && part.members.size() == 0;
      regrouped.add(part.property, isNull ? Token.NULL : part.members);
    }
    object.raw = regrouped;
  }
}
