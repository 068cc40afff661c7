package dev.tenon.processor.source;

import dev.tenon.processor.diagnostic.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/** The frameworks whose {@code @Tool} counts in this compilation, as its options say. */
public final class Peers {
  /** The option that lists the frameworks. */
  public static final String OPTION = "tenon.peers";

  /** The option that lists classes and packages in which they do not count. */
  public static final String EXCEPT = "tenon.peers.except";

  private final List<Peer> enabled;
  private final List<String> excepted;
  private final @Nullable String mistake;

  /** Reads the processor's options. */
  public Peers(Map<String, String> options) {
    List<String> keys = listed(options.get(OPTION));
    List<String> known = Peer.ALL.stream().map(Peer::key).toList();
    enabled = Peer.ALL.stream().filter(peer -> keys.contains(peer.key())).toList();
    excepted = listed(options.get(EXCEPT));
    boolean wrong = options.containsKey(OPTION) && (keys.isEmpty() || !known.containsAll(keys));
    mistake = wrong ? Problem.BAD_OPTION.message(OPTION, String.join(",", keys)) : null;
  }

  /** The error in the options, if there is one. */
  public Optional<String> mistake() {
    return Optional.ofNullable(mistake);
  }

  List<Peer> enabled() {
    return enabled;
  }

  /** Those that count for this method, whether or not it has their annotation. */
  public List<Peer> at(ExecutableElement method) {
    if (excepted.isEmpty()) {
      return enabled;
    }
    String owner = Program.ownerOf(method).getQualifiedName() + ".";
    return excepted.stream().anyMatch(name -> owner.startsWith(name + ".")) ? List.of() : enabled;
  }

  /** The first whose tool the method is. */
  public Optional<Peer> of(ExecutableElement method) {
    return at(method).stream()
        .filter(peer -> Marks.isOn(method.getAnnotationMirrors(), peer.toolAnnotation()))
        .findFirst();
  }

  private static List<String> listed(@Nullable String value) {
    return Stream.ofNullable(value)
        .flatMap(text -> Stream.of(text.split(",", -1)))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }
}
