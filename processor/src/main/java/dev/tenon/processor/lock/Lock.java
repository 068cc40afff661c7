package dev.tenon.processor.lock;

import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.source.Program;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/**
 * Holds a module's tools to its lock file, and keeps the file up with changes that break nobody.
 */
public final class Lock {
  /** The option that names the file. */
  public static final String OPTION = "tenon.lock";

  /** The option that accepts every change. */
  public static final String UPDATE = "tenon.lock.update";

  private final ProcessingEnvironment environment;
  private final CompiledTools tools;
  private final boolean updates;

  /** For the last round of a compilation that has no errors. */
  public Lock(ProcessingEnvironment environment, Program program) {
    Map<String, String> options = environment.getOptions();
    this.environment = environment;
    this.tools = new CompiledTools(environment, program);
    this.updates =
        options.containsKey(UPDATE)
            && (options.get(UPDATE) == null || Boolean.parseBoolean(options.get(UPDATE)));
  }

  /**
   * Reports what would break callers, or else writes the file.
   *
   * @param compiled every type of this compilation, which may be a part of the module
   */
  public void check(List<TypeElement> compiled) {
    String named = environment.getOptions().get(OPTION);
    if (named == null || named.isBlank()) {
      fail(Problem.BAD_LOCK, "of -A" + OPTION, "it has no name. Write -A" + OPTION + "=FILE");
      return;
    }
    try {
      check(Path.of(named).toAbsolutePath(), compiled);
    } catch (IOException | InvalidPathException e) {
      fail(
          Problem.BAD_LOCK,
          named,
          e + ". Name a file that can be read and written, in a folder that exists");
    }
  }

  private void check(Path file, List<TypeElement> compiled) throws IOException {
    Map<String, Map<?, ?>> locked = Map.of();
    boolean isNew = true;
    try {
      String text = Files.exists(file) ? Files.readString(file).replace("\uFEFF", "") : "";
      if (!text.isBlank()) {
        locked = LockText.read(text);
        isNew = false;
      }
    } catch (IllegalArgumentException | CharacterCodingException damaged) {
      if (!updates) {
        String why = damaged instanceof IOException ? "it is not UTF-8" : damaged.getMessage();
        fail(
            Problem.BAD_LOCK,
            file,
            why + ". Restore it, or compile once with -A" + UPDATE + " to write it anew");
        return;
      }
    }
    Map<String, Map<?, ?>> now = current(locked, compiled);
    List<String> breaks = new ArrayList<>();
    locked.forEach(
        (type, old) ->
            ToolBreaks.between(old, now.getOrDefault(type, Map.of()))
                .forEach(change -> breaks.add("\n- " + type + "." + change)));
    if (!breaks.isEmpty() && !updates) {
      fail(Problem.BREAKING_CHANGE, file, String.join("", breaks));
    } else if (isNew || !LockText.write(now).equals(LockText.write(locked))) {
      Files.writeString(file, LockText.write(now));
      environment
          .getMessager()
          .printMessage(Diagnostic.Kind.NOTE, "Tenon wrote the lock file " + file + ". Commit it.");
    }
  }

  /** What the file should say. A type that is not being compiled has not changed, if it exists. */
  private Map<String, Map<?, ?>> current(Map<String, Map<?, ?>> locked, List<TypeElement> compiled)
      throws IOException {
    Map<String, Map<?, ?>> now = new TreeMap<>(locked);
    Set<String> own = new HashSet<>();
    for (TypeElement type : compiled) {
      own.add(type.toString());
      now.put(type.toString(), tools.of(type));
    }
    for (TypeElement type : tools.builtBefore()) {
      if (own.add(type.toString()) && (updates || !locked.containsKey(type.toString()))) {
        now.put(type.toString(), tools.of(type));
      }
    }
    now.keySet()
        .removeIf(
            type ->
                !own.contains(type) && environment.getElementUtils().getTypeElement(type) == null);
    // Maven compiles tests with the same options. Their tools would be gone from the next build.
    boolean isAnothersFile =
        locked.keySet().stream().noneMatch(own::contains) && !own.containsAll(now.keySet());
    if (isAnothersFile) {
      now.keySet().retainAll(locked.keySet());
    }
    now.values().removeIf(Map::isEmpty);
    return now;
  }

  private void fail(Problem problem, Object file, String details) {
    environment.getMessager().printMessage(Diagnostic.Kind.ERROR, problem.message(file, details));
  }
}
