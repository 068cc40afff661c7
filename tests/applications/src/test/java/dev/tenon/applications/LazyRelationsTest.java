package dev.tenon.applications;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tenon.tool.ToolResult;
import dev.tenon.tool.Toolset;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.hibernate.bytecode.enhance.spi.DefaultEnhancementContext;
import org.hibernate.bytecode.enhance.spi.Enhancer;
import org.hibernate.bytecode.internal.bytebuddy.BytecodeProviderImpl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes the entities of {@code lazy/Shop.java} as Hibernate hands them out. */
@Tag("wide")
class LazyRelationsTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir static Path folder;
  private static final Map<Bytecode, URLClassLoader> LOADERS = new EnumMap<>(Bytecode.class);

  /** Hibernate loads lazily through proxies, or through code that a build has put in entities. */
  enum Bytecode {
    PLAIN,
    ENHANCED
  }

  @BeforeAll
  static void compile() throws Exception {
    Path plain = Files.createDirectory(folder.resolve("plain"));
    Path enhanced = Files.createDirectories(folder.resolve("enhanced/lazy")).getParent();
    String[] arguments = {
      "-cp",
      System.getProperty("java.class.path"),
      "-processor",
      "dev.tenon.processor.TenonProcessor",
      "-d",
      plain.toString(),
      Path.of(LazyRelationsTest.class.getResource("/lazy/Shop.java").toURI()).toString()
    };
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.out, arguments))
        .isZero();
    ClassLoader parent = LazyRelationsTest.class.getClassLoader();
    URL compiled = plain.toUri().toURL();
    LOADERS.put(Bytecode.PLAIN, new URLClassLoader(new URL[] {compiled}, parent));
    LOADERS.put(
        Bytecode.ENHANCED,
        new URLClassLoader(new URL[] {enhanced.toUri().toURL(), compiled}, parent));
    Enhancer enhancer =
        new BytecodeProviderImpl()
            .getEnhancer(
                new DefaultEnhancementContext() {
                  @Override
                  public ClassLoader getLoadingClassLoader() {
                    return LOADERS.get(Bytecode.PLAIN);
                  }
                });
    for (String entity : List.of("Customer", "Member", "Sale", "Payment", "Cash", "Step")) {
      String file = "lazy/Shop$" + entity + ".class";
      byte[] bytes = Files.readAllBytes(plain.resolve(file));
      Files.write(enhanced.resolve(file), enhancer.enhance("lazy.Shop$" + entity, bytes));
    }
  }

  @AfterAll
  static void close() throws Exception {
    for (URLClassLoader loader : LOADERS.values()) {
      loader.close();
    }
  }

  @ParameterizedTest
  @EnumSource
  void inASessionOnlyWhatAGetterOfTheResultNeedsIsLoaded(Bytecode bytecode) throws Exception {
    try (AutoCloseable shop = shop(LOADERS.get(bytecode), /* closesEarly= */ false)) {
      Toolset tools = toolsOf(shop);
      assertAll(
          () -> checkWhatNeedsNoSession(tools),
          () -> check(tools, "step", 1, "{'id':1,'size':1,'ahead':1,'next':2}"),
          () -> check(tools, "reference", 1, "{'id':11,'customer':2,'payment':3}"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void outsideASessionWhatCannotBeLoadedIsLeftOut(Bytecode bytecode) throws Exception {
    try (AutoCloseable shop = shop(LOADERS.get(bytecode), /* closesEarly= */ true)) {
      Toolset tools = toolsOf(shop);
      checkWhatNeedsNoSession(tools);
      check(tools, "step", 0, "{'id':1,'size':1,'next':2}");
      assertThat(tools.call("reference", "{}").text())
          .contains("did run", "LazyInitializationException");
    }
  }

  private static void checkWhatNeedsNoSession(Toolset tools) {
    assertAll(
        () -> check(tools, "sale", 0, "{'id':11,'customer':2,'payment':3}"),
        () ->
            check(
                tools,
                "fullSale",
                0,
                "{'id':11,'customer':{'id':2,'name':'ada','points':5,'sponsor':1},"
                    + "'payment':{'kind':'cash','id':3,'cents':250}}"),
        () ->
            check(
                tools,
                "customer",
                0,
                "{'id':2,'name':'ada','points':5,'sponsor':1,"
                    + "'sales':[{'id':11,'customer':2,'payment':3}],"
                    + "'openSales':[{'id':11,'customer':2,'payment':3}]}"),
        () -> check(tools, "page", 0, "{'customer':1}"));
  }

  /** Generated code and databind both write this, and run so many statements to do it. */
  private static void check(Toolset tools, String tool, int statements, String expected) {
    assertAll(
        () -> check(tools.call(tool, "{}"), tools, statements, expected),
        () -> check(tools.call("loose", "\"" + tool + "\""), tools, statements, expected));
  }

  private static void check(ToolResult result, Toolset tools, int statements, String expected)
      throws Exception {
    assertThat(result.isError()).as(result.text()).isFalse();
    assertThat(JSON.readTree(result.json())).isEqualTo(JSON.readTree(expected.replace('\'', '"')));
    assertThat(tools.call("statements", "{}").text()).as(expected).isEqualTo("" + statements);
  }

  private static AutoCloseable shop(ClassLoader loader, boolean closesEarly) throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return (AutoCloseable)
          loader.loadClass("lazy.Shop").getConstructor(boolean.class).newInstance(closesEarly);
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static Toolset toolsOf(Object shop) throws Exception {
    ClassLoader loader = shop.getClass().getClassLoader();
    return (Toolset)
        loader.loadClass("lazy.ShopToolset").getMethod("of", shop.getClass()).invoke(null, shop);
  }
}
