package dev.tenon.mcp.client;

import static java.util.Objects.requireNonNullElse;

import dev.tenon.internal.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A server that is started as a child process. */
record CommandEndpoint(List<String> command, Map<String, String> variables, @Nullable Path folder)
    implements Endpoint {

  /** What programs need in order to start, on Unix and Windows. None of it is a credential. */
  private static final Set<String> INHERITED =
      Set.of(
          ("HOME LOGNAME PATH SHELL TERM USER LANG LC_ALL LC_CTYPE TZ TMPDIR JAVA_HOME APPDATA"
                  + " HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT PROCESSOR_ARCHITECTURE SYSTEMDRIVE"
                  + " SYSTEMROOT TEMP USERNAME USERPROFILE")
              .split(" ", -1));

  @Override
  public String label() {
    return command.get(0);
  }

  @Override
  public Channel open() {
    ProcessBuilder child = new ProcessBuilder(command);
    child.directory(folder == null ? null : folder.toAbsolutePath().toFile());
    Map<String, String> environment = child.environment();
    environment.keySet().removeIf(name -> !INHERITED.contains(name.toUpperCase(Locale.ROOT)));
    environment.putAll(variables);
    try {
      return new Channel(new ChildProcess(child.start()));
    } catch (IOException e) {
      String why = Texts.messageOf(requireNonNullElse(e.getCause(), e));
      throw new Fault(Fault.Kind.NOT_SENT, "It cannot be started: " + why);
    }
  }
}
