package dev.tenon.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only a value with a serializer of its own pays for databind. */
class NoMapperTest {
  private static final String MAPPER = "com.fasterxml.jackson.databind.ObjectMapper";
  private static final String BODY =
      """
      public interface Open {}
      public enum Size { SMALL; @JsonCreator static Size of(String text) { return SMALL; } }
      @JsonView(Open.class) public record Place(@JsonFormat(shape = JsonFormat.Shape.STRING) long id) {}
      @JsonView(Open.class) public record Visit(@JsonFormat(pattern = "dd/MM/yyyy") LocalDate day, Size size,
          @JsonUnwrapped Place place, @JsonAnyGetter @JsonAnySetter Map<String, Integer> rest) {}
      public record Blank(@com.fasterxml.jackson.databind.annotation.JsonSerialize(
          using = com.fasterxml.jackson.databind.ser.std.NullSerializer.class) String text) {}
      @Tool("d") @JsonView(Open.class) static Visit visit(Visit visit) { return visit; }
      @Tool("d") static Blank blank() { return new Blank("a"); }
      public static String call(String tool, String json) { return SubjectToolset.of().call(tool, json).text(); }
      """;

  @Test
  void formatsAndLayoutsLoadNoMapper(@TempDir Path folder) throws Exception {
    Case one = new Case("", "shop", BODY.lines().toList(), List.of());
    Build build = new Build(folder).source(one.className(), one.source()).succeed();
    List<URL> path = new ArrayList<>(List.of(build.classes().toUri().toURL()));
    for (String entry : Build.CLASS_PATH.split(File.pathSeparator, -1)) {
      path.add(new File(entry).toURI().toURL());
    }
    List<String> loaded = new ArrayList<>();

    try (URLClassLoader loader =
        new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.findClass(name);
          }
        }) {
      var call = loader.loadClass(one.className()).getMethod("call", String.class, String.class);
      String visit = "{'day':'31/01/2030','size':'SMALL','id':'1','nights':2}".replace('\'', '"');

      assertThat(call.invoke(null, "visit", "{\"visit\":" + visit.replace("SMALL", "s") + "}"))
          .isEqualTo(visit);
      assertThat(loaded).doesNotContain(MAPPER);
      assertThat(call.invoke(null, "blank", "{}")).isEqualTo("{\"text\":null}");
      assertThat(loaded).contains(MAPPER);
    }
  }
}
