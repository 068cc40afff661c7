package dev.tenon.processor.lock;

import dev.tenon.processor.diagnostic.Report;
import dev.tenon.processor.model.Registry;
import dev.tenon.processor.model.ToolClass;
import dev.tenon.processor.read.RegistryReader;
import dev.tenon.processor.read.ToolClassReader;
import dev.tenon.processor.source.Program;
import dev.tenon.processor.write.Contracts;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** The tools of the module as they are now, including those that an earlier build compiled. */
record CompiledTools(ProcessingEnvironment environment, Program program) {
  private static final String SUFFIX = "Toolset.class";

  /** The contracts in the type's toolset, by their names. It is empty if there is none. */
  Map<?, ?> of(TypeElement type) {
    Map<String, Object> contracts = new TreeMap<>();
    Report reportedBefore = new Report();
    ToolClassReader.read(type, program, reportedBefore)
        .filter(tools -> !tools.unbound())
        .ifPresent(tools -> contracts.putAll(Contracts.of(tools)));
    for (Map.Entry<Registry.Entry, ToolClass> member :
        RegistryReader.members(type, program, reportedBefore).entrySet()) {
      Map<String, Object> own = Contracts.of(member.getValue());
      member.getKey().tools().forEach(tool -> contracts.put(tool.name(), own.get(tool.ownName())));
    }
    return LockText.asStored(contracts);
  }

  /** The types whose toolsets are in the output folder already. */
  List<TypeElement> builtBefore() throws IOException {
    Path output = outputFolder().filter(Files::isDirectory).orElse(null);
    if (output == null) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(output)) {
      return files
          .map(file -> output.relativize(file).toString().replace(File.separatorChar, '.'))
          .filter(name -> name.endsWith(SUFFIX))
          .map(name -> name.substring(0, name.length() - SUFFIX.length()))
          // A nested A.B has A_BToolset.
          .flatMap(name -> Stream.of(name, name.replaceAll("_(?=[^.]*$)", ".")).distinct())
          .filter(SourceVersion::isName)
          .<TypeElement>map(environment.getElementUtils()::getTypeElement)
          .filter(Objects::nonNull)
          .toList();
    }
  }

  private Optional<Path> outputFolder() {
    try {
      URI inside =
          environment.getFiler().getResource(StandardLocation.CLASS_OUTPUT, "", "any").toUri();
      return "file".equals(inside.getScheme())
          ? Optional.ofNullable(Path.of(inside).getParent())
          : Optional.empty();
    } catch (IOException | IllegalArgumentException notTold) {
      return Optional.empty();
    }
  }
}
