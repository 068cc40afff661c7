package dev.tenon.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs programs in a folder, on the JDK of the tests unless JAVA_HOME is set to another. */
public final class Shell {
  private final Path folder;
  private final Map<String, String> variables = new HashMap<>();

  /** How a program ended, and what it printed. */
  public record Result(int status, String out, String err) {
    public String log() {
      return out + err;
    }

    public Result succeeded() {
      assertThat(status).as("%s", log()).isZero();
      return this;
    }

    public void failedWith(String... words) {
      assertThat(status).as("%s", log()).isNotZero();
      assertThat(log()).contains(words);
    }
  }

  public Shell(Path folder) {
    this.folder = folder;
    variables.put("JAVA_HOME", System.getProperty("java.home"));
  }

  public Shell with(String variable, Object value) {
    variables.put(variable, value.toString());
    return this;
  }

  public Result run(String... command) throws IOException, InterruptedException {
    return run(List.of(command));
  }

  public Result run(List<String> command) throws IOException, InterruptedException {
    Path out = Files.createTempFile("out", ".log");
    Path err = Files.createTempFile("err", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    // Maven and Git would take the outer build's folder for this one's, and a key would be used.
    builder.environment().keySet().removeIf(name -> name.matches("(MAVEN|GIT)_.*|.*_API_KEY"));
    builder.environment().putAll(variables);
    Process process = builder.start();
    try {
      process.getOutputStream().close();
      return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
    } finally {
      process.destroyForcibly();
      Files.delete(out);
      Files.delete(err);
    }
  }
}
