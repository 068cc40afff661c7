package dev.tenon.processor.source;

import java.util.HashSet;
import java.util.Set;

/**
 * What a constructor or a method does to its own object, as far as its text or its bytes show.
 *
 * @param fields those that it gives a value other than null
 * @param calls the keys of the methods and constructors that it calls on its object
 * @param otherCalls the names of the methods that it calls on other objects
 */
public record Effects(Set<String> fields, Set<String> calls, Set<String> otherCalls) {
  /** The name of a constructor. */
  public static final String CONSTRUCTOR = "<init>";

  /** The name in the key of a superclass's constructor. */
  static final String SUPER = "super";

  Effects() {
    this(new HashSet<>(), new HashSet<>(), new HashSet<>());
  }

  /** Overloads with the same number of parameters count as one, as source has no types yet. */
  static String key(CharSequence name, int parameters) {
    return name + "/" + parameters;
  }

  void add(Effects others) {
    fields.addAll(others.fields);
    calls.addAll(others.calls);
    otherCalls.addAll(others.otherCalls);
  }
}
