package dev.tenon.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import org.junit.jupiter.api.Test;

class EngineLoaderTest {
  private static final URL[] RUNTIME = {
    Engine.class.getProtectionDomain().getCodeSource().getLocation()
  };

  @Test
  void theEngineIsThatOfTenonsOwnClassLoaderAndNotTheThreads() throws Exception {
    try (URLClassLoader apart = new URLClassLoader(RUNTIME, null)) {
      assertThat(engineIn(apart).getClass().getClassLoader()).isSameAs(apart);
    }
  }

  @Test
  void aJarThatLostTheServiceFileSaysSoEachTime() throws IOException {
    try (URLClassLoader merged =
        new URLClassLoader(RUNTIME, null) {
          @Override
          public Enumeration<URL> getResources(String name) {
            return Collections.emptyEnumeration();
          }
        }) {
      for (int i = 0; i < 2; i++) {
        assertThatThrownBy(() -> engineIn(merged))
            .cause()
            .isInstanceOf(IllegalStateException.class)
            .hasMessageContaining("META-INF/services/" + Engine.class.getName());
      }
    }
  }

  private static Object engineIn(ClassLoader loader) throws ReflectiveOperationException {
    return loader.loadClass(Engine.class.getName()).getMethod("get").invoke(null);
  }
}
