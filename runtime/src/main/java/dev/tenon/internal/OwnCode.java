package dev.tenon.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells an application's code from the JDK and libraries by its packages. Where a class was loaded
 * from would not do, since one jar may hold them all.
 */
final class OwnCode {
  private static final Set<String> GENERIC_DOMAINS =
      Set.of("com", "org", "net", "edu", "gov", "dev", "biz", "info");
  private static final Set<String> SHARED_DOMAINS =
      Set.of("co", "com", "org", "net", "ac", "edu", "gov", "github", "gitlab");

  /** These hold libraries beside applications, such as {@code org.springframework.samples}. */
  private static final Set<String> FOUNDATIONS =
      Set.of("springframework", "mybatis", "apache", "eclipse", "hibernate", "jboss", "google");

  private static final Set<String> JDK = Set.of("java", "javax", "jdk", "sun", "com.sun");

  /** They throw in their caller's words. */
  private static final Set<String> GUARDS =
      Set.of(
          "java.util.Objects",
          "com.google.common.base.Preconditions",
          "com.google.common.base.Verify",
          "org.apache.commons.lang3.Validate",
          "org.springframework.util.Assert");

  private final Set<String> given = new HashSet<>();
  private final Set<String> roots = new HashSet<>(Set.of("dev.tenon"));

  /** Tenon's code, and that of the applications to which these classes belong. */
  OwnCode(List<Class<?>> classes) {
    for (Class<?> type : classes) {
      given.add(type.getName());
      roots.add(rootOf(type.getName()));
    }
    roots.removeAll(JDK);
  }

  /** Whether this code chose the exception's message. */
  boolean made(Throwable thrown) {
    if (roots.contains(rootOf(thrown.getClass().getName()))) {
      return true;
    }
    StackTraceElement[] frames = thrown.getStackTrace();
    for (StackTraceElement frame : frames) {
      if (!GUARDS.contains(frame.getClassName())) {
        String root = rootOf(frame.getClassName());
        return roots.contains(root) || (!JDK.contains(root) && hasToolIn(root, frames));
      }
    }
    return false;
  }

  /** An inherited tool may lie in any package. It is what a generated toolset's method calls. */
  private boolean hasToolIn(String root, StackTraceElement[] frames) {
    for (int i = 1; i < frames.length; i++) {
      String caller = frames[i].getClassName();
      if (given.contains(caller)
          && frames[i].getMethodName().startsWith("call")
          && i + 1 < frames.length
          && frames[i + 1].getClassName().equals(caller)
          && frames[i + 1].getMethodName().startsWith("dispatch")) {
        return rootOf(frames[i - 1].getClassName()).equals(root);
      }
    }
    return false;
  }

  /** Such as {@code com.acme}, {@code io.github.ann} or {@code shop}. */
  private static String rootOf(String className) {
    List<String> parts = List.of(className.split("\\.", -1));
    int length = 1;
    if (parts.size() > 1
        && (parts.get(0).length() == 2 || GENERIC_DOMAINS.contains(parts.get(0)))) {
      length = SHARED_DOMAINS.contains(parts.get(1)) || FOUNDATIONS.contains(parts.get(1)) ? 3 : 2;
    }
    return String.join(".", parts.subList(0, Math.min(length, parts.size() - 1)));
  }
}
