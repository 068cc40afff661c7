package dev.tenon.spring;

import dev.tenon.agent.ThreadCarrier;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Takes the caller's logging context to tool and model threads. */
final class MdcCarrier implements ThreadCarrier {
  @Override
  public Runnable carry(Runnable task) {
    Map<String, String> carried = MDC.getCopyOfContextMap();
    return () -> {
      Map<String, String> own = MDC.getCopyOfContextMap();
      set(carried);
      try {
        task.run();
      } finally {
        set(own);
      }
    };
  }

  private static void set(@Nullable Map<String, String> values) {
    if (values == null) {
      MDC.clear();
    } else {
      MDC.setContextMap(values);
    }
  }
}
