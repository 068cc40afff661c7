package dev.tenon.local;

import de.kherud.llama.LlamaModel;
import dev.tenon.internal.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Loads llama.cpp. Left to itself, the binding prints to standard output, unpacks to a name that
 * all processes share, and deletes every {@code llama*} file in the temporary folder.
 */
final class NativeLibrary {
  private static final String LIBRARY_FOLDER = "de.kherud.llama.lib.path";
  private static final String SWEPT_FOLDER = "de.kherud.llama.tmpdir";

  private static boolean loaded;

  private NativeLibrary() {}

  static synchronized void load() throws IOException {
    if (loaded) {
      return;
    }
    Path folder = Files.createTempDirectory("tenon-llama");
    folder.toFile().deleteOnExit();
    Path swept = Files.createDirectory(folder.resolve("swept"));
    swept.toFile().deleteOnExit();
    System.setProperty(SWEPT_FOLDER, swept.toString());
    if (System.getProperty(LIBRARY_FOLDER) == null) {
      unpack(folder);
      System.setProperty(LIBRARY_FOLDER, folder.toString());
    }
    PrintStream standardOutput = System.out;
    // On macOS the binding prints a line whatever it is told.
    boolean prints = system().equals("Mac");
    try {
      if (prints) {
        System.setOut(System.err);
      }
      Class.forName(LlamaModel.class.getName(), true, LlamaModel.class.getClassLoader());
      loaded = true;
    } catch (ClassNotFoundException | LinkageError e) {
      throw new IOException(
          "llama.cpp does not load ("
              + Texts.messageOf(e)
              + "). On Linux it needs glibc, libstdc++ and libgomp (the package libgomp1), and a"
              + " java.io.tmpdir from which programs may run",
          e);
    } finally {
      if (prints) {
        System.setOut(standardOutput);
      }
    }
  }

  private static void unpack(Path folder) throws IOException {
    String name = System.mapLibraryName("jllama");
    String processor = System.getProperty("os.arch").replace("amd64", "x86_64");
    String platform = system() + "/" + processor;
    try (InputStream library = LlamaModel.class.getResourceAsStream(platform + "/" + name)) {
      if (library == null) {
        throw new IOException("there is no build of llama.cpp for " + platform);
      }
      folder.resolve(name).toFile().deleteOnExit();
      Files.copy(library, folder.resolve(name));
    }
  }

  private static String system() {
    return System.getProperty("os.name").replaceFirst(" .*", "");
  }
}
