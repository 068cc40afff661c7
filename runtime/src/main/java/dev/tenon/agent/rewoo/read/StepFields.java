package dev.tenon.agent.rewoo.read;

import dev.tenon.internal.LooseJson;
import dev.tenon.internal.LooseJson.Member;
import dev.tenon.internal.Names;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The properties of one step in JSON, and of any {@code evidence} object in it. */
final class StepFields {
  private final Map<String, Member> unread = new LinkedHashMap<>();
  private boolean repeatsKey;

  StepFields(String json) {
    add(json);
    take("evidence").map(Member::json).ifPresent(this::add);
    unread.remove("step"); // Its number, or its purpose: never an argument.
  }

  /** The first of these keys that the step has, however it spells it. */
  Optional<Member> take(String... keys) {
    for (String key : keys) {
      Member member = unread.remove(key);
      if (member != null) {
        return Optional.of(member);
      }
    }
    return Optional.empty();
  }

  /** What has not been taken, and so may be arguments. */
  List<Member> rest() {
    return List.copyOf(unread.values());
  }

  boolean repeatsKey() {
    return repeatsKey;
  }

  private void add(String json) {
    if (!json.startsWith("{")) {
      return;
    }
    Set<String> keys = new HashSet<>();
    for (Member member : LooseJson.membersOf(json)) {
      repeatsKey |= !keys.add(member.key());
      if (!member.isNull()) {
        unread.putIfAbsent(Names.fold(member.key()), member);
      }
    }
  }
}
