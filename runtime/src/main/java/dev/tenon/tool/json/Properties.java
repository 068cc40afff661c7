package dev.tenon.tool.json;

import dev.tenon.internal.Names;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches the members of one JSON object to the properties that are declared for it. */
final class Properties {
  private static final String[] NONE = {};

  private String[] names = NONE;
  private @Nullable Object[] values = NONE;
  private @Nullable Map<String, String> aliases;
  private String[] passedOver = NONE;
  private @Nullable Class<?> base;
  private int tagMember = -1;
  private @Nullable String tagProperty;
  private @Nullable String tag;

  void alias(String alias, String name) {
    if (aliases == null) {
      aliases = new HashMap<>();
    }
    aliases.put(alias, name);
  }

  void passOver(String[] others) {
    passedOver = others;
  }

  void passOverAdditions(Class<?> type) {
    base = type;
  }

  /** Finds the member that tells a union's variants apart, and leaves it out of {@link #match}. */
  Object takeTag(Value object, Members members, String property) {
    for (int i = 0; i < members.size(); i++) {
      if (members.name(i).equals(property)) {
        if (tagMember >= 0) {
          object.repeated(property);
        }
        tagMember = i;
      }
    }
    for (int i = 0; i < members.size() && tagMember < 0; i++) {
      if (Names.alike(members.name(i), property)) {
        tagMember = i;
      }
    }
    return tagMember < 0 ? Token.MISSING : members.value(tagMember);
  }

  /** Keeps the tag in its declared spelling, for a variant that has it as a property too. */
  void tagIs(String property, String value) {
    tagProperty = property;
    tag = value;
  }

  void match(Value object, Members members, String[] declared, boolean closed) {
    names = declared;
    values = new Object[declared.length];
    int tagSlot = tagProperty == null ? -1 : Names.indexOf(tagProperty, declared);
    if (tagSlot >= 0) {
      values[tagSlot] = tag;
    }
    for (int i = 0; i < members.size() && !object.faults.isFull(); i++) {
      if (i == tagMember || Names.indexOf(members.name(i), passedOver) >= 0) {
        continue;
      }
      int slot = slotOf(members.name(i));
      if (slot < 0) {
        if (closed && (base == null || !Additions.has(base, members.name(i)))) {
          object.fault(Names.unknown("property", members.name(i), Arrays.asList(declared)));
        }
      } else if (values[slot] != null) {
        object.repeated(declared[slot]);
      } else {
        values[slot] = members.value(i);
      }
    }
  }

  Object get(String name) {
    int slot = Names.indexOf(name, names);
    if (slot < 0) {
      return Token.SKIPPED; // This was no object, which has been reported.
    }
    Object value = values[slot];
    return value == null ? Token.MISSING : value;
  }

  private int slotOf(String name) {
    if (aliases == null || Names.indexOf(name, names) >= 0) {
      return Names.find(name, names);
    }
    int slot = Names.find(aliases.getOrDefault(name, name), names);
    if (slot >= 0) {
      return slot;
    }
    String[] others = aliases.keySet().toArray(NONE);
    int alias = Names.find(name, others);
    return alias < 0 ? -1 : Names.indexOf(aliases.getOrDefault(others[alias], name), names);
  }
}
