package dev.tenon.tests.binding;

import dev.tenon.tool.ToolResult;
import dev.tenon.tool.ToolSpec;
import dev.tenon.tool.Toolset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The base of every generated tool class. It shows a test what a method was given. */
public class Recorder {
  private @Nullable List<@Nullable Object> given;
  private @Nullable Object result;
  private Toolset tools = Toolset.join();

  /** What a call gave, and the method's arguments if it ran. */
  record Called(ToolResult result, @Nullable List<@Nullable Object> given) {}

  /** For generated classes. */
  protected Recorder() {}

  static Recorder load(String name, ClassLoader loader) throws ReflectiveOperationException {
    Class<? extends Recorder> type = loader.loadClass(name).asSubclass(Recorder.class);
    Recorder recorder = type.getConstructor().newInstance();
    recorder.tools =
        (Toolset) loader.loadClass(name + "Toolset").getMethod("of", type).invoke(null, recorder);
    return recorder;
  }

  /** Notes a method's arguments. */
  protected final void took(@Nullable Object[] arguments) {
    given = Arrays.asList(arguments);
  }

  /** What a method is to return. */
  protected final @Nullable Object result() {
    return result;
  }

  ToolSpec spec(String tool) {
    return tools.spec(tool).orElseThrow();
  }

  Called call(String tool, String arguments) {
    given = null;
    ToolResult outcome = tools.call(tool, arguments);
    return new Called(outcome, given);
  }

  ToolResult returning(String tool, @Nullable Object value) {
    result = value;
    return tools.call(tool, "{}");
  }
}
