package dev.tenon.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tenon.agent.Outcome;
import dev.tenon.model.ChatModel;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;

/** Writes workflow files, and loads them with the shop's tools and no real environment. */
abstract class WorkflowFixture {
  final Shop shop = new Shop();
  final Map<String, String> environment = new HashMap<>();
  final ByteArrayOutputStream log = new ByteArrayOutputStream();
  @TempDir Path folder;

  Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  WorkflowBuilder from(Path file) {
    return Workflow.fromFile(file)
        .tools(new ToolLibrary().add("test.Shop", ShopToolset.of(shop)))
        .environment(environment::get)
        .log(new PrintStream(log, true, UTF_8));
  }

  WorkflowBuilder from(String yaml) throws IOException {
    return from(write("config.yml", yaml));
  }

  Outcome run(String yaml, ChatModel model, String input) throws IOException {
    return from(yaml).model(model).load().agent().run(input);
  }

  List<String> errorsOf(WorkflowBuilder builder) {
    WorkflowException failure = catchThrowableOfType(WorkflowException.class, builder::validate);
    assertThat(failure).as("the failure to validate").isNotNull();
    return withoutFolder(failure.errors());
  }

  List<String> warningsOf(WorkflowBuilder builder) {
    return withoutFolder(builder.validate().warnings());
  }

  private List<String> withoutFolder(List<String> lines) {
    return lines.stream().map(line -> line.replace(folder + File.separator, "")).toList();
  }
}
