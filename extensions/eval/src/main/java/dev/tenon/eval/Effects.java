package dev.tenon.eval;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What one row's run has begun that may have an effect. It is written down before it begins. */
final class Effects {
  private final Consumer<List<String>> writeDown;
  private final List<String> begun = new ArrayList<>();
  private boolean ended;

  Effects(Consumer<List<String>> writeDown) {
    this.writeDown = writeDown;
  }

  /** If this throws, the thing must not begin. */
  synchronized void begin(String name) {
    if (ended) {
      throw new IllegalStateException("The row's run is over.");
    }
    begun.add(name);
    writeDown.accept(names());
  }

  synchronized void didNotRun(String name) {
    begun.remove(name);
  }

  /** All that may have had an effect. Nothing can begin after this. */
  synchronized List<String> end() {
    ended = true;
    return names();
  }

  private List<String> names() {
    return begun.stream().distinct().toList();
  }
}
