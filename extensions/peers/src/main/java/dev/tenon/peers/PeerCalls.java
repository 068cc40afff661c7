package dev.tenon.peers;

import dev.tenon.tool.Media;
import dev.tenon.tool.ToolCall;
import dev.tenon.tool.ToolContext;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs the calls that another framework's loop makes.
 *
 * @param approver null where nobody can be asked
 */
public record PeerCalls(Toolset tools, @Nullable BiPredicate<ToolCall, ToolContext> approver) {
  public ToolResult call(String name, @Nullable String arguments, ToolContext context) {
    ToolResult result = tools.call(name, arguments, context);
    ToolCall held = result.awaitedApproval().orElse(null);
    if (held == null || approver == null) {
      return result;
    }
    return approver.test(ToolCall.of(context.callId(), held.name(), held.arguments()), context)
        ? tools.call(name, arguments, context.withApproval(held.name(), held.arguments()))
        : ToolResult.error(ToolResult.Failure.DENIED, name + " did not run: it was not approved.");
  }

  /** A result's text, which tells the model of the files that the framework cannot show it. */
  public static String textWithout(List<Media> unshown, ToolResult result, String framework) {
    if (unshown.isEmpty()) {
      return result.text();
    }
    String note =
        "Not shown, since "
            + framework
            + " cannot put it in a tool's result for this model: "
            + unshown;
    System.getLogger("dev.tenon").log(System.Logger.Level.WARNING, note);
    return result.text() + "\n" + note;
  }

  /**
   * A context from values that the caller gave by name. One that is a context is the start. Any
   * other is found under each of its types that no second value has, unless it is of a class of the
   * JDK: the type of a string does not say what it means.
   */
  public static ToolContext contextOf(Collection<?> values) {
    List<ToolContext> given =
        values.stream().filter(ToolContext.class::isInstance).map(ToolContext.class::cast).toList();
    if (given.size() > 1) {
      throw new IllegalArgumentException("The caller gave several ToolContexts. Give only one.");
    }
    Map<Class<?>, Object> byType = new HashMap<>();
    Set<Class<?>> shared = new HashSet<>(Set.of(Object.class, Record.class, Enum.class));
    for (Object value : values.stream().filter(Objects::nonNull).distinct().toList()) {
      if (!(value instanceof ToolContext) && !value.getClass().getName().startsWith("java.")) {
        for (Class<?> type : typesOf(value.getClass(), new HashSet<>())) {
          if (byType.put(type, value) != null) {
            shared.add(type);
          }
        }
      }
    }
    byType.keySet().removeAll(shared);
    ToolContext context = given.isEmpty() ? ToolContext.empty() : given.get(0);
    for (Map.Entry<Class<?>, Object> entry : byType.entrySet()) {
      context = withDefault(context, entry.getKey(), entry.getValue());
    }
    return context;
  }

  /** The context with this value, unless it has one of that type. */
  public static <T> ToolContext withDefault(
      ToolContext context, Class<T> type, @Nullable Object value) {
    return value == null || context.find(type).isPresent()
        ? context
        : context.with(type, type.cast(value));
  }

  private static Set<Class<?>> typesOf(@Nullable Class<?> type, Set<Class<?>> found) {
    if (type != null && found.add(type)) {
      typesOf(type.getSuperclass(), found);
      for (Class<?> implemented : type.getInterfaces()) {
        typesOf(implemented, found);
      }
    }
    return found;
  }
}
