package dev.tenon.processor;

import dev.tenon.processor.check.Checks;
import dev.tenon.processor.diagnostic.Problem;
import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.diagnostic.Site;
import dev.tenon.processor.model.Registry;
import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.model.TypedAgent;
import dev.tenon.processor.read.RegistryReader;
import dev.tenon.processor.read.ToolClassReader;
import dev.tenon.processor.read.TypedAgentReader;
import dev.tenon.processor.source.Program;
import dev.tenon.processor.write.AgentWriter;
import dev.tenon.processor.write.RegistryWriter;
import dev.tenon.processor.write.SourceFile;
import dev.tenon.processor.write.ToolsetWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.TypeElement;

/** Takes one class through read, check and write. */
final class Pipeline {
  private static final String RUNTIME = "dev.tenon.tool.spi.Dispatcher";

  private final Program program;
  private final TypeElement type;
  private final Report report;

  Pipeline(Program program, TypeElement type, Report report) {
    this.program = program;
    this.type = type;
    this.report = report;
  }

  /**
   * The files for the class: none if it has errors, or nothing for Tenon in it.
   *
   * @throws MissingType if it names a type that does not exist yet
   */
  List<SourceFile> run() {
    Optional<Registry> registry = RegistryReader.read(type, program, report);
    Optional<ToolClass> tools = ToolClassReader.read(type, program, report);
    Optional<TypedAgent> agent = TypedAgentReader.read(type, program, report);
    registry.ifPresent(model -> Checks.check(model, report));
    tools.ifPresent(model -> Checks.check(model, report));
    agent.ifPresent(model -> Checks.check(model, report));
    if (registry.isPresent() || tools.isPresent() || agent.isPresent()) {
      requireRuntime();
    }
    List<SourceFile> files = new ArrayList<>();
    if (!report.hasErrors()) {
      registry.map(RegistryWriter::write).ifPresent(files::addAll);
      tools.map(ToolsetWriter::write).ifPresent(files::add);
      agent.map(AgentWriter::write).ifPresent(files::add);
    }
    return files;
  }

  private void requireRuntime() {
    if (!program.isReadable(RUNTIME, type)) {
      String inModule =
          program.isInNamedModule(type)
              ? ", and \"requires dev.tenon.runtime;\" to module-info.java"
              : "";
      report.add(Problem.MISSING_RUNTIME, Site.of(type), "Tenon's runtime", inModule);
    }
  }
}
