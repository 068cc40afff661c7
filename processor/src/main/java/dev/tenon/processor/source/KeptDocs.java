package dev.tenon.processor.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import dev.tenon.processor.kotlin.KotlinClasses;
import dev.tenon.processor.model.JsonText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.StandardLocation;

/**
 * The Javadoc and parameter names that class files forget, kept beside them in a resource for each
 * top-level type. Any type may turn up in a tool of another module, or of a later incremental
 * build, so all are kept.
 */
public final class KeptDocs {
  private static final String FOLDER = "META-INF/tenon/javadoc/";
  private static final String NAMES = " names";

  private final ProcessingEnvironment environment;
  private final Elements elements;
  private final ClassFiles files;
  private final KotlinClasses kotlin;
  private final Map<String, Map<?, ?>> found = new HashMap<>();

  /** Starts a round. */
  public KeptDocs(ProcessingEnvironment environment) {
    this.environment = environment;
    this.elements = environment.getElementUtils();
    this.files = new ClassFiles(environment);
    this.kotlin = new KotlinClasses(elements, environment.getTypeUtils());
  }

  /** Keeps what the source of a top-level type says. */
  public void keep(TypeElement type) {
    if (Marks.isOn(type.getAnnotationMirrors(), Program.GENERATED) || isHandedOverCompiled(type)) {
      return;
    }
    Map<String, Object> kept = new TreeMap<>();
    for (Element element : usable(type).toList()) {
      String javadoc = Javadoc.parse(kotlin.docComment(element).orElse(null)).toKept();
      if (!javadoc.isEmpty()) {
        kept.put(keyOf(element), javadoc);
      }
      if (element instanceof ExecutableElement method && mayNeedNames(method)) {
        kept.put(
            keyOf(method) + NAMES,
            method.getParameters().stream().map(one -> one.getSimpleName().toString()).toList());
      }
    }
    String path = pathOf(type);
    if (kept.isEmpty() && files.bytes(StandardLocation.CLASS_OUTPUT, "", path).isEmpty()) {
      return;
    }
    try (OutputStream out =
        environment
            .getFiler()
            .createResource(StandardLocation.CLASS_OUTPUT, "", path, type)
            .openOutputStream()) {
      out.write(JsonText.write(kept).getBytes(UTF_8));
    } catch (IOException severalModulesAtOnce) {
      // The compiler then has no one place for a resource, and those modules see each other's
      // source.
    }
  }

  Javadoc javadoc(Element element) {
    return keptFor(element).get(keyOf(element)) instanceof String text
        ? Javadoc.fromKept(text)
        : Javadoc.NONE;
  }

  /** The names that were kept for a compiled method. */
  public Optional<List<String>> parameterNames(ExecutableElement method) {
    return keptFor(method).get(keyOf(method) + NAMES) instanceof List<?> names
            && names.size() == method.getParameters().size()
        ? Optional.of(names.stream().map(Object::toString).toList())
        : Optional.empty();
  }

  /**
   * Gradle may hand over a class file to be processed again, which looks like source that has no
   * comments. It deletes the class file of a real source first.
   */
  boolean isHandedOverCompiled(TypeElement type) {
    String classFile = type.getQualifiedName().toString().replace('.', '/') + ".class";
    return usable(type).allMatch(element -> elements.getDocComment(element) == null)
        && files.bytes(StandardLocation.CLASS_PATH, "", classFile).isPresent()
        && files.bytes(StandardLocation.CLASS_OUTPUT, "", pathOf(type)).isPresent();
  }

  private Map<?, ?> keptFor(Element element) {
    TypeElement type = Program.ownerOf(element);
    if (Program.isPlatform(type)) {
      return Map.of();
    }
    return found.computeIfAbsent(
        pathOf(type),
        path ->
            files
                        .beside(type, path)
                        .flatMap(bytes -> JsonText.parse(new String(bytes, UTF_8)))
                        .orElse(null)
                    instanceof Map<?, ?> kept
                ? kept
                : Map.of());
  }

  /** The element and those in it that may describe a tool or a property, as a private field may. */
  private static Stream<Element> usable(Element element) {
    boolean isHidden =
        element.getModifiers().contains(Modifier.PRIVATE)
            && (element.getKind() != ElementKind.FIELD || Program.isStatic(element));
    // A component is described by its record, and ecj fails when asked for its comment.
    if (isHidden || element.getKind() == ElementKind.RECORD_COMPONENT) {
      return Stream.empty();
    }
    return element instanceof TypeElement
        ? Stream.concat(
            Stream.of(element), element.getEnclosedElements().stream().flatMap(KeptDocs::usable))
        : Stream.of(element);
  }

  private boolean mayNeedNames(ExecutableElement method) {
    return method.getKind() == ElementKind.METHOD
        && !method.getParameters().isEmpty()
        && (!method.getSimpleName().toString().startsWith("set")
            || method.getModifiers().contains(Modifier.ABSTRACT)
            || elements.getDocComment(method) != null);
  }

  private static String pathOf(TypeElement type) {
    return FOLDER + ClassName.get(type).topLevelClassName().canonicalName() + ".json";
  }

  /** Types go by their simple names, since one that is yet to be generated has no other. */
  private String keyOf(Element element) {
    String owner = String.join(".", ClassName.get(Program.ownerOf(element)).simpleNames());
    if (element instanceof ExecutableElement method) {
      return method.getParameters().stream()
          .map(one -> environment.getTypeUtils().erasure(one.asType()).toString())
          .map(type -> type.replaceAll("@[\\w.$]+(\\(.*\\))?|\\s", "").replace("...", "[]"))
          .map(type -> type.replaceFirst(".*[.$]", ""))
          .collect(joining(",", owner + "#" + method.getSimpleName() + "(", ")"));
    }
    return element instanceof TypeElement ? owner : owner + "#" + element.getSimpleName();
  }
}
