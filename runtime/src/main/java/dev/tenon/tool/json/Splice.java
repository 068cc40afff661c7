package dev.tenon.tool.json;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Rearranges what has just been written, so that an object's writer need not know where it is. */
public final class Splice {
  private final Output out;
  private final Output.Mark start;

  private Splice(Output out) {
    this.out = out;
    this.start = out.mark();
  }

  /** Starts where the output is now. */
  public static Splice here(Output out) {
    return new Splice(out);
  }

  /**
   * Replaces the property that was written by the properties of its value. Null has none.
   *
   * @param taken the names of the open object's other properties
   */
  public void unwrap(String prefix, String suffix, String... taken) {
    spread(prefix, suffix, taken, /* isMap= */ false);
  }

  /** As {@link #unwrap}, for a map. Its keys become properties, and so may be secrets. */
  public void unwrapMap(String prefix, String suffix, String... taken) {
    spread(prefix, suffix, taken, /* isMap= */ true);
  }

  private void spread(String prefix, String suffix, String[] taken, boolean isMap) {
    if (Codec.parse("{" + cut() + "}", 0) instanceof Members outer
        && outer.size() == 1
        && outer.value(0) instanceof Members members) {
      Set<String> names = new HashSet<>(List.of(taken));
      for (int i = 0; i < members.size(); i++) {
        String name = prefix + members.name(i) + suffix;
        if (!names.add(name)) {
          throw new Output.Unwritable("it holds two properties named " + Output.of(name) + ".");
        }
        Output.Mark before = out.mark();
        int valueAt = out.name(name).mark().length();
        Codec.copy(out, members.value(i));
        if (isMap && out.secrecy().withholdsMadeUp(name, out.charAt(valueAt))) {
          out.rewind(before);
        }
      }
    }
  }

  /** Puts the object that was written in another, under its tag. An id stays as it is. */
  public void wrap(String tag) {
    String json = cut();
    if (json.startsWith("{")) {
      out.beginObject(json);
      out.name(tag).literal(json);
      out.endObject();
    } else if (!json.isEmpty()) {
      out.literal(json);
    }
  }

  /** Takes back the text. There is none if the writer has left its whole property out. */
  private String cut() {
    if (out.mark().length() <= start.length()) {
      return "";
    }
    String json = out.since(start);
    out.rewind(start);
    return start.needsComma() ? json.substring(1) : json;
  }
}
