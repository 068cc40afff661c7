package dev.tenon.tool.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Timestamp;
import java.util.Date;
import org.junit.jupiter.api.Test;

/** A server may drop an application with its copy of Tenon, while the JDK's classes live on. */
class UndeployTest {
  @Test
  void whatIsKnownOfTheJdksClassesDoesNotKeepTenonLoaded() throws Exception {
    WeakReference<ClassLoader> loader = used();

    for (int i = 0; i < 5 && loader.get() != null; i++) {
      System.gc();
    }

    assertThat(loader.get()).isNull();
  }

  private static WeakReference<ClassLoader> used() throws Exception {
    URL[] tenon = {Adapted.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(tenon, ClassLoader.getPlatformClassLoader())) {
      var wire =
          loader.loadClass(Adapted.class.getName()).getMethod("wire", Class.class, Object.class);
      for (Class<?> type : new Class<?>[] {Date.class, Timestamp.class}) {
        assertThat(wire.invoke(null, type, new Timestamp(1)).toString()).contains("1970");
      }
      return new WeakReference<>(loader);
    }
  }
}
