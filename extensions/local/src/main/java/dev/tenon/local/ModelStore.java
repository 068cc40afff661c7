package dev.tenon.local;

import static java.util.Objects.requireNonNull;

import dev.tenon.internal.CacheFolder;
import dev.tenon.internal.Texts;
import dev.tenon.model.Cancellation;
import dev.tenon.model.ModelException;
import dev.tenon.model.ModelException.Kind;
import dev.tenon.model.Usage;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import okio.ByteString;

/** The cache folder: turns a name or a path into a GGUF file, doing the work only once. */
final class ModelStore {
  /** How one kind of model becomes a GGUF file. */
  interface Conversion {
    /**
     * Which of a repository's files to fetch: GGUF files, or else sources with the weights last.
     */
    List<String> files(Collection<String> present) throws IOException;

    /** Refuses what cannot be converted, without reading any weights. */
    void check(Path folder) throws IOException;

    void write(Path folder, Path target, PrintStream progress, Cancellation stop)
        throws IOException;
  }

  /** Has the last word on a conversion, before it is kept. */
  interface Veto {
    void check() throws IOException;
  }

  private record ChatConversion(String variant) implements Conversion {
    @Override
    public List<String> files(Collection<String> present) throws IOException {
      List<String> gguf = ModelFiles.gguf(present, variant);
      return gguf.isEmpty() ? ModelFiles.convertible(present) : gguf;
    }

    @Override
    public void check(Path folder) throws IOException {
      Converter.check(folder);
    }

    @Override
    public void write(Path folder, Path target, PrintStream progress, Cancellation stop)
        throws IOException {
      Converter.convert(folder, variant, target, progress, stop);
    }
  }

  private static final String CONVERTED = "model.gguf";

  /** Written last, and holds the name of the model's file. */
  private static final String READY = "ready";

  private final Path cache;
  private final Map<String, String> environment;
  private final PrintStream out;

  ModelStore(Path cache, Map<String, String> environment, PrintStream out) {
    this.cache = cache.toAbsolutePath();
    this.environment = environment;
    this.out = out;
  }

  static Path defaultFolder(Map<String, String> environment) {
    return CacheFolder.of(environment).resolve("models");
  }

  private void say(String line) {
    out.println(line);
  }

  Path fetch(ModelName name, Cancellation stop) {
    return fetch(name, name.folder(), new ChatConversion(name.variant()), stop);
  }

  Path fetch(ModelName name, String place, Conversion conversion, Cancellation stop) {
    Path folder = cache.resolve(place);
    try {
      return once(folder, stop, () -> download(name, folder, conversion, stop));
    } catch (IOException e) {
      Waiting.check(stop);
      throw unavailable("Cannot get " + name, e);
    }
  }

  Path open(Path path, Cancellation stop) {
    try {
      Optional<Path> gguf = ModelFiles.ggufAt(path);
      if (gguf.isPresent()) {
        return gguf.get();
      }
      String place = "@converted/" + fingerprint(path, ModelFiles.in(path));
      return converted(path, place, new ChatConversion(""), () -> {}, stop);
    } catch (IOException e) {
      Waiting.check(stop);
      throw unavailable("Cannot use the model at " + path, e);
    }
  }

  Path converted(Path from, String place, Conversion conversion, Veto veto, Cancellation stop)
      throws IOException {
    Path folder = cache.resolve(place);
    return once(
        folder,
        stop,
        () -> {
          Path file = convert(from, conversion, folder, stop);
          veto.check();
          return file;
        });
  }

  static ModelException unavailable(String what, IOException cause) {
    String reason = Texts.messageOf(cause);
    if (cause instanceof NoSuchFileException) {
      reason += " does not exist";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission is denied for " + reason;
    } else if (cause instanceof FileAlreadyExistsException) {
      reason += " is not a folder";
    }
    return new ModelException(Kind.UNAVAILABLE, what + ": " + reason + ".", Usage.NONE, cause);
  }

  private Path once(Path folder, Cancellation stop, FolderLock.Work<Path> make) throws IOException {
    Optional<Path> cached = ready(folder);
    if (cached.isPresent()) {
      return cached.get();
    }
    return FolderLock.holding(
        folder,
        stop,
        () -> say("Waiting for another process that is preparing " + folder),
        () -> {
          Optional<Path> madeMeanwhile = ready(folder);
          if (madeMeanwhile.isPresent()) {
            return madeMeanwhile.get();
          }
          Path file = make.run();
          Path marker = folder.resolve(READY + ".part");
          Files.writeString(marker, String.valueOf(file.getFileName()));
          Download.commit(marker, folder.resolve(READY));
          return file;
        });
  }

  private static Optional<Path> ready(Path folder) {
    try {
      return Optional.of(folder.resolve(Files.readString(folder.resolve(READY))))
          .filter(Files::isRegularFile);
    } catch (IOException notYet) {
      return Optional.empty();
    }
  }

  private Path download(ModelName name, Path folder, Conversion conversion, Cancellation stop)
      throws IOException {
    Hub hub = new Hub(environment, name.repository(), stop);
    Map<String, Hub.File> listed = hub.list();
    List<String> wanted = conversion.files(listed.keySet());
    boolean converts = !ModelFiles.weights(wanted).isEmpty();
    List<Hub.File> files = wanted.stream().map(path -> requireNonNull(listed.get(path))).toList();
    long bytes = files.stream().mapToLong(Hub.File::size).sum();
    say("Downloading " + name + " (" + ProgressBar.size(bytes) + ") to " + folder);
    List<Path> saved = new ArrayList<>();
    try (ProgressBar bar = new ProgressBar(out, bytes)) {
      for (Hub.File file : files) {
        if (file.path().endsWith(".safetensors")) {
          // A model that cannot be converted is refused before its gigabytes are fetched.
          conversion.check(folder);
        }
        // Sources keep their subfolders. Their paths are a conversion's, and not the hub's choice.
        Path into = converts ? requireNonNull(folder.resolve(file.path()).getParent()) : folder;
        saved.add(Download.into(Files.createDirectories(into), hub, file, bar));
      }
    }
    if (!converts) {
      return saved.get(0);
    }
    Path converted = convert(folder, conversion, folder, stop);
    for (Path source : saved) {
      Files.delete(source);
    }
    return converted;
  }

  private Path convert(Path from, Conversion conversion, Path to, Cancellation stop)
      throws IOException {
    conversion.check(from);
    say("Converting the model to GGUF. This is done once.");
    Path part = to.resolve(CONVERTED + ".part");
    try {
      conversion.write(from, part, out, stop);
      return Download.commit(part, to.resolve(CONVERTED));
    } finally {
      Files.deleteIfExists(part);
    }
  }

  /** Changes when any file that the conversion reads does. */
  private static String fingerprint(Path folder, List<String> files) throws IOException {
    List<Object> facts = new ArrayList<>(List.of(folder.toRealPath()));
    for (String name : ModelFiles.convertible(files)) {
      Path file = folder.resolve(name);
      facts.add(List.of(name, Files.size(file), Files.getLastModifiedTime(file)));
    }
    return ByteString.encodeUtf8(facts.toString()).sha256().hex().substring(0, 24);
  }
}
