package dev.tenon.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenon.annotations.Tool;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.MapPropertySource;

/** Boot's filtering class loader hides classes from conditions only, and not from the JVM. */
class BareApplicationTest {
  private static final String OPTIONAL =
      ".*(security|spring-data|spring-tx|spring-jdbc|slf4j|logback|opentelemetry|spring-ai|extensions[/\\\\](otel|local)|tenon-otel|tenon-local).*";

  @Test
  void itStartsWithNoneOfTheOptionalJars() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.isEmpty() && !entry.matches(OPTIONAL)) {
        jars.add(Path.of(entry).toUri().toURL());
      }
    }
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader bare =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Thread.currentThread().setContextClassLoader(bare);
      Callable<?> application =
          (Callable<?>) bare.loadClass(Application.class.getName()).getConstructor().newInstance();

      assertThat(bare.getResource("org/slf4j/MDC.class")).isNull();
      assertThat(application.call()).isEqualTo("Agent[react] pong");
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }

  @Configuration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  public static class Application implements Callable<String> {
    @Tool("Answers.")
    String ping() {
      return "pong";
    }

    @Override
    public String call() {
      try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
        context
            .getEnvironment()
            .getPropertySources()
            .addFirst(new MapPropertySource("test", Map.of("tenon.model", "ollama:m")));
        context.register(Application.class);
        context.refresh();
        Agents agents = context.getBean(Agents.class);
        return agents.react().build() + " " + agents.tools().call("ping", "{}").text();
      }
    }
  }
}
